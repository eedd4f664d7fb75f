// clang-format off
#include "traer/base/exact.hpp"
// clang-format on

// A model is cut by upright planes, at its deepest hollow first, until each piece is nearly convex.

#include <algorithm>
#include <cmath>
#include <utility>

#include "traer/base/checks.hpp"
#include "traer/bodies/moments.hpp"
#include "traer/rigid/parts.hpp"

namespace traer::detail {
namespace {

constexpr std::size_t mostPieces = 32;
/// The depth of a hollow that is left filled, as a share of the model's reach.
constexpr double shallow = 0.04;

using Facet = std::array<Xyz, 3>;

/// Some of a model's surface.
struct ModelPiece {
    std::vector<Facet> facets;
    Hull hull{};
    double volume = 0, hollow = 0;
    /// The floor of its deepest hollow, and the middle of that.
    std::array<Xyz, 2> deepest{};

    /// A flat one is given a `thickness`.
    void measure(double thickness) {
        std::vector<Xyz> points;
        for (const Facet& facet : facets) points.insert(points.end(), facet.begin(), facet.end());
        hull = hullOf(points, false);
        if (hull.corners.empty() && !facets.empty()) {
            const Xyz half =
                unit(cross(facets[0][1] - facets[0][0], facets[0][2] - facets[0][0])) * thickness;
            for (std::size_t i = 0, count = points.size(); i < count; ++i)
                points.push_back(points[i] - half);
            hull = hullOf(points, false);
        }
        if (hull.corners.empty()) return;
        volume = momentsOf({hull}, {}).measure;
        for (const auto& [a, b, c] : facets) {
            const Xyz middle = (a + b + c) * (1.0 / 3);
            // How far out the hull is. The nearest face may be only a cut beside it.
            const Xyz out = unit(cross(b - a, c - a));
            double depth = out == Xyz{} ? 0 : HUGE_VAL;
            for (const Hull::Face& face : hull.faces) {
                if (dot(face.normal, out) > 1e-3)
                    depth = std::min(
                        depth, (face.offset - dot(face.normal, middle)) / dot(face.normal, out));
            }
            if (depth > hollow) deepest = {middle, middle + out * (depth / 2)};
            hollow = std::max(hollow, depth);
        }
    }
};

/// What is on one side of a plane. What lies in the plane is on neither.
ModelPiece sideOf(const ModelPiece& whole, std::size_t axis, double at, double side,
                  double tolerance) {
    ModelPiece piece;
    for (const Facet& facet : whole.facets) {
        const auto height = [&](std::size_t k) { return side * (facet[k % 3][axis] - at); };
        if (std::max({height(0), height(1), height(2)}) <= tolerance) continue;
        std::vector<Xyz> kept;
        for (std::size_t k = 0; k < 3; ++k) {
            if (height(k) >= 0) kept.push_back(facet[k]);
            if (height(k) * height(k + 1) < 0)
                kept.push_back(
                    mix(facet[k], facet[(k + 1) % 3], height(k) / (height(k) - height(k + 1))));
        }
        for (std::size_t k = 2; k < kept.size(); ++k)
            piece.facets.push_back({kept[0], kept[k - 1], kept[k]});
    }
    return piece;
}

/// The cut through its deepest hollow whose two hulls hold the least, and have the least hollows.
std::array<ModelPiece, 2> halvesOf(const ModelPiece& whole, double reach) {
    std::array<ModelPiece, 2> best;
    double least = HUGE_VAL;
    for (std::size_t i = 0; i < 6; ++i) {
        const std::size_t axis = i % 3;
        const double at = whole.deepest[i / 3][axis];
        std::array<ModelPiece, 2> halves = {sideOf(whole, axis, at, 1, 1e-6 * reach),
                                            sideOf(whole, axis, at, -1, 1e-6 * reach)};
        for (ModelPiece& half : halves) half.measure(shallow * reach);
        double volume = 0;
        for (const ModelPiece& half : halves)
            volume += half.volume * (1 + half.hollow / whole.hollow);
        if (!(halves[0].volume > 0 && halves[1].volume > 0 && volume < least)) continue;
        least = volume;
        best = std::move(halves);
    }
    return best;
}

}  // namespace

FormData modelForm(const std::vector<Xyz>& vertices, const std::vector<Corners>& triangles) {
    std::vector<ModelPiece> pieces(1);
    double volume = 0;
    for (const auto& [a, b, c] : triangles) {
        const Xyz origin = vertices[triangles[0][0]];
        pieces[0].facets.push_back({vertices[a], vertices[b], vertices[c]});
        volume += dot(vertices[a] - origin, cross(vertices[b] - origin, vertices[c] - origin));
    }
    for (Facet& facet : pieces[0].facets) {
        if (volume < 0) std::swap(facet[1], facet[2]);
    }
    pieces[0].measure(0);
    const double reach = pieces[0].hull.reach;
    if (!(pieces[0].volume > 0)) refuse("Form", "the model is flat, and encloses no volume");
    while (pieces.size() < mostPieces) {
        ModelPiece& worst = *std::max_element(
            pieces.begin(), pieces.end(),
            [](const ModelPiece& a, const ModelPiece& b) { return a.hollow < b.hollow; });
        if (worst.hollow <= shallow * reach) break;
        std::array<ModelPiece, 2> halves = halvesOf(worst, reach);
        worst.hollow = 0;
        if (halves[0].volume == 0) continue;
        worst = std::move(halves[0]);
        pieces.push_back(std::move(halves[1]));
    }
    FormData form;
    for (ModelPiece& piece : pieces) form.parts.push_back({std::move(piece.hull.corners)});
    return form;
}

}  // namespace traer::detail
