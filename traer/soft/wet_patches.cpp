// clang-format off
#include "traer/base/exact.hpp"
// clang-format on

#include "traer/soft/wet_patches.hpp"

#include <algorithm>
#include <tuple>
#include <utility>

#include "traer/collision/closest.hpp"

namespace traer::detail {
namespace {

/// A flat solid reaches for ever along z.
Aabb prismOf(Aabb box, bool isFlat) {
    if (isFlat) box.ignoreDepth();
    return box;
}

double exposureBeside(const WetPatch& nearer, const WetPatch& further, double reach) {
    return further.facesAway ? 0 : exposureOf(further.gap, nearer.gap, reach);
}

}  // namespace

/// On a convex solid the nearest hides all others, so those are not even kept.
template <class T>
void WetPatches<T>::offer(const WetPatch& patch, double reach) {
    std::uint32_t& nearest = nearest_[patch.member];
    const bool isNearest = nearest == none || patch.gap.distance < all[nearest].gap.distance;
    if (nearest != none) {
        const double exposure = isNearest ? exposureBeside(patch, all[nearest], reach)
                                          : exposureBeside(all[nearest], patch, reach);
        if (!(exposure > 0)) {
            if (isNearest) all[nearest] = patch;
            return;
        }
        hasHollow_ = true;
    }
    if (isNearest) nearest = static_cast<std::uint32_t>(all.size());
    all.push_back(patch);
}

template <class T>
void WetPatches<T>::weighHollows(double reach) {
    for (std::size_t i = first_; i < all.size(); ++i) all[i].order = i;
    std::sort(all.data() + first_, all.data() + all.size(),
              [](const WetPatch& a, const WetPatch& b) {
                  return std::tie(a.member, a.gap.distance, a.order) <
                         std::tie(b.member, b.gap.distance, b.order);
              });
    std::size_t kept = first_, firstOfMember = first_;
    for (std::size_t i = first_; i < all.size(); ++i) {
        if (all[i].member != all[firstOfMember].member) firstOfMember = kept;
        double weight = 1;
        for (std::size_t k = firstOfMember; k < kept; ++k)
            weight *= exposureBeside(all[k], all[i], reach);
        if (!(weight > 0)) continue;
        all[i].bulk *= weight;
        all[i].cover *= weight;
        all[kept++] = all[i];
    }
    all.resize(kept);
}

template <class T>
void WetPatches<T>::finishSolid(double reach) {
    if (std::exchange(hasHollow_, false)) weighHollows(reach);
    for (; first_ < all.size(); ++first_) nearest_[all[first_].member] = none;
}

/// Offers a patch for each member near a box. `find(place, patch)` fills one in.
template <class T>
template <class Find>
void WetPatches<T>::addPart(const MovingRows<T>& rows, const Drops<T>& drops, const Aabb& box,
                            std::uint32_t row, Find find) {
    const Xyz margin = Xyz{1, 1, 1} * drops.reach;
    const auto search = [&](const Xyz& shift) {
        const Aabb grown = {box.low - margin - shift, box.high + margin - shift};
        drops.forEachIn(grown, [&](std::size_t member) {
            const std::uint32_t own = drops.rows[member];
            if (!(shift == Xyz{} || drops.period.wraps(own))) return;
            if (rows.inverseMass(own) == 0 || drops.placeOf(member) == noRow) return;
            WetPatch patch{};
            patch.member = static_cast<std::uint32_t>(member);
            patch.shift = shift;
            find(rows.startPosition(own) + shift, patch);
            if (patch.gap.distance < drops.reach && rows.layersMeet(own, row))
                offer(patch, drops.reach);
        });
    };
    search({});
    if (drops.period.isOn() && drops.period.wraps(row)) drops.period.forEachShift(search);
}

template <class T>
void WetPatches<T>::add(const MovingRows<T>& rows, const Drops<T>& drops, const Bead& bead) {
    const Xyz centre =
        rows.startPosition(bead.a) * (1 - bead.along) + rows.startPosition(bead.b) * bead.along;
    Aabb box;
    box.add(centre, bead.radius);
    addPart(rows, drops, box, bead.a, [&](const Xyz& place, WetPatch& patch) {
        const double apart = length(place - centre);
        patch.point = bead.centre();
        patch.gap = {apart - bead.radius, (place - centre) * (apart > 0 ? 1 / apart : 0)};
        patch.radius = bead.radius;
        patch.bulk = bead.bulk;
        patch.cover = bead.cover;
    });
    finishSolid(drops.reach);
}

template <class T>
void WetPatches<T>::add(const MovingRows<T>& rows, const Drops<T>& drops, const RigidFrame& frame) {
    for (const Hull& hull : *frame.shape->hulls) {
        Aabb box;
        for (const Xyz& corner : hull.corners)
            box.add(frame.start + frame.rotation * (corner - frame.origin), hull.radius);
        addPart(rows, drops, prismOf(box, hull.isFlat), frame.rows[0],
                [&](const Xyz& place, WetPatch& patch) {
                    const Xyz way = frame.restWayTo(place);
                    const Gap gap = hull.gapAt(frame.origin + way);
                    patch.point = frame.pointAt(way - gap.normal * gap.distance);
                    patch.gap = {gap.distance, frame.rotation * gap.normal};
                    patch.radius = hull.isBall() ? hull.radius : 1.5 * hull.reach;
                    patch.body = &frame;
                });
    }
    finishSolid(drops.reach);
}

template <class T>
void WetPatches<T>::add(const MovingRows<T>& rows, const Drops<T>& drops, const SoftSolid& solid) {
    for (const Corners& face : solid.faces) {
        const double skin = rows.radius(face[0]);
        Xyz corners[3];
        Aabb box;
        for (std::size_t k = 0; k < 3; ++k) {
            corners[k] = rows.startPosition(face[k]);
            box.add(corners[k], skin);
        }
        const Xyz out = unit(
            cross(corners[1] - corners[0], solid.isFlat ? Xyz{0, 0, 1} : corners[2] - corners[0]));
        addPart(rows, drops, prismOf(box, solid.isFlat), face[0], [&](Xyz place, WetPatch& patch) {
            if (solid.isFlat) place.z = corners[0].z;
            const auto [a, b, c] = nearestOnTriangle(place, corners);
            const Xyz way = place - (corners[0] * a + corners[1] * b + corners[2] * c);
            patch.point = {{face[0], face[1], face[2], face[2]}, {a, b, c, 0}};
            patch.facesAway = !(dot(way, out) > 0);
            patch.gap = {length(way) - skin, patch.facesAway ? out : unit(way)};
            patch.radius = solid.extent;
        });
    }
    finishSolid(drops.reach);
}

template class WetPatches<float>;
template class WetPatches<double>;

}  // namespace traer::detail
