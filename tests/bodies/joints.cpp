// Hinges, their limits and their motors.

#include "tests/support/solids.hpp"

namespace joint_tests {

using namespace traer;
using namespace support;

TEST_CASE("a hinge holds its limit against a hundred times its load") {
    for (const double depth : {0.0, 10.0}) {
        ParticleSystem physics(1000, 0);
        const RigidBody arm = makeRigid(physics, Form::box({50, 0, 0}, {100, 10, depth}));
        const RigidBody weight = makeRigid(physics, Form::box({100, 0, 0}, {20, 20, depth}));
        weight.setMass(100 * arm.mass());
        const auto hinge = physics.add(Hinge{arm, {0, 0, 0}});
        hinge->maximumAngle = 0.5;
        physics.add(Weld{arm, weight});
        for (int i = 0; i < 90; ++i) {
            playFrames(physics, 1);
            REQUIRE(hinge->angle(physics) < 0.505);
        }
        CHECK(glm::distance(weight.position(), Vec3(std::cos(0.5), std::sin(0.5), 0) * 100.0) <
              0.1);
    }
}

TEST_CASE("a hinged bar swings with a pendulum's period, about any axis") {
    ParticleSystem physics(1000, 0);
    const RigidBody bar = makeRigid(physics, Form::box({0, 50, 0}, {2, 100, 2}));
    const auto hinge = physics.add(Hinge{bar, {0, 0, 0}, {1, 0, 1}});
    bar.setVelocity({-5, 0, 5});
    int steps = 0;
    for (; steps < 2 || hinge->angle(physics) > 0; ++steps) physics.advance(1.0 / 240);
    CHECK(steps / 240.0 == about(pi * std::sqrt(2 * 100 / 3000.0), 0.01));
}

TEST_CASE("a motor keeps its speed, stops at a limit, and does no more than its torque") {
    ParticleSystem physics(1000, 0);
    const RigidBody arm = makeRigid(physics, Form::box({50, 0, 0}, {100, 10, 0}));
    const auto hinge = physics.add(Hinge{arm, {0, 0, 0}});
    hinge->motorSpeed = -1;
    hinge->minimumAngle = -2;
    playFrames(physics, 60);
    CHECK(hinge->angle(physics) == about(-1, 0.01));
    playFrames(physics, 90);
    CHECK(hinge->angle(physics) == about(-2, 0.001));

    physics.clear();
    const RigidBody wheel = makeRigid(physics, Form::disc({0, 0, 0}, 20));
    const auto axle = physics.add(Hinge{wheel, {0, 0, 0}});
    axle->motorSpeed = 100;
    axle->maximumTorque = 3 * wheel.mass() * 200;
    playFrames(physics, 60);
    CHECK(wheel.spin().z == about(3, 0.01));
}

TEST_CASE("a hand cannot pull a hinge apart") {
    ParticleSystem physics(1000, 0);
    const RigidBody arm = makeRigid(physics, Form::box({50, 0, 0}, {100, 10, 0}));
    physics.add(Hinge{arm, {0, 0, 0}});
    const auto hand = physics.add(Grab{5});
    for (int i = 0; i < 60; ++i) {
        hand->update(100 + i, 5, true);
        playFrames(physics, 1);
    }
    // The corner that is held goes with the hand, so the hinge is found from the two beside it.
    CHECK(glm::length(arm.particles[0]->position + arm.particles[3]->position) / 2 < 1);
}

TEST_CASE("joints and rules leave with their bodies") {
    ParticleSystem physics(1000, 0);
    const RigidBody a = makeRigid(physics, Form::disc({0, 0, 0}, 5)),
                    b = makeRigid(physics, Form::disc({8, 0, 0}, 5));
    physics.add(Hinge{a, b, {4, 0, 0}});
    physics.remove(a);
    playFrames(physics, 2);
    CHECK(physics.forces().size() == 1);
    CHECK_NAMES("removed", a.position());
}

}  // namespace joint_tests
