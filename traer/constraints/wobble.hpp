// What a tuning asks of the solver, besides a strength.
#pragma once

#include "traer/solver/constraint_list.hpp"
#include "traer/solver/solver.hpp"
#include "traer/solver/sway.hpp"

namespace traer::detail {

/// Damps all the motion of some constraints' particles but that of the whole, and returns their
/// mass. `T` is float or double.
template <class T>
double joinWobble(Solver<T>& solver, const ConstraintList& list, Sway sway);

}  // namespace traer::detail
