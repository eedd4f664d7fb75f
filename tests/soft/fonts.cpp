// Outlines as fonts have them.

#include "tests/support/soft_scenes.hpp"

namespace font_tests {

using namespace traer;
using namespace support;

std::vector<Vec2> reversed(const std::vector<Vec2>& loop) { return {loop.rbegin(), loop.rend()}; }

/// The area of its triangles, and the number of loops round it.
std::pair<double, std::size_t> inkOf(const Outlines& outlines, double spacing = 5) {
    ParticleSystem physics;
    const Body body = makeBody(physics, outlines, spacing, {});
    double area = 0;
    for (const Triangle& triangle : body.triangles) {
        std::vector<Vec2> loop;
        for (const auto i : triangle.corners) loop.emplace_back(body.particles[i]->position);
        area += std::abs(areaOf(loop));
    }
    return {area, body.outlines.size()};
}

void checkInk(Outlines outlines, double area, std::size_t loops) {
    for (int turn = 0; turn < 4; ++turn) {
        CAPTURE(turn);
        const auto [ink, count] = inkOf(outlines);
        CHECK(ink == about(area, 1e-4));
        CHECK(count == loops);
        // Next in another order, mirrored, and turned so that rounding parts what was in line.
        std::rotate(outlines.begin(), outlines.begin() + 1, outlines.end());
        for (auto& outline : outlines) {
            for (Vec2& p : outline)
                p = glm::vec2(0.8 * p.x + 0.6 * p.y + 99, 0.6 * p.x - 0.8 * p.y);
        }
    }
}

TEST_CASE("contours with no area are passed over") {
    checkInk({{{5, 5}}, rectangle(0, 0, 50, 50), {}, {{9, 9}, {70, 9}}, {{0, 0}, {1, 1}, {2, 2}}},
             2500, 1);
}

TEST_CASE("contours that overlap are joined") {
    const auto stem = rectangle(0, 0, 20, 100);
    checkInk({stem, rectangle(-40, 40, 60, 60)}, 3600, 1);  // A plus.
    checkInk({stem, rectangle(0, 80, 60, 100)}, 2800, 1);   // An L, with edges that coincide.
    checkInk({stem, rectangle(20, 40, 60, 60)}, 2800, 1);   // Parts that abut.
    checkInk({stem, stem}, 2000, 1);
    checkInk({stem, rectangle(60, 0, 80, 100), rectangle(0, 0, 80, 20), rectangle(0, 80, 80, 100)},
             8000 - 40 * 60, 2);
    // A P in one stroke, which crosses itself.
    checkInk({{{0, 0},
               {70, 0},
               {70, 70},
               {10, 70},
               {10, 50},
               {50, 50},
               {50, 20},
               {20, 20},
               {20, 100},
               {0, 100}}},
             4900 - 900 + 600, 2);
}

TEST_CASE("a hole is one whichever way round it goes") {
    const auto outer = rectangle(0, 0, 100, 100), inner = rectangle(20, 20, 80, 80);
    for (const auto& hole : {inner, reversed(inner)}) {
        checkInk({outer, hole}, 6400, 2);
        checkInk({outer, hole, rectangle(40, 40, 60, 60)}, 6800, 3);
        checkInk({outer, hole, reversed(rectangle(40, 40, 60, 60))}, 6800, 3);
        checkInk({outer, hole, rectangle(-20, 40, 120, 60)}, 6400 + 20 * 100, 3);
    }
    checkInk({outer, reversed(inner), rectangle(10, 40, 90, 60)}, 6400 + 20 * 60, 3);  // A theta.
    // Two holes that go opposite ways, and only touch.
    const auto left = rectangle(20, 20, 50, 80);
    CHECK(inkOf({outer, left, reversed(rectangle(50, 20, 80, 80))}, 4).first == about(6400));
    CHECK(inkOf({outer, left, reversed(rectangle(50, 80, 80, 90))}, 4).first == about(7900));
}

TEST_CASE("outlines that do not overlap keep their order and direction") {
    ParticleSystem physics;
    const Body body = makeBody(
        physics,
        {rectangle(20, 20, 40, 40), reversed(rectangle(0, 0, 60, 60)), rectangle(70, 0, 80, 10)},
        5);
    CHECK(areaOf(body, 0) == about(400));
    CHECK(areaOf(body, 1) == about(-3600));
    CHECK(areaOf(body, 2) == about(100));
    CHECK(body.particles[body.outlines[1][0]]->position == Vec3(0, 60, 0));
}

TEST_CASE("bars that are laid at random cover the cells that any of them does") {
    for (unsigned seed = 0; seed < 60; ++seed) {
        CAPTURE(seed);
        Random random(seed);
        const double unit = std::pow(10.0, random.between(-3, 3));
        Outlines bars;
        std::vector<bool> isInked(std::size_t{12} * 12);
        // Each reaches the left or the top, so none is clear inside another.
        for (std::size_t i = 0; i < 7; ++i) {
            const std::size_t x = i % 2 * random.below(10), y = (i + 1) % 2 * random.below(10);
            const std::size_t right = x + 1 + random.below(12 - x),
                              bottom = y + 1 + random.below(12 - y);
            for (std::size_t k = 0; k < isInked.size(); ++k) {
                if (k % 12 >= x && k % 12 < right && k / 12 >= y && k / 12 < bottom)
                    isInked[k] = true;
            }
            const Vec2 low = Vec2(x, y) * unit, high = Vec2(right, bottom) * unit;
            bars.push_back(rectangle(low.x, low.y, high.x, high.y));
        }
        const auto cells = static_cast<double>(std::count(isInked.begin(), isInked.end(), true));
        CHECK(inkOf(bars, unit / 2).first == about(cells * unit * unit, 1e-6));
    }
}

}  // namespace font_tests
