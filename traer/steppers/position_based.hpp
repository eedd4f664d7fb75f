// The stepper for stiff things.
#pragma once

#include <cstddef>

#include "traer/core/particle_system.hpp"

namespace traer {

/// Extended position-based dynamics (XPBD) with small steps: stable at any strength and any step.
///
/// Strength and damping keep their meaning. More substeps make a stiff network stretch less, with
/// the square of their number. Attractions and custom forces are evaluated once a step.
class PositionBased final {
public:
    /// The most substeps that one may ask for.
    static constexpr int substepLimit = 100'000;

    /// How many parts each step is split into.
    int substeps;
    /// A scene of up to this many links gets an extra sweep in each substep, which
    /// removes any bias from the order in which links were made.
    std::size_t balanceUpTo = 2000;

    /// Throws `std::invalid_argument` unless `count` is from 1 to `substepLimit`.
    explicit PositionBased(int count = 10) : substeps(count) { check(); }

    /// Advances `physics` by `h`.
    template <class T>
    void step(BasicParticleSystem<T>& physics, detail::Exactly<T> h) const {
        check();
        if (h == 0) return;
        detail::Engine<T>& engine = detail::Access::engine(physics);
        auto& solver = detail::Access::solver(physics);
        const detail::Graph::Hold hold(engine.graph);
        const T part = detail::quotient(h, static_cast<T>(substeps));
        {
            const detail::NotReentrant implicit(engine.implicitSprings,
                                                "traer: a force cannot step");
            physics.applyForces();
        }
        solver.begin(engine, part, physics.drag, balanceUpTo);
        const bool constrains = detail::Access::constrains(physics);
        for (int i = 0; i < substeps; ++i) {
            if (constrains && i > 0) solver.read(hold.particles());
            solver.substep(constrains);
            if (constrains)
                detail::Access::constrain(physics,
                                          detail::makeStep(part, solver.write(hold.particles())));
        }
        if (!constrains) solver.write(hold.particles());
        engine.constrained = true;
    }

    /// Any step is stable.
    [[nodiscard]] static double stableStep(const Stiffness& /*stiffness*/) {
        return detail::ratioOrInfinity(1, 0);
    }

private:
    void check() const {
        detail::requireBetween("PositionBased", "substeps", substeps, 1, substepLimit);
    }
};

}  // namespace traer
