// Discs with exact contacts.

#include <traer/time.hpp>

#include "tests/support/testing.hpp"

using support::about;
using support::contains;
using support::errorOf;
using traer::Vec2;

TEST_CASE("hard discs meet when and how the closed form says") {
    traer::HardDiscs table({0, 0}, {100, 100});
    table.discs = {{{10, 50}, {4, 0}, 3, 1}, {{26, 53}, {0, 0}, 2, 3}};  // A 3-4-5 glance at t = 3.
    table.advance(4);
    CHECK(table.kineticEnergy() == about(8));
    REQUIRE(table.contacts().size() == 1);
    CHECK(table.contacts()[0].time == about(3));
    CHECK(table.contacts()[0].speed == about(3.2));
    CHECK(glm::distance(table.contacts()[0].position, {24.4, 51.8}) < 1e-12);
    CHECK(glm::distance(table.discs[1].velocity, Vec2(0.8, 0.6) * 1.6) < 1e-12);
    CHECK(glm::distance(table.discs[0].velocity, Vec2(4, 0) - Vec2(0.8, 0.6) * 4.8) < 1e-12);

    table.discs = {{{1, 50}, {1000, 0}, 1}};  // Ten crossings of 98, and 20 more.
    table.advance(1);
    CHECK(table.discs[0].position.x == about(21));
    CHECK(table.contacts().size() == 10);
    CHECK_FALSE(table.contacts()[0].other);
}

TEST_CASE("a blow passes down a row that touches, and Galperin's blocks count the digits of pi") {
    traer::HardDiscs table({0, 0}, {1e4, 10});
    table.discs = {
        {{5, 5}, {1, 0}, 1}, {{10, 5}, {0, 0}, 1}, {{12, 5}, {0, 0}, 1}, {{14, 5}, {0, 0}, 1}};
    table.advance(5);
    CHECK(table.discs[3].position.x == about(16));
    CHECK(table.discs[2].velocity == Vec2(0));

    table.discs = {{{5, 5}, {0, 0}, 1, 1}, {{10, 5}, {-1, 0}, 1, 1e6}};
    table.advance(1000);
    CHECK(table.contacts().size() == 3141);
}

TEST_CASE("a gas keeps its energy, and nothing overlaps or escapes, at any speed") {
    for (const double speed : {1e-3, 1.0, 1e6, 1e40}) {
        support::Random random(5);
        traer::HardDiscs gas({-10, -10}, {10, 10});
        while (gas.discs.size() < 60) {
            const traer::HardDiscs::Disc disc{Vec2(random.vector(10)), Vec2(random.vector(speed)),
                                              random.between(0.01, 1.3),
                                              std::pow(10, random.between(-1, 2))};
            if (gas.fits(disc)) gas.discs.push_back(disc);
        }
        const double energy = gas.kineticEnergy();
        std::size_t contacts = 0;
        double least = 1;
        for (int i = 0; i < 20; ++i) {
            gas.advance(2 / speed);
            contacts += gas.contacts().size();
            CHECK(std::is_sorted(gas.contacts().begin(), gas.contacts().end(),
                                 [](auto& a, auto& b) { return a.time < b.time; }));
            for (const auto& a : gas.discs) {
                least = std::min({least, 10 - a.radius - std::abs(a.position.x),
                                  10 - a.radius - std::abs(a.position.y)});
                for (const auto* b = gas.discs.data(); b != &a; ++b)
                    least = std::min(least,
                                     glm::distance(a.position, b->position) - a.radius - b->radius);
            }
        }
        CHECK(contacts > 1000);
        CHECK(least > -1e-12);
        CHECK(gas.kineticEnergy() == about(energy, 1e-13));
    }
}

TEST_CASE("a fast, tiny disc cannot pass through another") {
    traer::HardDiscs table({0, 0}, {1, 1});
    table.discs = {{{0.1, 0.5}, {1e12, 0}, 1e-7}, {{0.6, 0.5}, {0, 0}, 1e-7}};
    table.advance(0.7e-12);
    CHECK(table.discs[0].position.x == about(0.6 - 2e-7));
    CHECK(table.discs[1].position.x == about(0.8 + 2e-7));
    table.discs = {{{0.1, 0.5}, {1, 0}, 0.1}, {{0.6, 0.5}, {0, 0}, 0.1, 1e300}};
    table.advance(0.5);
    CHECK(table.discs[0].position.x == about(0.2));
}

TEST_CASE("hard discs refuse what cannot be, and stay as they were") {
    traer::HardDiscs table({0, 0}, {4, 10});
    const auto refusal = [&](const std::vector<traer::HardDiscs::Disc>& discs) {
        table.discs = discs;
        std::string message = errorOf<std::exception>([&] { table.advance(1); });
        CHECK(table.discs[0].velocity == discs[0].velocity);
        return message;
    };
    CHECK(contains(refusal({{{2, 2}, {1, 0}, 1}, {{2, 3}, {0, 0}, 1}}), "discs 0 and 1 overlap"));
    CHECK(contains(refusal({{{0.5, 2}, {1, 0}, 1}}), "disc 0 is not inside"));
    CHECK(contains(refusal({{{3.5, 2}, {1, 0}, 1}}), "disc 0 is not inside"));
    CHECK(contains(refusal({{{2, 2}, {1, 0}, 0}}), "radius"));
    CHECK(contains(refusal({{{2, 2}, {1, 0}, 1, 0}}), "mass"));
    CHECK(contains(refusal({{{2, 2}, {1e200, 0}, 1}}), "velocity"));
    CHECK(contains(refusal({{{1, 2}, {1, 0}, 1}, {{3, 2}, {0, 0}, 1}}), "jammed"));
    CHECK(contains(refusal(std::vector<traer::HardDiscs::Disc>(10'001, {{2, 2}, {0, 0}, 1})),
                   "10000"));
    CHECK(contains(errorOf([] { traer::HardDiscs({0, 0}, {0, 1}); }), "width"));
}
