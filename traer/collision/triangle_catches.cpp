// clang-format off
#include "traer/base/exact.hpp"
// clang-format on

#include "traer/collision/triangle_catches.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "traer/collision/closest.hpp"

namespace traer::detail {
namespace {

/// A triangle as a substep begins, over the tangents that are nearest to its corners.
struct Face {
    const std::array<Tangent, 3>& tangents;
    std::array<Xyz, 3> corners{}, moves{};
    double radius = HUGE_VAL;
    Xyz normal{};
    /// That of a square of twice its area.
    double size = 0;

    [[nodiscard]] Xyz placeAt(const std::array<double, 3>& weights) const {
        return corners[0] * weights[0] + corners[1] * weights[1] + corners[2] * weights[2];
    }
    /// The height of each corner over a tangent.
    [[nodiscard]] Xyz heightsOver(std::size_t k) const {
        const auto heightOf = [&](const Xyz& corner) {
            return dot(corner - tangents[k].place, tangents[k].normal);
        };
        return {heightOf(corners[0]), heightOf(corners[1]), heightOf(corners[2])};
    }
    /// As a link does at an edge, it needs some thickness to know which side it is on.
    [[nodiscard]] double leastSkin() const { return 0.03 * size; }
    /// From further than this it cannot touch in this substep.
    [[nodiscard]] double reach() const {
        double furthest = 0;
        for (std::size_t k = 0; k < 3; ++k)
            furthest = std::max(furthest, length(moves[k] - tangents[k].travel));
        return tangents[0].halfThickness + radius + leastSkin() + partingShare * size + furthest;
    }
};

/// How a point of an obstacle lies under a face.
struct Peak {
    std::array<double, 3> weights;
    /// From it to the face.
    Xyz offset;
    /// How much nearer it is than the obstacle is to the corners.
    double bulge;
};

/// There is none unless it is under the face, or near enough to touch a side, which need not be
/// solid.
std::optional<Peak> peakAt(const Face& face, const Tangent& tangent) {
    Peak peak = {nearestOnTriangle(tangent.place, face.corners.data()), {}, 0};
    peak.offset = face.placeAt(peak.weights) - tangent.place;
    if (!(length(cross(peak.offset, face.normal)) <
          tangent.halfThickness + face.radius + face.leastSkin()))
        return std::nullopt;
    peak.bulge = -std::abs(dot(peak.offset, face.normal));
    for (std::size_t k = 0; k < 3; ++k) peak.bulge += peak.weights[k] * face.heightsOver(k)[k];
    return peak;
}

/// A round peak is near the point of a face that is as high above each tangent. There is none over
/// a flat or a ridge, which are for the corners and the links.
std::optional<Xyz> overRoundPeak(const Face& face) {
    const Xyz first = face.heightsOver(0);
    const Xyz scaled = cross(first - face.heightsOver(1), first - face.heightsOver(2));
    // This over the square of the size is twice the solid angle between the normals, about.
    const double sum = scaled.x + scaled.y + scaled.z;
    if (!(sum > 0.02 * face.size * face.size)) return std::nullopt;
    const Xyz weights = scaled * (1 / sum);
    if (std::min({weights.x, weights.y, weights.z}) < -0.25 || dot(first, weights) > face.reach())
        return std::nullopt;
    return face.placeAt({weights.x, weights.y, weights.z});
}

/// A sharp peak is itself the nearest point to one of the corners.
std::optional<Xyz> overSharpPeak(const Face& face) {
    std::optional<Xyz> best;
    double most = partingShare * face.size;
    for (const Tangent& tangent : face.tangents) {
        const std::optional<Peak> peak = peakAt(face, tangent);
        if (!peak || !(peak->bulge > most) || length(peak->offset) > face.reach()) continue;
        most = peak->bulge;
        best = tangent.place + peak->offset;
    }
    return best;
}

/// Whether an obstacle already goes well through it, as a tent's pole may. No push could part them.
bool isPierced(const Face& face) {
    for (std::size_t k = 0; k < 3; ++k) {
        const Xyz from = face.tangents[k].place, way = face.tangents[(k + 1) % 3].place - from;
        const double share = dot(face.corners[0] - from, face.normal) / dot(way, face.normal);
        if (!(std::min(share, 1 - share) * length(way) > 2 * face.leastSkin())) continue;
        const Xyz crossing = from + way * share;
        const Xyz onFace = face.placeAt(nearestOnTriangle(crossing, face.corners.data()));
        if (length(onFace - crossing) < face.leastSkin()) return true;
    }
    return false;
}

template <class T>
std::optional<SpanContact> contactOf(const SolidTriangles::Corners& triangle, const Face& face,
                                     const Tangent& nearest, const MovingRows<T>& rows) {
    const std::optional<Peak> peak = peakAt(face, nearest);
    // An obstacle that does not face it goes through it, or lies in its plane, as all do in 2D.
    const double facing = dot(face.normal, nearest.normal);
    if (!peak || !(peak->bulge > 0 && std::abs(facing) > 0.3)) return std::nullopt;
    const Xyz over = face.normal * std::copysign(1.0, facing);
    // Beside a side it pushes from the peak. Any other push would have a torque, and turn the
    // cloth.
    const bool isClear = dot(peak->offset, over) > 0;
    if (!isClear && !(length(cross(peak->offset, over)) < face.leastSkin())) return std::nullopt;
    const Xyz normal = isClear ? unit(peak->offset) : over;
    Xyz way = peak->offset - nearest.travel;
    for (std::size_t k = 0; k < 3; ++k) way += face.moves[k] * peak->weights[k];
    const double skin = std::max(std::min(face.radius, 2 * peak->bulge),
                                 std::min(0.2 * peak->bulge, face.leastSkin()));
    double depth = nearest.halfThickness + skin - dot(way, normal);
    for (std::size_t k = 0; k < 3; ++k) {
        const double gap = face.heightsOver(k)[k] - nearest.halfThickness - skin;
        depth -= peak->weights[k] * taperAt(triangle[k], gap, rows);
    }
    if (depth < -partingShare * face.size) return std::nullopt;
    return SpanContact{triangle, peak->weights, normal, depth, nearest.travel};
}

}  // namespace

template <class T>
void SolidTriangles::listNeighbours(const Packed<T>& particles, const MovingRows<T>& rows) {
    firstOf_.assign(particles.size() + 1, 0);
    forEachLiveLink(particles, rows, [this](std::uint32_t a, std::uint32_t b, bool /*isSolid*/) {
        ++firstOf_[a];
        ++firstOf_[b];
    });
    std::partial_sum(firstOf_.begin(), firstOf_.end(), firstOf_.begin());
    neighbours_.resize(firstOf_.back());
    forEachLiveLink(particles, rows, [this](std::uint32_t a, std::uint32_t b, bool isSolid) {
        neighbours_[--firstOf_[a]] = {b, isSolid};
        neighbours_[--firstOf_[b]] = {a, isSolid};
    });
    for (std::size_t row = 0; row < particles.size(); ++row) {
        std::sort(neighbours_.data() + firstOf_[row], neighbours_.data() + firstOf_[row + 1],
                  [](const Neighbour& a, const Neighbour& b) {
                      return a.row != b.row ? a.row < b.row : a.isSolid && !b.isSolid;
                  });
    }
}

auto SolidTriangles::between(std::uint32_t a, std::uint32_t b) const -> const Neighbour* {
    const Neighbour* const end = neighbours_.data() + firstOf_[a + 1];
    const Neighbour* const found = std::partition_point(
        neighbours_.data() + firstOf_[a], end, [b](const Neighbour& each) { return each.row < b; });
    return found != end && found->row == b ? found : nullptr;
}

/// A spring that resists bending has solid links on one side only, and a cell's diagonal on both.
bool SolidTriangles::closes(std::uint32_t corner, std::uint32_t a, std::uint32_t b) const {
    const Neighbour* const side = between(a, b);
    if (side == nullptr || side->isSolid) return side != nullptr;
    return std::any_of(neighbours_.data() + firstOf_[a], neighbours_.data() + firstOf_[a + 1],
                       [&](const Neighbour& opposite) {
                           if (!opposite.isSolid || opposite.row == corner) return false;
                           const Neighbour* const last = between(b, opposite.row);
                           return last != nullptr && last->isSolid;
                       });
}

template <class T>
void SolidTriangles::addBeside(std::uint32_t a, std::uint32_t b, const Packed<T>& particles,
                               const MovingRows<T>& rows) {
    if (firstOf_.empty()) listNeighbours(particles, rows);
    for (const auto& [corner, other] : {std::pair(a, b), {b, a}}) {
        for (std::uint32_t k = firstOf_[corner]; k < firstOf_[corner + 1]; ++k) {
            const Neighbour third = neighbours_[k];
            if (!third.isSolid || third.row == other || !closes(corner, other, third.row)) continue;
            Corners& corners = noted_.emplace_back(Corners{a, b, third.row});
            std::sort(corners.begin(), corners.end());
        }
    }
}

const std::vector<SolidTriangles::Corners>& SolidTriangles::take() {
    std::sort(noted_.begin(), noted_.end());
    taken_.assign(noted_.begin(), std::unique(noted_.begin(), noted_.end()));
    noted_.clear();
    return taken_;
}

template <class T>
std::optional<SpanContact> peakUnder(
    const SolidTriangles::Corners& triangle, const std::array<Tangent, 3>& tangents,
    const std::function<std::optional<Tangent>(const Xyz&)>& tangentAt, const MovingRows<T>& rows) {
    Face face = {tangents};
    for (std::size_t k = 0; k < 3; ++k) {
        face.corners[k] = rows.startPosition(triangle[k]);
        face.moves[k] = rows.move(triangle[k]);
        face.radius = std::min(face.radius, rows.ballRadius(triangle[k]));
    }
    const Xyz across = cross(face.corners[1] - face.corners[0], face.corners[2] - face.corners[0]);
    face.normal = unit(across);
    face.size = std::sqrt(length(across));
    if (!(face.size > 0)) return std::nullopt;
    std::optional<SpanContact> deepest;
    for (const std::optional<Xyz>& guess : {overRoundPeak(face), overSharpPeak(face)}) {
        const std::optional<Tangent> nearest = guess ? tangentAt(*guess) : std::nullopt;
        const auto found = nearest ? contactOf(triangle, face, *nearest, rows) : std::nullopt;
        if (found && (!deepest || found->depth > deepest->depth)) deepest = found;
    }
    return deepest && isPierced(face) ? std::nullopt : deepest;
}

template void SolidTriangles::addBeside(std::uint32_t, std::uint32_t, const Packed<float>&,
                                        const MovingRows<float>&);
template void SolidTriangles::addBeside(std::uint32_t, std::uint32_t, const Packed<double>&,
                                        const MovingRows<double>&);
template std::optional<SpanContact> peakUnder(
    const SolidTriangles::Corners&, const std::array<Tangent, 3>&,
    const std::function<std::optional<Tangent>(const Xyz&)>&, const MovingRows<float>&);
template std::optional<SpanContact> peakUnder(
    const SolidTriangles::Corners&, const std::array<Tangent, 3>&,
    const std::function<std::optional<Tangent>(const Xyz&)>&, const MovingRows<double>&);

}  // namespace traer::detail
