// The solver's part in a step that an explicit stepper took: correcting where that left the
// particles.

// clang-format off
#include "traer/base/exact.hpp"
// clang-format on

#include "traer/solver/solver.hpp"

namespace traer::detail {
namespace {

constexpr int rodSweeps = 10;

SweepOrder orderOf(int sweep) {
    if (sweep == 0) return SweepOrder::first;
    return sweep % 2 == 0 ? SweepOrder::forwards : SweepOrder::backwards;
}

}  // namespace

/// Sets the rows to where the particles will be in `lookAhead`, or with 0 to where they are.
template <class T>
void Solver<T>::loadBase(T lookAhead) {
    for (std::size_t row = 0; row < particles.rowCount(); ++row) {
        const bool finite = (particles.flags[row] & RowFlags::nonFinite) == 0;
        const bool pinned = base_[4 * row + 3] == 0;
        for (std::size_t at = 4 * row; at < 4 * row + 3; ++at) {
            shift_[at] = finite ? particles.velocity[at] * lookAhead : 0;
            base_[at] = finite ? particles.position[at] - (pinned ? shift_[at] : 0) : 0;
        }
    }
}

template <class T>
void Solver<T>::projectPositions(bool withRods) {
    const SolverRows<T> rows = {base_.data(), shift_.data()};
    loadBase(0);
    findBodies(rows, withRods);
    spinGuard_.measure(particles, {rows, particles.velocity.data(), h_});
    for (int i = 0; i < (withRods ? rodSweeps : 2); ++i) sweep(rows, orderOf(i), withRods, true);
    spinGuard_.restrain(particles, {rows, particles.velocity.data(), h_});
    for (std::size_t row = 0; row < particles.size(); ++row) {
        if (base_[4 * row + 3] == 0) continue;
        for (std::size_t at = 4 * row; at < 4 * row + 3; ++at) {
            particles.position[at] += shift_[at];
            particles.velocity[at] += shift_[at] / h_;
        }
    }
}

// Steppers that move by a·h²/2 are left with half the velocity that the rods forbid. So look one
// step ahead, and correct the velocities alone.
template <class T>
void Solver<T>::projectVelocities() {
    const SolverRows<T> rows = {base_.data(), shift_.data()};
    loadBase(h_);
    // Stretch that other constraints hold in a rod would come back as speed in every step.
    if (!batches_.empty()) links_.allowPresentLengths(particles);
    spinGuard_.measure(particles, {rows});
    for (int i = 0; i < rodSweeps; ++i) sweep(rows, orderOf(i), true, false);
    spinGuard_.restrain(particles, {rows});
    for (std::size_t row = 0; row < particles.size(); ++row) {
        for (std::size_t at = 4 * row; at < 4 * row + 3 && base_[4 * row + 3] != 0; ++at) {
            if (shift_[at] != particles.velocity[at] * h_) particles.velocity[at] = shift_[at] / h_;
        }
    }
}

template <class T>
void Solver<T>::project(const StepStart<T>& start, bool withRods) {
    start_ = start;
    withRods = withRods && particles.graph().constraints.registry.size() != 0;
    if (h_ == 0 || (!withRods && batches_.empty())) return;
    particles.gather();
    if (withRods) links_.update(particles, false);
    base_.resize(4 * particles.rowCount()), shift_.resize(base_.size());
    for (std::size_t row = 0; row < particles.rowCount(); ++row)
        base_[4 * row + 3] = particles.inverseMass[row];
    if (withRods) links_.read(particles, base_.data(), h_, false);
    projectPositions(withRods);
    if (withRods) projectVelocities();
}

template void Solver<float>::project(const StepStart<float>&, bool);
template void Solver<double>::project(const StepStart<double>&, bool);

}  // namespace traer::detail
