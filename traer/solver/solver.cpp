// clang-format off
#include "traer/base/exact.hpp"
// clang-format on

#include "traer/solver/solver.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "traer/solver/solver_stages.hpp"

namespace traer::detail {

template <class T>
void Solver<T>::open(const Substeps<T>& substeps, std::shared_ptr<const Slots> rules) {
    close();
    substeps_ = substeps;
    rules_ = std::move(rules);
    keepsStartVelocity_ = predicted_ = meetsAgain_ = false;
    readAt_ = 0;
    owners_ = {};
    liquids.clear();
    sands = 0;
    ownFrictions.clear();
    solids = nullptr;
    ballInverseMass.clear();
    weighedRows.clear();
    rule_ = nullptr;
    sweeps_.clearBatches();
    motionBounds_.clear();
    newEpoch();
}

template <class T>
void Solver<T>::close() noexcept {
    substeps_.count = 0;
    stages_.clear();
    ordered_.clear();
    bodies.untie();
    supports.forget();
    ledger.isBeside = nullptr;
    rules_.reset();
}

template <class T>
Stage<T>& Solver<T>::addStage(Phase phase) {
    Stage<T>& stage = stages_.add();
    stage.phase = phase;
    stage.onTile = nullptr;
    stage.onScene = stage.onWarmStart = stage.onTickEnd = nullptr;
    stage.onQuestion = nullptr;
    stage.rule = rule_;
    stage.everyRow = true;
    stage.ofBalls.reset();
    stage.members.clear();
    stage.leaning.clear();
    return stage;
}

template <class T>
void Solver<T>::leanOnPins(const std::vector<std::uint32_t>& rows) {
    if (ledger.weighs()) stages_[stages_.size() - 1].leaning = rows;
}

template <class T>
void Solver<T>::leanOnPins(const std::vector<Handle<Owned>>& members) {
    for (std::size_t i = 0; i < members.size() && ledger.weighs(); ++i) {
        const std::uint32_t row = particles.rowOf(members[i]);
        if (row < particles.size()) stages_[stages_.size() - 1].leaning.push_back(row);
    }
}

template <class T>
Stage<T>* Solver<T>::lastStage(Phase phase) {
    for (std::size_t i = stages_.size(); i-- > 0;) {
        if (stages_[i].phase == phase) return &stages_[i];
    }
    return nullptr;
}

template <class T>
void Solver<T>::findBodies() {
    bodies.update(particles.graph(), particles.order);
    bodies.weigh(particles);
}

template <class T>
void Solver<T>::findBodiesInRecords() {
    bodies.update(particles.graph(), particles.order);
    bodies.measureSpacings<T>(particles.records());
}

/// Constraints act on the shifts, so particles then move by their new velocities. With none they
/// move by the mean of the old and the new, which follows a parabola exactly.
template <class T>
void Solver<T>::gatherForSubsteps(std::size_t balanceUpTo, double tick) {
    particles.gather();
    if (std::exchange(readAt_, particles.gathers()) == particles.gathers()) return;
    particles.dragByMass(weighedRows);
    findBodies();
    const double length = std::abs(h());
    if (tick != 0) {
        sweeps_.forgetJolts();
        const double rise =
            stiffAs > length
                ? sweeps_.safeStiffening(particles, bodies, history.latest(), {h(), tick, stiffAs})
                : 1;
        stiffAs = stiffAs > length * rise ? stiffAs / rise : length;
    }
    const auto firmness =
        static_cast<T>(stiffAs > length ? length / stiffAs * (length / stiffAs) : 1);
    sweeps_.reportTo(ledger);
    sweeps_.read(particles, bodies, {h(), firmness}, balanceUpTo);
    movesByNewVelocity_ = !bodies.all().empty() || anyBodySleeps || sweeps_.hasBatches() ||
                          !liquids.empty() || lastStage(Phase::shape) != nullptr;
    if (!movesByNewVelocity_) keepStartVelocity();
    if (keepsStartVelocity_) startVelocity_.resize(4 * wholeBlocks(particles.size()));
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
void Solver<T>::predict(double time) {
    // Steps of the golden ratio spread evenly, however few are taken.
    const double turns = std::round(time / h()) * 0.6180339887498949;
    dither_ = static_cast<T>(0.998 * (turns - std::floor(turns) - 0.5));
    if (std::exchange(predicted_, false)) return;
    particles.forEachTile([this](std::size_t index) { predictTile(index); });
}

template <class T>
void Solver<T>::carryPin(std::size_t row, const Xyz& from, const Xyz& to) {
    from.store(&particles.position[4 * row]);
    (to - from).store(&particles.velocity[4 * row]);
    if (keepsStartVelocity_) (to - from).store(&startVelocity_[4 * row]);
    particles.flags[row] |= RowFlags::travelling;
}

template <class T>
void Solver<T>::solveConstraints(bool endsTick) {
    start_ = {h(), nullptr, keepsStartVelocity_ ? startVelocity_.data() : nullptr, particles.size(),
              0,   h()};
    sweeps_.solve(particles, bodies, endsTick);
    ledger.noteSolvedSprings();
}

template <class T>
void Solver<T>::measureLaws(int count) {
    const bool mayHit = anyHas(&Stage<T>::onQuestion) || anyHas(&Stage<T>::onWarmStart);
    sweeps_.measureLaws(particles, bodies, count, mayHit, demands.ofConstraints);
}

template <class T>
void Solver<T>::measureLinks(int count, bool isOpen) {
    if (bodies.all().empty()) return;
    particles.gather();
    sweeps_.measureLinks(particles, bodies, count, isOpen ? &demands.ofConstraints : nullptr,
                         jolts);
}

template <class T>
void Solver<T>::project(const StepStart<T>& start, Rods rods, bool movesByNewVelocity) {
    start_ = start;
    movesByNewVelocity_ = movesByNewVelocity;
    if (particles.graph().constraints.registry.size() == 0) rods = Rods::none;
    particles.gather();
    findBodies();
    sweeps_.reportTo(ledger);
    if (h() != 0) sweeps_.project(particles, bodies, h(), start.position, rods);
}

template class Solver<float>;
template class Solver<double>;

}  // namespace traer::detail
