// What a particle meets when it touches a wall, an obstacle or another particle.
#pragma once

#include "traer/base/vector.hpp"

namespace traer {

/// How a wall, an obstacle or another particle feels.
struct Surface {
    /// The share of its speed that a particle bounces back with, from 0 to 1.
    double restitution = 0;
    /// Coulomb's coefficient: a particle stays put on a slope whose tangent is under this.
    double friction = 0;

    /// Tells an `Archive` its state.
    template <class A>
    void describeState(A& archive) {
        archive("restitution", restitution)("friction", friction);
    }
};

/// How a point stands to a shape.
struct Clearance {
    /// To the nearest point of the surface. It is negative inside.
    double distance;
    /// The way out, as a unit vector.
    Vec3 normal;
};

namespace detail {

inline Surface checked(const char* call, Surface surface) {
    requireBetween(call, "restitution", surface.restitution, 0, 1);
    requireNotNegative(call, "friction", surface.friction);
    return surface;
}

/// Checks the corners of a box, and says how many axes it has: 2 if it has no depth, or else 3.
inline int axesOf(const char* call, const Vec3& low, const Vec3& high) {
    requireFinite(call, "low", low);
    requireFinite(call, "high", high);
    requirePositive(call, "the width", high.x - low.x);
    requirePositive(call, "the height", high.y - low.y);
    requireNotNegative(call, "the depth", high.z - low.z);
    return high.z > low.z ? 3 : 2;
}

}  // namespace detail
}  // namespace traer
