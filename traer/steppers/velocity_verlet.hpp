// The default stepper.
#pragma once

#include "traer/core/engine.hpp"
#include "traer/core/handle.hpp"
#include "traer/core/plugins.hpp"
#include "traer/core/vector.hpp"

namespace traer {

/// Traer's default: x += v·h + a·h²/2, then v += a·h.
///
/// It evaluates forces once, so it is not the textbook method, which is `Leapfrog`. It is first
/// order, and an undamped spring gains energy under it. It is the default because existing sketches
/// are tuned to it.
class VelocityVerlet final : detail::SelfGuarding {
public:
    /// Advances `physics` by `h`.
    template <class T>
    void step(BasicParticleSystem<T>& physics, detail::Exactly<T> h) const {
        detail::Passes<T> passes(detail::Access::engine(physics), h);
        physics.applyForces();
        passes.finish(detail::Move::velocityVerlet);
    }

    /// One spring is stable while k·h/2 < c < 2m/h. A taut spring also gains energy as it
    /// swings, at any step, and only drag takes that away.
    [[nodiscard]] static double stableStep(const Stiffness& stiffness) {
        const double damped = detail::ratioOrInfinity(2, stiffness.damping);
        const double outpaced = 2 * stiffness.dampingPerStrength;
        return stiffness.strength > 0 && outpaced < damped ? outpaced : damped;
    }
};

}  // namespace traer
