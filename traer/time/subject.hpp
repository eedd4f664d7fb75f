// A state and a way to step it, as trajectories and runs hold them.
#pragma once

#include <functional>
#include <memory>
#include <type_traits>
#include <utility>

#include "traer/store/saving.hpp"
#include "traer/system/particle_system.hpp"

namespace traer::detail {

/// The step of a state that has its own.
struct Advance {
    template <class State>
    void operator()(State& state, double h) const {
        state.advance(h);
    }
    template <class T>
    void operator()(BasicParticleSystem<T>& physics, double h) const {
        physics.advance(static_cast<T>(h));
    }
};

/// Calls `call(state, time)`, or `call(state)` if that is all it takes.
template <class Call, class State>
auto callAt(Call& call, State& state, [[maybe_unused]] double time) {
    if constexpr (std::is_invocable_v<Call&, State&, double>) {
        return call(state, time);
    } else {
        return call(state);
    }
}

/// Calls a step in whichever form it has.
template <class Step, class State>
auto callStep(Step& step, State& state, [[maybe_unused]] double time, double h) {
    if constexpr (std::is_invocable_v<Step&, State&, double, double>) {
        return step(state, time, h);
    } else {
        return callAt(step, state, h);
    }
}

/// Whether what a step or a response returns is the next state, and not a count or a flag.
template <class Result, class State>
inline constexpr bool isNewState =
    !std::is_const_v<State> && std::is_convertible_v<Result, State> &&
    !(std::is_integral_v<Result> && !std::is_same_v<Result, State>);

/// Owns a copy of a state that can be copied, and borrows any other.
template <class State>
class Subject {
public:
    static constexpr bool owns = std::is_copy_constructible_v<State>;
    static_assert(owns || savesItself<State>,
                  "traer: a state that cannot be copied needs snapshot() and restore(saved)");

    template <class Start, class Step>
    Subject(const char* call, Start&& start, Step step)
        : held_(hold(std::forward<Start>(start))),
          takesLength_(std::is_invocable_v<Step&, State&, double, double> ||
                       std::is_invocable_v<Step&, State&, double>) {
        requireTarget(call, "the step", step);
        step_ = [step = std::move(step)](State& state, double time, double h) mutable {
            if constexpr (isNewState<decltype(callStep(step, state, time, h)), State>) {
                state = static_cast<State>(callStep(step, state, time, h));
            } else {
                static_cast<void>(callStep(step, state, time, h));
            }
        };
    }

    [[nodiscard]] State& state() { return *held_; }
    [[nodiscard]] const State& state() const { return *held_; }
    /// Whether its step can be of any length.
    [[nodiscard]] bool takesLength() const { return takesLength_; }
    void step(double time, double h) { step_(state(), time, h); }

private:
    struct LeaveAlone {
        void operator()(State* /*state*/) const {}
    };
    struct Box {
        State state;
        State& operator*() { return state; }
        const State& operator*() const { return state; }
    };
    using Held = std::conditional_t<owns, Box, std::unique_ptr<State, LeaveAlone>>;

    template <class Start>
    static Held hold(Start&& start) {
        if constexpr (owns) {
            return {std::forward<Start>(start)};
        } else {
            static_assert(std::is_same_v<Start, State&>,
                          "traer: a system is borrowed, so it must be a variable");
            return Held(&start);
        }
    }

    Held held_;
    bool takesLength_;
    std::function<void(State&, double, double)> step_;
};

}  // namespace traer::detail
