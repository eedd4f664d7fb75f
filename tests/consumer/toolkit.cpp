// Prints a determinism hash of scenes that use the headers' own arithmetic.

#include <cstdint>
#include <cstring>
#include <iostream>

#include <traer/soft.hpp>

#include "tests/support/state.hpp"

template <class T>
static void addMore(traer::BasicParticleSystem<T>& physics) {
    using namespace traer;
    const auto ring = makeRing(physics, {30, 20, 0}, 17, 23, {500, 1});
    physics.add(Pressure{ring.particles, 1e3, 1.1}), physics.add(Bending{ring.particles, 90, true});
    physics.addForce(Vortex{{20, 30, 0}, 50, 40}), physics.addForce(NoiseFlow{30, 20, 0.5});
    physics.addForce(Attractor{{9, 9, 9}, 900, 5}),
        physics.add(Capsule{{0, 60, 0}, {70, 50, 5}, 4, {0.3, 0.2}});
    const auto ball = makeSphere(physics, {-60, 0, 0}, 13, 3, {900, 1});
    physics.add(MeshPressure{ball}), physics.add(MeshBending{ball, 70});
    physics.add(PolylineObstacle{{{-90, 20}, {-30, 20}}})->angle = 0.1;
    physics.add(WaterRow{0, 60, 30, 20, 30})->splash(20, 7, 9);
}

template <class T>
static std::uint64_t hashOfScene() {
    traer::BasicParticleSystem<T> physics;
    support::buildBusyScene(physics), addMore(physics);
    for (int i = 0; i < 60; ++i) physics.advance(T(1) / 60);
    std::uint64_t hash = 0;
    for (const double number : support::numbersOf(physics)) {
        std::uint64_t bits = 0;
        std::memcpy(&bits, &number, sizeof bits);
        hash = (hash ^ bits ^ bits >> 32U) * 0x100'0000'01B3;
    }
    return hash;
}

int main() try {
    std::cout << hashOfScene<float>() << ' ' << hashOfScene<double>();
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
