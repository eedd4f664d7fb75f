#include <algorithm>
#include <numeric>

#include <traer/water.hpp>

#include "tests/support/testing.hpp"

using support::about;
using traer::WaterRow;

TEST_CASE("a splash travels both ways at the wave speed, and reflects off a bank") {
    WaterRow water(0, 1000, 50, 1001, 100);
    water.strength = 1e-6;
    water.damping = 0;
    water.splash(700, 30, 10);
    const auto frontIn = [&](int from, int to) {  // The wave crosses the level at its middle.
        const auto [low, high] =
            std::minmax_element(water.heights().begin() + from, water.heights().begin() + to);
        return static_cast<double>((low - water.heights().begin()) +
                                   (high - water.heights().begin())) /
               2;
    };
    water.advance(2);
    CHECK(frontIn(0, 700) == about(500, 5e-3));
    CHECK(frontIn(700, 1000) == about(900, 5e-3));
    CHECK(water.heightAt(500.5) == about((water.heights()[500] + water.heights()[501]) / 2));
    CHECK(water.slopeAt(500) == about((water.heights()[501] - water.heights()[499]) / 2));
    CHECK(water.heightAt(-9) == water.heights()[0]);
    water.advance(3);
    CHECK(frontIn(500, 1000) == about(800, 5e-3));
}

TEST_CASE("after 1,000 splashes the level returns to rest") {
    support::Random random(1);
    WaterRow water(0, 400, 50, 101, 100);
    for (int i = 0; i < 1000; ++i) {
        water.splash(random.between(-10, 410), random.between(0, 200), random.between(0, 30));
        water.advance(0.016);
    }
    water.advance(120);
    CHECK(std::accumulate(water.heights().begin(), water.heights().end(), 0.0) / 101 ==
          about(50, 1e-10));
    for (const double y : water.heights()) REQUIRE(y == about(50, 1e-9));
    CHECK_THROWS_AS(water.splash(support::nan, 1, 1), std::invalid_argument);
    CHECK_THROWS_AS(WaterRow(0, 0, 0, 9, 1), std::invalid_argument);
}

TEST_STEPPERS("discs float by Archimedes' law, or sink, and splash the water", BOTH_KINDS) {
    traer::ParticleSystem physics(500, 0);
    stepper.setOn(physics);
    const auto water = physics.add(WaterRow(0, 400, 100, 101, 100));
    const auto disc = [&](double x, double density) {
        auto p = physics.makeParticle(density * support::pi * 100, x, 40, 0);
        p->radius = 10;
        return p;
    };
    const auto half = disc(150, 0.5);
    // A chord half a radius from the centre cuts off 1/3 − √3/4π of a disc.
    const auto light = disc(250, 1.0 / 3 - std::sqrt(3) / (4 * support::pi));
    const auto stone = disc(200, 3);
    double roughest = 0;
    for (int i = 0; i < 8000; ++i) {
        physics.advance(1.0 / 120);
        roughest = std::max(roughest, std::abs(water->heightAt(20) - 100));
    }
    CHECK(roughest > 0.5);
    CHECK(half->position.y == about(100, 1e-4));
    CHECK(light->position.y == about(95, 1e-4));
    CHECK(stone->velocity.y == about(500 * (3 - 1) / water->drag, 1e-3));
}

TEST_CASE("a splash pushes the surface down, and carries a float with it") {
    WaterRow water(-50, 50, 10, 101, 1);
    water.splash(20, 100, 4);
    traer::ParticleSystem physics(0, 0);
    const auto cork = physics.makeParticle(1, 20, 10);
    cork->radius = 1;
    water.apply(physics);
    CHECK(cork->force.y == support::about(water.drag * support::pi / 2 * 100));
    water.advance(1e-4);
    CHECK(water.heightAt(20) - 10 == support::about(0.01, 1e-3));
}

TEST_CASE("a row stays stable however stiff or damped, and gentle bobbing makes no splash") {
    for (const bool stiff : {true, false}) {
        WaterRow water(0, 100, 0, 11, 10);
        (stiff ? water.strength : water.damping) = 1e4;
        water.splash(50, 1, 10);
        water.advance(5);
        CHECK(std::abs(water.heightAt(50)) < 0.1);
    }
    traer::ParticleSystem physics(0, 0);
    const auto water = physics.add(WaterRow(0, 100, 0, 11, 10));
    const auto cork = physics.makeParticle(9, 50, 0);
    cork->radius = 2;
    cork->velocity.y = 1;
    physics.advance(0.1);
    CHECK(water->heightAt(50) == 0);
}
