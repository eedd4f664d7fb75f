// clang-format off
#include "traer/base/exact.hpp"
// clang-format on

#include "traer/bodies/welding.hpp"

#include <algorithm>
#include <numeric>
#include <unordered_map>
#include <utility>

#include "traer/bodies/half_edges.hpp"
#include "traer/collision/point_grid.hpp"

namespace traer::detail {
namespace {

constexpr std::uint32_t unassigned = UINT32_MAX;

/// The triangle across an edge, and whether the two face opposite ways.
struct Across {
    std::uint32_t triangle = unassigned;
    bool isOpposed = false;
};

std::vector<std::array<Across, 3>> neighboursOf(const std::vector<Corners>& triangles) {
    std::vector<std::array<Across, 3>> neighbours(triangles.size());
    std::vector<std::uint8_t> counts(triangles.size());
    forEachEdge(triangles, [&](const HalfEdge* sides, std::size_t count) {
        if (count != 2) return;
        const bool isOpposed = sides[0].isUpwards == sides[1].isUpwards;
        for (std::size_t k = 0; k < 2; ++k) {
            const std::uint32_t own = sides[k].triangle;
            neighbours[own][counts[own]++] = {sides[1 - k].triangle, isOpposed};
        }
    });
    return neighbours;
}

}  // namespace

std::vector<std::uint32_t> weldPoints(const std::vector<Xyz>& points, double tolerance) {
    PointGrid grid;
    for (const Xyz& point : points) grid.add({point.x, point.y, point.z});
    grid.build(0);
    std::vector<std::uint32_t> first(points.size(), unassigned), near;
    for (std::uint32_t i = 0; i < points.size(); ++i) {
        if (first[i] != unassigned) continue;
        first[i] = i;
        grid.within({points[i].x, points[i].y, points[i].z}, tolerance, near);
        for (const std::uint32_t other : near) {
            if (first[other] == unassigned) first[other] = i;
        }
    }
    return first;
}

std::vector<std::uint32_t> weldVertices(const std::vector<Xyz>& vertices,
                                        const std::vector<Corners>& triangles) {
    std::vector<double> lengths;
    for (const Corners& corners : triangles) {
        for (std::size_t k = 0; k < 3; ++k) {
            const double edge = length(vertices[corners[k]] - vertices[corners[(k + 1) % 3]]);
            if (edge > 0) lengths.push_back(edge);
        }
    }
    if (lengths.empty()) return weldPoints(vertices, 0);
    const auto median = lengths.begin() + static_cast<std::ptrdiff_t>(lengths.size() / 2);
    std::nth_element(lengths.begin(), median, lengths.end());
    return weldPoints(vertices, *median / 1000);
}

std::vector<std::uint32_t> firstListings(const std::vector<Record*>& particles) {
    std::vector<std::uint32_t> first(particles.size());
    std::iota(first.begin(), first.end(), 0U);
    // Most shapes list their particles as they were made, and normals ask in every frame.
    const auto isOutOfOrder = [](const Record* a, const Record* b) { return a->slot >= b->slot; };
    if (std::adjacent_find(particles.begin(), particles.end(), isOutOfOrder) == particles.end())
        return first;
    std::unordered_map<const Record*, std::uint32_t> known(particles.size());
    for (std::uint32_t i = 0; i < particles.size(); ++i)
        first[i] = known.try_emplace(particles[i], i).first->second;
    return first;
}

std::vector<std::uint32_t> properTriangles(const std::vector<Corners>& triangles) {
    std::vector<std::pair<Corners, std::uint32_t>> sorted;
    for (std::uint32_t i = 0; i < triangles.size(); ++i) {
        Corners corners = triangles[i];
        std::sort(corners.begin(), corners.end());
        if (corners[0] != corners[1] && corners[1] != corners[2]) sorted.emplace_back(corners, i);
    }
    std::sort(sorted.begin(), sorted.end());
    std::vector<std::uint32_t> proper;
    for (std::size_t i = 0; i < sorted.size(); ++i) {
        if (i == 0 || sorted[i].first != sorted[i - 1].first) proper.push_back(sorted[i].second);
    }
    std::sort(proper.begin(), proper.end());
    return proper;
}

std::vector<MeshPatch> patchesOf(const std::vector<Corners>& triangles) {
    const std::vector<std::uint32_t> indices = properTriangles(triangles);
    std::vector<Corners> proper;
    proper.reserve(indices.size());
    for (const std::uint32_t index : indices) proper.push_back(triangles[index]);
    const std::vector<std::array<Across, 3>> neighbours = neighboursOf(proper);

    std::vector<MeshPatch> patches;
    std::vector<bool> isReached(proper.size()), opposesSeed(proper.size());
    for (std::uint32_t seed = 0; seed < proper.size(); ++seed) {
        if (isReached[seed]) continue;
        isReached[seed] = true;
        std::vector<std::uint32_t> members = {seed};
        std::size_t opposed = 0;
        for (std::size_t i = 0; i < members.size(); ++i) {
            for (const auto& [next, isOpposed] : neighbours[members[i]]) {
                if (next == unassigned || isReached[next]) continue;
                isReached[next] = true;
                opposesSeed[next] = opposesSeed[members[i]] != isOpposed;
                if (opposesSeed[next]) ++opposed;
                members.push_back(next);
            }
        }
        std::sort(members.begin(), members.end());
        MeshPatch& patch = patches.emplace_back();
        for (const std::uint32_t member : members) {
            patch.triangles.push_back(indices[member]);
            patch.isReversed.push_back(opposesSeed[member] != (2 * opposed > members.size()));
        }
    }
    return patches;
}

}  // namespace traer::detail
