// The classical Runge–Kutta method.
#pragma once

#include <cmath>

#include "traer/core/engine.hpp"
#include "traer/core/handle.hpp"
#include "traer/core/stepper.hpp"
#include "traer/core/vector.hpp"

namespace traer {

/// Fourth order, with four evaluations. Custom forces run at each stage and see that stage's state.
class RungeKutta4 final : detail::SelfGuarding {
public:
    /// Advances `physics` by `h`.
    template <class T>
    void step(BasicParticleSystem<T>& physics, detail::Exactly<T> h) {
        detail::Passes<T> passes(detail::Access::engine(physics), h);
        passes.rememberWithSums(scratch_);
        physics.applyForces();
        passes.move(detail::Move::rungeKutta1);
        physics.applyForces();
        passes.move(detail::Move::rungeKutta2);
        physics.applyForces();
        passes.move(detail::Move::rungeKutta3);
        physics.applyForces();
        passes.finish(detail::Move::rungeKutta4);
    }

    /// The region of stability holds every decaying mode with |λ|·h under 2.6.
    [[nodiscard]] static double stableStep(const Stiffness& stiffness) {
        const double frequency = std::sqrt(stiffness.strength);
        return detail::ratioOrInfinity(2.6, std::fmax(frequency, stiffness.damping));
    }

private:
    detail::Scratch scratch_;
};

}  // namespace traer
