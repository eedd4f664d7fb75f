#include <algorithm>

#include <traer/water.hpp>

#include "tests/support/testing.hpp"

using support::about;
using traer::Damper;
using traer::Oscillator;
using traer::RestSpring;

namespace {

Oscillator released(double k, double c, double distance) {
    return Oscillator(RestSpring{k}, Damper{c}).release(distance);
}

/// H[0] to H[ticks].
std::vector<double> history(Oscillator body, int ticks) {
    std::vector<double> all = {body.position};
    for (int i = 0; i < ticks; ++i) all.push_back(body.tick());
    return all;
}

double to3(double value) { return std::round(value * 1000) / 1000; }

}  // namespace

TEST_CASE("an oscillator gives the reference histories") {
    std::vector<double> first = history(released(0.1, 0, 12), 8);
    std::transform(first.begin(), first.end(), first.begin(), to3);
    CHECK(first == std::vector{12.0, 10.8, 8.52, 5.388, 1.717, -2.125, -5.755, -8.81, -10.983});

    const double cycle[] = {12, 0, -12, -12, 0, 12};
    const auto exact = history(released(1, 0, 12), 6000);
    for (std::size_t i = 0; i < exact.size(); ++i) REQUIRE(exact[i] == cycle[i % 6]);

    const auto free = history(released(0.1, 0, 12), 600);
    CHECK((to3(free[100]) == 10.672 && to3(free[200]) == 8.121 && to3(free[600]) == -7.147));
    const auto damped = history(released(0.1, 0.05, 12), 600);
    CHECK((to3(damped[100]) == 0.69 && to3(damped[200]) == 0.014));
    const auto [low, high] = std::minmax_element(damped.end() - 40, damped.end());
    CHECK(to3((*high - *low) * 1e5) == 1.006);
}

TEST_CASE("its period is the closed form, and the time between its crossings") {
    for (const auto& [k, period] : {std::pair(0.1, 19.785794), {0.6, 7.899415}, {1, 6}}) {
        CHECK(released(k, 0, 12).period() == about(period, 1e-7));
        const auto h = history(released(k, 0, 12), 500);
        std::vector<double> crossings;
        for (std::size_t i = 1; i < h.size(); ++i) {
            if (h[i - 1] > 0 && h[i] <= 0)
                crossings.push_back(static_cast<double>(i) + h[i] / (h[i - 1] - h[i]));
        }
        CHECK(std::abs((crossings.at(20) - crossings[0]) / 20 - period) < 1e-3);
    }
}

TEST_CASE("it is stable while 0 < k < 4m − 2c, and refuses to be made otherwise") {
    for (const double y : history(released(3.9, 0, 12), 2000)) REQUIRE(std::abs(y) < 76);
    Oscillator wild = released(1, 0, 12);
    wild.strength = 4.1;
    CHECK_FALSE(wild.isStable());
    const auto h = history(wild, 32);
    CHECK((std::abs(h[31]) < 1e6 && std::abs(h[32]) > 1e6));
    CHECK(support::contains(support::errorOf([] { released(3.5, 0.3, 1); }),
                            "= 3.4 to be stable, but is 3.5"));
    CHECK_THROWS_AS(released(0, 0, 1), std::invalid_argument);
    CHECK_THROWS_AS(traer::OffsetRow(wild, 8), std::invalid_argument);
}

TEST_CASE("the two laws move a particle as they move the oscillator") {
    traer::ParticleSystem physics(0, 0);
    physics.setStepper(traer::SemiImplicitEuler{});
    const auto p = physics.makeParticle(2, 5, 19, 0);
    physics.addForce(RestSpring{0.1, 7});
    physics.addForce(Damper{0.05});
    Oscillator body = Oscillator(RestSpring{0.1, 7}, Damper{0.05}, 2).release(12);
    for (int i = 0; i < 100; ++i) {
        physics.tick();
        REQUIRE(p->position.y == body.tick());
    }
}

TEST_CASE("every column of an offset row is the one history, bit for bit") {
    const auto h = history(released(0.1, 0, 12), 400);
    for (const int offset : {1, 3}) {
        traer::OffsetRow row(released(0.1, 0, 12), 32, offset);
        for (int t = 0; t < 200; ++t, row.tick()) {
            for (int i = 0; i < 32; ++i) {
                const int tick = (31 - i) * offset + t;
                REQUIRE(row.height(i) == h[static_cast<std::size_t>(tick)]);
            }
        }
    }
    const auto heights = [](double k, double release, int ticks, int every, int count) {
        traer::OffsetRow row(released(k, 0, release), 32);
        for (int t = 0; t < ticks; ++t) row.tick();
        std::vector<double> found;
        for (int i = 0; i < count * every; i += every) found.push_back(to3(row.height(i)));
        return found;
    };
    CHECK(heights(0.1, 12, 0, 1, 8) ==
          std::vector{-10.176, -11.742, -12.133, -11.311, -9.358, -6.47, -2.934, 0.895});
    CHECK(heights(0.1, 6, 60, 3, 4) == std::vector{-4.309, -5.989, -2.631, 2.939});
    CHECK(heights(0.6, 6, 60, 3, 4) == std::vector{-5.64, 1.88, 2.903, -6.107});
    CHECK(traer::OffsetRow(released(0.1, 0, 1), 9, 2).crestSpeed(4) == 2);
    CHECK(traer::OffsetRow(released(0.1, 0, 1), 9).wavelength(4) == about(79.1, 7e-4));
    CHECK(traer::OffsetRow(released(0.6, 0, 1), 9).wavelength(4) == about(31.6, 2e-3));
    CHECK_THROWS_AS(traer::OffsetRow(released(0.1, 0, 1), 0), std::invalid_argument);
}

TEST_CASE("a patch of a ripple rests until the ripple arrives, and then replays the history") {
    const auto h = history(released(0.1, 0.05, 8), 300);
    traer::Ripple sheet(released(0.1, 0.05, 8), 192, 120, 136, 48);
    for (int t = 0; t < 300; ++t, sheet.tick()) {
        for (int x = 0; x < 192; x += 7) {
            const long d = std::lround(std::hypot(x - 136, 119 - 48));
            REQUIRE(sheet.height(x, 119) == (t < d ? 0 : h[static_cast<std::size_t>(t - d)]));
        }
        if (t != 48) continue;
        CHECK(to3(sheet.height(136, 48)) == -2.279);
        CHECK(to3(sheet.height(144, 48)) == 2.712);
        CHECK(to3(sheet.height(124, 64)) == -3.656);
    }
    CHECK_THROWS_AS(traer::Ripple(released(0.1, 0, 1), 100'000, 100'000, 0, 0),
                    std::invalid_argument);
}
