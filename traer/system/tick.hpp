// One tick of a system.
#pragma once

#include "traer/dynamics/method.hpp"
#include "traer/system/engine.hpp"

namespace traer::detail {

/// How a tick is divided, and what follows it.
struct TickPlan {
    /// How many equal steps the stepper takes.
    int parts = 1;
    /// How many more ticks will follow before a user's code sees the records.
    int ticksAhead = 0;
};

/// Advances by the engine's `h`, with all rules. The records are left behind only if ticks lie
/// ahead. If anything throws, they stay where they were. `T` is float or double.
template <class T>
void runTick(Engine<T>& engine, const Host<T>& host, const Method& method, TickPlan plan);

/// Does what a built-in stepper's `step` does, in a tick or outside one.
template <class T>
void runStep(Engine<T>& engine, const Host<T>& host, const Method& method, T h);

}  // namespace traer::detail
