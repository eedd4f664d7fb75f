// clang-format off
#include "traer/base/exact.hpp"
// clang-format on

#include "traer/soft/shape_features.hpp"

#include <algorithm>

#include "traer/bodies/half_edges.hpp"

namespace traer::detail {
namespace {

std::vector<Corners> trianglesIn(const RestShape& shape) {
    std::vector<Corners> all;
    all.reserve(shape.triangles.size());
    for (const Triangle& triangle : shape.triangles) all.push_back(triangle.corners);
    return all;
}

/// Whether the segment from the origin to `end` meets a triangle, to within rounding.
bool pierces(const Xyz& end, const Xyz& a, const Xyz& b, const Xyz& c) {
    constexpr double rounding = 1e-5;
    const Xyz normal = cross(b - a, c - a);
    const double along = dot(end, normal);
    if (!(std::abs(along) > rounding * length(end) * length(normal))) return false;
    const double share = dot(a, normal) / along;
    return std::min({share, 1 - share, dot(end, cross(b, c)) / along, dot(end, cross(c, a)) / along,
                     dot(end, cross(a, b)) / along}) > -rounding;
}

}  // namespace

void Features::follow(const SharedShape& given) {
    if (shape == given && kind != Kind::edges) return;
    *this = {};
    kind = given->triangles.empty() ? Kind::links : Kind::triangles;
    isClosed = kind == Kind::triangles;
    double longest = 0;
    forEachEdge(trianglesIn(*given), [&](const HalfEdge* sides, std::size_t count) {
        isClosed = isClosed && count > 1;
        longest = std::max(longest, length(given->places[sides->high] - given->places[sides->low]));
    });
    // The balls of a coarser one would be seen to hold things off it.
    constexpr double edgesAcross = 4;
    isExact = isClosed || edgesAcross * longest > given->extent();
    shape = given;
}

void Features::followEdges(const Features& triangles) {
    if (shape == triangles.shape && kind == Kind::edges) return;
    *this = {};
    kind = Kind::edges;
    isClosed = triangles.isClosed;
    isExact = triangles.isExact;
    shape = triangles.shape;
}

void Features::arrange() {
    if (size > 0) return;
    corners.clear();
    owners.clear();
    const auto add = [this](const Corners& part, std::size_t owner) {
        corners.push_back(part);
        owners.push_back(static_cast<std::uint32_t>(owner));
    };
    if (kind == Kind::links) {
        for (const RestShape::Link& link : shape->links)
            add({link.a, link.b, link.b}, owners.size());
    } else if (kind == Kind::triangles) {
        for (const Triangle& triangle : shape->triangles) add(triangle.corners, owners.size());
    } else {
        forEachEdge(trianglesIn(*shape), [&](const HalfEdge* sides, std::size_t /*count*/) {
            add({sides->low, sides->high, sides->high}, sides->triangle);
        });
    }
    std::vector<Xyz> centres;
    double mean = 0;
    for (const auto& [a, b, c] : corners) {
        centres.push_back(shape->places[a] + shape->places[b] + shape->places[c]);
        mean += length(shape->places[b] - shape->places[a]) / static_cast<double>(corners.size());
    }
    tree.arrange(centres);
    size = mean;
}

bool anyCrosses(const Features& edges, const Features& triangles,
                const std::function<Xyz(std::uint32_t)>& placeOf) {
    bool found = false;
    edges.tree.overlapping(triangles.tree.bounds(), [&](std::uint32_t edge) {
        if (found) return;
        const Xyz from = placeOf(edges.rows[edge][0]), to = placeOf(edges.rows[edge][1]);
        Aabb box;
        box.add(from);
        box.add(to);
        triangles.tree.overlapping(box, [&](std::uint32_t i) {
            const auto [a, b, c] = triangles.rows[i];
            found = found ||
                    pierces(to - from, placeOf(a) - from, placeOf(b) - from, placeOf(c) - from);
        });
    });
    return found;
}

}  // namespace traer::detail
