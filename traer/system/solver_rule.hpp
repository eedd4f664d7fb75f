// The mark of a rule that works inside the solver.
#pragma once

namespace traer {

template <class T>
class BasicSolver;

/// The base of a rule that has `join(BasicSolver<T>&)`. A system calls that at least once a tick,
/// and the rule says there what the solver is to do for it. With this base, a rule whose `join` is
/// missing or misspelt does not compile.
struct SolverRule {};

namespace detail {

/// Marks a rule of the library's own, whose `join` needs no records.
template <class Rule>
struct BuiltIn {};

}  // namespace detail
}  // namespace traer
