// The grid: its shapes, its brush and its sampling.

#include <numeric>

#include <traer/water.hpp>

#include "tests/support/allocations.hpp"
#include "tests/support/testing.hpp"

using support::about;
using support::contains;
using support::errorOf;
using traer::Boundary;
using traer::Vec2;

TEST_CASE("sampling is exact for a plane, and holds the edge's value outside") {
    traer::Grid<double> grid(9, 7, 0.5);
    grid.corner = {-1, 2};
    grid.fill([](Vec2 at) { return 3 * at.x - 2 * at.y; });
    support::Random random(1);
    for (int i = 0; i < 100; ++i) {
        const Vec2 at(random.between(-0.5, 3), random.between(2.5, 5));
        CHECK(std::abs(grid.sample(at) - (3 * at.x - 2 * at.y)) < 1e-13);
        CHECK(glm::distance(grid.gradient(at), {3, -2}) < 1e-12);
    }
    CHECK(grid.sample({-1e300, 1e300}) == grid(0, 6));
    traer::Grid<glm::vec2> flow(grid);
    flow.fill([](Vec2 at) { return at; });
    CHECK(glm::distance(flow.sample({1.1, 3.3}), {1.1, 3.3}) < 1e-6);
}

TEST_CASE("sampling meets fixed sides, wraps periodic ones and leaves obstacles out") {
    traer::Grid<double> grid(
        4, 4, 1,
        {Boundary::fixed(10), Boundary::closed(), Boundary::periodic(), Boundary::periodic()});
    grid.fill([](Vec2 at) { return at.y; });
    CHECK(grid.sample({0, 1.5}) == 10);
    CHECK(grid.sample({0.25, 1.5}) == (10 + 1.5) / 2);
    CHECK(grid.sample({2, 0}) == (0.5 + 3.5) / 2);
    CHECK(grid.sample({2, -38.5}) == 1.5);
    grid.block(traer::Box{{1, 2, 0}, {4, 4, 0}});
    CHECK(grid.sample({2, 2.3}) == about(1.5));
    CHECK(grid.sample({2.5, 3}) == 0);
}

TEST_CASE("shapes block, hold and free the cells whose centres they cover") {
    traer::Grid<float> grid(200, 200, 0.01);
    const auto area = [&](traer::CellKind kind) {
        double cells = 0;
        grid.forEach([&](int column, int row) { cells += grid.cell(column, row) == kind ? 1 : 0; });
        return cells * 1e-4;
    };
    grid.block(traer::Sphere{{1, 1, 0}, 0.5});
    CHECK(area(traer::CellKind::solid) == about(support::pi / 4, 0.002));
    grid.hold([](Vec2 at) { return at.x > 1; }, 7);
    CHECK(area(traer::CellKind::held) == about(2));
    grid.fill(1);
    CHECK(grid(150, 3) == 7);
    grid.unblock(traer::Capsule{{0, 1, 0}, {2, 1, 0}, 2});
    CHECK(sameCells(grid, traer::Domain(200, 200)));

    grid.fill(0);
    grid.add({1, 1}, 0.5, 2);  // The brush's volume is a third of a cylinder's.
    grid.add({1e9, 0}, 0.5, 2);
    CHECK(std::accumulate(grid.begin(), grid.end(), 0.0) * 1e-4 ==
          about(2 * support::pi / 12, 1e-4));
}

TEST_CASE("a grid refuses bad sizes before it allocates") {
    const auto before = support::liveBytes();
    CHECK(contains(errorOf([] { traer::Grid<double>(100'000, 100'000); }),
                   "limit of 16777216 cells"));
    CHECK(support::liveBytes() == before);
    CHECK(contains(errorOf([] { traer::Grid<double>(0, 3); }), "columns"));
    CHECK(contains(errorOf([] { traer::Grid<double>(3, 3, 0); }), "cellSize"));
    CHECK(contains(errorOf([] {
                       traer::Domain(3, 3, 1, {Boundary::periodic(), {}, {}, {}});
                   }),
                   "opposite side"));
    traer::Grid<double> grid(3, 3);
    CHECK(contains(errorOf<std::out_of_range>([&] { grid.setCell(3, 0, traer::CellKind::solid); }),
                   "column"));
    CHECK(contains(errorOf([&] { grid.add({1, 1}, 1, support::nan); }), "finite"));
    CHECK(contains(errorOf([&] { static_cast<void>(grid.sample({support::nan, 0})); }), "place"));
}

TEST_CASE("gradients hold up to sides and obstacles, and the brush wraps") {
    traer::Grid<double> ramp(10, 6, 1,
                             {Boundary::fixed(0), {}, Boundary::periodic(), Boundary::periodic()});
    ramp.fill([](Vec2 at) { return at.x; });
    for (const double x : {0.0, 0.25, 2.0})
        CHECK(glm::distance(ramp.gradient({x, 3}), {1, 0}) < 1e-12);
    ramp.fill(100);
    ramp.block([](Vec2 at) { return at.x > 5; });
    for (const double x : {4.9, 5.0, 5.2, 8.0}) CHECK(glm::length(ramp.gradient({x, 3})) < 1e-12);
    ramp.add({2.5, -12}, 2, 1);
    CHECK(ramp(2, 0) == about(100 + std::pow(15.0 / 16, 2)));
    CHECK(ramp(2, 5) == ramp(2, 0));
}
