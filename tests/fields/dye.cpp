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

TEST_CASE("each room keeps its own total, whatever goes on in the next") {
    CHECK(support::shareKeptInRoom<traer::Fluid>([](auto& air) { return air.dyes[0]; }) ==
          about(1, 1e-9));
}

TEST_CASE("regions are the cells that a flood reaches") {
    support::Random random(7);
    for (int turn = 0; turn < 200; ++turn) {
        const auto side = [&](int bit) {
            return turn / bit % 2 == 0 ? Boundary::closed() : Boundary::periodic();
        };
        const int columns = 1 + turn % 11, rows = 1 + turn % 7;
        traer::Grid<int> flood(columns, rows, 1, {side(1), side(1), side(2), side(2)});
        flood.block([&](Vec2) { return random.below(5) < 2; });
        int next = 0;
        flood.fill([&](Vec2) { return ++next; });
        const auto meet = [](int& a, int& b) {
            if (a != 0 && b != 0) a = b = std::min(a, b);
        };
        for (std::size_t i = 0; i < flood.size(); ++i) {
            flood.forEach([&](int x, int y) {
                if (x + 1 < columns || flood.sides.wraps(0))
                    meet(flood(x, y), flood((x + 1) % columns, y));
                if (y + 1 < rows || flood.sides.wraps(1))
                    meet(flood(x, y), flood(x, (y + 1) % rows));
            });
        }
        const traer::detail::Regions regions(flood);
        for (std::size_t cell = 0; cell < flood.size(); ++cell) {
            const int mark = flood.data()[cell];
            if (mark == 0) continue;
            const auto first = static_cast<std::size_t>(
                std::find(flood.begin(), flood.end(), mark) - flood.begin());
            REQUIRE(regions.regionOf(cell) == regions.regionOf(first));
            REQUIRE(regions.sizes[regions.regionOf(cell)] ==
                    std::count(flood.begin(), flood.end(), mark));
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
