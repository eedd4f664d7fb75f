// clang-format off
#include "traer/base/exact.hpp"
// clang-format on

#include "traer/collision/pose.hpp"

namespace traer::detail {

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

}  // namespace traer::detail
