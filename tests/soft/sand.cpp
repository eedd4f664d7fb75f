// Sand, against the angle that was asked for and Beverloo's law.

#include <map>

#include <traer/rigid.hpp>

#include "tests/support/same_bits.hpp"
#include "tests/support/soft_scenes.hpp"

namespace sand_tests {

using namespace traer;
using namespace support;

/// In degrees. It fits a cone to the highest grains, away from the foot and the tip.
double slopeOf(const ParticleSystemF& physics, double size) {
    std::map<std::pair<double, double>, double> heights;
    double top = 0;
    const double side = 1.5 * size;
    for (const auto& p : physics.particles()) {
        double& height =
            heights[{std::round(p->position.x / side), std::round(p->position.z / side)}];
        height = std::max<double>(height, -p->position.y);
        top = std::max(top, height);
    }
    double n = 0, x = 0, y = 0, xx = 0, xy = 0;
    for (const auto& [cell, height] : heights) {
        if (height < 0.2 * top || height > 0.85 * top) continue;
        const double r = side * std::hypot(cell.first, cell.second);
        ++n;
        x += r;
        y += height;
        xx += r * r;
        xy += r * height;
    }
    return std::atan((x * y - n * xy) / (n * xx - x * x)) * 180 / pi;
}

/// Lets a few fall at a time, from just over the heap. Time goes by the root of the size.
void pour(ParticleSystemF& physics, double size, std::size_t count, int layers) {
    const double speed = std::sqrt(physics.gravity.y * size), tick = 0.236 * size / speed;
    while (physics.particles().size() < count) {
        double top = 0;
        for (const auto& p : physics.particles()) {
            if (glm::length(p->velocity) < 0.4 * speed) top = std::max<double>(top, -p->position.y);
        }
        const Vec3 half(2 * size, 0, layers > 1 ? layers * size / 2 : 0);
        const Vec3 low(0, -top - 2.5 * size, 0);
        const auto some = makeBlock(physics, low - half - Vec3(0, size, 0), low + half, size);
        for (const auto& p : some.particles) p->velocity.y = static_cast<float>(0.85 * speed);
        for (int i = 0; i < 4; ++i) physics.advance(static_cast<float>(tick));
    }
    for (int i = 0; i < 300; ++i) physics.advance(static_cast<float>(tick));
}

TEST_CASE("a heap stands at the angle that was asked for, and stays so" *
          doctest::test_suite("long")) {
    for (const double degrees : {20, 30, 40}) {
        CAPTURE(degrees);
        ParticleSystemF physics(1000, 0);
        physics.add(Sand{5, {}, degrees * pi / 180});
        addFloor(physics);
        pour(physics, 5, 1500, 1);
        const double slope = slopeOf(physics, 5);
        CHECK(std::abs(slope - degrees) < 3);
        playFrames(physics, 200);
        CHECK(slopeOf(physics, 5) == about(slope, 0.005));
        CHECK(rmsSpeed(physics) < 0.2);
    }
}

TEST_CASE("so does one in three dimensions, and in metres") {
    ParticleSystemF physics(9.8F, 0);
    physics.add(Sand{0.01});
    addFloor(physics);
    pour(physics, 0.01, 2000, 4);
    CHECK(std::abs(slopeOf(physics, 0.01) - 30) < 3);
}

TEST_CASE("sand leaves a silo at one rate, however high it stands" * doctest::test_suite("long")) {
    ParticleSystemF physics(1000, 0);
    makeBlock(physics, {-60, -520, 0}, {60, -20, 0}, 5);
    physics.add(Sand{5});
    for (const double side : {-1, 1})
        physics.add(PolylineObstacle{{{61 * side, -600}, {61 * side, -20}, {22 * side, 0}}});
    const auto fallIn = [&](int frames) {
        playFrames(physics, frames);
        double count = 0;
        for (const auto& p : std::vector(physics.particles().begin(), physics.particles().end())) {
            if (p->position.y > 10) {
                physics.remove(p);
                ++count;
            }
        }
        return count;
    };
    fallIn(45);
    const double first = fallIn(100), second = fallIn(100), third = fallIn(100);
    REQUIRE(physics.particles().size() < 800);  // A liquid would have slowed by a third.
    CHECK(second == about(first, 0.12));
    CHECK(third == about(first, 0.12));
}

TEST_STEPPERS("a column of dry sand falls, and one of wet sand stands", BOTH_KINDS) {
    for (const double cohesion : {0, 100}) {
        ParticleSystemF physics = worldOf<float>(stepper, 1000);
        const auto column = makeBlock(physics, {-25, -120, 0}, {25, 0, 0}, 5);
        physics.add(Sand{5})->cohesion = cohesion;
        addFloor(physics);
        playFrames(physics, 90);
        const double height = -centreOf(column).y;
        CHECK((cohesion > 0 ? height > 42 : height < 25));
    }
}

TEST_CASE("no grains are left standing along a wall") {
    ParticleSystemF physics(1000, 0);
    makeBlock(physics, {0, -150, 0}, {60, 0, 0}, 5);
    physics.add(Sand{5});
    const auto box = physics.add(Bounds{{0, -900, 0}, {60, 0, 0}});
    playFrames(physics, 40);
    physics.remove(box);
    physics.add(Bounds{{0, -900, 0}, {900, 0, 0}});
    playFrames(physics, 150);
    float atWall = 0, beside = 0;
    for (const auto& p : physics.particles()) {
        float& top = p->position.x < 4 ? atWall : beside;
        top = std::max(top, -p->position.y);
    }
    CHECK(atWall < beside + 15);
}

TEST_CASE("sand bears a ball that a liquid would not, and stays flat though a grain is not") {
    ParticleSystemF physics(1000, 0);
    const auto bed = makeBlock(physics, {-75, -80, 0}, {75, 0, 0}, 5);
    physics.add(Sand{5, bed});
    physics.add(Bounds{{-75, -900, -50}, {75, 0, 50}});
    playFrames(physics, 40);
    bed.particles[40]->position.z = 0.1F;
    const auto ball = makeBall(physics, 0, -85, 20);
    ball->position.z = 0.01F;
    ball->mass = 200;  // It is about three times as dense.
    playFrames(physics, 120);
    CHECK(ball->position.y < -55);
    for (const auto& p : physics.particles()) REQUIRE(std::abs(p->position.z) < 0.11);
}

TEST_CASE("deep sand does not seep through a rigid cup that is thinner than a grain") {
    ParticleSystemF physics(1000, 0);
    auto cup = makeRigid(physics, Form::box({-21, -150, 0}, {2, 300, 0}) +
                                      Form::box({21, -150, 0}, {2, 300, 0}) +
                                      Form::box({0, 1, 0}, {44, 2, 0}));
    cup.setFixed(true);
    const auto sand = makeBlock(physics, {-20, -250, 0}, {20, 0, 0}, 5);
    physics.add(Sand{5, sand});
    playFrames(physics, 200);
    for (const auto& p : sand.particles) REQUIRE(p->position.y < 0);
}

TEST_CASE("sands of any size and cohesion gain no energy, and keep their momentum") {
    for (unsigned seed = 0; seed < 6; ++seed) {
        CAPTURE(seed);
        Random random(seed);
        ParticleSystem physics(0, 0);
        for (const double side : {-1, 1}) {
            const double size = random.between(4, 9);
            const Vec3 half(20, 20, seed % 2 == 0 ? 0 : 10),
                at(25 * side, random.between(-9, 9), 0);
            const auto block = makeBlock(physics, at - half, at + half, size);
            for (const auto& p : block.particles) p->velocity.x = -side * 200;
            physics.add(Sand{size, block, random.between(0, 1)})->cohesion = random.between(0, 9);
        }
        const Vec3 before = momentum(physics);
        playFrames(physics, 20);
        CHECK(rmsSpeed(physics) < 190);
        CHECK(glm::distance(momentum(physics), before) < 1e-6);
    }
}

TEST_CASE("sand has the same bits on every target, on threads and after a restore") {
    checkSameBits(15, [](ParticleSystem& physics) {
        physics.add(Sand{5, makeBlock(physics, {-60, -80, 0}, {0, -20, 0}, 5)});
        physics.add(Sand{4, makeBlock(physics, {0, -80, 0}, {60, -20, 0}, 4)})->cohesion = 10;
        makeBall(physics, 3, -95, 10);
        physics.add(PolylineObstacle{{{-80, -40}, {0, 0}, {80, -40}}});
    });
}

TEST_CASE("sand refuses an angle in degrees, and changes nothing") {
    CHECK_NAMES("radians", Sand(5, {}, 30));
    CHECK_NAMES("size", Sand(0));
    ParticleSystem physics(1000, 0);
    const auto grain = physics.makeParticle();
    physics.add(Sand{5})->cohesion = -1;
    CHECK_NAMES("cohesion", physics.advance(frame));
    CHECK(grain->radius == 0);
}

}  // namespace sand_tests
