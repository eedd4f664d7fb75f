// A hand that holds a rigid body by any point of it.

#include "tests/support/files.hpp"
#include "tests/support/solids.hpp"
#include "tests/support/state.hpp"

namespace holding_tests {

using namespace traer;
using namespace support;

TEST_CASE("a plank hangs from the point where it was picked up, in any units") {
    for (const Scale& scale : scales) {
        CAPTURE(scale.name);
        const double px = scale.pixel;
        ParticleSystem physics = scale.system(3);
        const RigidBody plank = makeRigid(physics, Form::box({0, 0, 0}, Vec3(400, 20, 0) * px));
        const auto hand = physics.add(Grab{5 * px});
        hand->update(100 * px, 0, true);
        scale.play(physics, 1);
        CHECK(hand->held(physics) == plank.particles.back());
        CHECK(glm::length(plank.position()) < px);
        for (int i = 1; i <= 20; ++i) {
            hand->update(100 * px, -10 * i * px, true);
            scale.play(physics, 1);
            CHECK(glm::distance(plank.placeOf({100 * px, 0, 0}) / px, Vec3(100, -10 * i, 0)) < 35);
        }
        scale.play(physics, 400);
        CHECK(glm::distance(plank.placeOf({100 * px, 0, 0}) / px, Vec3(100, -200, 0)) < 1);
        CHECK(glm::distance(plank.position() / px, Vec3(100, -100, 0)) < 1);
    }
}

TEST_CASE("a hand that takes a corner from outside cannot pull it off a body that is stuck") {
    ParticleSystem physics(1000, 0);
    const RigidBody plank = makeRigid(physics, Form::box({0, 0, 0}, {100, 20, 0}));
    physics.add(Hinge{plank, {-50, 0, 0}});
    const auto hand = physics.add(Grab{10});
    hand->update(54, 13, true);
    playFrames(physics, 1);
    CHECK(hand->held(physics) == plank.particles.back());
    hand->update(600, 65, true);
    playFrames(physics, 120);
    CHECK(glm::distance(plank.placeOf({-50, 0, 0}), {-50, 0, 0}) < 0.5);
    CHECK(glm::distance(plank.placeOf({50, 10, 0}), {50, 10, 0}) < 1);
    for (const auto& corner : plank.particles) CHECK(corner->position.x < 51);
}

TEST_CASE("a body stays in the hand when its middle crosses the side of a Wrap") {
    ParticleSystem physics(0, 2);
    physics.add(Wrap{{0, -200, 0}, {400, 200, 0}});
    const RigidBody plank = makeRigid(physics, Form::box({300, 0, 0}, {100, 20, 0}));
    const auto hand = physics.add(Grab{5});
    for (int frame = 0; frame < 180; ++frame) {
        hand->update(std::min(260 + frame, 390), 0, true);
        playFrames(physics, 1);
        REQUIRE(glm::length(plank.velocity()) < 2 * 60);
    }
    CHECK(plank.position().x == about(390 + 40 - 400, 0.01));
}

TEST_CASE("a hand that takes fixed things moves the whole of a fixed body") {
    ParticleSystem physics(1000, 0);
    const RigidBody plank = makeRigid(physics, Form::box({0, 0, 0}, {100, 20, 0}));
    plank.setFixed(true);
    const auto hand = physics.add(Grab{5});
    hand->takesFixed = true;
    for (int frame = 0; frame <= 10; ++frame) {
        hand->update(50 + 10 * frame, 10 + 5 * frame, true);
        playFrames(physics, 1);
    }
    CHECK(glm::distance(plank.position(), {100, 50, 0}) < 1e-6);
    CHECK(std::abs(plank.angle()) < 1e-6);
}

TEST_CASE("a body leaves with the speed of the hand") {
    ParticleSystemF physics(0, 0);
    const RigidBodyF disc = makeRigid(physics, Form::disc({0, 0, 0}, 30));
    const auto hand = physics.add(Grab{5});
    for (int i = 0; i < 30; ++i) {
        hand->update(8.0 * i, 0, true);
        playFrames(physics, 1);
    }
    hand->update(0, 0, false);
    playFrames(physics, 1);
    CHECK(disc.velocity().x == about(480, 0.2));
}

TEST_CASE("a hand cannot force a body through the floor, or lift more than it may") {
    ParticleSystem physics(1000, 0);
    physics.add(Plane{{0, 0, 0}, {0, -1, 0}, {0, 0.5}});
    const RigidBody box = makeRigid(physics, Form::box({0, -20, 0}, {40, 40, 0}));
    const auto hand = physics.add(Grab{5});
    hand->update(0, -10, true);
    playFrames(physics, 1);
    hand->update(0, 900, true);
    for (int i = 0; i < 60; ++i) {
        playFrames(physics, 1);
        REQUIRE(box.position().y < -19);
    }
    hand->maximumForce = 500 * box.mass();
    hand->update(0, -300, true);
    playFrames(physics, 60);
    CHECK(box.position().y == about(-20, 0.02));
}

TEST_CASE("a ray takes the body in front, and none that is fixed or out of its group") {
    ParticleSystem physics(0, 0);
    const RigidBody far = makeRigid(physics, Form::ball({0, 0, 300}, 40));
    const RigidBody near = makeRigid(physics, Form::box({0, 0, 100}, {80, 80, 80}));
    makeRigid(physics, Form::box({0, 0, -100}, {80, 80, 80}));
    const auto hand = physics.add(Grab{1});
    const auto pick = [&] {
        for (const bool isDown : {false, true})
            hand->update(PointerRay({9, 17, 0}, {0, 0, 1}), isDown);
        playFrames(physics, 1);
        return hand->held(physics);
    };
    CHECK(pick() == near.particles.back());
    near.setFixed(true);
    CHECK(pick() == far.particles.back());
    near.setFixed(false);
    hand->group = far;
    CHECK(pick() == far.particles.back());
    CHECK(topSpeed(physics) < 1e-6);
}

TEST_CASE("a hold is saved, and ends when its body is removed") {
    ParticleSystem physics(1000, 0), later;
    const RigidBody plank = makeRigid(physics, Form::box({0, 0, 0}, {400, 20, 0}));
    const auto hand = physics.add(Grab{5});
    hand->update(100, 0, true);
    playFrames(physics, 10);
    loadBytes(later, bytesOf(physics));
    playFrames(physics, 10);
    playFrames(later, 10);
    CHECK(numbersOf(later) == numbersOf(physics));
    physics.remove(plank);
    playFrames(physics, 2);
    CHECK(hand->held(physics) == nullptr);
}

}  // namespace holding_tests
