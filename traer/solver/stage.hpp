// What runs after a substep's constraints: limits, hands, collisions, walls and users' hooks.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "traer/base/reused.hpp"
#include "traer/solver/encounter.hpp"
#include "traer/solver/own_frictions.hpp"
#include "traer/solver/packed.hpp"

namespace traer::detail {

/// A step's length, and where the particles were when it began: rows of four numbers, by slot.
template <class T>
struct StepStart {
    T h;
    const T* position;
    const T* velocity;  ///< Null if it was not kept.
    std::size_t size;
    std::size_t first = 0;  ///< The slot of the first row.
    T velocityUnit = 1;     ///< What the velocities are multiplied by.
};

/// A box round a tile's rows, and the largest of their radii.
struct TileBounds {
    double low[3], high[3];
    double radius;
    double travelled;  ///< The tile's, when the box was taken.
};

/// A bound on how far a tile's rows have gone, by which a stage knows what they cannot have
/// reached.
struct MotionBound {
    /// At least the length of any row's path in this tick.
    double travelled = 0;
    /// Whether rows have moved since that was brought up to date.
    bool stale = false;
    TileBounds bounds{};
    std::uint64_t boundsEpoch = 0;
};

/// A substep's place in its tick.
struct TickShare {
    /// How much of the tick it is, or 0 if that is not known.
    double own = 0;
    /// How much is still to come after it.
    double toCome = 0;

    /// How much was to come when it began.
    [[nodiscard]] double begun() const { return toCome + own; }
};

/// Some neighbouring rows, at the end of a substep.
template <class T>
class Tile {
public:
    std::size_t index, firstRow;
    PackedRows<T> rows;
    /// Where they began the substep, and how fast. The second may be null.
    const T *start, *startVelocity;
    T h, velocityUnit;
    /// What was learnt of the rows in another epoch no longer holds.
    std::uint64_t epoch;
    MotionBound& motionBound;
    TickShare share;
    /// While obstacles are met, the rows that they add their impulses to, if those are kept.
    T* warmImpulses = nullptr;
    /// If it is set, what the rows have on those that have no friction.
    const OwnFrictions<T>* ownFrictions = nullptr;
    /// If it is set, obstacles note there the rows that they push.
    struct Pushes {
        RowSet once, twice;
    };
    Pushes* pushes = nullptr;
    /// If it is set, they list there the changes that they make in velocities.
    std::vector<Encounter>* encounters = nullptr;
    /// Whether an obstacle has pushed any.
    bool isTouched = false;

    [[nodiscard]] double travelled();
    /// A box that held the rows at some time in this epoch.
    [[nodiscard]] const TileBounds& bounds();
    /// Adds a move whose parts along the axes are at most these.
    void addMove(const T* furthest);
};

/// Asks the obstacles where up to a tile of particles would end, after one straight move each. They
/// need not be in the packed copy, and the answer is written in `rows`.
template <class T>
struct Question {
    Records particles;
    PackedRows<T> rows;
    const T *start, *startVelocity;
    T h;
    bool isSlippery;  ///< Whether to leave out friction and bounce.
};

struct BallSurface {
    double restitution, friction;
};

template <class T>
class Solver;

/// A stage works on a tile at a time, or else on the whole scene at once.
template <class T>
struct Stage {
    /// Stages run phase by phase, so that walls have the last word on positions. The first two
    /// run only once: when all rules have joined, and before the first contacts.
    enum class Phase { joined, begun, shape, constrain, solids, confine };

    Phase phase = Phase::constrain;
    void (*onTile)(Stage& stage, Tile<T>& tile) = nullptr;
    void (*onScene)(Stage& stage, Solver<T>& solver) = nullptr;
    /// A stage of contacts applies its impulses here, before any such stage runs.
    void (*onWarmStart)(Stage& stage, Solver<T>& solver) = nullptr;
    /// It may have the last word on velocities here.
    void (*onTickEnd)(Stage& stage, Solver<T>& solver) = nullptr;
    /// Only the stage of the obstacles has one.
    void (*onQuestion)(Stage& stage, const Question<T>& question) = nullptr;
    /// The rule that it is part of. Once that is removed, it does not run.
    Record* rule = nullptr;
    /// The rows that it acts on, in order, unless it acts on `everyRow`.
    std::vector<std::uint32_t> members;
    bool everyRow = true;
    /// It has one if it collides its members as balls.
    std::optional<BallSurface> ofBalls;
    /// While a `Gauge` listens, the rows that it holds together. See `Solver::leanOnPins`.
    std::vector<std::uint32_t> leaning;
    /// Its settings and what it remembers, which `state` points to.
    Reused memory;
    void* state = nullptr;

    [[nodiscard]] bool isInSystem() const {
        return rule == nullptr || rule->slot != Record::removed;
    }

    template <class State>
    [[nodiscard]] State& keep() {
        auto& kept = memory.as<State>();
        state = &kept;
        return kept;
    }

    /// The members from `first` up to `second` are those in a tile.
    [[nodiscard]] std::pair<std::size_t, std::size_t> membersIn(const Tile<T>& tile) const {
        const std::size_t end = tile.firstRow + tile.rows.size;
        if (everyRow) return {tile.firstRow, end};
        const auto from = [this](std::size_t row) {
            return static_cast<std::size_t>(std::lower_bound(members.begin(), members.end(), row) -
                                            members.begin());
        };
        return {from(tile.firstRow), from(end)};
    }
    [[nodiscard]] std::size_t rowOf(std::size_t member) const {
        return everyRow ? member : members[member];
    }
    [[nodiscard]] std::size_t memberCount(const Packed<T>& particles) const {
        return everyRow ? particles.size() : members.size();
    }
};

}  // namespace traer::detail
