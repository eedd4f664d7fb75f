// The rigid motion that best fits some points. Only compiled files include this.
#pragma once

#include <vector>

#include "traer/base/matrix.hpp"

namespace traer::detail {

/// Of a quaternion of any length.
[[nodiscard]] Matrix rotationOf(const Xyz& axis, double w);
/// The rotation that best takes some points to others, given the sum of m·before·afterᵀ (Horn,
/// 1987). A flat body turns only in its plane, or it could flip over into its mirror image.
[[nodiscard]] Matrix bestRotation(const Matrix& sums, bool isFlat);

/// A particle of a body.
struct MassPoint {
    double mass;
    Xyz rest, place, velocity;
};

/// How some samples move as a whole, about their centre of mass.
struct Drift {
    Xyz centre, velocity, spin;

    [[nodiscard]] Xyz velocityAt(const Xyz& place) const {
        return velocity + cross(spin, place - centre);
    }
};
/// It has their momentum and their angular momentum. Flat ones spin only about z.
[[nodiscard]] Drift driftOf(const std::vector<MassPoint>& samples, bool isFlat);

/// Where the places that some samples had at rest fit best.
struct Fit {
    Xyz restCentre, centre;
    Matrix rotation;

    [[nodiscard]] Xyz placeOf(const Xyz& rest) const {
        return centre + rotation * (rest - restCentre);
    }
};
[[nodiscard]] Fit fitOf(const std::vector<MassPoint>& samples, bool isFlat);

/// About a point, of a unit of mass at `arm` from it.
[[nodiscard]] inline Matrix inertiaAt(const Xyz& arm) {
    return diagonal(dot(arm, arm)) + outer(arm * -1, arm);
}
/// A straight body has no inertia about its length, so it gets a trace of thickness. A point does
/// not turn.
[[nodiscard]] Matrix inverseOfInertia(const Matrix& inertia, bool isFlat);

}  // namespace traer::detail
