// Contacts with nothing tuned, against closed forms. Units are pixels and seconds.

#include "tests/support/soft_scenes.hpp"

namespace default_contact_tests {

using namespace traer;
using namespace support;

template <class T>
double heightOf(const BasicParticleSystem<T>& physics) {
    double height = -infinity;
    for (auto& p : physics.particles())
        height = std::max<double>(height, p->radius - p->position.y);
    return height;
}

/// A rigid square of side 40, by shape matching or by rods.
Shape makeSquare(ParticleSystem& physics, double x, double y, bool ofRods) {
    Shape square = makeBlock(physics, {x, y, 0}, {x + 40, y + 40, 0}, ofRods ? 20 : 10);
    if (!ofRods) physics.add(ShapeMatching{square});
    for (std::size_t i = 0; i < 4 && ofRods; ++i) {
        for (std::size_t k = 0; k < i; ++k)
            physics.makeRod(square.particles[i], square.particles[k]);
    }
    return square;
}

TEST_CASE("a deep heap stands at least as high as its closest packing") {
    ParticleSystemF physics(1000, 0);
    Random random(1);
    for (int i = 0; i < 400; ++i) {
        const int row = i / 4;
        makeBall(physics, 2 + 4 * (i % 4) + random.between(-0.01, 0.01), -2 - 4 * row, 2);
    }
    physics.add(Collisions{});
    physics.add(Bounds{{0, -2000, 0}, {16, 0, 0}});
    playFrames(physics, 120);
    CHECK(heightOf(physics) > 400 * std::sqrt(0.75));
    CHECK(rmsSpeed(physics) < 5);
}

TEST_CASE("smooth discs that fall from far do not stay crushed") {
    ParticleSystemF physics(1000, 0);
    Random random(1);
    for (int i = 0; i < 300; ++i) {
        const int row = i / 7;
        makeBall(physics, 3 + 4.5 * (i % 7) + random.between(-0.2, 0.2), -200 - 4.5 * row, 2);
    }
    physics.add(Collisions{});
    physics.add(Bounds{{0, -2000, 0}, {33, 0, 0}});
    playFrames(physics, 200);
    CHECK(heightOf(physics) > 300 * 16 * std::sqrt(0.75) / 33);
    CHECK(rmsSpeed(physics) < 5);
}

TEST_CASE("grains pile higher with more friction, and stay") {
    double last = 0;
    for (const double friction : {0.3, 2.0}) {
        ParticleSystemF physics(1000, 0);
        physics.add(Collisions{{0, friction}});
        addFloor(physics, friction);
        Random random(1);
        for (int i = 0; i < 200; ++i) {
            const double radius = random.between(2.5, 3.5);
            makeBall(physics, random.between(-6, 6), -170, radius)->velocity.y = 200;
            playFrames(physics, 2);
        }
        playFrames(physics, 120);
        const double height = heightOf(physics);
        playFrames(physics, 120);
        CHECK(heightOf(physics) == about(height, 0.01));
        CHECK(height > 1.3 * last);
        last = height;
    }
}

TEST_CASE("elastic balls in a box keep their energy for a minute") {
    ParticleSystem physics(1000, 0);
    Random random(1);
    for (int i = 0; i < 49; ++i) {
        const int row = i / 7;
        makeBall(physics, 20 + 40 * (i % 7), -20 - 40 * row, 10)->velocity =
            random.vector(200) * Vec3(1, 1, 0);
    }
    physics.add(Collisions{{1, 0}});
    physics.add(Bounds{{0, -400, 0}, {280, 0, 0}, {1, 0}});
    const double before = totalEnergy(physics);
    playFrames(physics, 3600);
    CHECK(totalEnergy(physics) == about(before, 0.05));
}

TEST_CASE("fast balls never pass through each other") {
    for (int i = 0; i < 60; ++i) {
        ParticleSystem physics(0, 0);
        const double speed = i % 2 == 0 ? 900 : 9000;
        const auto left = makeBall(physics, 0, 0, 5);
        left->velocity.x = speed;
        makeBall(physics, 100 + 0.53 * i, 0, 5)->velocity.x = -speed;
        physics.add(Collisions{{1, 0}});
        playFrames(physics, 10);
        REQUIRE(left->velocity.x == about(-speed, 1e-6));
    }
}

TEST_CASE("a clump that holds itself together keeps drifting") {
    ParticleSystem physics(0, 0);
    Random random(1);
    for (int i = 0; i < 49; ++i) {
        const int row = i / 7;
        makeBall(physics, 11 * (i % 7) + random.between(-0.4, 0.4), 11 * row, 5)->velocity.x = 100;
    }
    physics.addForce(ManyBody{2e4, 5, 0});
    physics.add(Collisions{});
    playFrames(physics, 300);
    CHECK(momentum(physics).x == about(4900, 1e-6));
}

TEST_CASE("ending an overlap gives a body no speed") {
    for (const bool ofRods : {false, true}) {
        ParticleSystem sunk(1000, 0);
        const Shape square = makeSquare(sunk, 0, -35, ofRods);
        addFloor(sunk, 0.3);
        for (int i = 0; i < 30; ++i) {
            sunk.advance(frame);
            REQUIRE(centreOf(square).y == about(-20, 0.01));
        }
        ParticleSystem pair(0, 0);
        const Shape left = makeSquare(pair, 0, 0, ofRods), right = makeSquare(pair, 35, 0, ofRods);
        pair.add(Collisions{});
        playFrames(pair, 30);
        CHECK(centreOf(right).x - centreOf(left).x == about(40, 0.01));
        CHECK(rmsSpeed(pair) < 0.1);
    }
}

TEST_CASE("a rigid body that lands flat bounces by its restitution") {
    for (const double restitution : {0.0, 0.5, 1.0}) {
        ParticleSystem physics(0, 0);
        const Shape square = makeSquare(physics, 0, -52.3, restitution == 0.5);
        for (const auto& p : square.particles) p->velocity.y = 300;
        physics.add(Plane{{0, 0, 0}, {0, -1, 0}, {restitution, 0}});
        playFrames(physics, 20);
        for (const auto& p : square.particles)
            CHECK(std::abs(p->velocity.y + 300 * restitution) < 3);
    }
}

TEST_CASE("a rigid body that tumbles between elastic walls gains no energy") {
    for (const bool ofRods : {false, true}) {
        ParticleSystem physics(1000, 0);
        physics.add(Bounds{{-200, -1000, 0}, {200, 0, 0}, {1, 0}});
        for (const auto& p : makeSquare(physics, -20, -220, ofRods).particles)
            p->velocity = glm::cross(Vec3(0, 0, 4), p->position - Vec3(0, -175, 0));
        const double before = totalEnergy(physics);
        for (int i = 0; i < 900; ++i) {
            physics.advance(frame);
            REQUIRE(totalEnergy(physics) < 1.05 * before);
        }
    }
}

TEST_CASE(
    "a rigid body that is crushed against a wall goes at about the speed of what crushes it") {
    for (const bool ofRods : {false, true}) {
        ParticleSystem physics(1000, 0);
        physics.add(Bounds{{0, -400, 0}, {400, 0, 0}, {0.3, 0.2}});
        makeSquare(physics, 300, -40, ofRods);
        const auto plough = physics.add(Sphere{{250, -35, 0}, 30});
        for (int i = 0; i < 60; ++i) {
            plough->position.x = std::min(plough->position.x + 5, 370.0);
            physics.advance(frame);
            REQUIRE(rmsSpeed(physics) < 2 * 300);
        }
    }
}

TEST_CASE("a ball rests in a wedge, and over a gap that is narrower than itself") {
    for (const double friction : {0.0, 0.3}) {
        const double angle = 5 * pi / 180;
        ParticleSystem wedge(1000, 0), gap(1000, 0), pins(1000, 0);
        for (const double side : {-1, 1}) {
            wedge.add(
                Plane{{0, 0, 0}, {side * std::cos(angle), -std::sin(angle), 0}, {0, friction}});
            gap.add(Sphere{{side * 34, 0, 0}, 30, {0, friction}});
            makeBall(pins, side * 34, 0, 30)->fixed = true;
        }
        pins.add(Collisions{{0, friction}});
        const auto restOf = [](ParticleSystem& physics, double height) {
            const auto ball = makeBall(physics, 0, -height - 0.5, 5);
            playFrames(physics, 120);
            return -ball->position.y / height;
        };
        CHECK(restOf(wedge, 5 / std::sin(angle)) == about(1, 0.05));
        CHECK(restOf(gap, std::sqrt(35 * 35 - 34 * 34)) == about(1, 0.1));
        CHECK(restOf(pins, std::sqrt(35 * 35 - 34 * 34)) == about(1, 0.1));
    }
}

TEST_CASE("a particle that is fixed in flight hits nothing") {
    ParticleSystem physics(1000, 0);
    const auto frozen = makeBall(physics, 0, 0, 100), rider = makeBall(physics, 0, -105, 5);
    frozen->velocity.y = -400;
    frozen->fixed = true;
    physics.add(Collisions{{0.5, 0.5}});
    playFrames(physics, 20);
    CHECK(rider->position.y == about(-105, 1e-3));
}

TEST_CASE("heavy weights on light rods over a smooth peg move as Atwood's machine does") {
    ParticleSystem physics(1000, 0);
    std::vector<Vec3> places;
    for (int i = 40; i > 0; --i) places.emplace_back(-30, 5 * i, 0);
    for (int i = 0; i <= 20; ++i)
        places.emplace_back(-30 * std::cos(pi * i / 20), -30 * std::sin(pi * i / 20), 0);
    for (int i = 1; i <= 40; ++i) places.emplace_back(30, 5 * i, 0);
    const Shape cord = makeChain(physics, places, Material::rods());
    cord.particles.front()->mass = 1500;
    cord.particles.back()->mass = 1000;
    physics.add(Sphere{{0, 0, 0}, 30});
    playFrames(physics, 74);
    const double time = 74 * frame, way = 1000 * 500 / 2599.0 * time * time / 2;
    CHECK(cord.particles.front()->position.y - 200 == about(way, 0.05));
    CHECK(200 - cord.particles.back()->position.y == about(way, 0.05));
}

TEST_CASE("two rough pads hold a cloth between them") {
    ParticleSystem physics(1000, 0);
    const Shape cloth =
        makeCloth(physics, {{0, 0, 0}, {100, 0, 0}, {0, 100, 0}, 11, 11}, {1e5, 10, 1, 2});
    SUBCASE("flat") {
        physics.add(Box{{20, -5, 1.5}, {80, 25, 10}, {0, 1}});
        physics.add(Box{{20, -5, -10}, {80, 25, -1.5}, {0, 1}});
    }
    SUBCASE("round") {
        for (const double z : {-31, 31}) physics.add(Sphere{{50, 10, z}, 30, {0, 1}});
    }
    playFrames(physics, 90);
    CHECK(cloth.at(5, 1)->position.y == about(10, 0.02));
}

TEST_CASE("a knot that is pulled tight holds, and is still") {
    const auto trefoil = [](double t) {
        return 15.0 * Vec3(std::sin(t) + 2 * std::sin(2 * t), std::cos(t) - 2 * std::cos(2 * t),
                           -std::sin(3 * t));
    };
    const Vec3 first = trefoil(0.45 - pi),
               outward = glm::normalize(Vec3(first.x > 0 ? 1 : -1, -1, 0));
    std::vector<Vec3> places = {first + outward * 40.0};
    const auto pass = [&](const Vec3& at) {
        if (glm::distance(at, places.back()) >= 5) places.push_back(at);
    };
    for (int i = 400; i > 0; --i) pass(first + outward * (0.1 * i));
    for (int i = 0; i <= 4000; ++i) pass(trefoil((pi - 0.45) * (i / 2000.0 - 1)));
    for (int i = 0; i < 400; ++i) pass(trefoil(pi - 0.45) + outward * Vec3(-0.1 * i, 0.1 * i, 0));
    ParticleSystem physics(0, 2);
    const Shape cord = makeChain(physics, places, Material::rods(1, 3));
    const auto a = cord.particles.front(), b = cord.particles.back();
    physics.add(Collisions{{0, 0.3}});
    physics.addForce([&, pull = std::copysign(2e4, outward.x)] {
        a->force.x += pull;
        b->force.x -= pull;
    });
    playFrames(physics, 480);
    CHECK(rmsSpeed(physics) < 1);
    CHECK(glm::distance(a->position, b->position) <
          5.0 * static_cast<double>(cord.rods.size()) - 25);
}

TEST_CASE("a cloth hangs on a rail that is thinner than its cells") {
    ParticleSystem physics(1000, 0.5);
    const Shape cloth =
        makeCloth(physics, {{-30, -50, -97.5}, {60, 0, 0}, {0, 0, 195}, 5, 14}, {1e5, 10});
    SUBCASE("a capsule") { physics.add(Capsule{{-200, 0, 0}, {200, 0, 0}, 3, {0, 0.5}}); }
    SUBCASE("a fin") { physics.add(Box{{-200, -3, -1}, {200, 500, 1}, {0, 0.5}}); }
    playFrames(physics, 120);
    CHECK(heightOf(physics) > -15);
    for (const auto& spring : cloth.springs) spring->solid = false;
    playFrames(physics, 60);
    CHECK(heightOf(physics) < -100);
}

TEST_CASE("a chain that is made across a peg is not thrown off it") {
    ParticleSystem physics(0, 0);
    makeChain(physics, {-45, 1, 0}, {45, 1, 0}, 3, Material::rods());
    physics.add(Sphere{{0, 0, 0}, 5});
    playFrames(physics, 10);
    CHECK(rmsSpeed(physics) == 0);
}

TEST_CASE("a ball rides a platform whose position alone is written") {
    ParticleSystem physics(1000, 0);
    const auto ball = makeBall(physics, 0, -5, 5);
    const auto platform = physics.add(Box{{-50, 0, 0}, {50, 10, 0}, {0, 0.8}});
    for (int i = 0; i < 300; ++i) {
        const double x = 30 * (1 - std::cos(3 * i * frame));
        platform->low.x = x - 50;
        platform->high.x = x + 50;
        physics.advance(frame);
        REQUIRE(std::abs(ball->position.x - x) < 0.05);
    }
}

TEST_CASE(
    "what the sketch moves hits at its own speed, over a clock's frames too, unless it jumps") {
    const auto speedFrom = [](auto makeBat, bool jumps) {
        ParticleSystem physics(0, 0);
        const auto ball = makeBall(physics, 52, 0, 5);
        const auto bat = makeBat(physics);
        FixedClock clock;
        for (int i = 0; i < 10; ++i) {
            bat->position.x += jumps ? 36 : 10;
            if (jumps) bat->jump();
            clock.advance(physics, 1.0 / 30);
        }
        return ball->velocity.x;
    };
    const auto check = [&](auto makeBat) {
        CHECK(speedFrom(makeBat, false) == about(600, 0.01));
        CHECK(speedFrom(makeBat, true) == 0);
    };
    check([](ParticleSystem& physics) { return physics.add(Sphere{{0, 0, 0}, 10, {1, 0}}); });
    check([](ParticleSystem& physics) {
        return physics.add(PolylineObstacle{{{0, -50}, {0, 50}}, {1, 0}});
    });
    check([](ParticleSystem& physics) {
        physics.add(Collisions{{1, 0}});
        auto pin = makeBall(physics, 0, 0, 5);
        pin->fixed = true;
        return pin;
    });
}

}  // namespace default_contact_tests
