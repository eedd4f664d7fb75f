// The stepper of most game engines.
#pragma once

#include "traer/core/engine.hpp"
#include "traer/core/handle.hpp"
#include "traer/core/stepper.hpp"
#include "traer/core/vector.hpp"

namespace traer {

/// v += a·h, then x += v·h. It is `Verlet` but for rounding, and keeps slow speeds better far from
/// the origin.
class SemiImplicitEuler final : detail::SelfGuarding {
public:
    /// Advances `physics` by `h`.
    template <class T>
    void step(BasicParticleSystem<T>& physics, detail::Exactly<T> h) const {
        detail::Passes<T> passes(detail::Access::engine(physics), h);
        physics.applyForces();
        passes.finish(detail::Move::semiImplicitEuler);
    }

    /// One spring is stable while k·h² + 2·c·h < 4m.
    [[nodiscard]] static double stableStep(const Stiffness& stiffness) {
        return detail::symplecticStep(stiffness);
    }
};

}  // namespace traer
