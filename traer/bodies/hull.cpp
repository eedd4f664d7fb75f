// clang-format off
#include "traer/base/exact.hpp"
// clang-format on

#include "traer/bodies/hull.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "traer/collision/closest.hpp"

namespace traer::detail {
namespace {

/// Those of some points that are the corners of their outline, anticlockwise about a normal, by
/// Andrew's monotone chain.
std::vector<std::uint32_t> outlineOf(const std::vector<Xyz>& points,
                                     std::vector<std::uint32_t> chosen, const Xyz& normal,
                                     double tolerance) {
    // No side of a usual shape is across this direction.
    const Xyz along =
        cross(normal, std::abs(normal.z) < 0.8 ? Xyz{0.13, 0.29, 1} : Xyz{0.37, 1, 0});
    std::sort(chosen.begin(), chosen.end(), [&](std::uint32_t a, std::uint32_t b) {
        return std::pair(dot(points[a], along), a) < std::pair(dot(points[b], along), b);
    });
    std::vector<std::uint32_t> loop;
    for (int side = 0; side < 2 && !chosen.empty(); ++side) {
        const std::size_t first = loop.size();
        for (const std::uint32_t next : chosen) {
            while (loop.size() >= first + 2) {
                const Xyz origin = points[loop[loop.size() - 2]], chord = points[next] - origin;
                if (dot(cross(points[loop.back()] - origin, chord), normal) >
                    tolerance * length(chord))
                    break;
                loop.pop_back();
            }
            loop.push_back(next);
        }
        loop.pop_back();
        std::reverse(chosen.begin(), chosen.end());
    }
    return loop;
}

std::vector<Xyz> extremePointsOf(const std::vector<Xyz>& points) {
    if (points.size() <= 64) return points;
    std::vector<Xyz> kept;
    for (int i = 0; i < 125; ++i) {
        const int x = i % 5 - 2, y = i / 5 % 5 - 2, z = i / 25 - 2;
        if (x % 2 == 0 && y % 2 == 0 && z % 2 == 0) continue;
        // The tilt picks a corner from among the points of a flat side.
        const Xyz way = {x + 1.3e-4, y + 1.7e-4, z + 1.1e-4};
        const Xyz& best = *std::max_element(
            points.begin(), points.end(),
            [&](const Xyz& a, const Xyz& b) { return dot(a, way) < dot(b, way); });
        if (std::find(kept.begin(), kept.end(), best) == kept.end()) kept.push_back(best);
    }
    return kept;
}

void addFace(Hull& hull, const Xyz& normal, const std::vector<std::uint32_t>& loop) {
    const auto begin = static_cast<std::uint32_t>(hull.loops.size());
    hull.loops.insert(hull.loops.end(), loop.begin(), loop.end());
    hull.faces.push_back({normal, dot(normal, hull.corners[loop[0]]), begin,
                          static_cast<std::uint32_t>(hull.loops.size())});
}

/// Adds the plane through a point as a face, if it is new and has all the corners behind it.
void tryPlane(Hull& hull, const Xyz& point, const Xyz& normal, double tolerance) {
    const auto height = [&](const Xyz& corner) { return dot(corner - point, normal); };
    if (std::any_of(hull.corners.begin(), hull.corners.end(),
                    [&](const Xyz& corner) { return height(corner) > tolerance; }) ||
        std::any_of(hull.faces.begin(), hull.faces.end(),
                    [&](const Hull::Face& face) { return dot(face.normal, normal) > 1 - 1e-7; }))
        return;
    std::vector<std::uint32_t> onIt;
    for (std::uint32_t i = 0; i < hull.corners.size(); ++i) {
        if (height(hull.corners[i]) >= -tolerance) onIt.push_back(i);
    }
    const std::vector<std::uint32_t> loop = outlineOf(hull.corners, onIt, normal, tolerance);
    if (loop.size() >= 3) addFace(hull, normal, loop);
}

/// With so few corners, trying each three is quick, and copes with many in one plane.
void findFaces(Hull& hull, double tolerance) {
    const std::vector<Xyz>& points = hull.corners;
    for (std::size_t a = 0; a < points.size(); ++a) {
        for (std::size_t b = a + 1; b < points.size(); ++b) {
            for (std::size_t c = b + 1; c < points.size(); ++c) {
                const Xyz normal = cross(points[b] - points[a], points[c] - points[a]);
                if (!(length(normal) > 1e4 * tolerance * tolerance)) continue;
                tryPlane(hull, points[a], unit(normal), tolerance);
                tryPlane(hull, points[a], unit(normal) * -1, tolerance);
            }
        }
    }
}

void findSides(Hull& hull, double tolerance) {
    std::vector<std::uint32_t> all(hull.corners.size());
    std::iota(all.begin(), all.end(), 0U);
    const std::vector<std::uint32_t> loop = outlineOf(hull.corners, all, {0, 0, 1}, tolerance);
    for (std::size_t i = 0; i < loop.size(); ++i) {
        const std::uint32_t from = loop[i], to = loop[(i + 1) % loop.size()];
        addFace(hull, unit(cross(hull.corners[to] - hull.corners[from], {0, 0, 1})), {from, to});
    }
}

void dropInnerCorners(Hull& hull) {
    std::vector<Xyz> used;
    std::vector<std::uint32_t> indices(hull.corners.size());
    for (std::uint32_t i = 0; i < hull.corners.size(); ++i) {
        indices[i] = static_cast<std::uint32_t>(used.size());
        if (std::find(hull.loops.begin(), hull.loops.end(), i) != hull.loops.end())
            used.push_back(hull.corners[i]);
    }
    for (std::uint32_t& corner : hull.loops) corner = indices[corner];
    hull.corners = std::move(used);
}

void findEdges(Hull& hull) {
    std::vector<Hull::Edge> sides;
    for (std::uint32_t i = 0; i < hull.faces.size(); ++i) {
        const Hull::Face& face = hull.faces[i];
        for (std::uint32_t k = face.begin; k < face.end; ++k) {
            const std::uint32_t from = hull.loops[k],
                                to = hull.loops[k + 1 < face.end ? k + 1 : face.begin];
            const auto twin = std::find_if(sides.begin(), sides.end(), [&](const Hull::Edge& side) {
                return side.from == to && side.to == from;
            });
            if (twin != sides.end()) hull.edges.push_back({from, to, i, twin->left});
            sides.push_back({from, to, i, i});
        }
    }
}

void measure(Hull& hull) {
    hull.centre = {};
    for (const Xyz& corner : hull.corners)
        hull.centre += corner * (1.0 / static_cast<double>(hull.corners.size()));
    hull.reach = 0;
    for (const Xyz& corner : hull.corners)
        hull.reach = std::max(hull.reach, length(corner - hull.centre) + hull.radius);
}

}  // namespace

bool Hull::isOver(const Face& face, const Xyz& point, double inset) const {
    for (std::size_t i = 0; i < face.end - face.begin; ++i) {
        if (dot(point - cornerOf(face, i), sideOf(face, i)) > -inset) return false;
    }
    return true;
}

double Hull::depthAt(const Xyz& point) const {
    if (isBall()) return -gapAt(point).distance;
    double depth = HUGE_VAL;
    for (const Face& face : faces) depth = std::min(depth, face.offset - dot(face.normal, point));
    return depth;
}

Gap Hull::gapAt(Xyz point) const {
    if (isFlat) point.z = centre.z;
    if (isBall()) {
        const Xyz way = point - centre;
        return {length(way) - radius, way == Xyz{} ? Xyz{0, -1, 0} : unit(way)};
    }
    Gap behind = {-HUGE_VAL, {}}, beyond = {HUGE_VAL, {}};
    bool isOutside = false;
    for (const Face& face : faces) {
        const double height = dot(face.normal, point) - face.offset;
        isOutside = isOutside || height > 0;
        if (face.isInner) continue;
        if (height > behind.distance) behind = {height, face.normal};
        if (!(height > 0)) continue;
        if (isOver(face, point, 0)) return {height, face.normal};
        for (std::size_t i = 0; i < (isFlat ? 1 : face.end - face.begin); ++i) {
            const Xyz from = cornerOf(face, i), to = cornerOf(face, i + 1);
            const Xyz way = point - from - (to - from) * nearestOnSegment(point, from, to);
            if (length(way) < beyond.distance) beyond = {length(way), unit(way)};
        }
    }
    return isOutside || behind.distance == -HUGE_VAL ? beyond : behind;
}

void Hull::place(const Matrix& rotation, const Xyz& move) {
    for (Xyz& corner : corners) corner = rotation * corner + move;
    for (Face& face : faces) {
        face.normal = rotation * face.normal;
        face.offset += dot(face.normal, move);
    }
    centre = rotation * centre + move;
}

Hull hullOf(const std::vector<Xyz>& points, bool isFlat) {
    Hull hull;
    hull.isFlat = isFlat;
    hull.corners = isFlat ? points : extremePointsOf(points);
    measure(hull);
    const double tolerance = 1e-6 * hull.reach;
    if (isFlat) {
        findSides(hull, tolerance);
    } else {
        findFaces(hull, tolerance);
    }
    if (hull.faces.size() < (isFlat ? 3U : 4U)) return {};
    dropInnerCorners(hull);
    if (!isFlat) findEdges(hull);
    measure(hull);
    return hull;
}

Hull ballOf(const Xyz& centre, double radius, bool isFlat) {
    return {{centre}, {}, {}, {}, radius, isFlat, centre, radius};
}

Hull withDepth(const Hull& flat, double depth) {
    if (flat.isBall()) return ballOf(flat.centre, flat.radius, false);
    Hull prism;
    for (const Xyz& corner : flat.corners) {
        prism.corners.push_back(corner - Xyz{0, 0, depth / 2});
        prism.corners.push_back(corner + Xyz{0, 0, depth / 2});
    }
    std::vector<std::uint32_t> back, front;
    for (const Hull::Face& side : flat.faces) {
        const std::uint32_t from = 2 * flat.loops[side.begin], to = 2 * flat.loops[side.begin + 1];
        addFace(prism, side.normal, {from, to, to + 1, from + 1});
        prism.faces.back().isInner = side.isInner;
        back.push_back(from);
        front.push_back(from + 1);
    }
    addFace(prism, {0, 0, -1}, {back.rbegin(), back.rend()});
    addFace(prism, {0, 0, 1}, front);
    findEdges(prism);
    measure(prism);
    return prism;
}

Hull hullOf(const Piece& piece, double halfDepth, bool isFlat) {
    const auto& [a, b, c] = piece.corners;
    const Xyz depth = {0, 0, isFlat ? 0 : halfDepth};
    const Xyz normal = unit(cross(b - a, piece.isFlat ? Xyz{0, 0, 1} : c - a));
    const Xyz half = normal * std::max(piece.halfThickness, 1e-5 * (length(b - a) + halfDepth));
    std::vector<Xyz> points;
    for (const Xyz& side : {half, half * -1}) {
        if (piece.isFlat) {
            points.insert(points.end(), {a + side + depth, b + side + depth});
            if (!isFlat) points.insert(points.end(), {a + side - depth, b + side - depth});
        } else {
            points.insert(points.end(), {a + side, b + side, c + side});
        }
    }
    return hullOf(points, isFlat && piece.isFlat);
}

}  // namespace traer::detail
