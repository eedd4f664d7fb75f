// clang-format off
#include "traer/base/exact.hpp"
// clang-format on

#include "traer/soft/wet_patches.hpp"

#include <algorithm>
#include <cmath>
#include <tuple>
#include <utility>

namespace traer::detail {
namespace {

/// A flat solid reaches for ever along z.
Aabb prismOf(Aabb box, bool isFlat) {
    if (isFlat) box.ignoreDepth();
    return box;
}

/// A drop that lies on one side of a hollow sees the other only as an edge. If that counted only
/// once the drop had risen, the corner would be a pump. So it is also looked at from higher up.
template <class Find>
double exposureBeside(const WetPatch& nearer, WetPatch side, double reach, const Find& find) {
    const double fromBelow = exposureOf(side.gap, nearer.gap, reach);
    const double lift = 2 * std::max(side.gap.distance, 0.0) + 0.1 * reach;
    side.place += nearer.gap.normal * lift;
    find(side);
    const Gap lifted = {nearer.gap.distance + lift, nearer.gap.normal};
    return std::max(fromBelow, exposureOf(side.gap, lifted, reach));
}

/// Calls `visit(member, shift)` for each free member that may be in reach of a box round a row.
template <class T, class Visit>
void forEachDropNear(const MovingRows<T>& rows, const Drops<T>& drops, const Aabb& box,
                     std::uint32_t row, const Visit& visit) {
    const Xyz margin = Xyz{1, 1, 1} * drops.reach;
    const auto search = [&](const Xyz& shift) {
        const Aabb grown = {box.low - margin - shift, box.high + margin - shift};
        drops.forEachIn(grown, [&](std::size_t member) {
            const std::uint32_t own = drops.rows[member];
            if (!(shift == Xyz{} || drops.period.wraps(own))) return;
            if (rows.inverseMass(own) == 0 || drops.placeOf(member) == noRow) return;
            visit(static_cast<std::uint32_t>(member), shift);
        });
    };
    search({});
    if (drops.period.isOn() && drops.period.wraps(row)) drops.period.forEachShift(search);
}

}  // namespace

template <class T>
void WetPatches<T>::offer(const WetPatch& patch) {
    std::uint32_t& nearest = nearest_[patch.member];
    if (nearest == none || patch.gap.distance < offered_[nearest].gap.distance)
        nearest = static_cast<std::uint32_t>(offered_.size());
    offered_.push_back(patch);
}

template <class T>
template <class Find>
void WetPatches<T>::weighHollows(std::size_t first, double reach, const Find& find) {
    for (std::size_t i = first; i < all.size(); ++i) all[i].order = i;
    std::sort(all.data() + first, all.data() + all.size(),
              [](const WetPatch& a, const WetPatch& b) {
                  return std::tie(a.member, a.gap.distance, a.order) <
                         std::tie(b.member, b.gap.distance, b.order);
              });
    std::size_t kept = first, firstOfMember = first;
    for (std::size_t i = first; i < all.size(); ++i) {
        if (all[i].member != all[firstOfMember].member) firstOfMember = kept;
        double weight = 1;
        for (std::size_t k = firstOfMember; k < kept && weight > 0; ++k)
            weight *= leftBy(all[k].exposure, exposureBeside(all[k], all[i], reach, find));
        if (!(weight > 0)) continue;
        all[i].exposure = weight;
        all[i].bulk *= weight;
        all[i].cover *= weight;
        all[kept++] = all[i];
    }
    all.resize(kept);
}

/// On a convex solid a member's nearest patch hides all its others, and nothing is left to weigh.
template <class T>
template <class Find>
void WetPatches<T>::finishSolid(double reach, const Find& find) {
    const std::size_t first = all.size();
    bool hasHollow = false;
    for (const WetPatch& patch : offered_) {
        const WetPatch& nearest = offered_[nearest_[patch.member]];
        if (&patch != &nearest && !(exposureBeside(nearest, patch, reach, find) > 0)) continue;
        hasHollow = hasHollow || &patch != &nearest;
        all.push_back(patch);
    }
    for (std::size_t i = first; i < all.size(); ++i) nearest_[all[i].member] = none;
    offered_.clear();
    if (hasHollow) weighHollows(first, reach, find);
}

/// Offers a patch for each member near a box.
template <class T>
template <class Find>
void WetPatches<T>::addPart(const MovingRows<T>& rows, const Drops<T>& drops, const Aabb& box,
                            std::uint32_t row, std::size_t part, const Find& find) {
    forEachDropNear(rows, drops, box, row, [&](std::uint32_t member, const Xyz& shift) {
        WetPatch patch{};
        patch.member = member;
        patch.shift = shift;
        patch.place = rows.startPosition(drops.rows[member]) + shift;
        patch.part = part;
        find(patch);
        if (patch.gap.distance < drops.reach && rows.layersMeet(drops.rows[member], row))
            offer(patch);
    });
}

template <class T>
void WetPatches<T>::add(const MovingRows<T>& rows, const Drops<T>& drops, const Bead& bead) {
    const Xyz centre = bead.centre().startPosition(rows);
    Aabb box;
    box.add(centre, bead.radius);
    const auto find = [&](WetPatch& patch) {
        const Xyz way = patch.place - centre;
        const double apart = length(way);
        patch.point = bead.centre();
        patch.gap = {apart - bead.radius, way * (apart > 0 ? 1 / apart : 0)};
        patch.radius = bead.radius;
        patch.bulk = bead.bulk;
        patch.cover = bead.cover;
    };
    addPart(rows, drops, box, bead.a, 0, find);
    finishSolid(drops.reach, find);
}

template <class T>
void WetPatches<T>::add(const MovingRows<T>& rows, const Drops<T>& drops, const RigidFrame& frame) {
    const std::vector<Hull>& hulls = *frame.shape->hulls;
    const auto find = [&](WetPatch& patch) {
        const Hull& hull = hulls[patch.part];
        const Xyz way = frame.restWayTo(patch.place);
        const Gap gap = hull.gapAt(frame.origin + way);
        patch.point = frame.pointAt(way - gap.normal * gap.distance);
        patch.gap = {gap.distance, frame.rotation * gap.normal};
        patch.radius = hull.isBall() ? hull.radius : 1.5 * hull.reach;
        patch.body = &frame;
    };
    for (std::size_t i = 0; i < hulls.size(); ++i) {
        Aabb box;
        for (const Xyz& corner : hulls[i].corners)
            box.add(frame.start + frame.rotation * (corner - frame.origin), hulls[i].radius);
        addPart(rows, drops, prismOf(box, hulls[i].isFlat), frame.rows[0], i, find);
    }
    finishSolid(drops.reach, find);
}

template <class T>
void WetPatches<T>::add(const MovingRows<T>& rows, const Drops<T>& drops,
                        const SoftFloater& floater) {
    const bool isFlat = floater.solid->isFlat;
    const double scale = 1 / measureOfCube(drops.reach, isFlat);
    WetPatch patch{};
    patch.sampledBy = &LiquidKernel::of(isFlat);
    for (const VolumeSample& sample : *floater.samples) {
        const std::uint32_t row = sample.rows[0];
        patch.point = {sample.rows, sample.weights};
        const double bulk = scale * (sample.volume + sample.surface * rows.ballRadius(row));
        const Xyz centre = patch.point.startPosition(rows);
        const auto addFor = [&](std::uint32_t member, const Xyz& shift) {
            const std::uint32_t own = drops.rows[member];
            patch.place = rows.startPosition(own) + shift;
            Xyz way = patch.place - centre;
            if (isFlat) way.z = 0;
            if (!(dot(way, way) < drops.reach * drops.reach) || !rows.layersMeet(own, row)) return;
            patch.member = member;
            patch.shift = shift;
            patch.gap = {length(way), unit(way)};
            const double borne = floater.heaviestDrop * rows.inverseMass(own);
            patch.bulk = borne < 1 ? bulk * std::sqrt(borne) : bulk;
            all.push_back(patch);
        };
        forEachDropNear(rows, drops, prismOf({centre, centre}, isFlat), row, addFor);
    }
}

template class WetPatches<float>;
template class WetPatches<double>;

}  // namespace traer::detail
