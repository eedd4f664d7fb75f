// Moving a system, and going on with both sides.

#include "tests/support/state.hpp"
#include "tests/support/testing.hpp"

namespace move_tests {

using namespace traer;
using support::contains;
using support::errorOf;
using support::numbersOf;

/// Builds a scene that fills every cache, steps it, and returns what it came to.
std::vector<double> buildAndRun(const support::Stepper& stepper, ParticleSystem& physics) {
    stepper.setOn(physics);
    physics.setThreads(2);
    detail::Access::engine(physics).threads.leastWork = 0;
    const auto cloth = makeCloth(physics, {{0, 0, 0}, {60, 0, 9}, {0, 50, 0}, 14, 12}, {30, 1});
    makeChain(physics, cloth.at(3, 5), Vec3(50, 70, 0), 3, Material::rods(1, 2));
    physics.add(Collisions{});
    physics.add(Box{{0, 60, 0}, {90, 70, 0}});
    FixedClock(0.01).advance(physics, 0.05);
    return numbersOf(physics);
}

TEST_STEPPERS("a system that has been moved from is as new", EVERY_STEPPER) {
    ParticleSystem physics(9, 0.1), other;
    const auto expected = buildAndRun(stepper, physics);
    // NOLINTBEGIN(bugprone-use-after-move)
    SUBCASE("by construction") { const ParticleSystem taken(std::move(physics)); }
    SUBCASE("by assignment") {
        buildAndRun(stepper, other);
        other = std::move(physics);
        CHECK(numbersOf(other) == expected);
        other.advance(0.01);
    }
    CHECK(buildAndRun(stepper, physics) == expected);
    // NOLINTEND(bugprone-use-after-move)
}

TEST_STEPPERS("a system cannot be replaced or taken in mid-step", EVERY_STEPPER) {
    ParticleSystem physics(1, 0), other(2, 0);
    stepper.setOn(physics);
    const auto p = physics.makeParticle(), q = other.makeParticle();
    SUBCASE("replaced") {
        physics.addForce([&] { physics = std::move(other); });
    }
    SUBCASE("taken") {
        physics.addForce([&] { other = std::move(physics); });
    }
    CHECK(contains(errorOf<std::logic_error>([&] { physics.tick(); }), "a system's operator="));
    CHECK((physics.particles()[0] == p && physics.gravity.y == 1));
    CHECK((other.particles()[0] == q && other.gravity.y == 2));
}

}  // namespace move_tests
