// Seeking in a simulation.

#include <traer/time.hpp>

#include "tests/support/state.hpp"
#include "tests/support/testing.hpp"

using support::about;
using support::contains;
using support::errorOf;

TEST_CASE("a sought oscillator meets its reference value, as a state and as a system") {
    constexpr double k = 4 * support::pi * support::pi;
    const traer::Trajectory path(traer::Phase{0.1, 0.0},
                                 traer::integrate::leapfrog([](double x) { return -k * x; }),
                                 {0.001, 10, 1});
    CHECK(std::abs(path.at(7.1).position - 0.080897385943) < 1e-12);
    CHECK(path.at(7.1005).position == about(0.1 * std::cos(2 * support::pi * 7.1005), 1e-4));

    traer::ParticleSystem physics(0, 0);
    const auto bob = physics.makeParticle(1, 0.1, 0, 0);
    physics.addForce([bob] { bob->force.x -= k * bob->position.x; });
    physics.setStepper(traer::Leapfrog{});
    const traer::Trajectory film(physics, {0.001, 10});
    CHECK(std::abs(film.at(7.1).positions[0].x - 0.080897385943) < 1e-12);
    CHECK(std::abs(bob->position.x - 0.080897385943) < 1e-12);
}

TEST_CASE("a trajectory equals a straight run in any order, whatever is done in between") {
    traer::ParticleSystemF straight, physics;
    support::buildBusyScene(straight);
    support::buildBusyScene(physics);
    std::vector<std::vector<double>> expected;
    for (int i = 0; i <= 80; ++i) {
        expected.push_back(support::numbersOf(straight));
        straight.advance(0.02F);
    }

    const traer::Trajectory path(physics, {0.02, 1.6, 0.14});
    support::Random random(7);
    for (int i = 0; i < 60; ++i) {
        const std::size_t step = random.below(81);
        const traer::FrameF frame = path.at(0.02 * static_cast<double>(step));
        REQUIRE(support::numbersOf(physics) == expected[step]);
        CHECK(frame.velocities.back() == physics.particles().back()->velocity);
        CHECK(frame.lines.size() == 2 * (physics.springs().size() + 3));
        if (i % 3 == 0) path.at(random.between(0, 1.6));
        if (i % 4 == 0) physics.clear();
    }
    CHECK(path.checkpoints() <= 80 / 7 + 1);
}

TEST_CASE("a trajectory replays only from the nearest state that it has") {
    int steps = 0;
    const traer::Trajectory count(0, [&](int n) { return ++steps, n + 1; }, {0.5, 500, 50});
    const auto cost = [&](double time, int expected) {
        steps = 0;
        CHECK(count.at(time) == expected);
        return steps;
    };
    CHECK(cost(500, 1000) == 1000);
    CHECK(count.checkpoints() == 11);
    CHECK(cost(120, 240) == 40);
    CHECK(cost(121.4, 242) == 2);  // Its step has a fixed length, so it takes no short one.
    CHECK(cost(0, 0) == 0);
    const traer::Trajectory halving(1.0F, [](float x, double h) { return x * h; }, {0.5, 500, 0.7});
    CHECK(halving.at(1.5) == 0.125F);
    halving.at(500);
    CHECK(halving.checkpoints() <= 715);
}

TEST_CASE("a long seek reports progress, and can be cancelled") {
    traer::Trajectory clock(0.0, [](double& t, double h) { t += h; }, {0.25, 1e4});
    std::vector<double> shares;
    clock.onProgress([&](double share) { shares.push_back(share); });
    CHECK(clock.at(5000) == 5000);
    CHECK(shares.size() == 100);
    CHECK(std::is_sorted(shares.begin(), shares.end()));
    CHECK(shares.back() == 1);

    clock.onProgress([](double share) {
        if (share > 0.5) throw std::runtime_error("enough");
    });
    CHECK_THROWS_AS(clock.at(1e4), std::runtime_error);
    clock.onProgress([&](double) { clock.at(0); });
    CHECK_THROWS_AS(clock.at(9000), std::logic_error);
    clock.onProgress(nullptr);
    CHECK(clock.at(9999) == 9999);
}

TEST_CASE("recording slides a window of bounded size, and records over the future") {
    double rate = 1;
    traer::Trajectory tape(
        0.0, [&](double& x, double time, double h) { x += (time < 95 ? 1 : rate) * h; },
        {0.5, 10, 2});
    for (int i = 1; i <= 100; ++i) {
        tape.recordTo(i);
        REQUIRE(tape.checkpoints() <= 6);
    }
    CHECK(tape.earliest() == 90);
    CHECK(tape.at(99) == 99);
    CHECK_THROWS_AS(tape.at(89), std::out_of_range);
    CHECK(tape.at(95.25) == 95.25);
    rate = 3;
    tape.recordTo(99);
    CHECK(tape.at(91) == 91);
    CHECK(tape.at(98) == 104);
    CHECK_THROWS_AS(tape.recordTo(97), std::out_of_range);
}

TEST_CASE("a trajectory refuses times and timings that are out of range") {
    const auto make = [](traer::Timing timing) {
        return traer::Trajectory(
            0.0, [](double& x, double h) { x += h; }, timing);
    };
    for (const double time : {-0.1, 10.01, support::nan, support::infinity})
        CHECK(contains(errorOf<std::out_of_range>([&] {
                           make({0.1, 10}).at(time);
                       }),
                       "from 0 to 10"));
    CHECK(make({0.3, 10}).at(10) == about(10));
    CHECK(contains(errorOf([&] { make({0, 10}); }), "step"));
    CHECK(contains(errorOf([&] { make({1, -1}); }), "duration"));
    CHECK(contains(errorOf([&] { make({1e-9, 1e9}); }), "1e+12"));
    CHECK(contains(errorOf([&] { make({1, 1e7, 1}); }), "checkpoints must be from 0 to 100000"));
}
