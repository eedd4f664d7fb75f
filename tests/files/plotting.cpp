// What a pen draws of an SVG: how often it is lifted, and which lines are hidden.

#include <algorithm>
#include <numeric>
#include <sstream>

#include "tests/support/files.hpp"
#include "tests/support/refusals.hpp"

namespace plotting {
namespace {

using traer::Figure, traer::SvgOptions, traer::Vec2, traer::Vec3;
using Indices = std::vector<std::uint32_t>;
using Stroke = std::vector<Vec2>;

/// The last layer of a figure's SVG.
struct Plot {
    std::vector<Stroke> strokes;
    std::vector<Vec2> dots;

    Plot(const Figure& figure, const SvgOptions& options) {
        std::ostringstream svg;
        exportSvg(figure, svg, options);
        std::string text = svg.str().substr(svg.str().rfind("<g "));
        for (const char mark : {'"', ','}) std::replace(text.begin(), text.end(), mark, ' ');
        std::istringstream lines(text);
        for (std::string line, tag, name; std::getline(lines, line);) {
            std::istringstream words(line);
            words >> tag >> name;
            Vec2 p(0);
            if (tag == "<circle" && words >> p.x >> name >> p.y) dots.push_back(p);
            if (tag == "<polyline") strokes.emplace_back();
            while (tag == "<polyline" && words >> p.x >> p.y) strokes.back().push_back(p);
        }
    }

    [[nodiscard]] double ink() const {
        double sum = 0;
        for (const Stroke& stroke : strokes) {
            for (std::size_t i = 1; i < stroke.size(); ++i)
                sum += glm::distance(stroke[i - 1], stroke[i]);
        }
        return sum;
    }
    [[nodiscard]] bool passes(const Vec2& p) const {
        for (const Stroke& stroke : strokes) {
            for (std::size_t i = 1; i < stroke.size(); ++i) {
                const Vec2 way = stroke[i] - stroke[i - 1], to = p - stroke[i - 1];
                const double share = glm::dot(to, way) / (glm::dot(way, way) + 1e-30);
                if (glm::distance(to, way * std::clamp(share, 0.0, 1.0)) < 0.003) return true;
            }
        }
        return false;
    }
};

/// A page of 100 mm square, which shows from 0 to 100 units.
SvgOptions pageOf(bool hidesLines, double unit = 1) {
    SvgOptions page{{100, 100}, 0, 0.3, SvgOptions::View{{0, 0}, Vec2(100 * unit)}};
    page.hidesLines = hidesLines;
    return page;
}

/// The same through a camera that looks along z, and leaves the plane z = 0 as it is.
SvgOptions pageFrom(const Vec3& eye) {
    SvgOptions page = pageOf(true);
    page.eye = eye;
    page.project = [eye](const Vec3& p) { return Vec2(eye + (p - eye) * (eye.z / (eye.z - p.z))); };
    return page;
}

/// A mesh of n by n cells, with `at(x, y)` for x and y from 0 to 1.
template <class At>
Figure sheetOf(std::uint32_t n, At at) {
    std::vector<decltype(at(0.0, 0.0))> points;
    Indices indices;
    for (std::uint32_t row = 0, i = 0; row <= n; ++row) {
        for (std::uint32_t column = 0; column <= n; ++column, ++i) {
            points.push_back(at(1.0 * column / n, 1.0 * row / n));
            if (row < n && column < n)
                indices.insert(indices.end(), {i, i + 1, i + n + 2, i, i + n + 2, i + n + 1});
        }
    }
    return Figure().addMesh(points, indices);
}

/// From 20 to 60 in x and y, at z = 0.
Figure wall(double unit = 1) {
    return sheetOf(4, [=](double x, double y) { return Vec3(20 + 40 * x, 20 + 40 * y, 0) * unit; });
}

/// Thirty that cut each other. The first is large, and may reach behind an eye.
std::vector<Vec3> scatteredTriangles(support::Random& random, const Vec3& middle) {
    std::vector<Vec3> corners;
    for (int i = 0; i < 30; ++i) {
        corners.push_back(middle + random.vector(25));
        for (int k = 0; k < 2; ++k)
            corners.push_back(corners.back() + random.vector(i == 0 ? 90 : 18));
    }
    return corners;
}

/// Whether one of some triangles is between two points.
bool isBlocked(const std::vector<Vec3>& corners, const Vec3& from, const Vec3& to) {
    for (std::size_t i = 0; i < corners.size(); i += 3) {
        const glm::dmat3 axes(corners[i + 1] - corners[i], corners[i + 2] - corners[i], from - to);
        const Vec3 hit = glm::inverse(axes) * (from - corners[i]);
        if (hit.x >= 0 && hit.y >= 0 && hit.x + hit.y <= 1 && hit.z > 0 && hit.z < 1) return true;
    }
    return false;
}

}  // namespace

TEST_CASE("a flat rigid body is plotted by its outline, and a disc of it by one circle") {
    traer::ParticleSystem physics;
    const traer::Form form =
        traer::Form::box({50, 50, 0}, {60, 10, 0}) + traer::Form::disc({80, 50, 0}, 12);
    const Plot plot(makeRigid(physics, form), pageOf(false));
    CHECK(plot.strokes.size() == 1);
    CHECK(plot.ink() == support::about(140));
    CHECK(plot.dots == std::vector{Vec2(80, 50)});
}

TEST_CASE("a rigid body with faces keeps its balls, as circles") {
    traer::ParticleSystem physics;
    const traer::Form form = traer::Form::ball({20, 50, 0}, 12) +
                             traer::Form::box({50, 50, 0}, {60, 6, 6}) +
                             traer::Form::ball({80, 50, 0}, 12);
    const Plot plot(makeRigid(physics, form), pageOf(false));
    CHECK(!plot.strokes.empty());
    CHECK(plot.dots == std::vector{Vec2(20, 50), Vec2(80, 50)});
}

TEST_CASE("lines whose ends coincide are drawn in one stroke") {
    support::Random random(3);
    std::vector<glm::vec2> ends;
    Indices indices;
    for (int i = 0; i < 60; ++i) {
        // The sides of a polygon, out of order and either way round, with ends that round apart.
        const float step = 6.2831853F / 60, start = static_cast<float>(i * 7 % 60) * step;
        for (const float angle : {start, start + step}) {
            indices.push_back(static_cast<std::uint32_t>(ends.size()));
            ends.emplace_back(50 + 40 * std::cos(angle), 50 + 40 * std::sin(angle));
        }
        if (random.below(2) == 0) std::swap(ends.back(), ends[ends.size() - 2]);
    }
    const Plot ring(Figure().addLines(ends, indices), pageOf(false));
    CHECK(ring.strokes.size() == 1);
    CHECK(std::abs(ring.ink() - 60 * 80 * std::sin(3.14159265 / 60)) < 0.02);

    const auto strokesWith = [](double gap) {
        const std::vector<Vec2> points = {{0, 5}, {9, 5}, {9 + gap, 5}, {20, 9}};
        return Plot(Figure().addLines(points, {0, 1, 2, 3}), pageOf(false)).strokes.size();
    };
    CHECK(strokesWith(0.0005) == 1);
    CHECK(strokesWith(0.002) == 2);
    CHECK(Plot(Figure().addPath({{3, 4, 0}, {3, 4, 5}}), pageOf(false)).strokes ==
          std::vector<Stroke>{{{3, 4}, {3, 4}}});
}

TEST_CASE("a mesh hides what is behind it, without cracks and in any unit") {
    for (const double unit : {1.0, 1e-120, 1e-7, 3e9, 1e120}) {
        CAPTURE(unit);
        const auto plotOf = [&](const Vec3& from, const Vec3& to) {
            return Plot(wall(unit).addPath({from * unit, to * unit}), pageOf(true, unit));
        };
        // Across its edges, along them, through its corners, and along its rim.
        for (const double y : {33.0, 40.0, 20.0})
            CHECK(plotOf({0, y, 5}, {90, y, 5}).strokes ==
                  std::vector<Stroke>{{{0, y}, {20, y}}, {{90, y}, {60, y}}});
        CHECK(plotOf({20, 20, 5}, {60, 60, 9}).strokes.empty());
        CHECK(plotOf({20, 60, 0}, {60, 20, 9}).strokes.empty());
        // In front of it, on it, and through it.
        CHECK(plotOf({0, 33, -5}, {90, 33, -5}).ink() == 90);
        CHECK(plotOf({0, 33, 0}, {90, 33, 0}).ink() == 90);
        CHECK(plotOf({25, 33, -1}, {55, 33, 2}).ink() == 10);
    }
}

TEST_CASE("a dot is hidden by its centre, and sight says which way is far") {
    const Figure figure =
        wall().addDots({{30, 30, 1}, {31, 35, -1}, {40, 40, 0}, {61, 30, 1}}, {3});
    SvgOptions page = pageOf(true);
    CHECK(Plot(figure, page).dots == Stroke{{31, 35}, {40, 40}, {61, 30}});
    page.sight = {0, 0, -7};
    CHECK(Plot(figure, page).dots == Stroke{{30, 30}, {40, 40}, {61, 30}});
}

TEST_CASE("a cube that is seen along its diagonal shows three faces") {
    std::vector<Vec3> corners;
    for (unsigned i = 0; i < 8; ++i) corners.emplace_back(i & 1U, i >> 1U & 1U, i >> 2U);
    Figure cube;
    cube.addMesh(corners, {0, 1, 3, 0, 3, 2, 4, 5, 7, 4, 7, 6, 0, 1, 5, 0, 5, 4,
                           2, 3, 7, 2, 7, 6, 0, 2, 6, 0, 6, 4, 1, 3, 7, 1, 7, 5});
    cube.addLines(corners,
                  {0, 1, 2, 3, 4, 5, 6, 7, 0, 2, 1, 3, 4, 6, 5, 7, 0, 4, 1, 5, 2, 6, 3, 7});
    SvgOptions page = pageOf(true);
    page.sight = {1, 1, 1};
    page.project = [](const Vec3& p) {  // Each edge is 30 long.
        return 50.0 + 30.0 * Vec2((p.x - p.y) * std::sqrt(0.75), (p.x + p.y) / 2 - p.z);
    };
    const Plot plot(cube, page);
    CHECK(std::abs(plot.ink() - 9 * 30) < 0.01);
    CHECK(plot.strokes.size() == 2);  // Four corners have three edges.
    CHECK(plot.passes({50, 35}));
    CHECK(!plot.passes({50, 65}));
}

TEST_CASE("a surface that faces the eye hides none of its own lines") {
    const auto checkAllSeen = [](const Figure& figure, SvgOptions page, double within) {
        const Plot seen(figure, page);
        page.hidesLines = false;
        const Plot all(figure, page);
        CHECK(seen.strokes.size() == all.strokes.size());
        CHECK(std::abs(seen.ink() / all.ink() - 1) < within);
    };
    const auto hill = [](double x, double y) {
        return Vec3(10 + 80 * x, 10 + 80 * y, 50 + 6 * std::sin(7 * x) * std::cos(5 * y));
    };
    traer::ParticleSystemF physics;
    const auto cloth = makeCloth(physics, {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, 12, 12});
    for (const auto& p : cloth.particles) p->position = hill(p->position.x, p->position.y);
    // Floats are not quite on the slope that they were meant for.
    const auto slope = [](double x, double y) {
        return glm::vec3(x * 90, y * 90, 1e3 + 7 * x + y);
    };
    for (const SvgOptions& page : {pageOf(true), pageFrom({40, 55, -150})}) {
        checkAllSeen(sheetOf(12, hill), page, 1e-9);
        checkAllSeen(cloth, page, 1e-3);  // Half of its diagonals bend.
        checkAllSeen(sheetOf(12, slope).addPath(std::vector{slope(0.1, 0.2), slope(0.9, 0.7)}),
                     page, 1e-9);
    }
}

TEST_CASE("a line is drawn just where a ray from the eye reaches it") {
    int wrong = 0, hidden = 0, seen = 0;
    for (unsigned seed = 0; seed < 90; ++seed) {
        support::Random random(seed);
        const Vec3 middle(50, 50, 30), eye = Vec3(50, 50, -30) + random.vector(5);
        const bool hasEye = seed % 3 != 0;
        const std::vector<Vec3> corners = scatteredTriangles(random, middle);
        Indices indices(corners.size());
        std::iota(indices.begin(), indices.end(), 0U);
        const Vec3 from = middle + random.vector(28), to = middle + random.vector(28);
        const SvgOptions page = hasEye ? pageFrom(eye) : pageOf(true);
        const Plot plot(Figure().addMesh(corners, indices).addPath({from, to}), page);
        const auto isHiddenAt = [&](double share) {
            const Vec3 p = glm::mix(from, to, share);
            return isBlocked(corners, hasEye ? eye : p - Vec3(0, 0, 1e3), p);
        };
        for (int i = 1; i < 40; ++i) {
            const double share = i / 40.0;
            const bool isHidden = isHiddenAt(share);
            if (isHiddenAt(share - 0.002) != isHidden || isHiddenAt(share + 0.002) != isHidden)
                continue;
            const Vec3 p = glm::mix(from, to, share);
            wrong += plot.passes(hasEye ? page.project(p) : Vec2(p)) == isHidden ? 1 : 0;
            ++(isHidden ? hidden : seen);
        }
    }
    CHECK(wrong == 0);
    CHECK(std::min(hidden, seen) > 500);
}

TEST_CASE("a floor that passes under the eye hides only what is below it") {
    const auto floor = [](double x, double z) { return Vec3(2e3 * x - 1e3, 70, 2e3 * z - 1e3); };
    const Plot plot(sheetOf(1, floor).addPath({{50, 10, 0}, {50, 90, 0}}), pageFrom({50, 50, -99}));
    CHECK(plot.strokes == std::vector<Stroke>{{{50, 10}, {50, 70}}});
}

TEST_CASE("hiding lines refuses a viewpoint that is not the projection's") {
    const Figure figure = wall();
    SvgOptions page = pageFrom({40, 40, -90});
    page.eye.reset();
    CHECK_NAMES("eye must be", Plot(figure, page));
    page.eye = {40, 40, 90};
    CHECK_NAMES("eye must be", Plot(figure, page));
    page.eye = {40, 40, -90};
    page.project = {};
    CHECK_NAMES("eye must be", Plot(figure, page));
    page.eye = {0, support::nan, 0};
    CHECK_NAMES("eye or sight", Plot(figure, page));
    page.eye.reset();
    page.sight = {0, 0, 0};
    CHECK_NAMES("sight", Plot(figure, page));
    CHECK(Plot(Figure().addPath({{0, 1, 0}, {9, 1, 0}}), pageOf(true)).ink() == 9);
}

}  // namespace plotting
