// Why a step held particles instead of writing non-finite numbers.
#pragma once

#include <cstddef>
#include <optional>
#include <string>

#include "traer/dynamics/dynamics_kernels.hpp"

namespace traer {

/// The likely reason that a particle's step was not finite.
enum class NonFiniteCause {
    writtenValue,  ///< The caller wrote a NaN or an infinity into a field.
    zeroMass,      ///< A free particle has mass 0.
    zeroDistance,  ///< An attraction of minimum distance 0 joins two points that coincide.
    stepTooLong,   ///< The springs or the drag are too stiff for this step and stepper.
    unknown,       ///< None of those: most likely a custom force or stepper.
};

namespace detail {

class Graph;

/// A cause, the particle that best shows it, and a sentence about both.
struct Diagnosis {
    NonFiniteCause cause;
    Record* particle;
    std::string message;
};

/// Looks for the cause, after a step of length `h` held `held` particles.
template <class T>
[[nodiscard]] Diagnosis diagnose(const Graph& graph, const Surroundings<T>& surroundings,
                                 Record* firstHeld, std::size_t held, double h,
                                 std::optional<double> stableStep);

/// What to do about a step of `h` that is not stable, or "" if it is.
[[nodiscard]] std::string adviceOnStep(double h, std::optional<double> stableStep);

/// Whether the springs together are over a thousand times their rest length.
template <class T>
[[nodiscard]] bool isOverstretched(const Graph& graph);

/// Writes one line to stderr.
void warn(const std::string& message);

}  // namespace detail
}  // namespace traer
