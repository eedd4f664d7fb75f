// The textbook velocity Verlet.
#pragma once

#include "traer/core/engine.hpp"
#include "traer/core/handle.hpp"
#include "traer/core/stepper.hpp"
#include "traer/core/vector.hpp"

namespace traer {

/// Half a kick, a drift and half a kick, with two evaluations. It keeps energy, and is second order
/// in forces that do not depend on velocity.
class Leapfrog final : detail::SelfGuarding {
public:
    /// Advances `physics` by `h`.
    template <class T>
    void step(BasicParticleSystem<T>& physics, detail::Exactly<T> h) {
        detail::Passes<T> passes(detail::Access::engine(physics), h);
        passes.remember(scratch_);
        physics.applyForces();
        passes.move(detail::Move::halfKickAndDrift);
        physics.applyForces();
        passes.finish(detail::Move::halfKick);
    }

    /// One spring is stable at least while k·h² + 2·c·h < 4m.
    [[nodiscard]] static double stableStep(const Stiffness& stiffness) {
        return detail::symplecticStep(stiffness);
    }

private:
    detail::Scratch scratch_;
};

}  // namespace traer
