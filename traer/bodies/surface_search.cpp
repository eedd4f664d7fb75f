// The part of the search that looks at a soft solid's surface, and at what is inside a solid.

// clang-format off
#include "traer/base/exact.hpp"
// clang-format on

#include <algorithm>
#include <cmath>

#include "traer/bodies/solid_search.hpp"
#include "traer/collision/closest.hpp"

namespace traer::detail {
namespace {

/// Whether a face crosses the line that goes from the origin along x.
bool crossesAxis(const Xyz& a, const Xyz& b, const Xyz& c, bool isFlat) {
    if (isFlat) return (a.y <= 0) != (b.y <= 0) && a.x + (b.x - a.x) * a.y / (a.y - b.y) > 0;
    const Xyz weights = {cross(b, c).x, cross(c, a).x, cross(a, b).x};
    return (weights.x > 0) == (weights.y > 0) && (weights.y > 0) == (weights.z > 0) &&
           dot(weights, {a.x, b.x, c.x}) * (weights.x + weights.y + weights.z) > 0;
}

/// Whether a particle of a solid was made near a face of that, and not in front of it. It gets
/// there only by crushing a cell, and must be free to go back.
bool wasBeside(const SoftSolid& solid, std::uint32_t row, const Corners& face) {
    const Xyz origin = solid.placeOf(face[0]), way = solid.placeOf(row) - origin;
    const Xyz out = cross(solid.placeOf(face[1]) - origin,
                          solid.isFlat ? Xyz{0, 0, 1} : solid.placeOf(face[2]) - origin);
    return length(way) < 4 * solid.spacing && dot(way, unit(out)) < 0.1 * solid.spacing;
}

}  // namespace

void SolidSearch::placeSoft(Collider& solid) {
    const std::vector<Ball>& balls = colliders_->balls;
    const double share = 1.0 / static_cast<double>(solid.soft->rows.size());
    solid.centre = solid.way = {};
    for (const std::uint32_t row : solid.soft->rows) {
        solid.centre += balls[row].place * share;
        solid.way += balls[row].flight * (share * colliders_->substeps);
    }
    double wobble = 0;
    for (const std::uint32_t row : solid.soft->surface)
        wobble = std::max(wobble, length(balls[row].flight * colliders_->substeps - solid.way));
    solid.margin = std::min(wobble, solid.soft->extent) + colliders_->fall + 0.1 * solid.girth;
    solid.soft->tree.fit([&](std::uint32_t face) {
        Aabb box;
        for (const std::uint32_t row : solid.soft->faces[face])
            box.add(boxOf(balls[row].place, {}, balls[row].radius, solid.isFlat));
        return box;
    });
    const Aabb bounds = solid.soft->tree.bounds();
    solid.box = boxOf(bounds.low, solid.way, solid.margin, solid.isFlat);
    solid.box.add(boxOf(bounds.high, solid.way, solid.margin, solid.isFlat));
}

double SolidSearch::distanceTo(const Corners& face, Xyz point) const {
    Xyz corners[3];
    for (std::size_t k = 0; k < 3; ++k) {
        corners[k] = colliders_->balls[face[k]].place - point;
        if (face[1] == face[2]) corners[k].z = 0;
    }
    const auto [a, b, c] = nearestOnTriangle({}, corners);
    return length(corners[0] * a + corners[1] * b + corners[2] * c);
}

/// A particle of the solid itself meets only the faces that it is in front of. Those beside it on
/// the surface are not.
void SolidSearch::findFaces(const Probe& probe, const Collider& solid, const Xyz& from,
                            double reach, Side side) {
    const SoftSolid& soft = *solid.soft;
    const std::vector<Ball>& balls = colliders_->balls;
    near_.clear();
    soft.tree.search(from, reach, [&](std::uint32_t index) {
        const Corners& face = soft.faces[index];
        const Xyz origin = balls[face[0]].place;
        const Xyz out = unit(cross(balls[face[1]].place - origin,
                                   soft.isFlat ? Xyz{0, 0, 1} : balls[face[2]].place - origin));
        const double height = dot(probe.place - origin, out);
        if (side == Side::outside && height < -(probe.radius + balls[solid.row].radius)) return;
        if (side == Side::own && (std::find(face.begin(), face.end(), probe.row) != face.end() ||
                                  !(height > 0 && height > 0.7 * distanceTo(face, probe.place)) ||
                                  wasBeside(soft, probe.row, face)))
            return;
        const double distance = distanceTo(face, from);
        if (distance <= reach) near_.emplace_back(distance, index);
        if (side == Side::inside) reach = std::min(reach, distance);
    });
    std::sort(near_.begin(), near_.end());
}

/// A probe that is inside leaves by the nearest face. One outside watches the few nearest its way.
bool SolidSearch::meetFaces(const Probe& probe, const Collider& solid, bool isOwn) {
    const SoftSolid& soft = *solid.soft;
    const bool isInside = !isOwn && holds(solid, probe.place);
    const Xyz half = isInside ? Xyz{} : (probe.way - solid.way) * 0.5;
    const double skin = colliders_->balls[solid.row].radius;
    findFaces(
        probe, solid, probe.place + half,
        isInside ? HUGE_VAL : probe.radius + skin + probe.margin + solid.margin + length(half),
        isInside ? Side::inside
        : isOwn  ? Side::own
                 : Side::outside);
    const double across = 2 + std::min(2 * (probe.radius + length(half)) / solid.girth, 30.0);
    const auto most =
        isInside ? 1 : static_cast<std::size_t>(soft.isFlat ? across : across * across);
    for (std::size_t i = 0; i < std::min(near_.size(), most); ++i) {
        const Corners& face = soft.faces[near_[i].second];
        Touching& touching = add(probe, solid, Touching::Kind::face);
        for (std::size_t k = 0; k < 3; ++k) touching.b[k] = colliders_->moverOf(face[k], *world_);
        // A thick skin would push the sides of a notch apart.
        touching.reach =
            isOwn ? std::min(touching.reach + skin, solid.girth / 5) : touching.reach + skin;
        touching.isInside = isInside;
        touching.tolerance = std::max(touching.tolerance, touching.reach / 2);
        touching.key = {{probe.row, face[0], face[1], face[2]}, featureOf(probe.feature, 0)};
    }
    return isInside;
}

bool SolidSearch::holds(const Collider& collider, const Xyz& point) const {
    if (collider.rigid != nullptr) {
        const Hull* const first = &colliders_->hulls[collider.firstHull];
        return std::any_of(first, first + collider.parts->size(),
                           [&](const Hull& hull) { return hull.depthAt(point) > 0; });
    }
    const SoftSolid& soft = *collider.soft;
    if (soft.tree.bounds().squaredDistance(point) > 0) return false;
    // It is moved off the lines of a lattice, where it would cross at edges.
    const Xyz from = point + Xyz{0, 1.3e-7, 0.7e-7} * collider.girth;
    bool isInside = false;
    soft.tree.overlapping({from, {HUGE_VAL, from.y, from.z}}, [&](std::uint32_t face) {
        const auto corner = [&](std::size_t k) {
            return colliders_->balls[soft.faces[face][k]].place - from;
        };
        isInside = isInside != crossesAxis(corner(0), corner(1), corner(2), soft.isFlat);
    });
    return isInside;
}

bool SolidSearch::holdsACell(const Collider& collider, const Collider& other,
                             const Xyz& shift) const {
    if (other.rigid != nullptr)
        return holds(collider, colliders_->hulls[other.firstHull].centre + shift);
    const std::size_t corners = other.isFlat ? 3 : 4;
    return std::any_of(other.soft->cells.begin(), other.soft->cells.end(), [&](const Cell& cell) {
        Xyz sum;
        for (std::size_t k = 0; k < corners; ++k) sum += colliders_->balls[cell[k]].place;
        return holds(collider, sum * (1.0 / static_cast<double>(corners)) + shift);
    });
}

}  // namespace traer::detail
