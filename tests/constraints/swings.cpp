// What swings goes on, and what has drag comes to rest.

#include "tests/support/small_scenes.hpp"

namespace swing_tests {

using namespace traer;
using namespace support;

/// The share of its energy, above hanging at rest, that a chain of rods has after 30 seconds.
template <class Stepper>
double energyKept(const Stepper& stepper, int links, double length, double degrees) {
    ParticleSystem physics(1000, 0);
    setOn(physics, stepper);
    const double angle = degrees * pi / 180;
    const Vec3 end = Vec3(std::sin(angle), std::cos(angle), 0) * length;
    makeChain(physics, {0, 0, 0}, end, links, Material::rods()).particles[0]->fixed = true;
    const double atRest = -1000 * length * (links + 1) / 2, start = totalEnergy(physics) - atRest;
    playFrames(physics, 1800);
    return (totalEnergy(physics) - atRest) / start;
}

TEST_STEPPERS("pendulums of rods keep their energy", EVERY_STEPPER) {
    CHECK(energyKept(stepper, 1, 300, 60) == about(1, 0.03));
    CHECK(energyKept(stepper, 1, 100, 170) == about(1, 0.03));
    CHECK(energyKept(stepper, 2, 300, 90) == about(1, 0.03));
    CHECK(energyKept(stepper, 5, 300, 30) == about(1, 0.03));
}

TEST_CASE("and so does one at any count of substeps") {
    for (const int substeps : {1, 2, 3, 40})
        CHECK(energyKept(PositionBased{substeps}, 1, 300, 60) == about(1, 0.03));
}

TEST_STEPPERS("a weight that whirls on a rope keeps its speed", EVERY_STEPPER) {
    ParticleSystem physics = worldOf(stepper, 0);
    const auto centre = makeBall(physics, 0, 0, 0), weight = makeBall(physics, 100, 0, 0);
    centre->fixed = true;
    weight->velocity.y = 600;
    physics.makeRope(centre, weight, 100);
    playFrames(physics, 1800);
    CHECK(glm::length(weight->velocity) == about(600, 0.01));
}

TEST_STEPPERS("a net of rods that hangs still has no velocity", FORCE_STEPPERS) {
    ParticleSystem physics = worldOf(stepper, 1000);
    physics.drag = 3;
    const auto net =
        makeGrid(physics, {{0, 0, 0}, {200, 0, 0}, {0, 200, 0}, 14, 14}, Material::rods());
    net.at(0, 0)->fixed = net.at(13, 0)->fixed = true;
    playFrames(physics, 360);
    CHECK(rmsSpeed(physics) < 0.01 * 1000 * frame);  // Of what gravity adds in a step.
}

TEST_CASE("a stiff sheet with shear springs, hung by two corners, settles" *
          doctest::test_suite("long")) {
    constexpr int side = 80;
    constexpr double mass = 1.0 / (side * side);
    ParticleSystemF physics(9.81F, static_cast<float>(mass));
    physics.setStepper(PositionBased{10});
    const auto sheet =
        makeCloth(physics, {{0, 0, 0}, {2, 0, 0}, {0, 0, 2}, side, side}, {1e5, 0, mass}, {1e5});
    sheet.at(0, 0)->fixed = sheet.at(side - 1, 0)->fixed = true;
    playFrames(physics, 900);
    for (auto& p : sheet.particles) REQUIRE(glm::length(p->velocity) < 0.02);
}

}  // namespace swing_tests
