// Traer's path: a step by the forces. Only compiled files include this.
#pragma once

#include "traer/system/tick_context.hpp"

namespace traer::detail {

/// How the steps of a tick have left the particles.
template <class T>
struct Stepped {
    /// Where the last step began, if that was kept.
    History<T> start;
    /// Whether the stepper's own pass was the last to move them, and has measured the whole tick.
    bool isMeasured = false;
    /// Whether the next tick's forces could go on from the packed copy.
    bool staysPacked = false;
};

/// Takes the steps of a plan by any stepper but `PositionBased`. After each, the solver corrects
/// the particles for rods, rules and contacts, if there are any. `T` is float or double.
template <class T>
[[nodiscard]] Stepped<T> stepByForces(TickContext<T>& tick, const Method& method, TickPlan plan);

}  // namespace traer::detail
