// The mark of a rule that works inside the solver.
#pragma once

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

/// The last argument of the two hooks below, by which they are told from a user's.
struct Inherited {};

template <class Rule, class T>
void solveAlone(Rule& rule, BasicParticleSystem<T>& physics, const BasicStep<T>& step) {
    Aside<T> aside(Access::engine(physics), Access::start(step));
    auto solver = Access::construct<BasicSolver<T>>(physics, aside.solver());
    rule.join(solver);
    aside.solve();
}

// Programs may call a built-in rule's `constrain` or `confine` themselves, or hide it with their
// own in a derived class. A system calls a hook that hides one in place of `join`.
struct HasConstrain : SolverRule {};
struct HasConfine : SolverRule {};

template <class Rule>
struct ConstrainsAlone : HasConstrain {
    /// Runs this rule by itself, now. A system has no need to: it calls `join`.
    template <class T>
    void constrain(BasicParticleSystem<T>& physics, const BasicStep<T>& step,
                   Inherited /*tag*/ = {}) {
        solveAlone(static_cast<Rule&>(*this), physics, step);
    }
    /// The same, for a rule that joins without changing.
    template <class T>
    void constrain(BasicParticleSystem<T>& physics, const BasicStep<T>& step,
                   Inherited /*tag*/ = {}) const {
        solveAlone(static_cast<const Rule&>(*this), physics, step);
    }
};

template <class Rule>
struct ConfinesAlone : HasConfine {
    /// Runs this rule by itself, now. A system has no need to: it calls `join`.
    template <class T>
    void confine(BasicParticleSystem<T>& physics, const BasicStep<T>& step,
                 Inherited /*tag*/ = {}) const {
        solveAlone(static_cast<const Rule&>(*this), physics, step);
    }
};

}  // namespace detail
}  // namespace traer
