// Traer's own stepper.
#pragma once

#include <cmath>

#include "traer/system/stepper.hpp"

namespace traer {

/// Traer's step, faults and all: x += v·h + a·h²/2, then v += a·h.
///
/// It evaluates forces once, so it is not the textbook method, which is `Leapfrog`. It is first
/// order, and an undamped spring gains energy under it.
class VelocityVerlet final : public detail::BuiltInStepper<VelocityVerlet> {
public:
    /// One spring is stable while k·h/2 < c < 2m/h. A taut spring also gains energy as it
    /// swings, at any step, and only drag takes that away.
    [[nodiscard]] static double stableStep(const Stiffness& stiffness) {
        double step = detail::ratioOrInfinity(2, stiffness.damping);
        if (stiffness.strength > 0) step = std::fmin(step, 2 * stiffness.dampingPerStrength);
        // With no drag no step would do, so the slow gain from swinging is let pass.
        if (stiffness.sidewaysDamping <= 0) return step;
        return std::fmin(step, detail::ratioOrInfinity(2 * stiffness.sidewaysDamping,
                                                       stiffness.sidewaysStrength));
    }

    /// Its name in a file.
    static constexpr const char* savedAs = "traer::VelocityVerlet";

private:
    friend struct detail::Access;
    [[nodiscard]] static constexpr detail::Method method(double /*h*/) {
        return detail::Method::of({detail::Move::velocityVerlet});
    }
};

}  // namespace traer
