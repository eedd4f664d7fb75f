// What happens when a particle meets a wall or an obstacle.
#pragma once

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

/// The change in a relative velocity at a contact.
///
/// The bounce comes from the velocity that the step began with. For something at rest that is zero,
/// though gravity has since added to it, so resting things do not jitter.
[[nodiscard]] inline Vec3 bounce(const Vec3& velocity, const Vec3& startVelocity,
                                 const Vec3& normal, Surface surface, double leastImpulse = 0) {
    const double wanted = surface.restitution * larger(0.0, -glm::dot(startVelocity, normal));
    const double impulse = larger(leastImpulse, wanted - glm::dot(velocity, normal));
    return normal * impulse - gripOn(velocity, normal, surface.friction * impulse);
}

/// Moves a particle out of a surface by `depth`, and bounces it.
template <class T>
void touch(BasicParticle<T>& p, const BasicStep<T>& step, const Vec3& normal, double depth,
           Surface surface, const Vec3& surfaceVelocity = Vec3(0)) {
    const Vec3 position(p.position);
    const Vec3 slide =
        position - Vec3(step.startPosition(p)) - surfaceVelocity * static_cast<double>(step.h);
    p.position =
        BasicVec3<T>(position + normal * depth - gripOn(slide, normal, surface.friction * depth));
    p.velocity +=
        BasicVec3<T>(bounce(Vec3(p.velocity) - surfaceVelocity,
                            Vec3(step.startVelocity(p)) - surfaceVelocity, normal, surface));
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
