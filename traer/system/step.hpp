// What `beforeStep`, `constrain`, `confine` and `afterStep` are told.
#pragma once

#include "traer/solver/stage.hpp"
#include "traer/system/particle.hpp"

namespace traer {

/// A step or a substep: its length, and the state that it began from.
template <class T>
class BasicStep {
public:
    /// Its length.
    T h;

    /// Where a particle was when it began. For one made or removed since, where it is now.
    [[nodiscard]] BasicVec3<T> startPosition(const BasicParticle<T>& particle) const {
        return row(start_.position, particle, particle.position, 1);
    }
    /// A particle's velocity when it began, likewise.
    [[nodiscard]] BasicVec3<T> startVelocity(const BasicParticle<T>& particle) const {
        return row(start_.velocity, particle, particle.velocity, start_.velocityUnit);
    }

private:
    friend struct detail::Access;
    explicit BasicStep(const detail::StepStart<T>& start) : h(start.h), start_(start) {}

    [[nodiscard]] BasicVec3<T> row(const T* rows, const BasicParticle<T>& particle,
                                   const BasicVec3<T>& now, T unit) const {
        const std::size_t slot = detail::Access::recordOf(particle).slot - start_.first;
        if (rows == nullptr || slot >= start_.size) return now;
        return BasicVec3<T>(rows[4 * slot], rows[4 * slot + 1], rows[4 * slot + 2]) / unit;
    }

    detail::StepStart<T> start_;
};

/// A step of a `ParticleSystem`.
using Step = BasicStep<double>;
/// A step of a `ParticleSystemF`.
using StepF = BasicStep<float>;

}  // namespace traer
