#include <algorithm>

#include <traer/water.hpp>

#include "tests/support/targets.hpp"
#include "tests/support/testing.hpp"

using support::about;
using traer::Pond;

TEST_CASE("a drip follows its law, drifts with the current, and interferes") {
    Pond pond(10, 3, 0.5);
    pond.drip({1, 2}, 4);
    pond.advance(2);
    const double expected = 4 * std::sin(3 * 1.5) / (1.5 * 1.75);
    CHECK(pond.heightAt({4, 6}) == about(expected));
    CHECK(pond.heightAt({21.1, 2}) == 0);

    Pond drifting(10, 3, 0.5);
    drifting.current = {7, 0};
    drifting.drip({0, 5}, 4);
    drifting.drip({0, -5}, 4);
    drifting.drip({5, 0}, -4);
    drifting.advance(2);
    CHECK(drifting.heightAt({14, 0}) == about(expected));
}

TEST_CASE("a drip is dropped just when it is spent") {
    Pond pond(10, 3, 0.5);
    pond.spentBelow = 0.1;
    pond.drip({0, 0});
    pond.advance(17.9);  // 1/(1 + 0.5·18) = 0.1
    CHECK(pond.drips().size() == 1);
    pond.advance(0.2);
    CHECK(pond.drips().empty());
}

TEST_CASE("rain is seeded, falls at its rate, and keeps a steady number of drips") {
    const auto rain = [](std::uint64_t seed, double dt, int steps) {
        Pond pond(10, 3, 1);
        pond.rain = {20, {5, 5}, {9, 7}, 1, seed};
        for (int i = 0; i < steps; ++i) pond.advance(dt);
        CHECK(static_cast<double>(pond.drips().size()) == about(20 * 49, 0.06));
        for (const auto& drip : pond.drips())
            REQUIRE(glm::clamp(drip.position, pond.rain.low, pond.rain.high) == drip.position);
        return pond.heightAt({6, 6});
    };
    CHECK(rain(1, 0.25, 800) == rain(1, 0.25, 800));
    CHECK(rain(1, 0.25, 800) != rain(2, 0.25, 800));
    CHECK(std::isfinite(rain(1, 1e9, 1)));
    Pond flood(1, 1, 1);
    flood.rain.rate = 1e9;
    CHECK_THROWS_AS(flood.advance(1), std::invalid_argument);
}

TEST_CASE("a boat's wake has a half-angle of asin(speed / its speed)") {
    Pond pond(10, 3, 0.5);
    pond.boat = {50, {-300, 0}, {30, 0}};
    for (int i = 0; i < 100; ++i) pond.advance(0.1);
    double edge = 100;
    while (pond.heightAt({-100, edge}) == 0) edge -= 0.01;
    CHECK(std::atan2(edge, 100) == about(std::asin(1.0 / 3), 1e-3));
}

TEST_CASE("a filled grid is within 1e-3 of the law, with the same bits on any target and threads") {
    Pond pond(40, 9, 0.7);
    pond.rain = {8, {-20, -20}, {520, 40}, 1, 3};
    pond.advance(8);
    std::vector<std::vector<float>> runs;
    support::onEachTarget([&] {
        pond.setThreads(1 + static_cast<int>(runs.size()));
        traer::Grid<float> grid(1101, 37, 0.5);
        grid.corner = {-3.25, 1.75};
        grid.fill(9);
        pond.copyHeights(grid);
        runs.emplace_back(grid.data(), &grid(1100, 36) + 1);
        CHECK(runs.back() == runs.front());
    });
    double peak = 0;
    double error = 0;
    for (std::size_t i = 0; i < runs[0].size(); ++i) {
        const double exact =
            pond.heightAt(traer::Vec2(i % 1101, i / 1101) * 0.5 + traer::Vec2(-3, 2));
        peak = std::max(peak, std::abs(exact));
        error = std::max(error, std::abs(runs[0][i] - exact));
    }
    CHECK(error < 1e-3 * peak);
}

TEST_CASE("rain drips have their stated strengths, and have drifted since they fell") {
    Pond pond(1, 1, 0);
    pond.rain = {50, {0, 0}, {0, 0}, 2};
    pond.current = {3, 0};
    pond.advance(1);
    REQUIRE(pond.drips().size() > 20);
    for (const Pond::Drip& drip : pond.drips()) {
        CHECK(drip.position.x == about(3 * drip.age));
        CHECK(std::abs(drip.strength - 1.5) <= 0.5);
    }
}
