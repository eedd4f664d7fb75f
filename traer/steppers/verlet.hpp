// Position Verlet, as in the Go port.
#pragma once

#include "traer/system/stepper.hpp"

namespace traer {

/// x' = x + v·h + a·h², then v = (x' − x)/h. First order, one evaluation, and no gain of energy.
class Verlet final : public detail::BuiltInStepper<Verlet> {
public:
    /// One spring is stable while k·h² + 2·c·h < 4m.
    [[nodiscard]] static double stableStep(const Stiffness& stiffness) {
        return detail::symplecticStep(stiffness);
    }

    /// Its name in a file.
    static constexpr const char* savedAs = "traer::Verlet";

private:
    friend struct detail::Access;
    [[nodiscard]] static constexpr detail::Method method(double /*h*/) {
        return detail::Method::of({detail::Move::verlet});
    }
};

}  // namespace traer
