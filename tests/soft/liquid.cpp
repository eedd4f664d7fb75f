// Liquid, against measurements and the laws of still water.

#include "tests/support/soft_scenes.hpp"

namespace liquid_tests {

using namespace traer;
using namespace support;

template <class T>
BasicShape<T> fillTank(BasicParticleSystem<T>& physics, const Vec3& water, double width,
                       double friction = 0.1) {
    auto block = makeBlock(physics, {0, -water.y, 0}, {water.x, 0, water.z}, 4);
    physics.add(Bounds{{0, -2000, 0}, {width, 0, water.z}, {0, friction}});
    return block;
}

TEST_STEPPERS("a column collapses to a level pool, and comes to rest" * doctest::test_suite("long"),
              EVERY_STEPPER) {
    ParticleSystemF physics = worldOf<float>(stepper, 1000);
    const auto water = fillTank(physics, {120, 120, 0}, 240);
    physics.add(Liquid{4});
    physics.drag = 4;  // Or it would slosh for a minute. The benchmark waits for that.
    playFrames(physics, 210);
    CHECK(-centreOf(water).y == about(30, 0.05));
    CHECK(centreOf(water).x == about(120, 0.02));
    CHECK(rmsSpeed(physics) < 4);
}

TEST_CASE("so does one in three dimensions") {
    ParticleSystem physics = worldOf(steppers::positionBased, 1000);
    const auto water = fillTank(physics, {32, 80, 32}, 64);
    physics.add(Liquid{4});
    physics.drag = 4;
    playFrames(physics, 100);
    CHECK(-centreOf(water).y == about(20, 0.03));
    CHECK(rmsSpeed(physics) < 6);
}

// Martin and Moyce (1952), for a column 2.25 inches wide and twice as high: the front is at Z
// widths when T is t·√(2g / width). Their gate took time to lift, so compare speeds.
TEST_CASE("the front of a dam break runs as fast as was measured") {
    ParticleSystemF physics(1000, 0);
    const auto water = fillTank(physics, {100, 200, 0}, 1200, 0);
    physics.add(Liquid{4});
    const auto frontAt = [&](double time) {
        while (physics.time() * std::sqrt(20.0) < time) physics.advance(1.0F / 240);
        std::vector<float> along;
        for (const auto& p : water.particles) along.push_back(p->position.x);
        std::sort(along.begin(), along.end());
        return along[along.size() - 6] / 100.0;  // Past this there is only spray.
    };
    const double early = frontAt(1.997), late = frontAt(5.091);
    CHECK(early == about(2.292, 0.1));
    CHECK(late - early == about(6.980 - 2.292, 0.1));
}

TEST_STEPPERS("a body of half the density floats half under" * doctest::test_suite("long"),
              BOTH_KINDS) {
    ParticleSystemF physics = worldOf<float>(stepper, 1000);
    physics.drag = 1;
    const auto water = fillTank(physics, {200, 60, 0}, 200);
    physics.add(Liquid{4, water.particles});
    const auto raft = makeBlock(physics, {50, -104, 0}, {150, -64, 0}, 4, {0, 0, 0.5});
    physics.add(ShapeMatching{raft});
    playFrames(physics, 300);
    const Vec3 middle = centreOf(raft);
    double level = 0, count = 0;  // It is twice the mean height of the water beside the raft.
    for (const auto& p : water.particles) {
        if (std::abs(p->position.x - middle.x) > 56) {
            level += 2 * p->position.y;
            ++count;
        }
    }
    CHECK((middle.y + 20 - level / count) / 40 == about(0.5, 0.1));
}

TEST_STEPPERS("one liquid lies on another, though their particles have no radius", BOTH_KINDS) {
    ParticleSystemF physics = worldOf<float>(stepper, 1000);
    const auto honey = makeBlock(physics, {0, -32, 0}, {60, 0, 0}, 4);
    const auto oil = makeBlock(physics, {0, -64, 0}, {60, -32, 0}, 4, {0, 0, 0.5});
    for (const auto& p : physics.particles()) p->radius = 0;
    physics.add(Bounds{{0, -200, 0}, {60, 0, 0}});
    physics.add(Liquid{4, honey})->viscosity = 500;
    physics.add(Liquid{4, oil});
    physics.drag = 2;
    playFrames(physics, 90);
    CHECK(-centreOf(oil).y == about(48, 0.05));
    CHECK(rmsSpeed(physics) < 6);
}

TEST_CASE("a light drop does not soften a pool, nor does a round body knock it flat") {
    ParticleSystemF physics = worldOf<float>(steppers::positionBased, 1000);
    physics.drag = 3;
    const auto water = fillTank(physics, {200, 60, 0}, 200);
    water.particles[0]->mass = 0.01F;
    physics.add(Liquid{4, water});
    physics.add(ShapeMatching{makeSphere(physics, {100, -90, 1}, 8, 1, {0, 0, 0.1, 3})});
    playFrames(physics, 90);
    CHECK(-centreOf(water).y == about(30, 0.05));
    CHECK(std::abs(centreOf(water).z) < 1e-3);
}

TEST_CASE("a stream drags a rope, and does not pass between its particles") {
    ParticleSystemF physics = worldOf<float>(steppers::positionBased, 0);
    const auto rope = makeChain(physics, {30, -60, 0}, {30, 60, 0}, 4, Material::rods(1, 1));
    const auto water = makeBlock(physics, {-20, -20, 0}, {20, 20, 0}, 4);
    for (const auto& p : water.particles) p->velocity.x = 100;
    physics.add(Liquid{4, water.particles});
    playFrames(physics, 30);
    CHECK(rope.particles[2]->position.x > 60);
    CHECK(momentum(physics).x == about(100 * 100, 1e-3));
    for (const auto& p : water.particles) CHECK(p->position.x < rope.particles[2]->position.x);
}

TEST_CASE("a thick liquid spreads more slowly") {
    double reach[2] = {};
    for (const int thick : {0, 1}) {
        ParticleSystemF physics(1000, 0);
        const auto water = fillTank(physics, {60, 60, 0}, 1000, 1);
        physics.add(Liquid{4})->viscosity = 3000 * thick;
        playFrames(physics, 40);
        reach[thick] = centreOf(water).x - 30;
    }
    CHECK(reach[1] < 0.6 * reach[0]);
}

TEST_CASE("surface tension rounds a weightless drop, which keeps its momentum") {
    ParticleSystem physics(0, 0);
    const auto drop = makeBlock(physics, {-40, -20, 0}, {40, 20, 0}, 4);
    physics.add(Liquid{4})->surfaceTension = 1e5;
    playFrames(physics, 240);
    double furthest = 0;
    for (const auto& p : drop.particles) furthest = std::max(furthest, glm::length(p->position));
    CHECK(furthest + 2 == about(std::sqrt(80 * 40 / pi), 0.08));
    CHECK(glm::length(momentum(physics)) < 1e-3);
}

TEST_CASE("a puddle stands about as deep as its surface tension says") {
    ParticleSystemF physics(1000, 2);
    const auto water = makeBlock(physics, {-80, -60, 0}, {80, 0, 0}, 4);
    physics.add(Liquid{4})->surfaceTension = 2e5;
    addFloor(physics);
    playFrames(physics, 200);
    double depth = 0, count = 0;
    for (const auto& p : water.particles) {
        if (std::abs(p->position.x) < 60) {
            depth -= 2 * p->position.y;
            ++count;
        }
    }
    CHECK(depth / count == about(2 * std::sqrt(2e5 / 1000), 0.2));
}

TEST_CASE("the outlines go round each drop and each bubble") {
    ParticleSystem physics;
    makeBlock(physics, {0, 0, 0}, {120, 80, 0}, 4);
    makeBlock(physics, {900, 0, 0}, {940, 40, 0}, 4);
    for (const auto& p : SpatialHash(physics).within({60, 40, 0}, 20)) physics.remove(p);
    std::vector<double> areas;
    for (const auto& loop : Liquid{4}.outlines(physics)) areas.push_back(std::abs(areaOf(loop)));
    std::sort(areas.begin(), areas.end());
    REQUIRE(areas.size() == 3);
    CHECK(areas[0] == about(pi * 20 * 20, 0.15));
    CHECK(areas[1] == about(40 * 40, 0.15));
    CHECK(areas[2] == about(120 * 80, 0.06));
    CHECK(Liquid{4}.outlines(ParticleSystem{}).empty());
}

TEST_STEPPERS("a tap that runs for ever fills a cup, which spills nothing", BOTH_KINDS) {
    ParticleSystemF physics = worldOf<float>(stepper, 1000);
    const auto tap =
        physics.add(Emitter{{0, -150, 0}, 60, Emitter::forever, {0, 200, 0}, {9, 0, 0}});
    physics.add(Liquid{4});
    // Its sides go up past the spray, so a drop can leave only through them.
    physics.add(PolylineObstacle{
        {{-50, -400}, {-50, -120}, {-30, -10}, {0, -30}, {30, 0}, {50, -120}, {50, -400}}});
    playFrames(physics, 240);
    CHECK(static_cast<double>(physics.particles().size()) == about(240, 0.01));
    for (const auto& p : physics.particles()) CHECK(p->position.y < 0);
    tap->forEach(physics, [](const ParticleF&, float age) { CHECK(age == 0); });
}

TEST_CASE("drops that start at one point part without a blast") {
    ParticleSystemF physics = worldOf<float>(steppers::positionBased, 0);
    for (int i = 0; i < 200; ++i) makeBall(physics, 5, 5, 0);
    physics.add(Liquid{4});
    playFrames(physics, 120);
    CHECK(rmsSpeed(physics) < 20);
    const auto loops = Liquid{4}.outlines(physics);
    double area = 0;
    for (const auto& loop : loops) area += areaOf(loop);
    CHECK(std::abs(area) > 0.9 * 200 * 16);
}

}  // namespace liquid_tests
