// Obstacles that abut act as one.

#include "tests/support/small_scenes.hpp"

namespace seam_tests {

using namespace traer;
using namespace support;

template <class T>
void slideOverSeams(const support::Stepper& stepper, double radius, double overlap, double way) {
    auto physics = worldOf<T>(stepper, 1000);
    for (int i = -8; i < 8; ++i)
        physics.add(Box{{32 * i, 300, 0}, {32 * i + 32 + overlap, 332, 0}});
    const auto puck = makeBall(physics, 3, 300 - radius, radius);
    puck->velocity.x = static_cast<T>(200 * way);
    for (int i = 0; i < 60; ++i) physics.advance(static_cast<T>(frame));
    INFO("radius " << radius << ", overlap " << overlap << ", way " << way << ", bytes "
                   << sizeof(T));
    CHECK(puck->velocity.x == about(200 * way, 1e-4));
    CHECK(puck->position.y == about(300 - radius, 1e-6));
}

TEST_STEPPERS("a particle slides over the seams between boxes", EVERY_STEPPER) {
    for (const double radius : {0.0, 0.3, 8.0}) {
        for (const double overlap : {0, 5}) {
            for (const double way : {-1, 1}) {
                slideOverSeams<double>(stepper, radius, overlap, way);
                slideOverSeams<float>(stepper, radius, overlap, way);
            }
        }
    }
}

TEST_STEPPERS("it still falls off the last box, and stops at a higher one", EVERY_STEPPER) {
    for (const double radius : {0, 8}) {
        ParticleSystem physics = worldOf(stepper, 1000);
        physics.add(Box{{0, 300, 0}, {100, 332, 0}});
        physics.add(Box{{100, 280, 0}, {132, 332, 0}});
        const auto left = makeBall(physics, 50, 300 - radius, radius),
                   right = makeBall(physics, 50, 300 - radius, radius);
        left->velocity.x = -200;
        right->velocity.x = 200;
        for (int i = 0; i < 60; ++i) physics.advance(frame);
        CHECK(left->position.y > 500);
        CHECK(right->position.x == about(100 - radius, 1e-6));
    }
}

TEST_STEPPERS("a ball at rest just beyond an edge rolls off it", EVERY_STEPPER) {
    ParticleSystem physics = worldOf(stepper, 1000);
    physics.add(Box{{0, 300, 0}, {100, 332, 0}});
    const auto ball = makeBall(physics, 100.1, 292, 8);
    for (int i = 0; i < 180; ++i) physics.advance(frame);
    CHECK(ball->position.y > 400);
}

/// A tile of a user's own, which knows nothing of the library's boxes.
struct Slab : Obstacle<Slab> {
    Box box;
    explicit Slab(Box shape) : box(std::move(shape)) {}
    [[nodiscard]] Clearance clearance(const Vec3& point) const { return box.clearance(point); }
};

/// Throws balls at a floor of pieces, whose top is at `top`, and at a plane there.
template <class T, class AddPiece>
void compareWithPlane(const support::Stepper& stepper, double top, double restitution,
                      AddPiece addPiece) {
    const auto run = [&](bool inPieces) {
        auto physics = worldOf<T>(stepper, 1000);
        for (int i = -8; i < 8 && inPieces; ++i) addPiece(physics, 32.0 * i, Surface{restitution});
        if (!inPieces) physics.add(Plane{{0, top, 0}, {0, -1, 0}, {restitution}});
        Random random(7);
        for (int i = 0; i < 60; ++i) {
            const double radius = i % 3 == 0 ? 0 : random.between(0.1, 9);
            // Some start on a seam itself, and some of those fall straight onto it.
            const double x = i % 2 == 0 ? 32 : random.between(-40, 40);
            const auto ball = makeBall(physics, x, top - radius - (i % 5) * 20, radius);
            if (i % 4 != 0) ball->velocity.x = random.between<T>(-200, 200);
        }
        playFrames(physics, 55);
        return physics;
    };
    const auto pieces = run(true), plane = run(false);
    for (std::size_t i = 0; i < 60; ++i) {
        INFO("ball " << i << ", bytes " << sizeof(T) << ", restitution " << restitution);
        const auto &found = pieces.particles()[i], &expected = plane.particles()[i];
        CHECK(std::abs(found->velocity.x - expected->velocity.x) < 0.01);
        CHECK(found->position.y < top + 1e-3);
    }
}

TEST_STEPPERS("balls that land on seams go on as on a plane", EVERY_STEPPER) {
    constexpr double top = 300.1;  // No float is this.
    const auto check = [&](auto addPiece) {
        for (const double restitution : {0.0, 0.6}) {
            compareWithPlane<double>(stepper, top, restitution, addPiece);
            compareWithPlane<float>(stepper, top, restitution, addPiece);
        }
    };
    check([&](auto& physics, double x, Surface surface) {
        physics.add(Box{{x, top, 0}, {x + 32, top + 32, 0}, surface});
    });
    check([&](auto& physics, double x, Surface surface) {
        physics.add(Capsule{{x, top + 3, 0}, {x + 32, top + 3, 0}, 3, surface});
    });
    check([&](auto& physics, double x, Surface surface) {
        physics.add(Slab{Box{{x, top, 0}, {x + 32, top + 32, 0}}})->surface = surface;
    });
}

TEST_CASE("a point that ends a step right on a seam slides on") {
    traer::ParticleSystem physics(1000, 0);
    physics.add(traer::Box{{-50, 0, 0}, {20, 5, 0}});
    physics.add(traer::Box{{20, 0, 0}, {600, 5, 0}});
    const auto point = physics.makeParticle();
    point->velocity.x = 300;
    for (int frame = 0; frame < 12; ++frame) physics.advance(1.0 / 60);
    CHECK(glm::distance(point->position, {60, 0, 0}) < 1e-6);
}

TEST_STEPPERS("a point cannot slide under a box that stands on a floor", EVERY_STEPPER) {
    const Box crate{{96, 280, 0}, {128, 300, 0}};
    const auto check = [&](const auto&... obstacles) {
        ParticleSystemF physics = worldOf<float>(stepper, 1000);
        (physics.add(obstacles), ...);
        const auto point = makeBall(physics, 10, 300, 0);
        point->velocity.x = 200;
        playFrames(physics, 60);
        CHECK(glm::distance(point->position, {96, 300, 0}) < 1e-3);
    };
    const Plane floor{{0, 300, 0}, {0, -1, 0}};
    check(crate, floor);
    check(floor, crate);
    check(crate, Bounds{{0, 0, 0}, {400, 300, 0}});
    check(crate, Box{{0, 300, 0}, {96, 332, 0}}, Box{{96, 300, 0}, {200, 332, 0}});
}

TEST_STEPPERS("nothing leaves a room of four boxes, or a narrow wedge", EVERY_STEPPER) {
    ParticleSystemF physics = worldOf<float>(stepper, 1000);
    physics.add(Box{{0, -4, 0}, {100, 0, 0}, {0.9}});
    physics.add(Box{{0, 100, 0}, {100, 104, 0}});
    physics.add(Box{{-4, -4, 0}, {0, 104, 0}});
    physics.add(Box{{100, -4, 0}, {104, 104, 0}, {0.9}});
    physics.add(Capsule{{300, 0, 0}, {320, 200, 0}, 1});
    physics.add(Capsule{{340, 0, 0}, {320, 200, 0}, 1});
    const auto wedged = makeBall(physics, 320, 50, 3);
    const auto hand = physics.add(Grab{5});
    Random random(3);
    for (int i = 0; i < 40; ++i)
        makeBall(physics, 50, 50, i % 2)->velocity = random.vector<float>(9000) * Vec3F(1, 1, 0);
    hand->update(50, 50, true);
    for (int i = 0; i < 120; ++i) {
        physics.advance(static_cast<float>(frame));
        hand->update(Vec2(random.vector(300)), true);
        for (auto& p : physics.particles()) {
            const Vec3F fromMiddle = glm::abs(p->position - Vec3F(50, 50, 0));
            REQUIRE((p == wedged || std::max(fromMiddle.x, fromMiddle.y) < 50.001));
        }
    }
    CHECK(wedged->position.y == about(200 - 4 * std::sqrt(101), 0.02));
    CHECK(glm::length(wedged->velocity) < 1);
}

}  // namespace seam_tests
