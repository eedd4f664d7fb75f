// What is left when a tick or a builder is cut short.

#include "tests/support/allocations.hpp"
#include "tests/support/state.hpp"
#include "tests/support/testing.hpp"

namespace interruption_tests {

using namespace traer;

/// Calls a function at one stage of a tick.
struct AtStage {
    int stage;
    std::function<void()> act;

    void beforeStep(ParticleSystem& /*physics*/, const Step& /*step*/) const { at(0); }
    void apply(ParticleSystem& /*physics*/) const { at(1); }
    void constrain(ParticleSystem& /*physics*/, const Step& /*step*/) const { at(2); }
    void at(int now) const {
        if (now == stage) act();
    }
};

TEST_STEPPERS("a held particle is free again however the tick ends", EVERY_STEPPER) {
    for (int stage = 0; stage < 4; ++stage) {
        for (const bool throws : {false, true}) {
            CAPTURE(stage);
            CAPTURE(throws);
            ParticleSystem physics(0, 0);
            stepper.setOn(physics);
            const auto chain = makeChain(physics, {0, 0, 0}, {10, 0, 0}, 1, {1e-3, 0});
            ForceHandleOf<Grab> hand;
            const auto act = [&] {
                if (throws) throw std::runtime_error("no");
                physics.remove(hand);
            };
            physics.add(Tear{0.1, [&](const auto& /*spring*/) { act(); }});
            hand = physics.add(Grab{5});
            physics.add(AtStage{stage, act});
            hand->update(-4, 0, true);
            CHECK(support::errorOf<std::runtime_error>([&] { physics.tick(); }) ==
                  (throws ? "no" : ""));
            CHECK(hand->held(physics) == chain.particles[0]);
            CHECK_FALSE(chain.particles[0]->fixed);
            if (throws) CHECK(chain.particles[0]->position == Vec3(0));
        }
    }
}

/// Whether `work` throws when only so many allocations succeed.
bool runsOutOfMemory(std::size_t allocations, const std::function<void()>& work) {
    try {
        const support::ScarceMemory scarce(allocations);
        work();
    } catch (const std::bad_alloc&) {
        return true;
    }
    return false;
}

TEST_CASE("a builder that runs out of memory throws, and leaves the system as it was") {
    const Sheet sheet = {{0, 0, 0}, {9, 0, 0}, {0, 9, 0}, 9, 9};
    const std::vector<Vec3> vertices = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {1, 1, 0}};
    const std::vector<int> indices = {0, 1, 2, 1, 3, 2};
    const std::function<void(ParticleSystem&)> builders[] = {
        [](auto& physics) { makeChain(physics, physics.particles()[0], Vec3(9), 150, {}); },
        [](auto& physics) { makeRing(physics, Vec3(0), 5, 30, Material::rods()); },
        [&](auto& physics) { makeGrid(physics, sheet, {}); },
        [&](auto& physics) {
            makeCloth(physics, sheet, Material::rods(), {1, 1});
        },
        [&](auto& physics) { makeMesh(physics, vertices, indices, {}); }};
    const auto scene = [] {
        ParticleSystem physics(1, 0);
        physics.remove(makeChain(physics, Vec3(0), Vec3(5), 5, {}).particles[3]);
        return physics;
    };
    const auto ending = [](ParticleSystem& physics) {
        physics.remove(physics.particles()[0]);
        physics.tick();
        return support::numbersOf(physics);
    };
    ParticleSystem untouched = scene();
    const auto expected = ending(untouched);
    for (const auto& build : builders) {
        std::size_t allocations = 0;
        for (;; ++allocations) {
            ParticleSystem physics = scene();
            if (!runsOutOfMemory(allocations, [&] { build(physics); })) break;
            REQUIRE(ending(physics) == expected);
        }
        CHECK(allocations > 5);
    }
}

TEST_CASE("an emitter that runs out of memory leaves no particle that would live for ever") {
    for (std::size_t allocations = 0; allocations < 60; ++allocations) {
        ParticleSystem physics;
        physics.add(Emitter{Vec3(0), 0, 1.5})->burst(40);
        const bool failed = runsOutOfMemory(allocations, [&] { physics.tick(); });
        if (failed) physics.tick();
        REQUIRE(physics.particles().size() == 40);
        physics.advance(2);
        REQUIRE(physics.particles().empty());
    }
}

}  // namespace interruption_tests
