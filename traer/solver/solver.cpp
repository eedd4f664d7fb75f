// clang-format off
#include "traer/base/exact.hpp"
// clang-format on

#include "traer/solver/solver.hpp"

#include <algorithm>
#include <utility>

namespace traer::detail {

template <class T>
void Solver<T>::open(T h, int substeps, std::shared_ptr<const Slots> rules) {
    close();
    h_ = h;
    substepsLeft_ = substeps;
    rules_ = std::move(rules);
    keepsStartVelocity_ = predicted_ = false;
    readAt_ = 0;
    fastestSurface = 0;
    isLiquid.clear();
    rule_ = nullptr;
    sweeps_.clearBatches();
    odometers_.clear();
    newEpoch();
}

template <class T>
void Solver<T>::close() noexcept {
    substepsLeft_ = 0;
    stages_.clear();
    ordered_.clear();
    rules_.reset();
}

template <class T>
Stage<T>& Solver<T>::addStage(Phase phase) {
    Stage<T>& stage = stages_.add();
    stage.phase = phase;
    stage.onTile = nullptr;
    stage.onScene = nullptr;
    stage.onQuestion = nullptr;
    stage.rule = rule_;
    stage.everyRow = true;
    stage.members.clear();
    return stage;
}

template <class T>
Stage<T>* Solver<T>::lastStage(Phase phase) {
    for (std::size_t i = stages_.size(); i-- > 0;) {
        if (stages_[i].phase == phase) return &stages_[i];
    }
    return nullptr;
}

template <class T>
void Solver<T>::predictTile(std::size_t index) {
    const PackedRows<T> rows = particles.tile(index);
    solverKernels<T>().predict(
        rows, keepsStartVelocity_ ? &startVelocity_[4 * tileSize * index] : nullptr);
    if (!particles.hasPinned(index)) return;
    // A pinned particle's shift only feeds damping, so it starts that far back.
    for (std::size_t i = 0; i < rows.size; ++i) {
        if (rows.inverseMass[i] != 0) continue;
        for (std::size_t at = 4 * i; at < 4 * i + 3; ++at) rows.position[at] -= rows.velocity[at];
    }
}

template <class T>
void Solver<T>::predict() {
    afterImpacts.clear();
    if (std::exchange(predicted_, false)) return;
    if (keepsStartVelocity_) startVelocity_.resize(4 * wholeBlocks(particles.size()));
    particles.forEachTile([this](std::size_t index) { predictTile(index); });
}

template <class T>
void Solver<T>::gatherForSubsteps(std::size_t balanceUpTo) {
    particles.gather();
    if (std::exchange(readAt_, particles.gathers()) != particles.gathers())
        sweeps_.read(particles, h_, balanceUpTo);
}

template <class T>
void Solver<T>::project(const StepStart<T>& start, Rods rods) {
    start_ = start;
    afterImpacts.clear();
    if (particles.graph().constraints.registry.size() == 0) rods = Rods::none;
    if (h_ == 0 || (rods == Rods::none && !sweeps_.hasBatches())) return;
    particles.gather();
    sweeps_.project(particles, h_, start.position, rods);
}

template <class T>
void Solver<T>::orderStages() {
    ordered_.clear();
    for (const Phase phase : {Phase::shape, Phase::constrain, Phase::confine, Phase::finish}) {
        for (std::size_t i = 0; i < stages_.size(); ++i) {
            if (stages_[i].phase == phase) ordered_.push_back(&stages_[i]);
        }
    }
    odometers_.resize(particles.tileCount());
}

template <class T>
void Solver<T>::moveByEndVelocity(const std::uint32_t* rows, std::size_t count) {
    const StepStart<T> start = start_;  // Copies cannot alias the stores.
    const T h = h_;
    for (std::size_t i = 0; i < count; ++i) {
        const std::size_t at = 4 * std::size_t{rows[i]};
        T* const position = &particles.position[at];
        T to[4], missing[4], most[4];
        for (std::size_t k = 0; k < 4; ++k) {
            to[k] = start.position[at + k] + particles.velocity[at + k] * h;
            const T gained = (particles.velocity[at + k] - start.velocity[at + k]) * h;
            missing[k] = (to[k] - position[k]) * (to[k] - position[k]), most[k] = gained * gained;
        }
        if (missing[0] + missing[1] + missing[2] < most[0] + most[1] + most[2] &&
            particles.inverseMass[rows[i]] != 0)
            std::copy_n(to, 3, position);
    }
}

template <class T>
void Solver<T>::noteMoves() {
    for (Odometer& odometer : odometers_) odometer.stale = true;
}

template <class T>
Tile<T> Solver<T>::wholeScene(Odometer& odometer) {
    particles.gather();
    noteMoves();
    return {0,
            0,
            particles.rows(0, particles.size()),
            start_.position,
            start_.velocity,
            h_,
            particles.velocityUnit(),
            epoch_,
            odometer,
            share};
}

/// With `commits`, each tile first takes its shifts. If these are the last stages, it then starts
/// the next substep while it is still in the cache.
template <class T>
void Solver<T>::runOnTiles(Stages first, Stages last, bool commits) {
    particles.gather();
    predicted_ = particles.hasSubsteps() && last == ordered_.end() && substepsLeft_ > 1;
    const auto commit = solverKernels<T>().commit;
    const T* const velocity = afterImpacts.empty() ? start_.velocity : afterImpacts.data();
    particles.forEachTile([&](std::size_t index) {
        // Unless a stage on the whole scene needs it, the start never leaves the cache.
        alignas(64) T ownStart[4 * tileSize];
        const std::size_t offset = 4 * tileSize * index;
        Tile<T> tile{index,
                     tileSize * index,
                     particles.tile(index),
                     start_.position != nullptr ? start_.position + offset : ownStart,
                     velocity != nullptr ? velocity + offset : nullptr,
                     h_,
                     particles.velocityUnit(),
                     epoch_,
                     odometers_[index],
                     share};
        if (commits) {
            T furthest[4] = {};
            commit(tile.rows, start_.position != nullptr ? &startPosition_[offset] : ownStart,
                   furthest);
            if (!ordered_.empty()) tile.addMove(furthest);
        }
        for (auto stage = first; stage != last; ++stage) {
            if ((*stage)->isInSystem()) (*stage)->onTile(**stage, tile);
        }
        if (predicted_) predictTile(index);
    });
}

template <class T>
void Solver<T>::solveContacts() {
    if (ordered_.empty()) orderStages();
    const auto onScene = [](const Stage<T>* stage) { return stage->onScene != nullptr; };
    bool commits = particles.hasSubsteps();
    if (commits) {
        const bool shared = std::any_of(ordered_.begin(), ordered_.end(), onScene);
        if (shared) startPosition_.resize(4 * wholeBlocks(particles.size()));
        start_ = {h_,
                  shared ? startPosition_.data() : nullptr,
                  keepsStartVelocity_ ? startVelocity_.data() : nullptr,
                  particles.size(),
                  0,
                  h_};
    } else {
        noteMoves();
    }
    for (auto first = ordered_.cbegin();;) {
        const auto last = std::find_if(first, ordered_.cend(), onScene);
        if (commits || first != last) runOnTiles(first, last, std::exchange(commits, false));
        if (last == ordered_.end()) break;
        if ((*last)->isInSystem()) (*last)->onScene(**last, *this);
        first = last + 1;
    }
    --substepsLeft_;
}

template class Solver<float>;
template class Solver<double>;

}  // namespace traer::detail
