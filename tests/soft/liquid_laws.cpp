// How deep a pool stands, how two liquids part, and how a liquid meets walls.

#include "tests/support/pools.hpp"
#include "tests/support/same_bits.hpp"

namespace liquid_law_tests {

using namespace traer;
using namespace support;

TEST_CASE("a deep pool stops ringing") {
    ParticleSystemF physics(1000, 0);
    const ShapeF pool = makePool(physics, {50, 300, 0});
    physics.add(Liquid{5, pool});
    playFrames(physics, 480);
    const double level = centreOfMass(pool).y;
    for (int frame = 0; frame < 30; ++frame) {
        playFrames(physics, 1);
        CHECK(std::abs(centreOfMass(pool).y - level) < 0.05);
    }
}

TEST_CASE("oil rises through water") {
    ParticleSystemF physics(1000, 0);
    const auto pool = makePool(physics, {100, 150, 0});
    ShapeF oil;
    for (const auto& p : pool.particles) {
        if (p->position.y > -30) {
            p->mass = 0.7F;
            oil.particles.push_back(p);
        }
    }
    physics.add(Liquid{5});
    playFrames(physics, 900);
    CHECK(-centreOf(oil).y > 120);  // All on top would be 135.
}

TEST_CASE("a pool keeps its level: deep, in 3D, and mixed of two liquids") {
    for (const Vec3& size : {Vec3(60, 500, 0), Vec3(40, 50, 40), Vec3(100, 100, 0)}) {
        CAPTURE(size);
        ParticleSystemF physics(1000, 1);
        const auto pool = makePool(physics, size);
        Group parts[2] = {Group::none(), Group::none()};
        Random random(1);
        for (const auto& p : pool.particles) parts[size.x == 100 ? random.below(2) : 0].add(p);
        for (const Group& part : parts) physics.add(Liquid{5, part});
        playFrames(physics, 150);
        CHECK(-2 * centreOf(pool).y == about(size.y, 0.03));
    }
}

TEST_CASE("liquid that is made over an obstacle rises by what that displaces") {
    ParticleSystemF physics(1000, 0);
    makePool(physics, {200, 115, 0});
    physics.add(Liquid{5});
    physics.add(Sphere{{100, -50, 0}, 40});
    float highest = 0;
    for (int i = 0; i < 120; ++i) {
        playFrames(physics, 1);
        for (const auto& p : physics.particles()) highest = std::max(highest, -p->position.y);
    }
    CHECK(highest == about(115 + pi * 40 * 40 / 200, 0.15));
}

// Nusselt (1916): the mean speed is g·sin(slope)·depth² / 3ν.
TEST_CASE("a film runs down a slope at Nusselt's speed") {
    for (const double viscosity : {1000, 3000}) {
        ParticleSystemF physics;
        physics.gravity = {500, 866, 0};
        makeBlock(physics, {0, -30, 0}, {100, 0, 0}, 5);
        physics.add(Liquid{5})->viscosity = viscosity;
        physics.add(Wrap{{0, -500, 0}, {100, 500, 0}});
        addFloor(physics);
        playFrames(physics, 150);
        CHECK(momentum(physics).x / 120 == about(500 * 30 * 30 / (3 * viscosity), 0.1));
    }
}

TEST_CASE("a pool rests between the sides of a Wrap, and is flat though one drop is not") {
    ParticleSystemF physics(1000, 0);
    const auto pool = makeBlock(physics, {0, -60, 0}, {120, 0, 0}, 5);
    pool.particles[99]->position.z = 0.1F;
    physics.add(Liquid{5});
    physics.add(Wrap{{0, -500, 0}, {120, 500, 0}});
    addFloor(physics);
    playFrames(physics, 240);
    CHECK(rmsSpeed(physics) < 3);
    CHECK(-2 * centreOf(pool).y == about(60, 0.03));
    for (const auto& p : pool.particles) REQUIRE(std::abs(p->position.z) < 0.11);
}

TEST_CASE("goo hangs from a ceiling that it wets, and falls from one that it does not") {
    for (const double wetting : {0.0, 0.8}) {
        ParticleSystemF physics(1000, 0);
        const auto goo = makeBlock(physics, {-20, 0, 0}, {20, 10, 0}, 5);
        const auto liquid = physics.add(Liquid{5});
        liquid->wetting = wetting;
        liquid->viscosity = 500;
        physics.add(Plane{{0, 0, 0}, {0, 1, 0}});
        playFrames(physics, 90);
        CHECK((wetting > 0 ? centreOf(goo).y < 15 : centreOf(goo).y > 500));
    }
}

/// Its least and its greatest width, over the width of a ball of that volume.
std::pair<double, double> widthsOf(const ShapeF& drop, double ball, bool isFlat) {
    std::pair<double, double> widths = {infinity, 0};
    Random random(1);
    for (int i = 0; i < 50; ++i) {
        const Vec3 way = glm::normalize(random.vector(1) * Vec3(1, 1, isFlat ? 0 : 1));
        double low = infinity, high = -infinity;
        for (const auto& p : drop.particles) {
            low = std::min(low, glm::dot(Vec3(p->position), way));
            high = std::max(high, glm::dot(Vec3(p->position), way));
        }
        const double width = (high - low + 5) / ball;
        widths = {std::min(widths.first, width), std::max(widths.second, width)};
    }
    return widths;
}

TEST_CASE("a drop in three dimensions is round") {
    ParticleSystemF physics(0, 0);
    const auto drop = makeBlock(physics, {0, 0, 0}, {60, 30, 30}, 5);
    physics.add(Liquid{5})->surfaceTension = 2e5;
    playFrames(physics, 180);
    const auto [least, most] = widthsOf(drop, std::cbrt(60 * 30 * 30 * 6 / pi), false);
    CHECK(least > 0.9);
    CHECK(most < 1.1);
}

TEST_CASE("a burst from one point is as deep as it is wide") {
    ParticleSystemF physics(0, 0);
    Random random(2);
    for (int i = 0; i < 300; ++i) physics.makeParticle()->velocity = random.vector<float>(100);
    physics.add(Liquid{5});
    playFrames(physics, 5);
    Vec3F spread(0);
    for (const auto& p : physics.particles()) spread += glm::abs(p->position);
    CHECK(spread.z == about(spread.x, 0.2));
}

TEST_CASE("liquid that is thicker than its substeps can follow only creeps") {
    ParticleSystemF physics(1000, 0);
    makeBlock(physics, {0, -50, 0}, {50, 0, 0}, 5);
    physics.add(Liquid{5})->viscosity = 1e9;
    addFloor(physics);
    playFrames(physics, 30);
    CHECK(rmsSpeed(physics) < 10);
}

TEST_CASE("one liquid draws itself together in another") {
    ParticleSystemF physics(1000, 0);
    const auto pool = makePool(physics, {160, 130, 0});
    ShapeF blob, rest;
    for (const auto& p : pool.particles) {
        const bool isIn = std::abs(p->position.x - 80) < 50 && std::abs(p->position.y + 65) < 15;
        (isIn ? blob : rest).particles.push_back(p);
    }
    physics.add(Liquid{5, blob});
    physics.add(Liquid{5, rest});
    playFrames(physics, 400);
    const auto [least, most] = widthsOf(blob, std::sqrt(100 * 30 * 4 / pi), true);
    CHECK(most / least < 1.4);  // It began at 3.5.
}

TEST_CASE("liquids have the same bits on every target, on threads and after a restore") {
    checkSameBits(10, [](ParticleSystem& physics) {
        physics.add(Liquid{5, makeBlock(physics, {0, -50, 0}, {80, 0, 0}, 5)})->wetting = 0.5;
        physics.add(Liquid{4, makeBlock(physics, {80, -48, 0}, {120, 0, 0}, 4, {0, 0, 0.5})});
        makeBall(physics, 30, -57, 6);
        makeRigid(physics, Form::box({70, -57, 0}, {30, 10, 0}));
        physics.add(PolylineObstacle{{{-1, -99}, {-1, 1}, {160, 1}, {170, -99}}});
    });
}

}  // namespace liquid_law_tests
