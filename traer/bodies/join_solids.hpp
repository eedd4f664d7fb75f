// What the rule of each solid does first, when it joins the solver.
#pragma once

#include "traer/constraints/solver.hpp"

namespace traer::detail {

/// Adds the stage of solids. Returns what to set to its system's period. `T` is float or double.
template <class T>
[[nodiscard]] Period& addSolidStage(Solver<T>& solver);

/// Only the first solid in a tick has anything to do.
template <class T>
void joinSolids(BasicSolver<T>& solver) {
    if (Access::solver(solver).solids == nullptr)
        findPeriod(solver.system(), addSolidStage(Access::solver(solver)));
}

}  // namespace traer::detail
