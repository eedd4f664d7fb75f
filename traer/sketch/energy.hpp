// A system's energy and momentum.
#pragma once

#include <cmath>

#include "traer/system/particle_system.hpp"

namespace traer {

/// Σ m·v²/2 over the free particles.
template <class T>
[[nodiscard]] double kineticEnergy(const BasicParticleSystem<T>& physics) {
    double energy = 0;
    for (auto& p : physics.particles()) {
        if (!p->fixed) energy += p->mass * glm::dot(Vec3(p->velocity), Vec3(p->velocity)) / 2;
    }
    return energy;
}

/// The energy stored by gravity, springs and attractions. Custom forces are not counted.
/// It is zero for particles at the origin, springs at their rest length, and attractions far apart.
template <class T>
[[nodiscard]] double potentialEnergy(const BasicParticleSystem<T>& physics) {
    const bool gravityIsAForce =
        detail::Access::engine(physics).dynamics.rules == detail::Rules::classic;
    const auto length = [](const auto& link) {
        return glm::distance(Vec3(link->a->position), Vec3(link->b->position));
    };
    double energy = 0;
    for (auto& p : physics.particles()) {
        if (!p->fixed)
            energy -= (gravityIsAForce ? 1 : p->mass) *
                      glm::dot(Vec3(physics.gravity), Vec3(p->position));
    }
    for (auto& s : physics.springs()) {
        const double stretch = length(s) - s->restLength;
        if (s->on) energy += s->strength * stretch * stretch / 2;
    }
    for (auto& pull : physics.attractions()) {
        if (!pull->on || pull->a == pull->b) continue;
        const double r = length(pull);
        const double least = std::sqrt(static_cast<double>(pull->minimumDistanceSquared));
        // Inside the minimum distance the force is linear, so the well is a parabola.
        const double well = r >= least ? 1 / r : (3 - r * r / (least * least)) / (2 * least);
        energy -= well * pull->strength * pull->a->mass * pull->b->mass;
    }
    return energy;
}

/// Kinetic plus potential energy.
template <class T>
[[nodiscard]] double totalEnergy(const BasicParticleSystem<T>& physics) {
    return kineticEnergy(physics) + potentialEnergy(physics);
}

/// Σ m·v over the free particles.
template <class T>
[[nodiscard]] Vec3 momentum(const BasicParticleSystem<T>& physics) {
    Vec3 sum(0);
    for (auto& p : physics.particles()) {
        if (!p->fixed) sum += Vec3(p->velocity) * static_cast<double>(p->mass);
    }
    return sum;
}

/// Σ m·(x − `about`) × v over the free particles.
template <class T>
[[nodiscard]] Vec3 angularMomentum(const BasicParticleSystem<T>& physics,
                                   const Vec3& about = Vec3(0)) {
    Vec3 sum(0);
    for (auto& p : physics.particles()) {
        if (!p->fixed)
            sum += detail::crossProduct(Vec3(p->position) - about, Vec3(p->velocity)) *
                   static_cast<double>(p->mass);
    }
    return sum;
}

}  // namespace traer
