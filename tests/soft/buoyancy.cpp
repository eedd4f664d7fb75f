// What floats and what sinks.

#include "tests/support/pools.hpp"

namespace buoyancy_tests {

using namespace traer;
using namespace support;

/// It takes the place of the drops that were there.
ParticleHandleF sinkBall(ParticleSystemF& physics, double height, double radius, double density) {
    for (const auto& p :
         SpatialHashF(physics).within(Vec3F(50, -height, 0), static_cast<float>(radius)))
        physics.remove(p);
    auto ball = makeBall(physics, 50, -height, radius);
    ball->mass = static_cast<float>(density * pi * radius * radius / 25);
    return ball;
}

TEST_STEPPERS("a dense ball reaches the floor, and a light one surfaces" *
                  doctest::test_suite("long"),
              BOTH_KINDS) {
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
    weighAs(block, 50 * 40, density);
    playFrames(physics, 120);
    return -centreOfMass(block).y - 20;
}

TEST_CASE("a block on a tank's floor comes off it if it is light, and stays if it is dense" *
          doctest::test_suite("long")) {
    for (const bool isRigid : {true, false}) {
        CAPTURE(isRigid);
        CHECK(liftOfBlock(140, 0.7, isRigid) > 40);
        CHECK(std::abs(liftOfBlock(140, 1.3, isRigid)) < 1);
        // It draws 10, in a tank that has 60 by 35 of liquid besides.
        CHECK(std::abs(liftOfBlock(35, 0.25, isRigid) - ((60 * 35 + 50 * 10) / 110.0 - 10)) < 2.5);
        CHECK(std::abs(liftOfBlock(25, 0.9, isRigid)) < 1);
    }
}

/// Fills a rectangle with drops, but for where some bodies are.
Group fillRound(ParticleSystemF& physics, const Vec2& low, const Vec2& high,
                const std::vector<ShapeF>& bodies) {
    const ShapeF drops = makeBlock(physics, Vec3(low, 0), Vec3(high, 0), 5);
    for (const ShapeF& body : bodies) {
        const auto [from, to] = boundsOf(body);
        for (const auto& p : drops.particles) {
            if (Vec3(p->position) == glm::clamp(Vec3(p->position), from, to)) physics.remove(p);
        }
    }
    return drops;
}

TEST_CASE("a light block comes off the floor of a polyline, unless it plugs a hole there") {
    for (const double hole : {0.0, 15.0}) {
        ParticleSystemF physics(1000, 1);
        physics.add(PolylineObstacle{{{-60, -200}, {-60, 0}, {-hole, 0}}});
        physics.add(PolylineObstacle{{{60, -200}, {60, 0}, {hole > 0 ? hole : -60, 0}}});
        const auto block = makeRigid(physics, Form::box({0, -10, 0}, {50, 20, 0}));
        block.setMass(0.5 * 50 * 20 / 25);
        physics.add(Liquid{5, fillRound(physics, {-60, -80}, {60, 0}, {block})});
        playFrames(physics, 120);
        CAPTURE(hole);
        CHECK((hole > 0 ? block.position().y > -11 : block.position().y < -60));
    }
}

/// Fills a tank 200 wide and 150 deep, but for where some bodies are.
void flood(ParticleSystemF& physics, const std::vector<ShapeF>& bodies) {
    physics.add(Bounds{{0, -2000, 0}, {200, 0, 0}});
    physics.add(Liquid{5, fillRound(physics, {0, -150}, {200, 0}, bodies)});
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
    physics.add(Liquid{5, fillRound(physics, {0, -110}, {200, 0}, {block})});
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
    Group drops = fillRound(physics, {-100, -10}, {100, 0}, {cup});
    for (const auto& p : makeBlock(physics, {-30, -70, 0}, {30, -10, 0}, 5).particles) drops.add(p);
    physics.add(Liquid{5, drops});
    playFrames(physics, 120);
    CHECK(boundsOf(cup).second.y > -1);
}

TEST_CASE("a rigid body that is next to weightless rides on a liquid, and is not flung") {
    for (const double density : {1e-9, 1e-5, 1e-3})
        CHECK(std::abs(liftOfBlock(70, density, true) - (70 - 50 * 40 / 110.0)) < 8);
}

enum class Held { sunken, hinged, softAndFixed, softAndSunken };

/// How fast a pool still moves after 8 s, round a body whose outline is measured from `middle`.
double stirRound(std::vector<Vec2> outline, Vec2 middle, Held held) {
    ParticleSystemF physics(1000, 1);
    const ShapeF pool = makePool(physics, {120, 90, 0});
    for (Vec2& corner : outline) corner += middle;
    if (held == Held::softAndFixed || held == Held::softAndSunken) {
        for (const auto& p : makeBody(physics, Outlines{outline}, 5).particles) {
            p->fixed = held == Held::softAndFixed;
            p->mass = 1;
        }
    } else {
        const auto body = makeRigid(physics, Form::outlines({outline}));
        body.setDensity(2.0 / 25);
        if (held == Held::hinged) physics.add(Hinge{body, {middle.x, middle.y, 0}});
    }
    outline.push_back(outline.front());
    for (const auto& p : pool.particles)
        if (isInside(outline, Vec2(p->position))) physics.remove(p);
    physics.add(Liquid{5, pool});
    playFrames(physics, 480);
    return rmsSpeed(physics);
}

/// It is 40 high, and its sides lean out by `flare`.
std::vector<Vec2> cupOf(double wall, double flare) {
    const double rim = 30 + flare;
    return {{-30, 20},
            {30, 20},
            {rim, -20},
            {rim - wall, -20},
            {30 - wall, 20 - wall},
            {wall - 30, 20 - wall},
            {wall - rim, -20},
            {-rim, -20}};
}

TEST_CASE("liquid comes to rest in a sunken cup, whether its walls are thin or thick") {
    for (const double wall : {6, 10})
        CHECK(stirRound(cupOf(wall, 0), {60, -20}, Held::sunken) < 0.5);
}

TEST_CASE("and under one that is upside down") {
    std::vector<Vec2> cup = cupOf(6, 0);
    for (Vec2& corner : cup) corner.y = -corner.y;
    CHECK(stirRound(cup, {60, -20}, Held::sunken) < 0.5);
}

TEST_CASE("and in one whose corners are blunt, or that is of springs") {
    CHECK(stirRound(cupOf(8, 8), {60, -20}, Held::sunken) < 1);
    CHECK(stirRound(cupOf(8, 0), {60, -20}, Held::softAndFixed) < 1);
}

TEST_CASE("liquid comes to rest over a slab of springs that only just sinks") {
    const std::vector<Vec2> slab = {{-45, 10}, {45, 10}, {45, -10}, {-45, -10}};
    CHECK(stirRound(slab, {60, -10}, Held::softAndSunken) < 1);
}

TEST_CASE("liquid comes to rest between the arms of a hinged cross") {
    for (const double h : {3, 5}) {
        const std::vector<Vec2> cross = {{-30, -h}, {-h, -h}, {-h, -30}, {h, -30},
                                         {h, -h},   {30, -h}, {30, h},   {h, h},
                                         {h, 30},   {-h, 30}, {-h, h},   {-30, h}};
        CHECK(stirRound(cross, {60, -45}, Held::hinged) < 0.5);
    }
}

}  // namespace buoyancy_tests
