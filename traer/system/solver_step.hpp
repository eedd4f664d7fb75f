// The solver's path through a tick. Only compiled files include this.
#pragma once

#include "traer/system/tick_context.hpp"

namespace traer::detail {

/// XPBD solves springs and drag in each substep, and holds all other forces steady. `T` is float or
/// double.
template <class T>
void solveSubsteps(TickContext<T>& tick, const Method& method);

}  // namespace traer::detail
