// What constraints on several particles share.
#pragma once

#include "traer/core/particle.hpp"

namespace traer::detail {

/// 0 for a particle that cannot be moved.
template <class T>
[[nodiscard]] double inverseMass(const BasicParticle<T>& p) {
    return p.fixed || p.isRemoved() || !(p.mass > 0) ? 0 : 1.0 / p.mass;
}

/// Corrects a step of length `h`: the particle ends `shift` further on, and was that much faster.
template <class T>
void nudge(BasicParticle<T>& p, const Vec3& shift, double h) {
    p.position += BasicVec3<T>(shift);
    p.velocity += BasicVec3<T>(shift / h);
}

}  // namespace traer::detail
