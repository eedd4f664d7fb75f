// The hot loops, as a table of functions picked at run time for this processor.
#pragma once

#include <cstddef>
#include <cstdint>

#include "traer/kernels/records.hpp"

namespace traer::detail {

/// Gravity and drag: the forces that act on every particle.
template <class T>
struct Surroundings {
    T gravity[3];
    T drag;
};

/// Whose arithmetic the forces follow: the Go port's, or that of TRAER.PHYSICS 3.0 for Processing.
/// Under the classic rules gravity is a force, not an acceleration, and divisions round
/// differently.
enum class Rules { native, classic };

/// The ways a pass can move particles, given their present state and force.
enum class Move {
    velocityVerlet,
    verlet,
    semiImplicitEuler,
    modifiedEuler,
    halfKickAndDrift,
    halfKick,
    rungeKutta1,
    rungeKutta2,
    rungeKutta3,
    rungeKutta4,
    stay,  ///< Only checks and measures what a user's stepper did.
};

/// What a step of several passes keeps between them. Each array has four numbers per particle.
template <class T>
struct History {
    T* position = nullptr;     ///< At the start of the step.
    T* velocity = nullptr;     ///< At the start of the step.
    T* velocitySum = nullptr;  ///< Weighted, over the Runge–Kutta stages so far.
    T* forceSum = nullptr;     ///< Likewise.
};

/// One pass over the particles.
template <class T>
struct Pass {
    Move move;
    T h;  ///< The length of the step.
    T t;  ///< What `tick` was given. Laws use both, and 1/(1/t) need not be t.
    History<T> history;
};

/// What a pass found.
struct Motion {
    double speedSquared = 0;    ///< The sum of v·v over the particles that moved.
    std::size_t held = 0;       ///< How many did not, as their new state was not finite.
    std::size_t firstHeld = 0;  ///< The slot of the first of those.
};

/// Particles as the position solver holds them: a row of four numbers each, in three arrays.
/// A particle is at `base + shift`. Keeping the substep's small shift apart saves its digits.
template <class T>
struct SolverRows {
    T* base;        ///< Where the substep began, and the inverse mass.
    T* shift;       ///< The move so far in this substep, and 1 if the particle moves or else 0.
    const T* push;  ///< What forces add to each shift, and the share of it that drag leaves.
    std::size_t size;
};

/// Links as the position solver holds them, a column per setting. A link's impulse changes by
/// −(stretch·`byStretch` + growth in this substep·`byGrowth` + its impulse so far·`byImpulse`).
template <class T>
struct SolverLinks {
    const std::uint32_t* a;  ///< Offsets into the rows.
    const std::uint32_t* b;
    const T* shortest;
    const T* longest;
    const T* byStretch;
    const T* byGrowth;
    const T* byImpulse;  ///< Null in a substep's first sweep.
    T* impulse;          ///< Null if there will be no second sweep.
};

/// Links `begin` to `end`. If they are `independent`, no two share a particle.
struct Batch {
    std::size_t begin, end;
    bool independent;
    bool backwards = false;  ///< The order matters only if they are not independent.
};

/// The built-in forces under one set of rules.
template <class T>
struct ForceKernels {
    /// Overwrites each particle's force with gravity and drag.
    void (*startForces)(Records particles, const Surroundings<T>& surroundings);
    /// Adds the springs' forces to their ends, in order.
    void (*addSprings)(Records springs);
    /// Adds the attractions' forces to their ends, in order.
    void (*addAttractions)(Records attractions);
};

/// Every kernel in one precision. All tables give the same bits.
template <class T>
struct Kernels {
    ForceKernels<T> native;
    ForceKernels<T> classic;  ///< In float only.
    /// Moves the free particles. One whose new state is not finite stays, or returns to its
    /// history.
    Motion (*move)(Records particles, const Pass<T>& pass);
    /// Copies each particle's position and velocity into a history.
    void (*save)(Records particles, const History<T>& history);
    /// Copies them back.
    void (*restore)(Records particles, const History<T>& history);
    /// Starts a substep of the position solver. Unless `shiftTaken`, it first ends the last one.
    void (*predict)(const SolverRows<T>& rows, bool shiftTaken);
    /// Corrects a batch of links as `rows` has them, and adds the corrections to `shifts`.
    void (*relax)(const SolverRows<T>& rows, const SolverLinks<T>& links, Batch batch, T* shifts);
};

/// The table for the best instruction set that this processor has. `T` is float or double.
template <class T>
[[nodiscard]] const Kernels<T>& kernels();
template <>
const Kernels<float>& kernels();
template <>
const Kernels<double>& kernels();

/// The name of the instruction set that `kernels()` runs on, such as "AVX2" or "scalar".
[[nodiscard]] const char* instructionSet();

}  // namespace traer::detail
