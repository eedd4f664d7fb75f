// The default stepper.
#pragma once

#include "traer/system/velocity_verlet.hpp"

namespace traer {

/// Takes Traer's own step, to the bit, for as long as a scene is one that Traer could express and
/// that step keeps sound. Any other scene goes to the solver, as under `PositionBased{}`.
class Automatic final : public detail::BuiltInStepper<Automatic> {
public:
    /// The step under which `VelocityVerlet` is surely stable. Past that, the solver may take over.
    [[nodiscard]] static double stableStep(const Stiffness& stiffness) {
        return VelocityVerlet::stableStep(stiffness);
    }

    /// Its name in a file.
    static constexpr const char* savedAs = "traer::Automatic";

private:
    friend struct detail::Access;
    [[nodiscard]] static constexpr detail::Method method(double /*h*/) {
        detail::Method own = detail::Method::of({detail::Move::velocityVerlet});
        own.isAutomatic = true;
        return own;
    }
};

}  // namespace traer
