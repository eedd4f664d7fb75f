// Integrators for a state of any type.
#pragma once

#include <cstddef>
#include <optional>
#include <type_traits>
#include <utility>

#include "traer/time/arithmetic.hpp"

namespace traer {

namespace integrate {

/// What one call of `dormandPrince` took.
struct Effort {
    /// The steps that stood.
    int steps;
    /// The tries that were too long, and were made again.
    int rejected;
};

}  // namespace integrate

namespace detail {

/// Asks a law for a state's rate of change. That of a `Phase` is its velocity and acceleration.
template <class Law, class State, class Time>
[[nodiscard]] auto rateOf(const Law& law, const State& state, [[maybe_unused]] const Time& t) {
    if constexpr (!isPhase<State>) {
        if constexpr (std::is_invocable_v<const Law&, const State&, const Time&>) {
            return law(state, t);
        } else {
            return law(state);
        }
    } else {
        const auto& x = state.position;
        const auto& v = state.velocity;
        if constexpr (std::is_invocable_v<const Law&, decltype(x), decltype(v), const Time&>) {
            return Phase{v, law(x, v, t)};
        } else if constexpr (std::is_invocable_v<const Law&, decltype(x), decltype(v)>) {
            return Phase{v, law(x, v)};
        } else {
            return Phase{v, law(x)};
        }
    }
}

template <class State, class Rate, class Time>
[[nodiscard]] State moved(State state, const Rate& rate, Time time) {
    addScaled(state, rate, time);
    return state;
}

struct EulerMethod {
    template <class Law, class State, class Time>
    void step(const Law& law, State& state, Time t, Time h) const {
        state = moved(state, rateOf(law, state, t), h);
    }
};

/// Half a kick, a drift and half a kick. The last kick sees the drift's velocity, or if it
/// `predicts`, a guess at the final one.
template <bool predicts>
struct KickDriftKick {
    template <class Law, class State, class Time>
    void step(const Law& law, State& state, Time t, Time h) const {
        static_assert(isPhase<State>, "traer: this method needs a Phase{position, velocity}");
        const auto acceleration = rateOf(law, state, t).velocity;
        State next = state;
        addScaled(next.velocity, acceleration, h * 0.5);
        addScaled(next.position, next.velocity, h);
        const State seen{next.position,
                         predicts ? moved(state.velocity, acceleration, h) : next.velocity};
        addScaled(next.velocity, rateOf(law, seen, t + h).velocity, h * 0.5);
        state = std::move(next);
    }
};

struct RungeKutta4Method {
    template <class Law, class State, class Time>
    void step(const Law& law, State& state, Time t, Time h) const {
        const auto half = h * 0.5;
        const auto k1 = rateOf(law, state, t);
        const auto k2 = rateOf(law, moved(state, k1, half), t + half);
        const auto k3 = rateOf(law, moved(state, k2, half), t + half);
        const auto k4 = rateOf(law, moved(state, k3, h), t + h);
        // Summed apart from the state, so that its rounding comes in once.
        State change = moved(state, state, -1.0);
        addScaled(change, k1, h * (1.0 / 6));
        addScaled(change, k2, h * (1.0 / 3));
        addScaled(change, k3, h * (1.0 / 3));
        addScaled(change, k4, h * (1.0 / 6));
        addScaled(state, change, 1.0);
    }
};

template <class Tolerance>
struct DormandPrinceMethod {
    Tolerance tolerance;
    int tryLimit;

    template <class Law, class State, class Time>
    integrate::Effort step(const Law& law, State& state, Time t, Time h) const {
        using Table = DormandPrinceTable;
        const State zero = moved(state, state, -1.0);
        State start = state;
        std::optional<decltype(rateOf(law, state, t))> rates[Table::stages];
        rates[0].emplace(rateOf(law, state, t));
        const auto sum = [&](const double* weights, std::size_t count, auto part) {
            State total = zero;
            for (std::size_t i = 0; i < count; ++i) addScaled(total, *rates[i], part * weights[i]);
            return total;
        };
        StepControl control(tryLimit);
        while (!control.done()) {
            const auto part = h * control.length();
            State next = start;
            for (std::size_t stage = 1; stage < Table::stages; ++stage) {
                next = moved(start, sum(Table::weights[stage], stage, part), 1.0);
                rates[stage].emplace(
                    rateOf(law, next, t + h * control.start() + part * Table::when[stage]));
            }
            if (!control.judge(worstRatio(sum(Table::error, Table::stages, part), tolerance)))
                continue;
            start = std::move(next);
            rates[0].swap(rates[Table::stages - 1]);
        }
        state = std::move(start);
        return {control.accepted(), control.rejected()};
    }
};

template <class Method, class Law>
struct Integrator {
    Method method;
    Law law;

    template <class State, class Time>
    auto operator()(State& state, Time h) const {
        return (*this)(state, h * 0.0, h);
    }
    template <class State, class Start, class Time>
    auto operator()(State& state, Start t, Time h) const {
        using Common = decltype(t + h * 1.0);
        if constexpr (std::is_arithmetic_v<Common>) {
            requireFinite("integrate", "the time", t);
            requireFinite("integrate", "the step", h);
        }
        return method.step(law, state, Common(t), Common(h));
    }
};

template <class Method, class Law>
[[nodiscard]] Integrator<Method, Law> integrator(Method method, Law law) {
    return {std::move(method), std::move(law)};
}

}  // namespace detail

/// Each function here turns a law into a step: call it with `(state, h)` or `(state, time, h)`, or
/// hand it to a `Trajectory` or a `Run`. If the law throws, the state is unchanged.
///
/// A state is anything for which `state + rate * time` and `state + state * 1.0` are states, or a
/// container of such. Its law gives its rate, from `(state)` or `(state, time)`. That of a `Phase`
/// gives the acceleration, from `(position)`, `(position, velocity)` or those and the time.
namespace integrate {

/// First order, with one evaluation.
template <class Law>
[[nodiscard]] auto forwardEuler(Law law) {
    return detail::integrator(detail::EulerMethod{}, std::move(law));
}

/// For a `Phase`. It keeps energy, and is second order in forces that do not depend on velocity.
template <class Law>
[[nodiscard]] auto leapfrog(Law law) {
    return detail::integrator(detail::KickDriftKick<false>{}, std::move(law));
}

/// For a `Phase`. As `leapfrog`, but second order in damping too. It is the textbook method, unlike
/// Traer's stepper of the same name.
template <class Law>
[[nodiscard]] auto velocityVerlet(Law law) {
    return detail::integrator(detail::KickDriftKick<true>{}, std::move(law));
}

/// Fourth order, with four evaluations.
template <class Law>
[[nodiscard]] auto rungeKutta4(Law law) {
    return detail::integrator(detail::RungeKutta4Method{}, std::move(law));
}

/// Splits each call into steps that add no more error than `tolerance`, and returns its `Effort`.
///
/// The tolerance is one number, or one for each component in the shape of the state. A call whose
/// step shrinks to nothing, or that needs more than `tryLimit` tries, throws `std::runtime_error`.
template <class Law, class Tolerance>
[[nodiscard]] auto dormandPrince(Law law, Tolerance tolerance, int tryLimit = 1'000'000) {
    detail::requirePositive("dormandPrince", "tryLimit", tryLimit);
    return detail::integrator(
        detail::DormandPrinceMethod<Tolerance>{std::move(tolerance), tryLimit}, std::move(law));
}

}  // namespace integrate
}  // namespace traer
