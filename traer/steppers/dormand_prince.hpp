// The stepper for when accuracy comes first.
#pragma once

#include <cstddef>

#include "traer/core/particle_system.hpp"
#include "traer/core/transient.hpp"
#include "traer/kernels/adaptive_stages.hpp"

namespace traer {

/// Adaptive Runge–Kutta 4(5): it splits each tick into steps that keep each error in tolerance.
///
/// A tick that cannot be finished throws `std::runtime_error`, and leaves the particles unmoved.
class DormandPrince final {
public:
    /// The most error that a step may add to each coordinate of a position.
    double positionTolerance;
    /// Likewise for a velocity.
    double velocityTolerance;
    /// The most steps that it tries in one tick.
    int tryLimit = 100'000;

    /// One tolerance for both. It must be positive.
    explicit DormandPrince(double tolerance = 1e-6) : DormandPrince(tolerance, tolerance) {}
    /// Both must be positive.
    DormandPrince(double ofPositions, double ofVelocities)
        : positionTolerance(ofPositions), velocityTolerance(ofVelocities) {
        check();
    }

    /// Advances `physics` by `h`.
    template <class T>
    void step(BasicParticleSystem<T>& physics, detail::Exactly<T> h) {
        check();
        detail::Engine<T>& engine = detail::Access::engine(physics);
        const detail::Graph::Hold hold(engine.graph);
        physics.applyForces();
        stages_.begin<T>(hold.particles(), engine.motion);
        for (detail::StepControl control(tryLimit); !control.done();) {
            const double part = h * control.length();
            for (std::size_t stage = 1; stage < detail::DormandPrinceTable::stages; ++stage) {
                stages_.place<T>(hold.particles(), stage, part);
                physics.applyForces();
                stages_.read<T>(hold.particles(), stage);
            }
            if (control.judge(stages_.error(part, positionTolerance, velocityTolerance)))
                stages_.accept(part);
        }
    }

    /// Any tick is stable, as it is split as finely as that takes.
    [[nodiscard]] static double stableStep(const Stiffness& /*stiffness*/) {
        return detail::ratioOrInfinity(1, 0);
    }

private:
    void check() const {
        detail::requirePositive("DormandPrince", "positionTolerance", positionTolerance);
        detail::requirePositive("DormandPrince", "velocityTolerance", velocityTolerance);
        detail::requirePositive("DormandPrince", "tryLimit", tryLimit);
    }

    detail::Transient<detail::AdaptiveStages> stages_;
};

}  // namespace traer
