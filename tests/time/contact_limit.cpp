// Refusing a step of the hard discs early, but never one that would have ended.

#include <traer/time.hpp>

#include "tests/support/allocations.hpp"
#include "tests/support/testing.hpp"

namespace contact_limit_tests {

using traer::HardDiscs;
using traer::Vec2;

/// A square of discs of radius 1, with a gap between neighbours.
HardDiscs rack(int side, double gap, double box) {
    HardDiscs table(Vec2(-box), Vec2(box));
    for (int i = 0; i < side * side; ++i) {
        const Vec2 place = (Vec2(glm::ivec2(i % side, i / side)) - (side - 1) / 2.0) * (2 + gap);
        table.discs.push_back({place, {std::cos(i), std::sin(i)}, 1});
    }
    return table;
}

TEST_CASE("a step that would go far past the contact limit is refused after few contacts") {
    HardDiscs table = rack(6, 1, 9);
    SUBCASE("a gas") {}
    SUBCASE("a jam") {
        table = HardDiscs({0, 0}, {4, 10});
        table.discs = {{{1, 2}, {1, 0}, 1}, {{3, 2}, {0, 0}, 1}};
    }
    const Vec2 start = table.discs[0].position;
    // Each contact is listed, so memory counts the work done.
    const std::size_t before = support::allocatedBytes();
    CHECK_THROWS_AS(table.advance(1e9), std::runtime_error);
    CHECK((support::allocatedBytes() - before) / sizeof(HardDiscs::Contact) <
          HardDiscs::contactLimit / 20);
    CHECK(table.discs[0].position == start);
}

TEST_CASE("a rush of contacts that ends is not refused") {
    // Galperin: with masses in the ratio 100ⁿ, the contacts count the digits of π.
    HardDiscs table({0, 0}, {1000, 10});
    table.discs = {{{3, 5}, {0, 0}, 1}, {{9, 5}, {-1, 0}, 1, 1e8}};
    table.advance(100);
    CHECK(table.contacts().size() == 31'415);

    table = rack(6, 1, 9);
    table.advance(1000);
    CHECK(table.contacts().size() > 20'000);
}

}  // namespace contact_limit_tests
