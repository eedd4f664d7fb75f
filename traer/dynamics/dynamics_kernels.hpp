// The hot loops of forces and explicit steppers, as a table of functions picked at run time for
// this processor.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "traer/solver/solver_kernels.hpp"
#include "traer/store/records.hpp"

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
    T ageing = 0;  ///< What Runge–Kutta adds to a classic particle's age.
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

/// The links' settings in a packed copy: three columns, and one of the bytes from `on` on.
template <class T>
using SettingColumns = std::array<T*, 4>;

/// How each row of a packed copy adds up the forces of its links, in the order of their making.
template <class T>
struct ForceSum {
    /// Row r takes the force of link r + `offset`, as its end a or as its end b.
    struct Term {
        std::size_t offset;
        bool asEndB;
    };

    const T* linkForces;  ///< A row for each link: the force on its end a.
    const Term* terms;
    std::size_t termCount;
    /// Rows that those terms do not describe, in order. Each has a list, from `listStarts[i]` up to
    /// the next, of entries that are twice a link's index, plus 1 for its end b.
    const std::uint32_t *listedRows, *listStarts, *entries;
    std::size_t listedCount;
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

    /// Writes a row of `linkForces` for each link of a span, from a packed copy.
    using Evaluate = void (*)(LinkSpan span, const PackedRows<T>& rows,
                              const SettingColumns<T>& settings, T* linkForces);
    Evaluate evaluateSprings, evaluateAttractions;
    /// Sets the forces of one chunk of a packed copy, which starts at row `first`.
    void (*sumForces)(const PackedRows<T>& rows, std::size_t first,
                      const Surroundings<T>& surroundings, const ForceSum<T>& sum);
};

/// The loops in one precision. All tables give the same bits, in place or on a packed copy.
template <class T>
struct DynamicsKernels {
    ForceKernels<T> native;
    ForceKernels<T> classic;  ///< In float only.
    /// Moves the free particles. One whose new state is not finite stays, or returns to its
    /// history. It takes one chunk of them, which starts at slot `first`.
    Motion (*move)(Records particles, std::size_t first, const Pass<T>& pass);
    Motion (*movePacked)(PackedRows<T> particles, std::size_t first, const Pass<T>& pass);
    /// Copies each particle's position and velocity into a history.
    void (*save)(Records particles, const History<T>& history);
    /// Copies them back.
    void (*restore)(Records particles, const History<T>& history);
    /// Copies the settings of a span's links into columns.
    void (*readSettings)(LinkSpan span, const Record* const* links,
                         const SettingColumns<T>& settings);

    [[nodiscard]] const ForceKernels<T>& under(Rules rules) const {
        return rules == Rules::native ? native : classic;
    }
};

/// The table for the best instruction set that this processor has. `T` is float or double.
template <class T>
[[nodiscard]] const DynamicsKernels<T>& dynamicsKernels();

}  // namespace traer::detail
