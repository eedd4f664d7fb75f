// The stepper for stiff things.
#pragma once

#include <cstddef>
#include <cstdint>

#include "traer/system/stepper.hpp"

namespace traer {

/// Extended position-based dynamics (XPBD) with small steps: stable at any strength and any step.
///
/// Strength and damping keep their meaning. Attractions and custom forces are evaluated once a
/// step, where the particles will be half way through it.
class PositionBased final : public detail::BuiltInStepper<PositionBased> {
public:
    /// The most substeps that one may ask for.
    static constexpr int substepLimit = 100'000;

    /// How many parts each step is split into. That is raised only to prevent a collapse or an
    /// explosion. At 0, a step takes as many as the scene needs.
    int substeps;
    /// A body of up to this many links gets an extra sweep in each substep, which
    /// removes any bias from the order in which links were made.
    std::size_t balanceUpTo = detail::Method().balanceUpTo;

    /// Throws `std::invalid_argument` unless `count` is from 0 to `substepLimit`.
    explicit PositionBased(int count = 0) : substeps(count) { check(); }

    /// Any step is stable.
    [[nodiscard]] static double stableStep(const Stiffness& /*stiffness*/) {
        return detail::ratioOrInfinity(1, 0);
    }

    /// Its name in a file.
    static constexpr const char* savedAs = "traer::PositionBased";
    /// Tells an `Archive` its state.
    template <class A>
    void describeState(A& archive) {
        std::uint64_t links = balanceUpTo;  // A size may have fewer bits where it is loaded.
        archive("substeps", substeps)("balanceUpTo", links);
        balanceUpTo = static_cast<std::size_t>(detail::smaller<std::uint64_t>(links, SIZE_MAX));
    }

private:
    friend struct detail::Access;
    [[nodiscard]] detail::Method method(double /*h*/) const {
        check();
        detail::Method own{detail::Method::Kind::positionBased};
        own.substeps = substeps;
        own.balanceUpTo = balanceUpTo;
        return own;
    }
    void check() const {
        detail::requireBetween("PositionBased", "substeps", substeps, 0, substepLimit);
    }
};

}  // namespace traer
