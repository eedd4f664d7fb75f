// What a system reports instead of writing a non-finite number.
#pragma once

#include <cstddef>
#include <optional>
#include <string>

#include "traer/system/diagnosis.hpp"
#include "traer/system/particle.hpp"

namespace traer {

/// What a system reports after a step in which it held particles where they were, because moving
/// them would have written a NaN or an infinity.
template <class T>
struct BasicNonFiniteReport {
    /// The likely reason.
    NonFiniteCause cause;
    /// The particle that best shows it.
    Handle<BasicParticle<T>> particle;
    /// How many particles were held.
    std::size_t held;
    /// What `stableStep()` would return if no spring were taut.
    std::optional<double> stableStep;
    /// All of that in one line, with what to do about it.
    std::string message;
};

/// What a `ParticleSystem` reports.
using NonFiniteReport = BasicNonFiniteReport<double>;
/// What a `ParticleSystemF` reports.
using NonFiniteReportF = BasicNonFiniteReport<float>;

}  // namespace traer
