// Water and followers at the ends of their ranges.

#include <numeric>

#include <traer/smoothing.hpp>
#include <traer/water.hpp>

#include "tests/support/refusals.hpp"

namespace water_extreme_tests {

using namespace traer;
using support::about;

double meanOf(const WaterRow& water) {
    return std::accumulate(water.heights().begin(), water.heights().end(), 0.0) /
           static_cast<double>(water.heights().size());
}

TEST_CASE("no splash changes how much water there is") {
    WaterRow row(0, 640, 300, 161, 200);
    for (int frame = 0; frame < 1200; ++frame) {
        row.splash(20, 40, 20);
        row.advance(1.0 / 60);
    }
    CHECK(meanOf(row) == about(300));
    CHECK(row.heightAt(20) > 301);

    support::Random random(1);
    for (int trial = 0; trial < 300; ++trial) {
        WaterRow water(0, 100, 50, 2 + static_cast<int>(random.below(60)), 30);
        const double radius = std::pow(10, trial % 10 == 0 ? trial : random.between(-1, 3));
        water.splash(random.between(-300, 400), 40, radius);
        water.advance(0.05);
        REQUIRE(meanOf(water) == about(50));
        for (const double y : water.heights()) REQUIRE(std::abs(y - 50) < 3 * 40 * 0.05);
    }
}

/// The share of a disc that is under water, if its centre is this many radii deep.
double shareUnder(double depth) {
    return (std::acos(-depth) + depth * std::sqrt(1 - depth * depth)) / support::pi;
}

TEST_STEPPERS("a small, light ball floats still, at its draught", EVERY_STEPPER) {
    struct Ball {
        double radius, density, step;
    };
    for (const Ball ball : {Ball{5, 0.1, 1.0 / 60}, Ball{1, 0.01, 1.0 / 60}, Ball{2, 0.6, 1.0 / 30},
                            Ball{20, 0.002, 1.0 / 60}, Ball{0.2, 0.3, 1.0 / 20}}) {
        CAPTURE(ball.radius);
        ParticleSystem physics(1000, 0);
        stepper.setOn(physics);
        const auto water = physics.add(WaterRow{0, 640, 300, 41, 200});
        const auto p = physics.makeParticle(ball.density * support::pi * ball.radius * ball.radius,
                                            320, 295 - ball.radius);
        p->radius = ball.radius;
        while (physics.time() < 20) physics.advance(ball.step);
        CHECK(std::abs(p->velocity.y) < 0.05);
        const double depth = (p->position.y - water->heightAt(p->position.x)) / ball.radius;
        CHECK(shareUnder(depth) == about(ball.density, 0.01));
    }
}

TEST_STEPPERS("a light float carries a weight on a rod at the draught of both", velocityVerlet,
              BOTH_KINDS) {
    ParticleSystem physics(1000, 0);
    stepper.setOn(physics);
    physics.add(WaterRow{0, 640, 300, 41, 200});
    const double area = support::pi * 25;
    const auto p = physics.makeParticle(0.1 * area, 320, 298);
    p->radius = 5;
    physics.makeRod(p, physics.makeParticle(0.4 * area, 320, 330));
    while (physics.time() < 20) physics.advance(1.0 / 60);
    CHECK(p->position.y == about(300, 1e-6));
}

TEST_CASE("a float in water with no drag bobs for ever under a stepper that keeps energy") {
    ParticleSystem physics(1000, 0);
    physics.setStepper(Leapfrog{});
    physics.add(WaterRow{0, 640, 300, 41, 200})->drag = 0;
    const auto p = physics.makeParticle(support::pi * 50, 320, 302);
    p->radius = 10;
    double lowest = 0;
    for (int frame = 0; frame < 600; ++frame) {
        physics.advance(1.0 / 60);
        if (frame >= 500) lowest = std::max(lowest, p->position.y - 300);
    }
    CHECK(lowest == about(2, 0.01));
}

TEST_CASE("a pond refuses rain and boats that are not finite") {
    const Pond pond(1, 1, 1);
    const auto advance = [](Pond& each) { each.advance(0.1); };
    CHECK_FIELD(advance, pond, rain.strength, support::nan);
    CHECK_FIELD(advance, pond, rain.low, Vec2(support::nan));
    CHECK_FIELD(advance, pond, rain.high, Vec2(support::infinity));
    CHECK_FIELD(advance, pond, boat.strength, support::nan);
    CHECK_FIELD(advance, pond, boat.position, Vec2(support::nan));
    CHECK_FIELD(advance, pond, boat.velocity, Vec2(support::infinity));
}

TEST_CASE("a full pond ages, and takes rain again when there is room") {
    Pond pond(1, 1, 1);  // A drip lasts for 49.
    while (pond.drips().size() < Pond::dripLimit) pond.drip({0, 0});
    pond.rain.rate = pond.boat.rate = 5;
    pond.advance(30);
    CHECK(pond.drips().size() == Pond::dripLimit);
    CHECK(pond.drips().back().age == 30);
    pond.advance(20);
    CHECK(static_cast<double>(pond.drips().size()) == about(2 * 5 * 20, 0.1));
}

TEST_CASE_TEMPLATE("a follower moves alike in any unit of time", T, float, double) {
    // What is left of the way after a step of 1/ω, from rest.
    const std::pair<SmoothingMethod, double> left[] = {{SmoothingMethod::exact, 2 / std::exp(1.0)},
                                                       {SmoothingMethod::backwardEuler, 0.75},
                                                       {SmoothingMethod::forwardEuler, 1}};
    for (const auto& [method, share] : left) {
        for (const double omega : {1e-30, 1.0, 1e20, sizeof(T) > 4 ? 1e300 : 1e35}) {
            CAPTURE(omega);
            Follower<T> follower(100, omega, method);
            CHECK(follower.follow(0, 1 / omega) == about(100 * share, 1e-6));
            CHECK(std::isfinite(follower.velocity));
            if (omega < 1e20) continue;
            CHECK(std::abs(follower.follow(0, 1.0 / 60)) < 1e-9);
            CHECK(std::isfinite(follower.velocity));
        }
    }
}

TEST_CASE("a follower refuses a step whose result its type cannot hold") {
    Follower follower(1e30F, 1e20);
    CHECK_NAMES("velocity", follower.follow(0, 1e-20));
    CHECK((follower.value == 1e30F && follower.velocity == 0));
}

}  // namespace water_extreme_tests
