// Small scenes that other engines get wrong, under every stepper.

#include "tests/support/small_scenes.hpp"

namespace trusted_contacts {

using namespace traer;
using namespace support;

void moveBy(Box& box, const Vec3& way) {
    box.low += way;
    box.high += way;
}
void moveBy(Capsule& bar, const Vec3& way) {
    bar.a += way;
    bar.b += way;
}

/// A shape of a user's own.
struct Bat : Obstacle<Bat> {
    Vec3 position{0};
    [[nodiscard]] Clearance clearance(const Vec3& point) const {
        return {std::abs(point.x - position.x) - 5, {point.x < position.x ? -1 : 1, 0, 0}};
    }
};
void moveBy(Bat& bat, const Vec3& way) { bat.position += way; }

TEST_STEPPERS("a thin, fast obstacle hits all in its way, however many ticks a frame has",
              EVERY_STEPPER) {
    const auto check = [&](auto shape, int ticks) {
        ParticleSystem physics = worldOf(stepper, 0);
        for (int i = 0; i < 20; ++i) makeBall(physics, 20 + 13.7 * i, 20 * i, 5);
        const auto bat = physics.add(shape);
        bat->velocity.x = 30 / frame;
        for (int i = 0; i < 12; ++i) {
            moveBy(*bat, {30, 0, 0});
            for (int tick = 0; tick < ticks; ++tick) physics.advance(frame / ticks);
        }
        for (auto& ball : physics.particles()) {
            CHECK(ball->velocity.x == about(30 / frame, 1e-9));
            CHECK(ball->position.x > 369.99);
        }
    };
    for (const int ticks : {1, 4, 30}) {
        check(Bat{}, ticks);
        check(Box{{-5, -50, 0}, {5, 450, 0}}, ticks);
        check(Capsule{{0, -50, 0}, {0, 450, 0}, 5}, ticks);
    }
}

TEST_STEPPERS("a lift's rider stays on its deck, and a jump hits nothing", EVERY_STEPPER) {
    for (const double speed : {-600, -60, 60}) {
        ParticleSystem physics = worldOf(stepper, 1000);
        const auto rider = makeBall(physics, 0, -5, 5);
        const auto lift = physics.add(Box{{-50, 0, 0}, {50, 10, 0}});
        rider->velocity.y = lift->velocity.y = speed;
        for (int i = 0; i < 60; ++i) {
            moveBy(*lift, lift->velocity * frame);
            physics.advance(frame);
            REQUIRE(std::abs(lift->low.y - 5 - rider->position.y) < 1e-6);
        }
    }
    ParticleSystem physics = worldOf(stepper, 0);
    const auto bystander = makeBall(physics, 100, 0, 5);
    const auto belt = physics.add(Box{{-5, -9, 0}, {5, 9, 0}});
    belt->velocity.x = 3;
    physics.advance(frame);
    moveBy(*belt, {200, 0, 0});
    belt->jump();
    physics.advance(frame);
    CHECK(bystander->position.x == 100);
}

TEST_STEPPERS("a perfect bounce keeps its height for a minute", EVERY_STEPPER) {
    const auto check = [&](auto floor) {
        ParticleSystem physics = worldOf(stepper, 1000);
        const auto ball = makeBall(physics, 0, -305, 5);
        physics.add(floor);
        double height = 0;
        for (int i = 0; i < 3600; ++i) {
            physics.advance(frame);
            if (i > 3400) height = std::max(height, -5 - ball->position.y);
        }
        CHECK(height == about(300, 0.01));
    };
    check(Plane{{0, 0, 0}, {0, -1, 0}, {1, 0}});
    check(Box{{-50, 0, 0}, {50, 90, 0}, {1, 0}});
    check(Bounds{{-50, -900, 0}, {50, 0, 0}, {1, 0}});
}

TEST_STEPPERS("no bounce makes energy, under a ceiling or on a spring", verlet, semiImplicitEuler,
              leapfrog, positionBased) {
    for (const double gravity : {1000, 0}) {
        ParticleSystem physics = worldOf(stepper, gravity);
        const auto ball = makeBall(physics, 0, -50, 5);
        ball->velocity.y = 500;
        physics.add(Bounds{{-50, -100, 0}, {50, 0, 0}, {1, 0}});
        if (gravity == 0) {
            const auto anchor = physics.makeParticle(1, 0, 20);
            anchor->fixed = true;
            physics.makeSpring(ball, anchor, 100, 0, 0);
        }
        const auto energy = [&] { return totalEnergy(physics); };
        const double start = energy();
        for (int i = 0; i < 3600; ++i) physics.advance(frame);
        CHECK(energy() < 1.1 * start);
        if (gravity > 0) CHECK(energy() > 0.9 * start);
    }
}

TEST_CASE("a hand feels no friction, leaves z alone, and sticks in a funnel") {
    const auto dragged = [](const Vec2& to, const auto&... walls) {
        ParticleSystem physics(0, 0);
        const auto ball = makeBall(physics, 1, -60, 8);
        const auto hand = physics.add(Grab{10});
        (physics.add(walls), ...);
        for (int i = 0; i <= 80; ++i) {
            hand->update(glm::mix(Vec2(1, -60), to, std::min(i / 60.0, 1.0)), true);
            physics.advance(frame);
        }
        return Vec3(ball->position);
    };
    const auto checkNear = [](const Vec3& found, const Vec3& expected) {
        CHECK(glm::distance(found, expected) < 0.05);
    };
    checkNear(dragged({200, 100}, Bounds{{-500, -500, 0}, {500, 0, 0}, {0, 1}}), {200, -8, 0});
    checkNear(dragged({1, 30}, Plane{{0, 0, 0}, {0, -4, 3}}), {1, -10, 0});
    checkNear(dragged({1, 150}, Plane{{0, 0, 0}, {2, -1, 0}}, Plane{{0, 0, 0}, {-2, -1, 0}}),
              {0, -8 * std::sqrt(5), 0});
    checkNear(dragged({1, 150}, Capsule{{-50, -100, 0}, {0, 0, 0}, 2},
                      Capsule{{50, -100, 0}, {0, 0, 0}, 2}),
              {0, -10 * std::sqrt(5), 0});
}

TEST_STEPPERS("a hand of limited force closes its gap alike at any rate", EVERY_STEPPER) {
    const auto gapAfter = [&](int ticks, double time, std::optional<double> lag) {
        ParticleSystem physics = worldOf(stepper, 0);
        const auto ball = makeBall(physics, 0, 0, 5);
        const auto hand = physics.add(Grab{200});
        hand->maximumForce = 1e9;
        hand->lag = lag;
        hand->update(100, 0, true);
        for (int i = 0; i < ticks; ++i) physics.advance(time / ticks);
        return 100 - ball->position.x;
    };
    for (const int ticks : {6, 24, 96}) {
        CHECK(gapAfter(ticks, 0.1, {}) == about(100 * std::exp(-1.2), 0.01));
        CHECK(gapAfter(ticks, 6, 5) == about(100 * std::exp(-1.2), 0.01));
    }
}

TEST_STEPPERS("it holds a spring where it points, or as far as its force can", EVERY_STEPPER) {
    for (const int rate : {60, 240}) {
        for (const double force : {1e5, 4000.0}) {
            ParticleSystem physics = worldOf(stepper, 0);
            const auto anchor = makeBall(physics, -50, 0, 0), ball = makeBall(physics, 0, 0, 5);
            anchor->fixed = true;
            physics.makeSpring(anchor, ball, 100, 10);
            const auto hand = physics.add(Grab{200});
            hand->maximumForce = force;
            hand->update(100, 0, true);
            for (int i = 0; i < 4 * rate; ++i) physics.advance(1.0 / rate);
            CHECK(ball->position.x == (force > 1e4 ? about(100, 1e-6) : about(40, 0.2)));
        }
    }
}

TEST_STEPPERS("a hand slides a ball along a wall, and cannot drag it through", EVERY_STEPPER) {
    const auto check = [&](auto wall, double pace) {
        ParticleSystemF physics = worldOf<float>(stepper, 1000);
        makeBall(physics, -900, 0, 1);
        const auto ball = makeBall(physics, 0, 0, 5);
        const auto hand = physics.add(Grab{10});
        physics.add(wall);
        for (int i = 0; i <= 30; ++i) {
            hand->update(pace * i, 2 * i, true);
            physics.advance(static_cast<float>(frame));
            REQUIRE(ball->position.x < 45.001);
        }
        CHECK(glm::distance(ball->position, {45, 60, 0}) < 1e-3);
        CHECK(std::abs(ball->velocity.x) < 0.1);
        hand->update(-20, 7, true);
        physics.advance(static_cast<float>(frame));
        CHECK(ball->position == Vec3F(-20, 7, 0));
    };
    for (const double pace : {4, 90}) {
        check(Box{{50, -200, 0}, {52, 200, 0}}, pace);
        check(Capsule{{52, -200, 0}, {52, 200, 0}, 2}, pace);
        check(Bounds{{-999, -200, 0}, {50, 200, 0}}, pace);
    }
}

}  // namespace trusted_contacts
