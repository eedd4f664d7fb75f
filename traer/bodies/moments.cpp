// clang-format off
#include "traer/base/exact.hpp"
// clang-format on

#include "traer/bodies/moments.hpp"

#include <algorithm>
#include <cmath>

#include "traer/base/elementary.hpp"
#include "traer/collision/box_tree.hpp"

namespace traer::detail {
namespace {

Moments momentsOfOne(const Hull& hull) {
    const double axes = hull.isFlat ? 2 : 3, squared = hull.radius * hull.radius;
    if (hull.isBall()) {
        const double measure = halfTurn * squared * (hull.isFlat ? 1 : 4 * hull.radius / 3);
        return {measure, hull.centre * measure,
                measure * (dot(hull.centre, hull.centre) + squared * axes / (axes + 2))};
    }
    Moments all;
    const auto addSimplex = [&](double measure, std::initializer_list<Xyz> corners) {
        Xyz sum;
        double squares = 0;
        for (const Xyz& corner : corners) {
            sum += corner;
            squares += dot(corner, corner);
        }
        all = {all.measure + measure, all.first + sum * (measure / (axes + 1)),
               all.second + measure * (squares + dot(sum, sum)) / ((axes + 1) * (axes + 2))};
    };
    const Xyz o = hull.centre;
    for (const Hull::Face& face : hull.faces) {
        const Xyz a = hull.cornerOf(face, 0);
        for (std::size_t i = 1; i + 1 < face.end - face.begin; ++i) {
            const Xyz b = hull.cornerOf(face, i), c = hull.cornerOf(face, i + 1);
            addSimplex(dot(cross(b - a, c - a), a - o) / 6, {o, a, b, c});
        }
        const Xyz b = hull.cornerOf(face, 1);
        if (hull.isFlat) addSimplex(cross(a - o, b - o).z / 2, {o, a, b});
    }
    return all;
}

Aabb boundsOf(const Hull& hull) {
    Aabb box;
    for (const Xyz& corner : hull.corners) box.add(corner, hull.radius);
    if (hull.isFlat) box.low.z = box.high.z = 0;
    return box;
}

/// The part of a hull that is inside others. The samples are of Roberts's sequence, which spreads
/// evenly and lines up with no face.
Moments momentsOfOverlap(const Hull& hull, const Aabb& box,
                         const std::vector<const Hull*>& others) {
    constexpr int count = 1024;
    constexpr Xyz step = {0.8191725133961645, 0.6710436067037893, 0.5497004779019703};
    const Xyz size = box.high - box.low;
    const double share = size.x * size.y * (hull.isFlat ? 1 : size.z) / count;
    Moments all;
    for (int i = 1; i <= count && !others.empty(); ++i) {
        const auto along = [&](std::size_t axis) {
            return size[axis] * (i * step[axis] - std::floor(i * step[axis]));
        };
        const Xyz point = box.low + Xyz{along(0), along(1), along(2)};
        const auto holdsIt = [&](const Hull* each) { return each->depthAt(point) > 0; };
        if (holdsIt(&hull) && std::any_of(others.begin(), others.end(), holdsIt))
            all.add({1, point, dot(point, point)}, share);
    }
    return all;
}

}  // namespace

Moments momentsOf(std::vector<Hull> hulls, const Xyz& origin) {
    Moments all;
    std::vector<Aabb> boxes;
    for (Hull& hull : hulls) {
        hull.place(diagonal(1), origin * -1);
        const Aabb box = boundsOf(hull);
        std::vector<const Hull*> earlier;
        for (std::size_t i = 0; i < boxes.size(); ++i) {
            if (boxes[i].overlaps(box)) earlier.push_back(&hulls[i]);
        }
        boxes.push_back(box);
        const Moments own = momentsOfOne(hull), overlap = momentsOfOverlap(hull, box, earlier);
        if (overlap.measure >= own.measure) continue;
        all.add(own, 1);
        all.add(overlap, -1);
    }
    return all;
}

}  // namespace traer::detail
