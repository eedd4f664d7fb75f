// Position Verlet, as in the Go port.
#pragma once

#include "traer/core/engine.hpp"
#include "traer/core/handle.hpp"
#include "traer/core/stepper.hpp"
#include "traer/core/vector.hpp"

namespace traer {

/// x' = x + v·h + a·h², then v = (x' − x)/h. First order, one evaluation, and no gain of energy.
class Verlet final : detail::SelfGuarding {
public:
    /// Advances `physics` by `h`.
    template <class T>
    void step(BasicParticleSystem<T>& physics, detail::Exactly<T> h) const {
        detail::Passes<T> passes(detail::Access::engine(physics), h);
        physics.applyForces();
        passes.finish(detail::Move::verlet);
    }

    /// One spring is stable while k·h² + 2·c·h < 4m.
    [[nodiscard]] static double stableStep(const Stiffness& stiffness) {
        return detail::symplecticStep(stiffness);
    }
};

}  // namespace traer
