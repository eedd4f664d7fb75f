// How the solver ends a substep, by running its stages. Only solver.cpp includes this.
#pragma once

#include <algorithm>
#include <cmath>
#include <utility>

#include "traer/solver/body_contacts.hpp"
#include "traer/solver/solver.hpp"

namespace traer::detail {

template <class T>
template <class Call>
bool Solver<T>::anyHas(Call Stage<T>::*call) const {
    for (std::size_t i = 0; i < stages_.size(); ++i) {
        if (stages_[i].*call != nullptr) return true;
    }
    return false;
}

/// Each contact then sees the others hold their particles up as they did in the last substep. It
/// takes its own impulse back, and works it out afresh.
///
/// The constraints come first, and do not see the warm start. They turn a dent into speed, which
/// that would add up without end: a heavy body would then shake itself off its light corners.
template <class T>
void Solver<T>::warmStart(T lever) {
    if (std::exchange(isWarm_, true) || h() == 0) return;
    particles.gather();
    warmLever_ = lever;
    // Solids come first, as their impulses are part of the supports.
    for (const bool isOfSolids : {true, false}) {
        for (Stage<T>* const stage : ordered_) {
            if ((stage->phase == Phase::solids) == isOfSolids && stage->onWarmStart != nullptr &&
                stage->isInSystem())
                stage->onWarmStart(*stage, *this);
        }
    }
    if (supports.areKept()) supports.apply(particles, lever);
}

template <class T>
void Solver<T>::orderStages() {
    forEachStage(Phase::begun, [this](Stage<T>& stage) { stage.onScene(stage, *this); });
    ordered_.clear();
    for (const Phase phase : {Phase::shape, Phase::constrain, Phase::solids, Phase::confine}) {
        for (std::size_t i = 0; i < stages_.size(); ++i) {
            if (stages_[i].phase == phase) ordered_.push_back(&stages_[i]);
        }
    }
    motionBounds_.resize(particles.tileCount());
    ofTiles_.resize(particles.tileCount());
    for (std::vector<BodyContact>& found : ofTiles_) found.clear();
    const Stage<T>* const ofSolids = lastStage(Phase::solids);
    if (isWhole && h() != 0 &&
        (anyHas(&Stage<T>::onQuestion) ||
         (ofSolids != nullptr && ofSolids->onWarmStart != nullptr)) &&
        (!bodies.all().empty() || anyHas(&Stage<T>::onWarmStart)))
        supports.recall(history.latest(), particles, h());
}

template <class T>
const T* Solver<T>::gains() {
    if (gains_.empty()) {
        gains_.resize(4 * wholeBlocks(particles.size()));
        solverKernels<T>().subtract(particles.velocity.data(), start_.velocity, particles.size(),
                                    gains_.data());
    }
    return gains_.data();
}

template <class T>
bool Solver<T>::noteBodyContact(const BodyContact& contact, std::vector<BodyContact>& found) const {
    using Case = typename BodyContacts<T>::Case;
    const double fall = length(gravity()) * std::abs(h()) * particles.velocityUnit();
    const Case kind = BodyContacts<T>::caseOf(bodies, contact, duration(), fall);
    if (kind == Case::ordinary || (kind == Case::overlap && !isSettling_)) return false;
    found.push_back(kind == Case::impact ? contact
                                         : BodyContacts<T>::overlapOf(contact, duration()));
    return true;
}

template <class T>
const std::vector<std::uint32_t>& Solver<T>::solveBodyContacts(std::vector<BodyContact>& found) {
    for (const BodyContact& contact : found) foundOverlap_ = foundOverlap_ || contact.isOverlap();
    auto& contacts = bodyContacts_.as<BodyContacts<T>>();
    contacts.solve(found, bodies, particles);
    if (ledger.isOn()) contacts.report(found, particles, ledger);
    if (!contacts.left().empty()) {
        sweeps_.bendOutOf(contacts.left(), particles, bodies);
        readAt_ = 0;
    }
    found.clear();
    noteMoves();
    return contacts.locked();
}

template <class T>
void Solver<T>::noteMoves() {
    for (MotionBound& motionBound : motionBounds_) motionBound.stale = true;
}

template <class T>
Tile<T> Solver<T>::wholeScene(MotionBound& motionBound) {
    particles.gather();
    noteMoves();
    return {0,
            0,
            particles.rows(0, particles.size()),
            start_.position,
            start_.velocity,
            h(),
            particles.velocityUnit(),
            epoch_,
            motionBound,
            share};
}

/// With `commits`, each tile first takes its shifts. If these are the last stages, it then starts
/// the next substep while it is still in the cache.
template <class T>
void Solver<T>::runOnTiles(Stages first, Stages last, bool commits) {
    particles.gather();
    predicted_ = particles.hasSubsteps() && last == ordered_.end() && substepsLeft() > 1 &&
                 !seeksBodyContacts() && !sweeps_.anyGuarded() && !ledger.isOn();
    const auto commit = solverKernels<T>().commit;
    particles.forEachTile([&](std::size_t index) {
        // Unless a stage on the whole scene needs it, the start never leaves the cache.
        alignas(64) T ownStart[4 * tileSize];
        const std::size_t offset = 4 * tileSize * index;
        Tile<T> tile{index,
                     tileSize * index,
                     particles.tile(index),
                     start_.position != nullptr ? start_.position + offset : ownStart,
                     start_.velocity != nullptr ? start_.velocity + offset : nullptr,
                     h(),
                     particles.velocityUnit(),
                     epoch_,
                     motionBounds_[index],
                     share};
        if (commits) {
            T furthest[4] = {};
            commit(tile.rows, movesByNewVelocity_ ? nullptr : tile.startVelocity, dither_,
                   start_.position != nullptr ? &startPosition_[offset] : ownStart, furthest);
            if (!ordered_.empty()) tile.addMove(furthest);
        }
        for (auto stage = first; stage != last; ++stage) {
            if ((*stage)->isInSystem() && (!meetsAgain_ || (*stage)->onQuestion != nullptr))
                (*stage)->onTile(**stage, tile);
        }
        if (predicted_) predictTile(index);
    });
}

/// The obstacles still have the last word, as a body that is moved out of one may meet another.
template <class T>
void Solver<T>::answerObstacles(Stages first, Stages last) {
    if (ofTiles_.empty() || !seeksBodyContacts()) return;
    std::vector<BodyContact>& all = ofTiles_[0];
    for (std::size_t i = 1; i < ofTiles_.size(); ++i) {
        all.insert(all.end(), ofTiles_[i].begin(), ofTiles_[i].end());
        ofTiles_[i].clear();
    }
    if (all.empty()) return;
    solveBodyContacts(all);
    meetsAgain_ = true;
    runOnTiles(first, last, false);
    meetsAgain_ = false;
}

/// How several pins share a weight is more than such a stage knows, so they share it evenly.
template <class T>
void Solver<T>::runOnScene(Stage<T>& stage) {
    if (stage.leaning.empty()) return stage.onScene(stage, *this);
    particles.gather();
    const auto velocityOf = [&](std::size_t row) { return Xyz::of(&particles.velocity[4 * row]); };
    leaning_.clear();
    for (const std::uint32_t row : stage.leaning) leaning_.push_back(velocityOf(row));
    stage.onScene(stage, *this);
    Wrench taken;
    double pins = 0;
    for (std::size_t i = 0; i < leaning_.size(); ++i) {
        const std::size_t row = stage.leaning[i];
        const double mobility = particles.mobility(row) * particles.velocityUnit();
        pins += mobility == 0 ? 1 : 0;
        if (mobility != 0)
            taken.add((leaning_[i] - velocityOf(row)) * (1 / mobility),
                      Xyz::of(&particles.position[4 * row]));
    }
    for (const std::uint32_t row : stage.leaning) {
        if (particles.inverseMass[row] == 0)
            ledger.bear(row, {taken.impulse * (1 / pins), taken.moment * (1 / pins)});
    }
}

template <class T>
void Solver<T>::runStages(bool commits) {
    if (!isWhole) {
        if (commits) runOnTiles(ordered_.cbegin(), ordered_.cend(), true);
        return;
    }
    for (auto first = ordered_.cbegin();;) {
        const auto last = std::find_if(first, ordered_.cend(), [](const Stage<T>* stage) {
            return stage->onScene != nullptr;
        });
        // If it can, it goes on the shifts, where a float keeps more of its digits.
        if (last != ordered_.end() && (*last)->onWarmStart != nullptr)
            warmStart(commits ? 0 : lever());
        if (commits || first != last) {
            runOnTiles(first, last, std::exchange(commits, false));
            answerObstacles(first, last);
        }
        if (last == ordered_.end()) return;
        if ((*last)->isInSystem()) runOnScene(**last);
        first = last + 1;
    }
}

template <class T>
void Solver<T>::endTick() {
    for (Stage<T>* const stage : ordered_) {
        if (stage->onTickEnd != nullptr && stage->isInSystem()) stage->onTickEnd(*stage, *this);
    }
    if (!supports.areKept()) return;
    constexpr double dentTolerance = 0.05;
    demands.ofConstraints.noteStrain(supports.worstDent(bodies) * duration() * firmness(), h(),
                                     dentTolerance, HUGE_VAL);
}

template <class T>
void Solver<T>::solveContacts(bool isFirstOfTick) {
    if (ordered_.empty()) orderStages();
    gains_.clear();
    isWarm_ = false;
    isSettling_ = (std::exchange(foundOverlap_, false) || isFirstOfTick) && h() != 0 &&
                  !bodies.all().empty() && !ordered_.empty();
    bool commits = particles.hasSubsteps();
    if (!commits) noteMoves();
    const auto onScene = [](const Stage<T>* stage) { return stage->onScene != nullptr; };
    if (commits && (seeksBodyContacts() || sweeps_.anyGuarded() ||
                    std::any_of(ordered_.begin(), ordered_.end(), onScene))) {
        startPosition_.resize(4 * wholeBlocks(particles.size()));
        start_.position = startPosition_.data();
    }
    const bool isGuarded = commits && sweeps_.anyGuarded();
    if (isGuarded) {
        runOnTiles(ordered_.cbegin(), ordered_.cbegin(), std::exchange(commits, false));
        sweeps_.restrain(particles, bodies);
    }
    runStages(commits);
    if (isGuarded) {
        particles.gather();
        sweeps_.calm(particles, bodies);
    }
    if (isLastOfTick) endTick();
    if (--substeps_.count == 0 && supports.areKept()) supports.save(history.next(), particles, h());
    history.endSubstep(particles.records());
    if (ledger.isOn()) ledger.endSubstep(h());
}

}  // namespace traer::detail
