// Polylines and meshes that change their shape, and what is pinned to them.

#include <sstream>

#include <traer/files.hpp>

#include "tests/support/crossings.hpp"
#include "tests/support/runner.hpp"
#include "tests/support/soft_scenes.hpp"
#include "tests/support/state.hpp"

namespace moving_mesh_tests {

using namespace traer;
using namespace support;

constexpr double frame = 1.0 / 60;

ParticleHandle ballAt(ParticleSystem& physics, const Vec3& place, double radius) {
    ParticleHandle ball = physics.makeParticle(1, place);
    ball->radius = radius;
    return ball;
}

TEST_STEPPERS("each part of a polyline hits at its own speed", automatic, EVERY_STEPPER) {
    for (const double unit : {1.0, 0.001}) {
        ParticleSystem physics(0, 0);
        stepper.setOn(physics);
        const auto batsAt = [&](double time) {
            const double slow = 300 * time, fast = 3000 * time;
            std::vector<Vec2> points = {{slow, 0}, {slow, 100}, {fast, 200}, {fast, 300}};
            for (Vec2& point : points) point *= unit;
            return points;
        };
        const auto bats = physics.add(PolylineObstacle{batsAt(0), {0.8, 0}});
        const auto low = ballAt(physics, Vec3(40, 50, 0) * unit, 5 * unit),
                   high = ballAt(physics, Vec3(400, 250, 0) * unit, 0);
        physics.advance(frame);
        for (int i = 1; i <= 20; ++i) {
            bats->setVertices(batsAt(i * frame));
            physics.advance(frame);
        }
        CHECK(low->velocity.x == about(540 * unit, 1e-6));
        CHECK(high->velocity.x == about(5400 * unit, 1e-6));
    }
}

TEST_CASE("a mesh drags what rests on it, be that a ball, a rigid body or a liquid") {
    ParticleSystem physics(600, 0);
    const auto beltAt = [](double x) {
        return std::vector<Vec3>{{x - 900, 0, -90}, {x + 900, 0, -90}, {x, 0, 90}};
    };
    const auto belt = physics.add(MeshObstacle{beltAt(0), {0, 1, 2}, {0, 0.8}});
    const auto ball = ballAt(physics, {-200, -5, 0}, 5);
    const RigidBody crate = makeRigid(physics, Form::box({-100, -10, 0}, {20, 20, 20}));
    const Shape puddle = makeBlock(physics, {50, -8, 0}, {90, -2, 0}, 4);
    physics.add(Liquid{4, puddle})->viscosity = 300;
    for (int i = 0; i < 90; ++i) {
        belt->setVertices(beltAt(i));
        physics.advance(frame);
    }
    CHECK(ball->velocity.x == about(60, 0.01));
    CHECK(crate.velocity().x == about(60, 0.01));
    double sum = 0;
    for (const auto& p : puddle.particles) sum += p->velocity.x;
    CHECK(sum / static_cast<double>(puddle.particles.size()) == about(60, 0.05));
}

TEST_CASE("nothing gets out of a bag that writhes") {
    for (unsigned seed = 0; seed < 4; ++seed) {
        Random random(seed);
        ParticleSystemF physics(600, 0);
        const double rate = random.between(4, 12);
        const auto bagAt = [&](double time) {
            std::vector<Vec2> points;
            for (int i = 0; i <= 40; ++i) {
                const double angle = pi * (i % 40) / 20;
                points.push_back(Vec2(std::cos(angle), std::sin(angle)) *
                                     (100 + 35 * std::sin(3 * angle + rate * time)) +
                                 Vec2(150 * std::sin(rate * time), 0));
            }
            return points;
        };
        const auto bag = physics.add(PolylineObstacle{bagAt(0), {0.2 * seed, 0.3}});
        for (int i = 0; i < 40; ++i)
            physics.makeParticle(1, random.vector<float>(35) * Vec3F(1, 1, 0))->radius =
                static_cast<float>(i % 4);
        for (int i = 0; i < 120; ++i) {
            bag->setVertices(bagAt(i * frame));
            physics.advance(static_cast<float>(frame));
        }
        const std::vector<Vec2> outline = bagAt(119 * frame);
        for (const auto& p : physics.particles()) CHECK(isInside(outline, Vec2(p->position)));
    }
}

TEST_CASE("a skirt on a running figure of 10,000 triangles has no edge through it") {
    const Runner runner;
    REQUIRE(runner.indices.size() == 30'000);
    ParticleSystemF physics(9.8F, 1);
    const auto figure = physics.add(MeshObstacle{runner.verticesAt(0), runner.indices, {0, 0.3}});
    const ShapeF skirt = Runner::makeSkirt(physics, 24, 8);
    for (std::size_t i = 0; i < 24; ++i) figure->pin(skirt.particles[i]);
    const auto sensor = physics.add(ContactSensor{});
    std::size_t hits = 0;
    for (int i = 1; i <= 96; ++i) {
        const std::vector<Vec3> vertices = runner.verticesAt(i * frame);
        figure->setVertices(vertices);
        physics.advance(static_cast<float>(frame));
        hits += sensor->hits(physics).size();
        if (i % 4 == 0) CHECK(springsThrough(skirt, vertices, runner.indices) == 0);
    }
    CHECK(hits > 100);
    CHECK(centreOf(skirt).x == about(3.3, 0.06));
}

TEST_CASE("a rope catches on a thin edge between its particles") {
    for (const double speed : {0.0, 900.0}) {
        for (const bool isMesh : {false, true}) {
            ParticleSystem physics(600, 0.5);
            if (!isMesh) physics.add(PolylineObstacle{{{3, 40}, {3, 400}}, {0, 0.5}});
            if (isMesh)
                physics.add(
                    MeshObstacle{{{3, 40, -90}, {3, 40, 90}, {3, 400, 0}}, {0, 1, 2}, {0, 0.5}});
            const Shape rope = makeChain(physics, {-70, 0, 0}, {70, 0, 0}, 7, Material::rods());
            for (const auto& p : rope.particles) p->velocity.y = speed;
            for (int i = 0; i < 90; ++i) physics.advance(frame);
            CAPTURE(speed);
            CHECK(centreOf(rope).y < 120);
        }
    }
}

TEST_STEPPERS("a pin keeps its place beside its piece, firmly or loosely", automatic, BOTH_KINDS) {
    ParticleSystem physics(500, 5);
    stepper.setOn(physics);
    const auto flap = physics.add(MeshObstacle{{{0, 0, 0}, {100, 0, 0}, {0, 0, 100}}, {0, 1, 2}});
    const auto firm = physics.makeParticle(1, 20, -5, 30),
               loose = physics.makeParticle(3, 40, 9, 10);
    const auto bob = physics.makeParticle(2, 20, -5, 230);
    physics.makeRope(firm, bob, 200);
    flap->pin(firm);
    flap->pin(loose, 15);
    const auto gauge = physics.add(Gauge{});
    CHECK((firm->fixed && !loose->fixed));
    for (int i = 0; i <= 600; ++i) {
        // It turns a quarter about z as it doubles its length, and is then carried along.
        const double share = std::min(i / 30.0, 1.0), angle = -share * pi / 2;
        flap->setVertices({{0, 0, 0},
                           Vec3(std::cos(angle), std::sin(angle), 0) * (100 + 100 * share),
                           {0, 0, 100}});
        flap->position.x = 50 * share;
        physics.advance(frame);
    }
    CHECK(glm::distance(firm->position, Vec3(45, -40, 30)) < 1e-9);
    CHECK(glm::distance(loose->position, Vec3(59, -80 + 15, 10)) < 0.1);
    CHECK(gauge->loadOn(flap).force.y == about(5 * 500, 0.03));
    flap->unpin(firm);
    flap->unpin(loose);
    for (int i = 0; i < 60; ++i) physics.advance(frame);
    CHECK((firm->position.y > 0 && loose->position.y > 0));
}

TEST_CASE("a new shape is shared among a clock's ticks, or among those of its travelTime") {
    const auto speedAfter = [](double travelTime, int ticks) {
        ParticleSystem physics(0, 0);
        const auto bat = physics.add(PolylineObstacle{{{0, -9}, {0, 9}}, {1, 0}});
        const auto ball = physics.makeParticle(1, 2, 0), pin = physics.makeParticle(1, -1, 0);
        bat->pin(pin);
        bat->travelTime = travelTime;
        FixedClock clock(0.01);
        clock.advance(physics, 0.01);
        bat->setVertices({{12, -9}, {12, 9}});
        for (int i = 0; i < 8; ++i) clock.advance(physics, 0.01 * ticks);
        CHECK(pin->position.x == about(11));
        return ball->velocity.x;
    };
    CHECK(speedAfter(0, 1) == about(2400, 1e-6));
    CHECK(speedAfter(0, 4) == about(600, 1e-6));
    CHECK(speedAfter(0.06, 1) == about(400, 1e-6));
}

TEST_CASE("one that jumps to a new shape hits nothing") {
    ParticleSystem physics(0, 0);
    const auto bat = physics.add(PolylineObstacle{{{0, -9}, {0, 9}}, {1, 0}});
    const auto ball = physics.makeParticle(1, 2, 0);
    physics.advance(frame);
    bat->setVertices({{12, -9}, {12, 9}});
    bat->jump();
    physics.advance(frame);
    CHECK(ball->position == Vec3(2, 0, 0));
}

TEST_CASE("a figure in mid-stride resumes to the bit, from a snapshot or a file") {
    const Runner runner(0.25);
    ParticleSystem physics(9.8, 1);
    const auto figure = physics.add(MeshObstacle{runner.verticesAt(0), runner.indices});
    const Shape skirt = Runner::makeSkirt(physics, 12, 4);
    for (std::size_t i = 0; i < 24; ++i) figure->pin(skirt.particles[i], i < 12 ? 0 : 0.02);
    figure->travelTime = 2 * frame;
    const auto run = [&](ParticleSystem& own, int from, int to) {
        for (int i = from; i < to; ++i) {
            if (i % 2 == 0)
                findForces<MeshObstacle>(own).at(0)->setVertices(runner.verticesAt(i * frame));
            own.advance(frame);
        }
        return numbersOf(own);
    };
    run(physics, 0, 41);
    const Snapshot saved = physics.snapshot();
    std::stringstream file;
    save(physics, file);
    const std::vector<double> end = run(physics, 41, 70);
    physics.restore(saved);
    CHECK((run(physics, 41, 70) == end));
    ParticleSystem loaded;
    load(loaded, file);
    CHECK((run(loaded, 41, 70) == end));
}

TEST_CASE("bad vertices and pins are refused, and change nothing") {
    ParticleSystem physics(100, 0), other;
    const auto shelf = physics.add(PolylineObstacle{{{-9, 1}, {9, 1}}});
    const auto ball = ballAt(physics, {0, 0, 0}, 0.9);
    physics.advance(frame);
    CHECK_NAMES("it has 2 vertices, but was given 3",
                shelf->setVertices({{0, 50}, {1, 50}, {2, 50}}));
    CHECK_NAMES("but was given 0", shelf->setVertices({}));
    CHECK_NAMES("vertex 1", shelf->setVertices({{0, 50}, {support::nan, 50}}));
    CHECK_NAMES("slack", shelf->pin(ball, -1));
    CHECK_NAMES("null", shelf->pin(std::vector<ParticleHandle>{ball, nullptr}));
    CHECK(!ball->fixed);
    for (int i = 0; i < 30; ++i) physics.advance(frame);
    CHECK(ball->position.y == about(0.1, 0.01));
    shelf->travelTime = -1;
    CHECK_NAMES("travelTime", physics.advance(frame));
    PolylineObstacle stray{{{0, 0}, {1, 0}}};
    stray.pin(other.makeParticle());
    CHECK_NAMES("another system", physics.add(stray));
}

TEST_CASE("the pieces that particles remember change no bit") {
    const Runner runner(0.5);
    Random random(5);
    ParticleSystem physics(10, 0);
    physics.setStepper(PositionBased{6});
    physics.add(MeshObstacle{runner.verticesAt(0), runner.indices, {0.2, 0.4}});
    for (int i = 0; i < 150; ++i)
        ballAt(physics, Vec3(0, -0.7, 0) + random.vector(0.1),
               i % 3 == 0 ? 0 : random.between(0, 0.03));
    for (int turn = 0; turn < 5; ++turn) {
        // A system that is loaded remembers none.
        ParticleSystem loaded;
        std::stringstream file;
        save(physics, file);
        load(loaded, file);
        for (int i = 0; i < 10; ++i) {
            physics.advance(frame);
            loaded.advance(frame);
        }
        REQUIRE((numbersOf(loaded) == numbersOf(physics)));
    }
}

}  // namespace moving_mesh_tests
