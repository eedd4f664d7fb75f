// The one way in which elastic rules take their stiffness.
#pragma once

#include <cmath>
#include <optional>

#include "traer/base/elementary.hpp"
#include "traer/constraints/solver.hpp"
#include "traer/constraints/wobble.hpp"

namespace traer::detail {

/// An optional `Tuning` as an argument. Its two numbers may be in braces, and empty braces are
/// none.
struct TuningOrNone {
    TuningOrNone() = default;
    TuningOrNone(std::nullopt_t /*none*/) {}
    TuningOrNone(const std::optional<Tuning>& given) : tuning(given) {}
    TuningOrNone(const Tuning& given) : tuning(given) {}
    TuningOrNone(double frequency, double dampingRatio = Tuning{}.dampingRatio)
        : tuning(Tuning{frequency, dampingRatio}) {}

    std::optional<Tuning> tuning;
};

/// The same, but one number is a strength, as it is for a spring.
struct TuningOrStrength {
    TuningOrStrength() = default;
    TuningOrStrength(std::nullopt_t /*none*/) {}
    TuningOrStrength(const Tuning& given) : tuning(given) {}
    TuningOrStrength(double frequency, double dampingRatio)
        : tuning(Tuning{frequency, dampingRatio}) {}
    TuningOrStrength(double given) : strength(given) {}
    TuningOrStrength(const std::optional<double>& given) : strength(given) {}

    std::optional<Tuning> tuning;
    std::optional<double> strength;
};

/// The base of each elastic rule.
class Tunable {
public:
    /// How it wobbles, whatever its size, its mass and its mesh. With none it holds firm, unless it
    /// was given a strength.
    std::optional<Tuning> tuning;

protected:
    Tunable() = default;
    Tunable(const char* call, const std::optional<Tuning>& given) : tuning(given) {
        static_cast<void>(swayOf(call));
    }

    /// Throws `std::invalid_argument`.
    [[nodiscard]] std::optional<Sway> swayOf(const char* call) const {
        if (!tuning) return std::nullopt;
        requireNotNegative(call, "frequency", tuning->frequency);
        requireNotNegative(call, "dampingRatio", tuning->dampingRatio);
        return Sway{fullTurn * tuning->frequency, tuning->dampingRatio};
    }
    /// For a rule that is a batch. If there is a tuning, this has the solver damp it, and returns
    /// its mass times the square of its frequency.
    template <class T, class Batch>
    [[nodiscard]] std::optional<double> joinTuning(const char* call, BasicSolver<T>& solver,
                                                   const Batch& batch) const {
        const std::optional<Sway> sway = swayOf(call);
        if (!sway) return std::nullopt;
        batch.validate(solver.system());
        return sway->omega * sway->omega *
               joinWobble(Access::solver(solver), Access::listOf(batch), *sway);
    }
    /// Those in a tick of `h` that follow a ripple which is so many times as fast as the tuning.
    [[nodiscard]] int substepsToFollow(const char* call, double times, double h) const {
        const double count = swayOf(call).value_or(Sway{}).omega * times * std::abs(h);
        return count < Pace::usualLimit ? static_cast<int>(count) + 1 : Pace::usualLimit;
    }
    template <class A>
    void describeTuning(A& archive) {
        if (archive.isLoading()) tuning.reset();
        if (archive.has("tuning")) archive("tuning", tuning);
    }
};

}  // namespace traer::detail
