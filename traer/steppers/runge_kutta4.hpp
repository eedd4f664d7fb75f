// The classical Runge–Kutta method.
#pragma once

#include <cmath>

#include "traer/system/stepper.hpp"

namespace traer {

/// Fourth order, with four evaluations. Custom forces run at each stage and see that stage's state.
class RungeKutta4 final : public detail::BuiltInStepper<RungeKutta4> {
public:
    /// The region of stability holds every decaying mode with |λ|·h under 2.6.
    [[nodiscard]] static double stableStep(const Stiffness& stiffness) {
        const double frequency = std::sqrt(stiffness.strength);
        return detail::ratioOrInfinity(2.6, std::fmax(frequency, stiffness.damping));
    }

    /// Its name in a file.
    static constexpr const char* savedAs = "traer::RungeKutta4";

private:
    friend struct detail::Access;
    [[nodiscard]] static constexpr detail::Method method(double /*h*/) {
        return detail::Method::of({detail::Move::rungeKutta1, detail::Move::rungeKutta2,
                                   detail::Move::rungeKutta3, detail::Move::rungeKutta4});
    }
};

}  // namespace traer
