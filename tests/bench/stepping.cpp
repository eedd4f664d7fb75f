// The cost of a tick per link, beside a plain scalar loop over heap-allocated doubles.

#include <traer/traer.hpp>

#include "tests/bench/race.hpp"
#include "tests/support/plain_system.hpp"

namespace {

using Plain = support::PlainSystem<double>;

/// A square sheet hung from its top edge, with a spring to each neighbour.
struct Cloth {
    template <class System>
    static void build(System& physics, std::size_t side) {
        using T = typename System::Scalar;
        std::vector<decltype(physics.makeParticle(1, {}))> grid;
        for (std::size_t i = 0; i < side * side; ++i) {
            grid.push_back(physics.makeParticle(1, {i % side, i / side, 0}));
            grid[i]->fixed = i < side;
            if (i % side != 0) physics.makeSpring(grid[i - 1], grid[i], T(0.1), T(0.1), 1);
            if (i >= side) physics.makeSpring(grid[i - side], grid[i], T(0.1), T(0.1), 1);
        }
    }
};

/// Particles that all repel each other.
struct Pairs {
    template <class System>
    static void build(System& physics, std::size_t count) {
        std::vector<decltype(physics.makeParticle(1, {}))> all;
        for (std::size_t i = 0; i < count; ++i) {
            all.push_back(physics.makeParticle(1, {i * 7 % 101, i * 13 % 103, i * 17 % 107}));
            for (std::size_t j = 0; j < i; ++j) physics.makeAttraction(all[i], all[j], -1, 5);
        }
    }
};

/// A bob on a spring: the smallest scene, where a tick's fixed costs show.
struct Pendulum {
    template <class System>
    static void build(System& physics, std::size_t /*size*/) {
        using T = typename System::Scalar;
        const auto anchor = physics.makeParticle(1, {0, 0, 0});
        anchor->fixed = true;
        physics.makeSpring(anchor, physics.makeParticle(1, {75, 0, 0}), T(0.1), T(0.1), 75);
    }
};

template <class Scene, class T>
void tick(benchmark::State& state) {
    const auto size = static_cast<std::size_t>(state.range(0));
    const glm::dvec3 gravity(0, 2e-4, 1e-4);
    Plain plain(gravity, 0.1);
    Scene::build(plain, size);
    traer::BasicParticleSystem<T> physics(traer::BasicVec3<T>(gravity), T(0.1));
    Scene::build(physics, size);

    bench::race(
        state, plain.springs.size() + plain.attractions.size(),
        [&] { benchmark::DoNotOptimize(plain.tick()); },
        [&] { benchmark::DoNotOptimize(physics.tick()); });
    state.SetLabel(traer::instructionSet());
}

constexpr int turns = 60;
BENCHMARK(tick<Cloth, double>)->Name("cloth/double")->Arg(32)->Arg(256)->Iterations(turns);
BENCHMARK(tick<Cloth, float>)->Name("cloth/float")->Arg(32)->Arg(256)->Iterations(turns);
BENCHMARK(tick<Pairs, double>)->Name("pairs/double")->Arg(1000)->Iterations(turns);
BENCHMARK(tick<Pairs, float>)->Name("pairs/float")->Arg(1000)->Iterations(turns);
BENCHMARK(tick<Pendulum, double>)->Name("pendulum/double")->Arg(2)->Iterations(turns);

}  // namespace
