// What happens when a particle meets a wall or an obstacle.
#pragma once

#include <cmath>

#include "traer/core/particle_system.hpp"

namespace traer {

/// How a wall, an obstacle or another particle feels.
struct Surface {
    /// The share of its speed that a particle bounces back with, from 0 to 1.
    double restitution = 0;
    /// Coulomb's coefficient: a particle stays put on a slope whose tangent is under this.
    double friction = 0;
};

namespace detail {

inline Surface checked(const char* call, Surface surface) {
    requireBetween(call, "restitution", surface.restitution, 0, 1);
    requireNotNegative(call, "friction", surface.friction);
    return surface;
}

template <class T>
double radiusOf(const char* call, const BasicParticle<T>& particle) {
    if (!(particle.radius >= 0)) requireNotNegative(call, "a particle's radius", particle.radius);
    return particle.radius;
}

/// As much of `vector`'s part across `normal` as a length of `limit` can take away.
[[nodiscard]] inline Vec3 gripOn(const Vec3& vector, const Vec3& normal, double limit) {
    if (!(limit > 0)) return Vec3(0);
    const Vec3 across = vector - normal * glm::dot(vector, normal);
    const double length = glm::length(across);
    return length > limit ? across * (limit / length) : across;
}

/// A step that ended in contact, relative to the surface.
struct Approach {
    Vec3 normal;
    double depth;
    Vec3 move, startVelocity, velocity;
    double h;

    /// The speed at the moment of impact, for a steady acceleration. It is zero for something at
    /// rest, though gravity has since added to its velocity, so resting things do not jitter.
    [[nodiscard]] double impactSpeed() const {
        const double before = -glm::dot(startVelocity, normal);
        const double after = -glm::dot(velocity, normal);
        if (!(before > 0 && h > 0)) return 0;
        const double gap = larger(0.0, -glm::dot(move, normal) - depth);
        const double squared = before * before + 2 * (after - before) / h * gap;
        return smaller(std::sqrt(larger(0.0, squared)), larger(before, after));
    }
    /// The move that ends the overlap, less the sliding that friction takes back.
    [[nodiscard]] Vec3 shift(Surface surface) const {
        return normal * depth - gripOn(move, normal, surface.friction * depth);
    }
    /// The change in velocity.
    [[nodiscard]] Vec3 kick(Surface surface, double leastImpulse = 0) const {
        const double wanted = surface.restitution > 0 ? surface.restitution * impactSpeed() : 0;
        const double impulse = larger(leastImpulse, wanted - glm::dot(velocity, normal));
        return normal * impulse - gripOn(velocity, normal, surface.friction * impulse);
    }
};

/// Moves a particle out of a surface by `depth`, and bounces it.
template <class T>
void touch(BasicParticle<T>& p, const BasicStep<T>& step, const Vec3& normal, double depth,
           Surface surface, const Vec3& surfaceVelocity = Vec3(0)) {
    const Vec3 position(p.position);
    const double h = step.h;
    const Approach approach{normal,
                            depth,
                            position - Vec3(step.startPosition(p)) - surfaceVelocity * h,
                            Vec3(step.startVelocity(p)) - surfaceVelocity,
                            Vec3(p.velocity) - surfaceVelocity,
                            h};
    p.position = BasicVec3<T>(position + approach.shift(surface));
    p.velocity += BasicVec3<T>(approach.kick(surface));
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
