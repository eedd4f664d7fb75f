// The textbook velocity Verlet.
#pragma once

#include "traer/system/stepper.hpp"

namespace traer {

/// Half a kick, a drift and half a kick, with two evaluations. It keeps energy, and is second order
/// in forces that do not depend on velocity.
class Leapfrog final : public detail::BuiltInStepper<Leapfrog> {
public:
    /// One spring is stable at least while k·h² + 2·c·h < 4m.
    [[nodiscard]] static double stableStep(const Stiffness& stiffness) {
        return detail::symplecticStep(stiffness);
    }

    /// Its name in a file.
    static constexpr const char* savedAs = "traer::Leapfrog";

private:
    friend struct detail::Access;
    [[nodiscard]] static constexpr detail::Method method(double /*h*/) {
        return detail::Method::of({detail::Move::halfKickAndDrift, detail::Move::halfKick});
    }
};

}  // namespace traer
