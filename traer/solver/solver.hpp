// The position solver: extended position-based dynamics (XPBD) with small steps, and contacts that
// are warm started.
//
// Macklin, Müller and Chentanez, "XPBD: position-based simulation of compliant constrained
// dynamics", 2016. Macklin et al., "Small steps in physics simulation", 2019. Catto, "Solver2D",
// 2024.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <vector>

#include "traer/solver/ledger.hpp"
#include "traer/solver/liquid_kind.hpp"
#include "traer/solver/period.hpp"
#include "traer/solver/stage.hpp"
#include "traer/solver/supports.hpp"
#include "traer/solver/sweeps.hpp"

namespace traer::detail {

/// What some substeps have in common.
template <class T>
struct Substeps {
    T h;
    /// How many follow before anything joins again.
    int count;
    Xyz gravity;
};

/// A packed copy, the constraints and stages that have joined it, and the parts of a substep. All
/// but its `history` is working memory. `T` is float or double.
template <class T>
class Solver {
public:
    using Phase = typename Stage<T>::Phase;

    Packed<T> particles;
    ContactHistory history;
    Bodies bodies;
    Supports<T> supports;
    Ledger ledger;
    /// What the last substep found.
    Demands demands;
    /// See `Pace`. The first substep of a tick lowers it as far as it safely can.
    double stiffAs = 0;
    Jolts jolts;
    /// It is found before rules join.
    Period period;
    /// They meet other particles by themselves.
    std::vector<LiquidKind> liquids;
    /// By row, unless there are none. It counts from 1, and is 0 for what is not liquid.
    std::vector<std::uint32_t> liquidOfRow;
    /// How many sands there are, and if there are any, the same for them.
    std::uint32_t sands = 0;
    std::vector<std::uint32_t> sandOfRow;
    /// What sand and stuff have on an obstacle that has none.
    OwnFrictions<T> ownFrictions;
    /// The stage of the solids, or null.
    void* solids = nullptr;
    /// By row, unless it is empty. It is 0 for a rigid body's, which meets obstacles as a whole.
    std::vector<T> ballInverseMass;
    /// Those whose masses depend on a mesh. Drag slows each as it does a unit of mass.
    std::vector<std::uint32_t> weighedRows;
    /// That of the substep in progress.
    TickShare share;
    bool isLastOfTick = false;
    /// If one does, the rest are stepped as they would be beside it.
    bool anyBodySleeps = false;

    /// Forgets what has joined. It keeps the `rules` alive until it is closed, as its stages point
    /// into them.
    void open(const Substeps<T>& substeps, std::shared_ptr<const Slots> rules);
    /// Ends a tick. Nothing has joined then, and no substeps are left.
    void close() noexcept;
    /// Says whose the next stages are.
    void setRule(Record* rule) { rule_ = rule; }
    [[nodiscard]] Record* rule() const { return rule_; }
    /// The caller gives the batch its laws, in its `order`.
    [[nodiscard]] LawBatch<T>& addBatch(const ConstraintList& list, std::size_t lanes) {
        return sweeps_.addBatch(list, lanes, particles, bodies);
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
    /// Says that the stage that was added last holds some rows together. What momentum it
    /// gives them, it has then taken from the pins among them.
    void leanOnPins(const std::vector<std::uint32_t>& rows);
    void leanOnPins(const std::vector<Handle<Owned>>& members);
    /// Says that a stage will read the velocities that a substep began with.
    void keepStartVelocity() { keepsStartVelocity_ = true; }
    /// Gives a stage the number by which its impulses go in the history.
    [[nodiscard]] std::uint32_t addOwner(ContactImpulses::Kind kind) {
        return owners_[static_cast<std::size_t>(kind)]++;
    }

    /// Null for a row that is not liquid.
    [[nodiscard]] const LiquidKind* liquidIn(std::size_t row) const {
        return liquids.empty() || liquidOfRow[row] == 0 ? nullptr : &liquids[liquidOfRow[row] - 1];
    }

    /// 0 for a row that is not sand.
    [[nodiscard]] std::uint32_t sandIn(std::size_t row) const {
        return sands == 0 ? 0 : sandOfRow[row];
    }

    [[nodiscard]] T h() const { return substeps_.h; }
    [[nodiscard]] const Xyz& gravity() const { return substeps_.gravity; }
    /// Those to come before anything joins again, with the one in progress.
    [[nodiscard]] int substepsLeft() const { return substeps_.count; }

    /// Brings the bodies up to date once the rules have joined, with no gather.
    void findBodiesInRecords();
    /// Gathers the particles if need be, and with them reads the links. `tick` is the length of a
    /// tick that begins now, and otherwise 0.
    void gatherForSubsteps(std::size_t balanceUpTo, double tick);
    /// Starts a substep at a time: each particle's shift becomes its free flight.
    void predict(double time);
    /// Has a pinned row go from one place to another in this substep.
    void carryPin(std::size_t row, const Xyz& from, const Xyz& to);
    /// Moves the shifts until springs, rods and all other constraints hold.
    void solveConstraints(bool endsTick);
    /// The next three are about a tick of `count` substeps. Call this before its first, with the
    /// pins where they start.
    void findJolts(int count) { sweeps_.findJolts(particles, bodies, count, jolts); }
    /// Measures the laws' errors, after the constraints of its last.
    void measureLaws(int count);
    /// Measures the links', at its end. They never make a scene explode, so they make a demand only
    /// if the count `isOpen`.
    void measureLinks(int count, bool isOpen);
    /// Solves all constraints but the springs, after a step that another stepper took from `start`.
    void project(const StepStart<T>& start, Rods rods, bool movesByNewVelocity);
    /// Ends a substep: particles take their shifts, and each stage runs.
    void solveContacts(bool isFirstOfTick);

    /// For stages on the whole scene.
    [[nodiscard]] const StepStart<T>& start() const { return start_; }
    /// The share of its error that a rigid constraint is to mend in a substep.
    [[nodiscard]] T firmness() const { return sweeps_.firmness(); }
    /// Turns a row's velocity into its move in a substep.
    [[nodiscard]] T duration() const { return h() / particles.velocityUnit(); }
    /// How far a change in a row's velocity has moved it by the end of a substep, if that came by a
    /// steady force.
    [[nodiscard]] T lever() const { return movesByNewVelocity_ ? duration() : duration() / 2; }
    /// Likewise for a warm start. One that comes before the shifts are taken needs none.
    [[nodiscard]] T warmLever() const { return warmLever_; }
    /// Whether this substep has been warm started. Obstacles alone have no use for that.
    [[nodiscard]] bool isWarm() const { return isWarm_; }
    /// The velocities that the rows have gained in this substep, up to its first contacts. So what
    /// is left of a velocity is what a particle hits with. A stage must have kept the start's.
    [[nodiscard]] const T* gains();
    /// The same, or null if no stage has asked for it in this substep.
    [[nodiscard]] const T* knownGains() const { return gains_.empty() ? nullptr : gains_.data(); }
    /// Whether stages are to look for contacts that whole bodies must answer.
    [[nodiscard]] bool seeksBodyContacts() const { return isSettling_ || bodies.anyIsRigid(); }
    /// Whether those include overlaps.
    [[nodiscard]] bool isSettling() const { return isSettling_; }
    /// Adds a new contact to a list, if it is one. Returns whether it is.
    bool noteBodyContact(const BodyContact& contact, std::vector<BodyContact>& found) const;
    /// Solves a list of them, and clears it. Returns the bodies that are still locked in each
    /// other.
    const std::vector<std::uint32_t>& solveBodyContacts(std::vector<BodyContact>& found);
    /// Where the obstacles list those of a tile. They then meet all the rows again.
    [[nodiscard]] std::vector<BodyContact>& bodyContactsIn(std::size_t tile) {
        return ofTiles_[tile];
    }
    [[nodiscard]] bool meetsAgain() const { return meetsAgain_; }

    /// All the rows as one tile, for a stage that will move them.
    [[nodiscard]] Tile<T> wholeScene(MotionBound& motionBound);
    /// Says that a stage has moved particles in the copy.
    void noteMoves();
    /// Says that a user's code may have changed anything.
    void newEpoch() { ++epoch_; }
    /// What a stage learnt in another epoch no longer holds.
    [[nodiscard]] std::uint64_t epoch() const { return epoch_; }

    /// Whether the springs are in the copy, and all links are within `ratio` times their rest
    /// length, `plus` so much.
    [[nodiscard]] bool linksAreWithin(T ratio, T plus = 0) const {
        return particles.isCurrent() && particles.hasSubsteps() && readAt_ == particles.gathers() &&
               !particles.hasAnchors() && !anyBodySleeps &&
               !sweeps_.anyLonger(particles, ratio, plus);
    }

private:
    using Stages = typename std::vector<Stage<T>*>::const_iterator;

    void findBodies();
    /// Whether any stage has a call.
    template <class Call>
    [[nodiscard]] bool anyHas(Call Stage<T>::*call) const;
    void predictTile(std::size_t index);
    void warmStart(T lever);
    void orderStages();
    void runOnTiles(Stages first, Stages last, bool commits);
    void answerObstacles(Stages first, Stages last);
    void runOnScene(Stage<T>& stage);
    void runStages(bool commits);
    void endTick();

    Substeps<T> substeps_{};
    std::shared_ptr<const Slots> rules_;
    Record* rule_ = nullptr;
    std::array<std::uint32_t, ContactImpulses::kindCount> owners_{};
    std::uint64_t epoch_ = 0, readAt_ = 0;
    bool keepsStartVelocity_ = false, predicted_ = false, movesByNewVelocity_ = true;
    bool isWarm_ = false;
    T dither_ = 0, warmLever_ = 0;

    Sweeps<T> sweeps_;
    ReusedList<Stage<T>> stages_;
    std::vector<Stage<T>*> ordered_;
    std::vector<MotionBound> motionBounds_;

    StepStart<T> start_{};
    Aligned<T> startPosition_, startVelocity_;  // What that points to while there are substeps.
    Aligned<T> gains_;
    std::vector<Xyz> leaning_;  // The velocities of the rows that lean on pins.

    // Overlaps are looked for in a tick's first substep, and for as long as any are found.
    bool isSettling_ = false, foundOverlap_ = false, meetsAgain_ = false;
    std::vector<std::vector<BodyContact>> ofTiles_;
    Reused bodyContacts_;
};

}  // namespace traer::detail
