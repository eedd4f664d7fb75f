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

/// The particles whose slots are from `begin` up to `end`.
struct SlotRange {
    std::uint64_t begin, end;

    [[nodiscard]] static constexpr SlotRange all() {
        return {0, std::uint64_t{Record::removed} + 1};
    }
    [[nodiscard]] bool has(const Record* particle) const {
        return particle->slot - begin < end - begin;
    }
};

/// The links that one thread walks, and the particles that it may add to.
struct LinkShare {
    /// Links are checked for ownership in blocks of this many, which every vector's width divides.
    static constexpr std::size_t block = 16;

    Records links;
    SlotRange owned = SlotRange::all();
    /// For each block, whether it has an end that is not owned. Null if none has.
    const std::uint8_t* straddles = nullptr;
};

/// A pass measures this many particles at a time, so that no split among threads changes the sum.
inline constexpr std::size_t chunkSize = 1024;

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

/// A point mass in a many-body sum.
template <class T>
struct Body {
    T position[3];
    T mass;
};

/// The targets of a many-body sum, a column per axis. Each column has room for a multiple of 16.
template <class T>
struct Pulled {
    T* position[3];
    T* pull[3];
    std::size_t size;
};

/// A drip on a pond. Lengths are in the time that a ring takes to cross them.
struct DripData {
    float x, y, strength, age;
};

/// A row of a pond's cells, in the same units. `heights` has room for a multiple of 16.
struct PondRow {
    float* heights;
    std::size_t size;
    float cellWidth;
    float frequency;  ///< In turns per unit of time.
    float fade;
    float x = 0, y = 0;  ///< Of the first cell.
};

/// The built-in forces under one set of rules.
template <class T>
struct ForceKernels {
    /// Overwrites each particle's force with gravity and drag.
    void (*startForces)(Records particles, const Surroundings<T>& surroundings);
    /// Adds the springs' forces to those of their ends that are owned, in order.
    void (*addSprings)(const LinkShare& springs);
    /// Adds the attractions' forces to those of their ends that are owned, in order.
    void (*addAttractions)(const LinkShare& attractions);
};

/// Every kernel in one precision. All tables give the same bits.
template <class T>
struct Kernels {
    ForceKernels<T> native;
    ForceKernels<T> classic;  ///< In float only.
    /// Moves the free particles. One whose new state is not finite stays, or returns to its
    /// history.
    /// It takes one chunk of them, which starts at slot `first`.
    Motion (*move)(Records particles, std::size_t first, const Pass<T>& pass);
    /// Copies each particle's position and velocity into a history.
    void (*save)(Records particles, const History<T>& history);
    /// Copies them back.
    void (*restore)(Records particles, const History<T>& history);
    /// Starts a substep of the position solver. Unless `shiftTaken`, it first ends the last one.
    void (*predict)(const SolverRows<T>& rows, bool shiftTaken);
    /// Corrects a batch of links as `rows` has them, and adds the corrections to `shifts`.
    void (*relax)(const SolverRows<T>& rows, const SolverLinks<T>& links, Batch batch, T* shifts);
    /// Adds Σ mass·d / max(d·d, minimum²)^1.5 over the sources to each target's pull.
    void (*addPulls)(const Pulled<T>& targets, const Body<T>* sources, std::size_t count,
                     T minimumSquared);
    /// Finds the least and the greatest of rows that are `stride` bytes apart.
    void (*bound)(const T* first, std::size_t stride, std::size_t count, T* low, T* high);
    /// Adds the drips' waves to a row of heights. It is in float in both tables.
    void (*fillDrips)(const PondRow& row, const DripData* drips, std::size_t count);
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
