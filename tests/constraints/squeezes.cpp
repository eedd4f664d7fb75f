// Particles that are pressed from two sides.

#include "tests/support/small_scenes.hpp"

namespace squeeze_tests {

using namespace traer;
using namespace support;

TEST_STEPPERS("a ball runs along two rails, and stops at their end", EVERY_STEPPER) {
    for (const double halfGauge : {6.0, 10.0, 11.8}) {
        ParticleSystem physics = worldOf(stepper, 1000);
        for (const double z : {-halfGauge, halfGauge})
            physics.add(Capsule{{-100, 0, z}, {400, 0, z}, 2});
        physics.add(Box{{300, -50, -50}, {305, 50, 50}});
        const double height = -std::sqrt(144 - halfGauge * halfGauge);
        const auto ball = makeBall(physics, 0, height, 10);
        ball->velocity.x = 200;
        playFrames(physics, 60);
        INFO("half the gauge is " << halfGauge);
        CHECK(ball->position.x == about(200, 1e-6));
        CHECK(ball->position.y == about(height, 0.02));
        playFrames(physics, 60);
        CHECK(ball->position.x == about(290, 1e-6));
    }
}

TEST_STEPPERS("a point stays in a narrow V", EVERY_STEPPER) {
    for (const double halfWidth : {10, 30, 100}) {
        ParticleSystem physics = worldOf(stepper, 1000);
        for (const double x : {-halfWidth, halfWidth})
            physics.add(Capsule{{x, 0, 0}, {0, 200, 0}, 2});
        for (int i = -3; i <= 3; ++i) makeBall(physics, 2 * i, -100, 0);
        playFrames(physics, 180);
        INFO("half the width is " << halfWidth);
        for (const auto& p : physics.particles()) CHECK(p->position.y < 200);
    }
}

TEST_STEPPERS("a point that bounces on a seam keeps its height", EVERY_STEPPER) {
    ParticleSystem physics = worldOf(stepper, 1000);
    for (const double x : {0, 32}) physics.add(Box{{x, 300, 0}, {x + 32, 332, 0}, {1, 0}});
    const auto point = makeBall(physics, 32, 0, 0);
    playFrames(physics, 3400);
    double top = 300;
    for (int i = 0; i < 200; ++i) {
        physics.advance(frame);
        top = std::min(top, point->position.y);
    }
    CHECK(300 - top == about(300, 0.05));
}

struct Ledge : Obstacle<Ledge> {
    [[nodiscard]] static Clearance clearance(const Vec3& point) {
        return Box{{100, 300, 0}, {400, 332, 0}}.clearance(point);
    }
};

TEST_STEPPERS("a point slides from a box to a user's own shape", EVERY_STEPPER) {
    ParticleSystem physics = worldOf(stepper, 1000);
    physics.add(Box{{0, 300, 0}, {100, 332, 0}});
    physics.add(Ledge{});
    const auto puck = makeBall(physics, 3, 300, 0);
    puck->velocity.x = 200;
    playFrames(physics, 60);
    CHECK(puck->velocity.x == about(200, 1e-6));
    CHECK(puck->position.y == about(300, 1e-6));
}

TEST_STEPPERS("discs that a piston has crushed do not fly when it is taken away", EVERY_STEPPER) {
    for (const double gravity : {0, 1000}) {
        ParticleSystem physics = worldOf(stepper, gravity);
        if (stepper.isPositionBased()) physics.setStepper(PositionBased{30});
        physics.add(Collisions{});
        physics.add(Bounds{{0, 0, 0}, {2000, 100, 0}});
        const auto piston = physics.add(Plane{{200, 0, 0}, {-1, 0, 0}});
        for (int i = 0; i < 50; ++i) makeBall(physics, 10 + 4 * (i - i % 5), 10 + 20 * (i % 5), 10);
        piston->velocity.x = -60;
        for (int i = 0; i < 60; ++i) {
            piston->position.x -= 1;
            physics.advance(frame);
        }
        piston->velocity.x = 0;
        playFrames(physics, 60);
        physics.remove(piston);
        double fastest = 0;
        for (int i = 0; i < 60; ++i) {
            physics.advance(frame);
            for (auto& p : physics.particles())
                fastest = std::max(fastest, glm::length(p->velocity));
        }
        // The piston's speed, and a fall from the top.
        INFO("gravity " << gravity);
        CHECK(fastest <= 61 + std::sqrt(2 * gravity * 100));
    }
}

TEST_STEPPERS("a strong hand does not stretch a rod", EVERY_STEPPER) {
    ParticleSystem physics = worldOf(stepper, 0);
    const auto pivot = makeBall(physics, 0, 0, 0), bob = makeBall(physics, 100, 0, 0);
    pivot->fixed = true;
    physics.makeRod(pivot, bob);
    const auto hand = physics.add(Grab{10});
    hand->maximumForce = 1e6;
    hand->update(100, 0, true);
    physics.advance(frame);
    hand->update(300, 0, true);
    playFrames(physics, 30);
    CHECK(bob->position.x == about(100, 1e-3));
}

}  // namespace squeeze_tests
