// The stepper of most game engines.
#pragma once

#include "traer/system/stepper.hpp"

namespace traer {

/// v += a·h, then x += v·h. It is `Verlet` but for rounding, and keeps slow speeds better far from
/// the origin.
class SemiImplicitEuler final : public detail::BuiltInStepper<SemiImplicitEuler> {
public:
    /// One spring is stable while k·h² + 2·c·h < 4m.
    [[nodiscard]] static double stableStep(const Stiffness& stiffness) {
        return detail::symplecticStep(stiffness);
    }

    /// Its name in a file.
    static constexpr const char* savedAs = "traer::SemiImplicitEuler";

private:
    friend struct detail::Access;
    [[nodiscard]] static constexpr detail::Method method(double /*h*/) {
        return detail::Method::of({detail::Move::semiImplicitEuler});
    }
};

}  // namespace traer
