// Bounds, obstacles and collisions.

#include <algorithm>

#include "tests/support/testing.hpp"

using support::about;
using traer::ParticleSystem;
using traer::Vec3;

TEST_STEPPERS("a wall gives back the restitution's share of speed", BOTH_KINDS) {
    traer::ParticleSystemF physics(0, 0);
    stepper.setOn(physics);
    const auto p = physics.makeParticle(1, 50, 50, 7);
    p->radius = 5;
    p->velocity = {-8, 1, 1};
    physics.add(traer::Bounds{{0, 0, 0}, {100, 100, 0}, {0.75}});
    for (int i = 0; i < 7; ++i) physics.tick();
    CHECK(p->velocity.x == about(6, 1e-6));
    CHECK(p->velocity.y == about(1, 1e-6));
    CHECK(p->position.x >= 5);
    CHECK(p->position.z == about(14, 1e-5));
}

TEST_CASE("nothing leaves its bounds, at any speed") {
    support::Random random(2);
    ParticleSystem physics(Vec3(1, 2, 3), 0);
    for (int i = 0; i < 300; ++i)
        physics.makeParticle(1, random.vector(30))->velocity = random.vector(1e4);
    physics.add(traer::Bounds{Vec3(-9), Vec3(9), {1, 0.5}});
    for (int i = 0; i < 10; ++i) {
        physics.tick();
        for (auto& p : physics.particles())
            REQUIRE(glm::clamp(p->position, -9.0, 9.0) == p->position);
    }
}

TEST_CASE("Wrap brings a particle in on the other side, however far it went") {
    ParticleSystem physics(0, 0);
    const auto p = physics.makeParticle(1, 15, 15, 0);
    p->velocity = {-37, 8, 100};
    physics.add(traer::Wrap{{10, 10, 0}, {20, 20, 0}});
    physics.tick();
    CHECK(p->position == Vec3(18, 13, 100));
    CHECK(p->velocity == Vec3(-37, 8, 100));
}

TEST_STEPPERS("a dropped ball comes to rest, and friction follows Coulomb's law", BOTH_KINDS) {
    const auto slide = [&](double friction) {
        ParticleSystem physics(Vec3(3, 4, 0), 0);  // A slope of 3 in 4.
        stepper.setOn(physics);
        const auto p = physics.makeParticle();
        physics.add(traer::Plane{{0, 0, 0}, {0, -2, 0}, {0.5, friction}});
        for (int i = 0; i < 1000; ++i) physics.advance(0.001);
        CHECK(std::abs(p->position.y) + std::abs(p->velocity.y) < 1e-12);
        return std::pair(p->position.x, p->velocity.x);
    };
    CHECK(slide(0).second == about(3, 1e-9));
    CHECK(slide(0.5).second == about(3 - 0.5 * 4, 1e-9));
    CHECK(slide(0.5).first == about(0.5, 1e-2));
    CHECK(std::abs(slide(0.8).first) < 1e-12);

    ParticleSystem physics(10, 0);
    stepper.setOn(physics);
    const auto ball = physics.makeParticle(1, 0, -5, 0);
    physics.add(traer::Plane{{0, 0, 0}, {0, -1, 0}, {0.5}});
    double highest = 0;
    for (int i = 0; i < 5000; ++i) {
        physics.advance(0.001);
        if (i > 1100) highest = std::min(highest, ball->position.y);
    }
    CHECK(highest == about(-1.25, 1e-2));
    CHECK(physics.advance(0.001) == 0);
}

TEST_CASE("a fast particle ends on the face that it hit") {
    const auto shoot = [](auto obstacle, Vec3 from, Vec3 velocity, double radius = 0) {
        ParticleSystem physics(0, 0);
        const auto p = physics.makeParticle(1, from);
        p->velocity = velocity;
        p->radius = radius;
        physics.add(obstacle);
        physics.tick();
        return p->position;
    };
    const auto at = [](Vec3 found, Vec3 expected) { return glm::distance(found, expected) < 1e-6; };
    const traer::Box slab{{10, -50, 0}, {11, 50, 0}};
    CHECK(at(shoot(slab, {0, 0, 9}, {1000, 100, 0}), {10, 1, 9}));
    CHECK(at(shoot(slab, {0, 0, 0}, {10.9, 0, 0}), {10, 0, 0}));  // The far face is nearer.
    CHECK(at(shoot(slab, {20, 0, 0}, {-1000, 0, 0}, 2), {13, 0, 0}));
    CHECK(at(shoot(slab, {0, 51, 0}, {1000, 0, 0}), {1000, 51, 0}));
    CHECK(at(shoot(traer::Box{Vec3(-1), Vec3(1)}, {0.5, 0, 70}, {0, 0, -999}), {0.5, 0, 1}));
    CHECK(at(shoot(traer::Sphere{{0, 0, 0}, 5}, {-90, 3, 0}, {1000, 0, 0}), {-4, 3, 0}));
    CHECK(at(shoot(traer::Sphere{{0, 0, 0}, 5}, {-90, 5.01, 0}, {1000, 0, 0}), {910, 5.01, 0}));
    CHECK(
        at(shoot(traer::Capsule{{0, -9, 0}, {0, 9, 0}, 1}, {-90, 3, 0}, {1000, 0, 0}), {-1, 3, 0}));
    CHECK(
        at(shoot(traer::Capsule{{0, -9, 0}, {0, 9, 0}, 1}, {0, 90, 0}, {0, -1000, 0}), {0, 10, 0}));
    CHECK(shoot(traer::Plane{{0, 9, 0}, {0, -1, 0}}, {0, 0, 0}, {30, 1000, 0}).y == 9);
    CHECK(at(shoot(traer::Sphere{{0, 0, 0}, 5}, {1, 0, 0}, {0, 0, 0}), {5, 0, 0}));  // From inside.
}

TEST_CASE_TEMPLATE(
    "a particle slides off a box's edge, and leaves a smooth sphere at 2/3 of its height", T,
    double, float) {
    traer::BasicParticleSystem<T> physics(10, 0);
    physics.setStepper(traer::SemiImplicitEuler{});
    const auto slider = physics.makeParticle(1, 104, 100, 0);
    slider->velocity.x = 1;
    physics.add(traer::Box{{100, 100, 0}, {105, 105, 0}});
    const auto skier = physics.makeParticle(1, T(0.01), T(-2.99998), 0);
    physics.add(traer::Sphere{{0, 0, 0}, 3});
    double lastTouch = 0;
    for (int i = 0; i < 2000; ++i) {
        physics.advance(T(0.002));
        if (glm::dot(skier->position, skier->velocity) < 1e-4) lastTouch = skier->position.y;
    }
    CHECK(slider->position.x == about(108, 1e-3));
    CHECK(slider->position.y > 140);
    CHECK(lastTouch == about(-2, 2e-2));
}

TEST_STEPPERS("a collision keeps momentum and follows the restitution", BOTH_KINDS) {
    ParticleSystem physics(0, 0);
    stepper.setOn(physics);
    const auto a = physics.makeParticle(1, 0, 0, 0);
    const auto b = physics.makeParticle(3, 10, 0, 0);
    a->radius = 1;
    b->radius = 2;
    a->velocity.x = 0.4;
    physics.add(traer::Collisions{{0.5}});
    for (int i = 0; i < 30; ++i) physics.tick();
    CHECK(a->velocity.x == about(-0.05));
    CHECK(b->velocity.x == about(0.15));
}

TEST_CASE("collisions move only particles that brute force finds overlapping") {
    for (unsigned seed = 0; seed < 20; ++seed) {
        support::Random random(seed);
        ParticleSystem physics(0, 0);
        std::vector<Vec3> start;
        for (int i = 0; i < 200; ++i) {
            start.push_back(random.vector(60) * Vec3(1, 1, seed % 2 == 0 ? 0 : 0.2));
            physics.makeParticle(1, start.back())->radius =
                i == 0 ? 15 : std::max(0.0, random.between(-1, 3));
        }
        physics.add(traer::Collisions{});
        physics.tick();
        const auto all = physics.particles();
        const auto overlapsAny = [&](std::size_t i) {
            std::size_t j = 0;
            return std::any_of(start.begin(), start.end(), [&](const Vec3& other) {
                const double reach = all[i]->radius + all[j]->radius;
                return j++ != i && glm::distance(start[i], other) < reach;
            });
        };
        std::size_t moved = 0;
        for (std::size_t i = 0; i < 200; ++i) {
            if (all[i]->position == start[i]) continue;
            REQUIRE(overlapsAny(i));
            ++moved;
        }
        CHECK(moved > 0);
    }
}

TEST_CASE("a heap of balls settles with little overlap") {
    support::Random random(1);
    traer::ParticleSystemF physics(500, 0.5);
    physics.setStepper(traer::PositionBased{12});
    for (int i = 0; i < 60; ++i)
        physics.makeParticle(1, random.vector<float>(45) * glm::vec3(1, 1, 0))->radius = 5;
    physics.add(traer::Collisions{{0.2, 0.3}});
    physics.add(traer::Bounds{{-50, -500, 0}, {50, 50, 0}, {0.2, 0.3}});
    for (int i = 0; i < 300; ++i) physics.advance(1.0F / 60);
    CHECK(kineticEnergy(physics) / 60 < 5);
    float nearest = 10;
    for (auto& a : physics.particles()) {
        for (auto& b : physics.particles()) {
            if (a != b) nearest = std::min(nearest, glm::distance(a->position, b->position));
        }
    }
    CHECK(nearest > 9.8);
}

TEST_CASE("with a restitution of 1 a ball keeps its energy, even in long steps") {
    ParticleSystem physics(1, 0);
    physics.makeParticle(1, 0, -100, 0);
    physics.add(traer::Plane{{0, 0, 0}, {0, -1, 0}, {1}});
    for (int i = 0; i < 1000; ++i) physics.tick();
    CHECK(kineticEnergy(physics) + potentialEnergy(physics) == about(100, 1e-9));
}

TEST_CASE("a fast obstacle pushes a particle ahead of it") {
    ParticleSystem physics(0, 0);
    const auto p = physics.makeParticle(1, 30, 0, 0);
    const auto ball = physics.add(traer::Sphere{{0, 0, 0}, 10});
    ball->velocity.x = 45;
    for (int i = 0; i < 4; ++i) {
        ball->position += ball->velocity;
        physics.tick();
        CHECK(p->position.x == about(ball->position.x + 10));
    }
}

TEST_CASE("neither a heap nor an emitter gets through a thin shelf") {
    ParticleSystem physics(1, 0.01);
    physics.add(traer::Box{{-50, 100, 0}, {250, 104, 0}});
    physics.add(traer::Bounds{{0, -999, 0}, {200, 999, 0}});
    physics.add(traer::Collisions{});
    physics.add(traer::Emitter{{100, 95, 0}, 2, 999, {0, 40, 0}, {9, 0, 0}})->radius = 4;
    for (int i = 0; i < 100; ++i) physics.tick();
    CHECK(physics.particles().size() == 200);
    for (auto& p : physics.particles()) REQUIRE(p->position.y < 100);
}

TEST_CASE(
    "friction holds a disc on another's shoulder, and in a corner it keeps its radius clear") {
    ParticleSystem physics(10, 0);
    physics.setStepper(traer::SemiImplicitEuler{});
    const auto under = physics.makeParticle(),
               over = physics.makeParticle(1, 2 * std::sin(0.3), -2 * std::cos(0.3));
    under->fixed = true;
    under->radius = over->radius = 1;
    physics.add(traer::Collisions{{0, 0.5}});
    for (int i = 0; i < 200; ++i) physics.advance(0.01);
    CHECK(over->position.x == support::about(2 * std::sin(0.3), 1e-6));

    physics.add(traer::Bounds{{-10, -10, 0}, {10, 10, 0}, {0, 0.5}});
    for (const double side : {-1, 1}) {
        over->position = {9.5 * side, 8.5, 0};
        over->velocity = {0, 100, 0};
        physics.advance(0.01);
        CHECK(over->position == Vec3(9 * side, 9, 0));
    }
}
