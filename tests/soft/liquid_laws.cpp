// What floats and what sinks, how deep a pool stands, and how a liquid meets walls.

#include <traer/rigid.hpp>

#include "tests/support/same_bits.hpp"
#include "tests/support/solids.hpp"

namespace liquid_law_tests {

using namespace traer;
using namespace support;

/// Drops of mass 1 and spacing 5, in a tank that they fit.
ShapeF makePool(ParticleSystemF& physics, const Vec3& size) {
    physics.add(Bounds{{0, -2000, 0}, {size.x, 0, size.z}});
    return makeBlock(physics, {0, -size.y, 0}, {size.x, 0, size.z}, 5);
}

/// It takes the place of the drops that were there.
ParticleHandleF sinkBall(ParticleSystemF& physics, double height, double radius, double density) {
    for (const auto& p :
         SpatialHashF(physics).within(Vec3F(50, -height, 0), static_cast<float>(radius)))
        physics.remove(p);
    auto ball = makeBall(physics, 50, -height, radius);
    ball->mass = static_cast<float>(density * pi * radius * radius / 25);
    return ball;
}

TEST_STEPPERS("a dense ball reaches the floor, and a light one surfaces", BOTH_KINDS) {
    for (const bool sinks : {true, false}) {
        ParticleSystemF physics = worldOf<float>(stepper, 1000);
        physics.add(Liquid{5, makePool(physics, {100, 140, 0})});
        const auto ball = sinks ? sinkBall(physics, 120, 8, 1.5) : sinkBall(physics, 30, 5, 0.5);
        playFrames(physics, 400);
        CHECK((sinks ? -ball->position.y < 14 : -ball->position.y > 130));
    }
}

TEST_CASE(
    "a ball that is a twentieth lighter than the liquid rises, and one as much denser sinks") {
    for (const double density : {0.95, 1.05}) {
        ParticleSystemF physics(1000, 0);
        physics.add(Liquid{5, makePool(physics, {100, 100, 0})});
        const auto ball = sinkBall(physics, 50, 16, density);
        playFrames(physics, 300);
        CAPTURE(density);
        CHECK((-ball->position.y - 50) * (density < 1 ? 1 : -1) > 10);
    }
}

TEST_CASE("a pool with no drag comes to rest round a ball on its floor") {
    ParticleSystemF physics(1000, 0);
    physics.add(Liquid{5, makePool(physics, {100, 100, 0})});
    const auto ball = sinkBall(physics, 30, 16, 1.2);
    playFrames(physics, 720);
    CHECK(-ball->position.y == about(16, 0.01));
    CHECK(glm::length(ball->velocity) < 0.5);
    CHECK(rmsSpeed(physics) < 0.5);
}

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

TEST_CASE("a rigid raft floats as deep as Archimedes says") {
    for (const double density : {0.3, 0.7}) {
        ParticleSystemF physics(1000, 1);
        physics.add(Liquid{5, makePool(physics, {200, 70, 0})});
        auto raft = makeRigid(physics, Form::box({100, -86, 0}, {120, 30, 0}));
        raft.setMass(density * 120 * 30 / 25);
        playFrames(physics, 300);
        const double draught = 30 * density, level = 70 + draught * 120 / 200;
        CHECK(std::abs(-raft.position().y - (level - draught + 15)) < 3);
    }
}

/// Fills a tank round a block of 50 by 40 that stands on its floor, and returns how high that is 2
/// s later.
double liftOfBlock(double level, double density, bool isRigid) {
    ParticleSystemF physics(1000, 1);
    const ShapeF pool = makePool(physics, {110, level, 0});
    physics.add(Liquid{5, pool});
    for (const auto& p : pool.particles) {
        if (std::abs(p->position.x - 55) < 25 && p->position.y > -40) physics.remove(p);
    }
    const ShapeF block = isRigid ? ShapeF(makeRigid(physics, Form::box({55, -20, 0}, {50, 40, 0})))
                                 : makeBody(physics, rectangle(30.5, -39.5, 79.5, -0.5), 10);
    const double scale = density * 50 * 40 / 25 / massOf(block);
    for (const auto& p : block.particles) p->mass *= static_cast<float>(scale);
    playFrames(physics, 120);
    return -centreOfMass(block).y - 20;
}

TEST_CASE("a block on a tank's floor comes off it if it is light, and stays if it is dense") {
    for (const bool isRigid : {true, false}) {
        CAPTURE(isRigid);
        CHECK(liftOfBlock(140, 0.7, isRigid) > 40);
        CHECK(std::abs(liftOfBlock(140, 1.3, isRigid)) < 1);
        // It draws 10, in a tank that has 60 by 35 of liquid besides.
        CHECK(std::abs(liftOfBlock(35, 0.25, isRigid) - ((60 * 35 + 50 * 10) / 110.0 - 10)) < 2.5);
        CHECK(std::abs(liftOfBlock(25, 0.9, isRigid)) < 1);
    }
}

/// Fills a rectangle with drops, but for where a body is.
void fillRound(ParticleSystemF& physics, Group& drops, const Vec2& low, const Vec2& high,
               const ShapeF& body) {
    const auto [from, to] = boundsOf(body);
    for (const auto& p : makeBlock(physics, Vec3(low, 0), Vec3(high, 0), 5).particles) {
        if (p->position.x > from.x && p->position.x < to.x && p->position.y > from.y) {
            physics.remove(p);
        } else {
            drops.add(p);
        }
    }
}

TEST_CASE("a light block comes off the floor of a polyline, unless it plugs a hole there") {
    for (const double hole : {0.0, 15.0}) {
        ParticleSystemF physics(1000, 1);
        physics.add(PolylineObstacle{{{-60, -200}, {-60, 0}, {-hole, 0}}});
        physics.add(PolylineObstacle{{{60, -200}, {60, 0}, {hole > 0 ? hole : -60, 0}}});
        const auto block = makeRigid(physics, Form::box({0, -10, 0}, {50, 20, 0}));
        block.setMass(0.5 * 50 * 20 / 25);
        Group drops = Group::none();
        fillRound(physics, drops, {-60, -80}, {60, 0}, block);
        physics.add(Liquid{5, drops});
        playFrames(physics, 120);
        CAPTURE(hole);
        CHECK((hole > 0 ? block.position().y > -11 : block.position().y < -60));
    }
}

/// Fills a tank 200 wide and 150 deep, but for where some bodies are.
void flood(ParticleSystemF& physics, const std::vector<ShapeF>& bodies) {
    const ShapeF pool = makePool(physics, {200, 150, 0});
    for (const ShapeF& body : bodies) {
        const auto [low, high] = boundsOf(body);
        for (const auto& p : pool.particles) {
            if (Vec3(p->position) == glm::clamp(Vec3(p->position), low, high)) physics.remove(p);
        }
    }
    physics.add(Liquid{5, pool});
}

TEST_CASE("a heavy block that sinks reaches the floor, and so has its friction") {
    ParticleSystemF physics(1000, 1);
    physics.add(Liquid{5, makePool(physics, {160, 80, 0})});
    const auto block = makeRigid(physics, Form::box({80, -100, 0}, {40, 20, 0}));
    block.setDensity(3.0 / 25);
    playFrames(physics, 240);
    CHECK(-block.position().y == about(10, 0.02));
}

TEST_CASE("a light block comes off a sunken one, however wide, and a dense one stays on it") {
    for (const auto& each : {std::pair(120.0, 0.7), {30.0, 0.7}, {120.0, 1.3}}) {
        CAPTURE(each.first);
        CAPTURE(each.second);
        const auto [width, density] = each;
        ParticleSystemF physics(1000, 1);
        const auto base = makeRigid(physics, Form::box({100, -20, 0}, {width, 40, 0}));
        const auto block = makeRigid(physics, Form::box({100, -55, 0}, {80, 30, 0}));
        base.setDensity(3.0 / 25);
        block.setDensity(density / 25);
        flood(physics, {base, block});
        playFrames(physics, 150);
        CHECK(glm::distance(base.position(), {100, -20, 0}) < 2);
        CHECK((density < 1 ? block.position().y < -55 - 30 : block.position().y > -57));
    }
}

TEST_CASE("a light block comes off the floor of a tank that is one body, with high walls") {
    ParticleSystemF physics(1000, 1);
    const Outlines tank = {
        {{-10, -400}, {0, -400}, {0, 0}, {200, 0}, {200, -400}, {210, -400}, {210, 10}, {-10, 10}}};
    makeRigid(physics, Form::outlines(tank)).setFixed(true);
    const auto block = makeRigid(physics, Form::box({100, -10, 0}, {80, 20, 0}));
    block.setDensity(0.7 / 25);
    Group drops = Group::none();
    fillRound(physics, drops, {0, -110}, {200, 0}, block);
    physics.add(Liquid{5, drops});
    playFrames(physics, 150);
    CHECK(block.position().y < -10 - 20);
}

TEST_CASE("a raft floats level and as deep across the side of a Wrap") {
    ParticleSystemF physics(1000, 1);
    physics.add(Wrap{{0, -1000, 0}, {200, 1000, 0}});
    physics.add(Plane{{0, 0, 0}, {0, -1, 0}});
    physics.add(Liquid{5, makeBlock(physics, {0, -70, 0}, {200, 0, 0}, 5)});
    const auto raft = makeRigid(physics, Form::box({195, -86, 0}, {120, 30, 0}));
    raft.setDensity(0.5 / 25);
    playFrames(physics, 300);
    CHECK(std::abs(-raft.position().y - (70 + 15 * 120 / 200.0)) < 3);
    CHECK(std::abs(raft.angle()) < 0.05);
}

TEST_CASE("a light block comes off the floor where a force stands in for gravity") {
    ParticleSystemF physics(0, 1);
    physics.addForce([](ParticleSystemF& all) {
        for (const auto& p : all.particles()) p->force.y += 1000 * p->mass;
    });
    const auto block = makeRigid(physics, Form::box({100, -15, 0}, {80, 30, 0}));
    block.setDensity(0.7 / 25);
    flood(physics, {block});
    playFrames(physics, 150);
    CHECK(block.position().y < -15 - 30);
}

TEST_CASE("a light cup that is full stands in a puddle") {
    ParticleSystemF physics(1000, 1);
    physics.add(Bounds{{-100, -200, 0}, {100, 0, 0}});
    const auto cup = makeRigid(physics, Form::outlines({{{-40, -80},
                                                         {-30, -80},
                                                         {-30, -10},
                                                         {30, -10},
                                                         {30, -80},
                                                         {40, -80},
                                                         {40, 0},
                                                         {-40, 0}}}));
    Group drops(makeBlock(physics, {-30, -70, 0}, {30, -10, 0}, 5));
    fillRound(physics, drops, {-100, -10}, {100, 0}, cup);
    physics.add(Liquid{5, drops});
    playFrames(physics, 120);
    CHECK(boundsOf(cup).second.y > -1);
}

TEST_CASE("a rigid body that is next to weightless rides on a liquid, and is not flung") {
    for (const double density : {1e-9, 1e-5, 1e-3})
        CHECK(std::abs(liftOfBlock(70, density, true) - (70 - 50 * 40 / 110.0)) < 8);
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
