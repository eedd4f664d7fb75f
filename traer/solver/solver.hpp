// The position solver: extended position-based dynamics (XPBD) with small steps.
//
// Macklin, Müller and Chentanez, "XPBD: position-based simulation of compliant constrained
// dynamics", 2016. Macklin et al., "Small steps in physics simulation", 2019.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <vector>

#include "traer/solver/stage.hpp"
#include "traer/solver/sweeps.hpp"

namespace traer::detail {

/// A packed copy, the constraints and stages that have joined it, and the parts of a substep. It
/// keeps only working memory between ticks: what contacts remember is in a `ContactHistory`. `T` is
/// float or double.
template <class T>
class Solver {
public:
    using Phase = typename Stage<T>::Phase;

    Packed<T> particles;

    /// Forgets what has joined. `substeps` of `h` will follow before anything joins again.
    /// It keeps the `rules` alive until it is closed, as its stages point into them.
    void open(T h, int substeps, std::shared_ptr<const Slots> rules);
    /// Ends a tick. Nothing has joined then, and no substeps are left.
    void close() noexcept;
    /// Says whose the next stages are.
    void setRule(const Record* rule) { rule_ = rule; }
    [[nodiscard]] const Record* rule() const { return rule_; }
    /// The caller gives the batch its laws, in the list's `order`.
    [[nodiscard]] LawBatch<T>& addBatch(const ConstraintList& list, std::size_t lanes) {
        return sweeps_.addBatch(list, lanes, particles);
    }
    [[nodiscard]] Stage<T>& addStage(Phase phase);
    /// Calls `visit(stage)` for those of a phase whose rules are still there, in order.
    template <class Visit>
    void forEachStage(Phase phase, const Visit& visit) {
        for (std::size_t i = 0; i < stages_.size(); ++i) {
            if (stages_[i].phase == phase && stages_[i].isInSystem()) visit(stages_[i]);
        }
    }
    /// The stage of a phase that was added last, or null.
    [[nodiscard]] Stage<T>* lastStage(Phase phase);
    /// Says that a stage will read the velocities that a substep began with.
    void keepStartVelocity() { keepsStartVelocity_ = true; }
    /// The speed of the fastest wall or obstacle that has joined.
    double fastestSurface = 0;
    /// By row, unless it is empty. A liquid meets other particles by itself.
    std::vector<std::uint8_t> isLiquid;
    /// That of the substep in progress.
    TickShare share;

    [[nodiscard]] T h() const { return h_; }
    /// Those to come before anything joins again, with the one in progress.
    [[nodiscard]] int substepsLeft() const { return substepsLeft_; }

    /// Gathers the particles if need be, and with them reads the links.
    void gatherForSubsteps(std::size_t balanceUpTo);
    /// Starts a substep: each particle's shift becomes its free flight.
    void predict();
    /// Moves the shifts until springs, rods and all other constraints hold.
    void solveConstraints() { sweeps_.solve(particles); }
    /// Does that for all but the springs, after a step that another stepper took from `start`.
    void project(const StepStart<T>& start, Rods rods);
    /// Ends a substep: particles take their shifts, and each stage runs.
    void solveContacts();

    /// For stages on the whole scene.
    [[nodiscard]] const StepStart<T>& start() const { return start_; }
    /// The start's velocities plus the bounces between particles since, by which the next impact
    /// is judged. It is empty unless a stage has filled it in this substep.
    Aligned<T> afterImpacts;
    /// Puts rows where their new velocities would have taken them, after a stepper that moves by
    /// a·h²/2. That would leave a heap or a liquid at rest with the velocity a·h/2.
    void moveByEndVelocity(const std::uint32_t* rows, std::size_t count);
    /// All the rows as one tile, for a stage that will move them.
    [[nodiscard]] Tile<T> wholeScene(Odometer& odometer);
    /// Says that a stage has moved particles in the copy.
    void noteMoves();
    /// Says that a user's code may have changed anything.
    void newEpoch() { ++epoch_; }
    /// What a stage learnt in another epoch no longer holds.
    [[nodiscard]] std::uint64_t epoch() const { return epoch_; }

    /// Whether the springs are in the copy, and all are within `ratio` times their rest length.
    [[nodiscard]] bool springsAreWithin(T ratio) const {
        return particles.isCurrent() && particles.hasSubsteps() && readAt_ == particles.gathers() &&
               !particles.hasAnchors() && !sweeps_.links().anyLonger(particles, ratio);
    }

private:
    using Stages = typename std::vector<Stage<T>*>::const_iterator;

    void predictTile(std::size_t index);
    void orderStages();
    void runOnTiles(Stages first, Stages last, bool commits);

    T h_ = 0;
    int substepsLeft_ = 0;
    std::shared_ptr<const Slots> rules_;
    const Record* rule_ = nullptr;
    std::uint64_t epoch_ = 0, readAt_ = 0;
    bool keepsStartVelocity_ = false, predicted_ = false;

    Sweeps<T> sweeps_;
    ReusedList<Stage<T>> stages_;
    std::vector<Stage<T>*> ordered_;
    std::vector<Odometer> odometers_;

    StepStart<T> start_{};
    Aligned<T> startPosition_, startVelocity_;  // What that points to while there are substeps.
};

}  // namespace traer::detail
