// A dye keeps to its side of a wall, and keeps its total.

#include <traer/fields.hpp>

#include "tests/support/rooms.hpp"
#include "tests/support/testing.hpp"

namespace dye_tests {

using support::about;
using support::totalOf;
using traer::Boundary;
using traer::Vec2;

TEST_CASE("neither dye nor flow crosses a wall of one cell, however hard it is stirred") {
    for (const support::Room& room : support::sealedRooms()) {
        for (const double dt : {1.0 / 240, 1.0 / 60, 1.0 / 20, 1.0}) {
            INFO(room.name << " at " << dt);
            traer::Fluid air(room.domain);
            const double start = support::stirBeside(air, room, dt);
            CHECK(totalOf(air.dyes[0], room.contains) == 0);
            CHECK(glm::length(air.velocityAt(room.middle)) < 1);
            // At the longest step the flow crosses the whole domain many times over.
            if (dt < 1) CHECK(totalOf(air.dyes[0]) == about(start, 0.01));
            CHECK(*std::min_element(air.dyes[0].begin(), air.dyes[0].end()) >= -1e-12);
        }
    }
}

TEST_CASE("walls neither soak up an even dye nor pile it up") {
    support::Random random(3);
    traer::Domain domain(40, 30);
    for (int i = 0; i < 150; ++i) {
        domain.setCell(static_cast<int>(random.below(40)), static_cast<int>(random.below(30)),
                       traer::CellKind::solid);
    }
    traer::Fluid air(domain);
    air.dyes[0].fill(2);
    for (int i = 0; i < 30; ++i) {
        air.stir(Vec2(random.vector(15)) + 18.0, 8, Vec2(random.vector(9)));
        air.advance(1);
    }
    domain.forEach([&](int column, int row) {
        const bool open = domain.cell(column, row) == traer::CellKind::open;
        REQUIRE(std::abs(air.dyes[0](column, row) - (open ? 2 : 0)) < 1e-12);
    });
}

TEST_CASE("dye leaves by an open side at the speed of the flow, and still dye is left alone") {
    traer::Fluid river({60, 8, 1, {Boundary::inflow(1), Boundary::open(), {}, {}}});
    river.setVelocity([](Vec2) { return Vec2(1, 0); });
    river.dyes[0].fill([](Vec2 p) { return p.x > 20 ? 1 : 0; });
    for (int i = 0; i < 8; ++i) river.advance(2.5);
    CHECK(totalOf(river.dyes[0]) == about(8 * 20, 1e-9));

    const support::Room room = support::sealedRooms().front();
    traer::Fluid air(room.domain);
    air.tolerance = 1e-10;
    air.dyes[0].add(room.middle, 20, 1);
    const double peak = air.dyes[0].sample(room.middle);
    support::stirBeside(air, room, 1.0 / 60);
    CHECK(air.dyes[0].sample(room.middle) == about(peak, 1e-6));
}

TEST_CASE("clearance is the number of a king's moves to a solid cell") {
    support::Random random(4);
    for (int turn = 0; turn < 30; ++turn) {
        traer::Domain domain(1 + static_cast<int>(random.below(20)),
                             1 + static_cast<int>(random.below(20)));
        CHECK(traer::detail::clearanceOf(domain).empty());
        std::vector<glm::ivec2> solids(1 + random.below(4));
        for (glm::ivec2& each : solids) {
            each = {random.between(0, domain.columns()), random.between(0, domain.rows())};
            domain.setCell(each.x, each.y, traer::CellKind::solid);
        }
        const auto found = traer::detail::clearanceOf(domain);
        domain.forEach([&](int column, int row) {
            int least = 255;
            for (const glm::ivec2& each : solids)
                least =
                    std::min(least, std::max(std::abs(each.x - column), std::abs(each.y - row)));
            REQUIRE(found[domain.index(column, row)] == least);
        });
    }
}

}  // namespace dye_tests
