// clang-format off
#include "traer/base/exact.hpp"
// clang-format on

#include "traer/soft/enclosure.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>
#include <utility>

#include "traer/base/disjoint_sets.hpp"
#include "traer/bodies/half_edges.hpp"

namespace traer::detail {
namespace {

Enclosure openEnclosure(const MeshPatch& patch, const std::vector<Corners>& triangles) {
    Enclosure piece;
    std::vector<std::uint32_t>& vertices = piece.vertices;
    for (const std::uint32_t index : patch.triangles)
        vertices.insert(vertices.end(), triangles[index].begin(), triangles[index].end());
    std::sort(vertices.begin(), vertices.end());
    vertices.erase(std::unique(vertices.begin(), vertices.end()), vertices.end());
    for (std::size_t i = 0; i < patch.triangles.size(); ++i) {
        Corners& corners = piece.triangles.emplace_back(triangles[patch.triangles[i]]);
        if (patch.isReversed[i]) std::swap(corners[1], corners[2]);
        for (std::uint32_t& corner : corners) {
            const auto found = std::lower_bound(vertices.begin(), vertices.end(), corner);
            corner = static_cast<std::uint32_t>(found - vertices.begin());
        }
    }
    return piece;
}

/// For each vertex, where the edges lead that would have to be added to close the surface. As many
/// lead to a vertex as from it.
std::vector<std::vector<std::uint32_t>> missingEdgesOf(const Enclosure& piece) {
    std::vector<std::vector<std::uint32_t>> missing(piece.vertices.size());
    forEachEdge(piece.triangles, [&](const HalfEdge* sides, std::size_t count) {
        int upwards = 0;
        for (std::size_t k = 0; k < count; ++k) upwards += sides[k].isUpwards ? 1 : -1;
        for (; upwards > 0; --upwards) missing[sides->high].push_back(sides->low);
        for (; upwards < 0; ++upwards) missing[sides->low].push_back(sides->high);
    });
    return missing;
}

void capHoles(Enclosure& piece) {
    std::vector<std::vector<std::uint32_t>> missing = missingEdgesOf(piece);
    for (std::uint32_t start = 0; start < missing.size(); ++start) {
        if (missing[start].empty()) continue;
        const auto middle = static_cast<std::uint32_t>(piece.vertices.size() + piece.rims.size());
        std::vector<std::uint32_t>& rim = piece.rims.emplace_back();
        for (std::uint32_t at = start; !missing[at].empty();) {
            const std::uint32_t next = missing[at].back();
            missing[at].pop_back();
            rim.push_back(at);
            piece.triangles.push_back({middle, at, next});
            at = next;
        }
    }
}

/// Sets its volume, and returns its area.
double measure(Enclosure& piece, const std::vector<Xyz>& places) {
    std::vector<Xyz> offsets;
    for (const std::uint32_t vertex : piece.vertices)
        offsets.push_back(places[vertex] - places[piece.vertices[0]]);
    for (const std::vector<std::uint32_t>& rim : piece.rims) {
        Xyz sum;
        for (const std::uint32_t vertex : rim) sum += offsets[vertex];
        offsets.push_back(sum * (1 / static_cast<double>(rim.size())));
    }
    double area = 0;
    for (const auto& [a, b, c] : piece.triangles) {
        piece.volume += dot(offsets[a], cross(offsets[b], offsets[c])) / 6;
        area += length(cross(offsets[b] - offsets[a], offsets[c] - offsets[a])) / 2;
    }
    return area;
}

/// A patch ends where more than two triangles share an edge. Those that are open and meet there are
/// one piece.
std::vector<MeshPatch> piecesOf(const std::vector<Corners>& triangles) {
    std::vector<MeshPatch> patches = patchesOf(triangles);
    DisjointSets sets;
    sets.reset(patches.size());
    std::map<std::pair<std::uint32_t, std::uint32_t>, std::uint32_t> firstAt;
    for (std::uint32_t i = 0; i < patches.size(); ++i) {
        const Enclosure patch = openEnclosure(patches[i], triangles);
        const auto missing = missingEdgesOf(patch);
        for (std::size_t from = 0; from < missing.size(); ++from) {
            for (const std::uint32_t to : missing[from]) {
                const auto edge = std::minmax(patch.vertices[from], patch.vertices[to]);
                sets.join(i, firstAt.emplace(edge, i).first->second);
            }
        }
    }
    std::vector<MeshPatch> pieces(patches.size());
    for (std::uint32_t i = 0; i < patches.size(); ++i) {
        auto& [members, isReversed] = pieces[sets.rootOf(i)];
        members.insert(members.end(), patches[i].triangles.begin(), patches[i].triangles.end());
        isReversed.insert(isReversed.end(), patches[i].isReversed.begin(),
                          patches[i].isReversed.end());
    }
    return pieces;
}

}  // namespace

std::vector<std::uint32_t> outerTriangles(const std::vector<Xyz>& places,
                                          const std::vector<Corners>& triangles) {
    const auto fromLeast = [](Corners corners) {
        std::rotate(corners.begin(), std::min_element(corners.begin(), corners.end()),
                    corners.end());
        return corners;
    };
    std::set<Corners> all;
    for (const Corners& corners : triangles) all.insert(fromLeast(corners));
    std::vector<std::uint32_t> single, both;
    for (std::uint32_t i = 0; i < triangles.size(); ++i) {
        const auto [a, b, c] = triangles[i];
        const Xyz u = places[b] - places[a], v = places[c] - places[a];
        if (!(length(cross(u, v)) > 1e-6 * (dot(u, u) + dot(v, v)))) continue;
        (all.count(fromLeast({a, c, b})) != 0 ? both : single).push_back(i);
    }
    return single.empty() ? both : single;
}

std::vector<Enclosure> enclosuresOf(const std::vector<Xyz>& places,
                                    const std::vector<Corners>& triangles) {
    std::vector<Enclosure> pieces;
    for (const MeshPatch& patch : piecesOf(triangles)) {
        if (patch.triangles.empty()) continue;
        Enclosure piece = openEnclosure(patch, triangles);
        capHoles(piece);
        const double area = measure(piece, places);
        // A flat piece has a volume of rounding errors. A ball's share is 0.094.
        if (std::abs(piece.volume) > 1e-5 * area * std::sqrt(area))
            pieces.push_back(std::move(piece));
    }
    return pieces;
}

}  // namespace traer::detail
