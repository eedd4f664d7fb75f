// The mark of a rule that works inside the solver.
#pragma once

#include <type_traits>

#include "traer/system/aside.hpp"
#include "traer/system/step.hpp"

namespace traer {

template <class T>
class BasicParticleSystem;
template <class T>
class BasicSolver;

/// The base of a rule that has `join(BasicSolver<T>&)`. A system calls that at least once a tick,
/// and the rule says there what the solver is to do for it.
struct SolverRule {};

namespace detail {

// A call with a `StepProbe` reaches any hook that a derived class has of its own, and else only an
// overload that returns `Inherited`. That is how the two are told apart.
template <class T>
struct StepProbe : BasicStep<T> {};
struct Inherited {
    template <class T>
    Inherited(const StepProbe<T>& probe);
};
template <class S, class T>
using IfStep = std::enable_if_t<std::is_same_v<S, BasicStep<T>>, int>;

template <class Rule, class T>
void solveAlone(Rule& rule, BasicParticleSystem<T>& physics, const BasicStep<T>& step) {
    Aside<T> aside(Access::engine(physics), Access::start(step));
    auto solver = Access::construct<BasicSolver<T>>(physics, aside.solver());
    rule.join(solver);
    aside.solve();
}

/// Marks a rule of the library's own, whose `join` needs no records.
template <class Rule>
struct BuiltIn {};

// Programs may call a built-in rule's `constrain` or `confine` themselves, or hide it with their
// own in a derived class. A system calls a hook that hides one in place of `join`.
struct HasConstrain : SolverRule {};
struct HasConfine : SolverRule {};

template <class Rule>
struct ConstrainsAlone : HasConstrain, BuiltIn<Rule> {
    /// Runs this rule by itself, now. A system has no need to: it calls `join`.
    template <class T, class S, IfStep<S, T> = 0>
    void constrain(BasicParticleSystem<T>& physics, const S& step) {
        solveAlone(static_cast<Rule&>(*this), physics, step);
    }
    /// The same, for a rule that joins without changing.
    template <class T, class S, IfStep<S, T> = 0>
    void constrain(BasicParticleSystem<T>& physics, const S& step) const {
        solveAlone(static_cast<const Rule&>(*this), physics, step);
    }
    template <class T>
    Inherited constrain(BasicParticleSystem<T>& physics, Inherited probe) const;
};

template <class Rule>
struct ConfinesAlone : HasConfine, BuiltIn<Rule> {
    /// Runs this rule by itself, now. A system has no need to: it calls `join`.
    template <class T, class S, IfStep<S, T> = 0>
    void confine(BasicParticleSystem<T>& physics, const S& step) const {
        solveAlone(static_cast<const Rule&>(*this), physics, step);
    }
    template <class T>
    Inherited confine(BasicParticleSystem<T>& physics, Inherited probe) const;
};

}  // namespace detail
}  // namespace traer
