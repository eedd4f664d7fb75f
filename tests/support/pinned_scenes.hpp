// Small scenes whose results on release 1.0 are in tests/recordings/release-1.0.txt. They use only
// the names of 1.0, so that it can record them again.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include <traer/traer.hpp>

namespace support {

/// A scene, and how far any coordinate may end from where 1.0 left it.
struct PinnedScene {
    std::string name;
    double tolerance;
    std::function<void(traer::ParticleSystem&)> run;
};

namespace pinned {

using namespace traer;

inline void play(ParticleSystem& physics, int frames) {
    for (int i = 0; i < frames; ++i) physics.advance(1.0 / 60);
}

inline void throwBalls(ParticleSystem& physics) {
    for (int i = 0; i < 5; ++i) {
        const auto ball = physics.makeParticle(1 + i, 11.0 * i - 25, -40 - 3.0 * i, 0.5 * i);
        ball->velocity = {30 - 17.0 * i, 20, 0};
        ball->radius = i;
    }
}

inline void bounce(ParticleSystem& physics, double liveliness) {
    throwBalls(physics);
    physics.add(Sphere{{-9, 0, 0}, 12, {0.5 * liveliness, 0.2}})->velocity = {3, 0, 0};
    physics.add(Capsule{{10, 5, 0}, {30, -5, 2}, 3, {0.2 * liveliness, 0.4}});
    physics.add(Box{{-45, 0, 0}, {-25, 10, 0}, {0.7 * liveliness, 0}});
    physics.add(Plane{{0, 30, 0}, {0.2, -1, 0}, {0.3 * liveliness, 0.1}});
    physics.add(Bounds{{-50, -99, 0}, {35, 99, 0}, {0.9 * liveliness, 0.3}});
    play(physics, 70);
}

inline void collide(ParticleSystem& physics) {
    const auto a = physics.makeParticle(1, 0, 0, 0), b = physics.makeParticle(3, 20, 3, 1);
    a->radius = 2, b->radius = 4, a->velocity.x = 50;
    physics.add(Collisions{{0.6, 0.2}});
    physics.add(SpeedLimit{70});
    play(physics, 60);
}

inline void drag(ParticleSystem& physics) {
    const auto chain = makeChain(physics, {0, 0, 0}, {30, 0, 0}, 3, {200, 5});
    const auto hand = physics.add(Grab{5});
    physics.add(Tear{0.9});
    for (int i = 0; i < 40; ++i) hand->update(-1.5 * i, 0.2 * i, i < 30), play(physics, 1);
}

inline void sag(ParticleSystem& physics) {
    const auto beam = makeChain(physics, {0, 0, 0}, {40, 0, 0}, 4, {50, 5});
    beam.particles[0]->fixed = beam.particles[4]->fixed = true;
    physics.add(Bending{beam.particles, 100});
    const auto ring = makeRing(physics, {0, 50, 0}, 10, 6, {100, 5});
    ring.particles[0]->fixed = ring.particles[3]->fixed = true;
    physics.add(Pressure{ring.particles, 100, 1.3});
    physics.drag = 5;
    play(physics, 600);
}

/// Enough springs for a packed copy, with a tear, an anchor, a stray link and an attraction.
inline void weave(ParticleSystem& physics) {
    const auto cloth =
        makeCloth(physics, {{0, 0, 0}, {60, 0, 9}, {0, 50, 0}, 21, 18}, {300, 3}, {90, 20});
    cloth.at(0, 0)->fixed = cloth.at(20, 0)->fixed = true;
    cloth.springs[77]->turnOff();
    physics.remove(cloth.at(9, 9));
    physics.makeSpring(cloth.at(9, 9), cloth.at(3, 4), 5, 1);
    physics.makeSpring(cloth.at(19, 16), cloth.at(2, 15), 9, 1, 40);
    physics.makeAttraction(cloth.at(0, 17), cloth.at(20, 17), 900, 2);
    FixedClock clock(1.0 / 240);
    for (int i = 0; i < 6; ++i) clock.advance(physics, 1.0 / 30);
    for (std::size_t i = 0; i < cloth.particles.size(); ++i) {
        if (i % 71 != 70) physics.remove(cloth.particles[i]);  // A few tell of all.
    }
}

}  // namespace pinned

inline std::vector<PinnedScene> pinnedScenes() {
    using System = traer::ParticleSystem;
    std::vector<PinnedScene> all;
    const auto under = [&](const std::string& suffix, auto stepper, bool split, bool constrained) {
        const auto add = [&](const std::string& name, double tolerance, auto run) {
            all.push_back({name + "/" + suffix, tolerance, [=](System& physics) {
                               physics.setStepper(stepper);
                               physics.setAutoSubsteps(split);
                               run(physics);
                           }});
        };
        if (suffix != "PositionBased") add("weave", 0, pinned::weave);
        if (!constrained) return;
        // Under PositionBased 1.0's bounces lost energy, so there these have none.
        add("bounce", 1e-6, [liveliness = suffix == "PositionBased" ? 0 : 1](System& physics) {
            pinned::bounce(physics, liveliness);
        });
        add("collide", 1e-9, pinned::collide);
        add("carry", 1e-9, pinned::drag);
        // 1.0 gave these one sweep, so its rest is not quite that of the forces.
        add("sag", 0.1, pinned::sag);
    };
    under("VelocityVerlet", traer::VelocityVerlet{}, false, true);
    under("VelocityVerlet-split", traer::VelocityVerlet{}, true, true);
    under("Verlet", traer::Verlet{}, false, false);
    under("Leapfrog", traer::Leapfrog{}, false, false);
    under("RungeKutta4", traer::RungeKutta4{}, false, true);
    under("DormandPrince", traer::DormandPrince{}, false, false);
    under("PositionBased", traer::PositionBased{}, false, true);
    return all;
}

}  // namespace support
