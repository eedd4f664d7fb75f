// What integrators do to a state, for any type that adds and scales, or a container of those.
#pragma once

#include <cmath>
#include <cstddef>
#include <string>
#include <type_traits>
#include <utility>

#include "traer/base/traits.hpp"
#include "traer/dynamics/adaptive.hpp"
#include "traer/time/phase.hpp"

namespace traer::detail {

template <class X>
inline constexpr bool isPhase = false;
template <class Position, class Velocity>
inline constexpr bool isPhase<Phase<Position, Velocity>> = true;

template <class X>
using ContainerCalls = decltype(std::declval<const X&>()[std::declval<const X&>().size()]);
template <class State, class Rate, class Time>
using StepSum =
    decltype(std::declval<State&>() =
                 std::declval<const State&>() + std::declval<const Rate&>() * std::declval<Time>());
template <class Error, class Tolerance>
using OwnRatio =
    decltype(errorRatio(std::declval<const Error&>(), std::declval<const Tolerance&>()));
template <class Error, class Tolerance>
using PlainRatio =
    decltype(static_cast<double>(std::declval<const Error&>() / std::declval<const Tolerance&>()));

template <class X>
[[nodiscard]] std::size_t componentsOf([[maybe_unused]] const X& x) {
    if constexpr (compiles<GlmCalls, X>) {
        return static_cast<std::size_t>(X::length());
    } else {
        return static_cast<std::size_t>(x.size());
    }
}

/// Refuses a rate or a tolerance that has components, but not as many as the state.
template <class State, class Other>
void requireSameSize([[maybe_unused]] const char* name, [[maybe_unused]] const State& state,
                     [[maybe_unused]] const Other& other) {
    if constexpr (compiles<ContainerCalls, Other> || compiles<GlmCalls, Other>) {
        if (componentsOf(state) == componentsOf(other)) return;
        refuse("integrate", std::string(name) + " has " + std::to_string(componentsOf(other)) +
                                " components, but the state has " +
                                std::to_string(componentsOf(state)));
    }
}

// NOLINTBEGIN(misc-no-recursion): each call is on a smaller type.

/// state += rate·time.
template <class State, class Rate, class Time>
void addScaled(State& state, const Rate& rate, Time time) {
    if constexpr (isPhase<State>) {
        addScaled(state.position, rate.position, time);
        addScaled(state.velocity, rate.velocity, time);
    } else if constexpr (std::is_arithmetic_v<State> && std::is_arithmetic_v<Rate> &&
                         std::is_arithmetic_v<Time>) {
        static_assert(std::is_floating_point_v<State>,
                      "traer: a state cannot be whole numbers: write 1.0");
        state = static_cast<State>(state + rate * time);
    } else if constexpr (compiles<StepSum, State, Rate, Time>) {
        state = state + rate * time;
    } else if constexpr (std::is_arithmetic_v<Time> && compiles<StepSum, State, Rate, float>) {
        state = state + rate * static_cast<float>(time);  // GLM will not scale floats by a double.
    } else if constexpr (compiles<ContainerCalls, State> && compiles<ContainerCalls, Rate>) {
        requireSameSize("the rate", state, rate);
        for (decltype(state.size()) i = 0; i < state.size(); ++i)
            addScaled(state[i], rate[i], time);
    } else {
        static_assert(
            compiles<StepSum, State, Rate, Time>,
            "traer: state + rate * time must give a state. Is the law in the wrong unit?");
    }
}

/// Component `i` of a tolerance. A single number serves all components.
template <class Tolerance, class Index>
const auto& componentOf(const Tolerance& tolerance, [[maybe_unused]] Index i) {
    if constexpr (compiles<GlmCalls, Tolerance>) {
        return tolerance[static_cast<decltype(Tolerance::length())>(i)];
    } else if constexpr (compiles<ContainerCalls, Tolerance>) {
        return tolerance[static_cast<decltype(tolerance.size())>(i)];
    } else {
        return tolerance;
    }
}

/// The greatest of the components' errors, each over its tolerance.
template <class Error, class Tolerance>
[[nodiscard]] double worstRatio(const Error& error, const Tolerance& tolerance) {
    double worst = 0;
    if constexpr (compiles<OwnRatio, Error, Tolerance>) {
        worst = errorRatio(error, tolerance);
    } else if constexpr (isPhase<Error> && isPhase<Tolerance>) {
        worst = worse(worstRatio(error.position, tolerance.position),
                      worstRatio(error.velocity, tolerance.velocity));
    } else if constexpr (isPhase<Error>) {
        worst = worse(worstRatio(error.position, tolerance), worstRatio(error.velocity, tolerance));
    } else if constexpr (compiles<GlmCalls, Error>) {
        requireSameSize("the tolerance", error, tolerance);
        for (decltype(Error::length()) i = 0; i < Error::length(); ++i)
            worst = worse(worst, worstRatio(error[i], componentOf(tolerance, i)));
    } else if constexpr (compiles<ContainerCalls, Error>) {
        requireSameSize("the tolerance", error, tolerance);
        for (decltype(error.size()) i = 0; i < error.size(); ++i)
            worst = worse(worst, worstRatio(error[i], componentOf(tolerance, i)));
    } else {
        static_assert(compiles<PlainRatio, Error, Tolerance>,
                      "traer: error / tolerance must give a number. For a state of your own, "
                      "declare double errorRatio(error, tolerance) beside it.");
        if constexpr (std::is_arithmetic_v<Tolerance>)
            requirePositive("dormandPrince", "a tolerance", tolerance);
        worst = std::abs(static_cast<double>(error / tolerance));
    }
    return worst;
}

// NOLINTEND(misc-no-recursion)

}  // namespace traer::detail
