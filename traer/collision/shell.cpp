// clang-format off
#include "traer/base/exact.hpp"
// clang-format on

#include "traer/collision/shell.hpp"

#include <algorithm>
#include <array>

#include "traer/base/checks.hpp"
#include "traer/collision/box_tree.hpp"
#include "traer/collision/closest.hpp"

namespace traer::detail {
namespace {

Xyz turnedBy(const Xyz& v, const Xyz& axis, double cosine) {
    return v + cross(axis, cross(axis, v) + v * cosine) * 2;
}
Xyz toWorld(const Xyz& point, const Pose& pose) {
    return turnedBy(point, pose.turnAxis, pose.turnCosine) + pose.position;
}
Xyz toOwn(const Xyz& point, const Pose& pose) {
    return turnedBy(point - pose.position, pose.turnAxis, -pose.turnCosine);
}

}  // namespace

bool operator==(const Pose& a, const Pose& b) {
    return a.position == b.position && a.turnAxis == b.turnAxis && a.turnCosine == b.turnCosine;
}

Pose mix(const Pose& from, const Pose& to, double share) {
    // A quaternion and its opposite are the same turn. The nearer gives the shorter way.
    const double sign =
        dot(from.turnAxis, to.turnAxis) + from.turnCosine * to.turnCosine < 0 ? -1 : 1;
    const Xyz axis = mix(from.turnAxis, to.turnAxis * sign, share);
    const double cosine = from.turnCosine + (to.turnCosine * sign - from.turnCosine) * share;
    const double scale = 1 / std::sqrt(dot(axis, axis) + cosine * cosine);
    return {mix(from.position, to.position, share), axis * scale, cosine * scale};
}

class ShellPieces {
public:
    std::vector<std::array<Xyz, 3>> corners;
    BoxTree tree;
    double radius = 0;  ///< About the origin.
    bool isFlat = false;
};

std::shared_ptr<const ShellPieces> makeShellPieces(const char* call,
                                                   const std::vector<Xyz>& vertices,
                                                   const std::vector<std::uint32_t>& indices,
                                                   bool isFlat) {
    auto pieces = std::make_shared<ShellPieces>();
    pieces->isFlat = isFlat;
    std::vector<Xyz> centres;
    const std::size_t each = isFlat ? 2 : 3;
    for (std::size_t i = 0; i < indices.size(); i += each) {
        const Xyz a = vertices[indices[i]], b = vertices[indices[i + 1]],
                  c = vertices[indices[i + each - 1]];
        for (const Xyz& corner : {a, b, c}) {
            for (std::size_t axis = 0; axis < 3; ++axis)
                requireFits<float>(call, "a vertex", corner[axis]);
        }
        if (dot(b - a, b - a) + dot(c - a, c - a) == 0) continue;
        pieces->corners.push_back({a, b, c});
        pieces->radius = std::max({pieces->radius, length(a), length(b), length(c)});
        centres.push_back(a + b + c);
    }
    if (centres.empty()) refuse(call, "it has no size, as its corners all coincide");
    pieces->tree.arrange(centres);
    pieces->tree.fit([&](std::uint32_t item) {
        Aabb box;
        for (const Xyz& corner : pieces->corners[item]) box.add(corner);
        return box;
    });
    return pieces;
}

std::vector<Xyz> cornersOf(const ShellPieces& pieces) {
    std::vector<Xyz> all;
    for (const auto& corners : pieces.corners)
        all.insert(all.end(), corners.begin(), corners.end() - (pieces.isFlat ? 1 : 0));
    return all;
}

Gap Piece::gap(Xyz centre, double radius) const {
    Xyz nearest;
    if (isFlat) {
        centre.z = corners[0].z;
        nearest = corners[0] +
                  (corners[1] - corners[0]) * nearestOnSegment(centre, corners[0], corners[1]);
    } else {
        const auto [a, b, c] = nearestOnTriangle(centre, corners);
        nearest = corners[0] * a + corners[1] * b + corners[2] * c;
    }
    const double distance = length(centre - nearest);
    if (distance > 1e-6 * halfThickness)
        return {distance - halfThickness - radius, (centre - nearest) * (1 / distance)};
    // One that was made right on it goes to its front.
    const Xyz other = isFlat ? Xyz{0, 0, 1} : corners[2] - corners[0];
    return {-halfThickness - radius, unit(cross(corners[1] - corners[0], other))};
}

void Shell::place(const std::shared_ptr<const ShellPieces>& pieces, double thickness,
                  const Pose& from, const Pose& to) {
    pieces_ = pieces, from_ = from, to_ = to, shell = this;
    if (dot(from.turnAxis, to.turnAxis) + from.turnCosine * to.turnCosine < 0)
        from_.turnAxis = from.turnAxis * -1, from_.turnCosine = -from.turnCosine;
    const Xyz axes = to_.turnAxis - from_.turnAxis;
    const double cosines = to_.turnCosine - from_.turnCosine;
    sweep = length(to.position - from.position) +
            2.3 * pieces->radius * std::sqrt(dot(axes, axes) + cosines * cosines);
    // A point needs a skin that is well above a float's rounding, to know which side it is on.
    halfThickness_ = std::max(thickness / 2, 2e-5 * (length(to.position) + pieces->radius));
}

Pose Shell::poseAt(double toCome) const { return sweep == 0 ? to_ : mix(to_, from_, toCome); }

Xyz Shell::carry(const Xyz& point, const Pose& from, const Pose& to) {
    return toWorld(toOwn(point, from), to);
}

double Shell::findPieces(const Pose& pose, const Xyz& centre, double radius, double reach,
                         double horizon, std::vector<Piece>& found) const {
    Xyz own = toOwn(centre, pose);
    if (pieces_->isFlat) own.z = 0;
    double clearance = horizon, searched = horizon + radius + halfThickness_;
    pieces_->tree.search(own, searched, [&](std::uint32_t item) {
        const std::array<Xyz, 3>& corners = pieces_->corners[item];
        Piece piece = {{corners[0], corners[1], corners[2]}, halfThickness_, pieces_->isFlat};
        const double distance = piece.gap(own, radius).distance;
        clearance = std::min(clearance, distance);
        searched = std::max(clearance, reach) + radius + halfThickness_;
        if (distance > reach) return;
        for (Xyz& corner : piece.corners) corner = toWorld(corner, pose);
        found.push_back(piece);
    });
    return clearance;
}

bool Shell::isBeyond(const Pose& pose, const Xyz& centre, double radius, double horizon,
                     Clearing& clearing) const {
    Xyz own = toOwn(centre, pose);
    if (pieces_->isFlat) own.z = 0;
    if (!(dot(own, own) < 1e60)) return false;
    const double needed = horizon + radius + halfThickness_,
                 drift = length(own - Xyz::of(clearing.centre));
    if (drift + needed < clearing.radius) return true;
    if (clearing.radius >= 0 && drift < needed) return false;

    own.store(clearing.centre);
    const Xyz rounded = Xyz::of(clearing.centre);
    double nearest = std::min(pieces_->radius / 8 + 4 * needed, 1e30);
    pieces_->tree.search(rounded, nearest, [&](std::uint32_t item) {
        const std::array<Xyz, 3>& corners = pieces_->corners[item];
        const Piece piece = {{corners[0], corners[1], corners[2]}, 0, pieces_->isFlat};
        nearest = std::min(nearest, piece.gap(rounded, 0).distance);
    });
    clearing.radius = static_cast<float>(0.999 * nearest);
    return length(own - rounded) + needed < clearing.radius;
}

Gap Shell::gap(const Xyz& centre, double radius) const {
    Xyz own = toOwn(centre, to_);
    if (pieces_->isFlat) own.z = 0;
    return {std::sqrt(pieces_->tree.bounds().squaredDistance(own)) - radius - halfThickness_, {}};
}

}  // namespace traer::detail
