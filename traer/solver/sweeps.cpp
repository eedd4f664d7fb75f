// clang-format off
#include "traer/base/exact.hpp"
// clang-format on

#include "traer/solver/sweeps.hpp"

#include <tuple>
#include <utility>

namespace traer::detail {
namespace {

constexpr int rodSweeps = 10;

SweepOrder orderOf(int sweep) {
    if (sweep == 0) return SweepOrder::first;
    return sweep % 2 == 0 ? SweepOrder::forwards : SweepOrder::backwards;
}

}  // namespace

template <class T>
LawBatch<T>& Sweeps<T>::addBatch(const ConstraintList& list, std::size_t lanes,
                                 const Packed<T>& particles) {
    list.colour(taken_);
    LawBatch<T>& batch = batches_.add();
    batch.load(list, lanes, particles);
    return batch;
}

/// A sweep backwards undoes the order of the batches too. A pair of sweeps is then symmetric, which
/// is what keeps it from adding energy.
template <class T>
void Sweeps<T>::sweep(const Packed<T>& particles, SolverRows<T> rows, SweepOrder order,
                      bool withLinks, bool withLaws) {
    const bool backwards = order == SweepOrder::backwards;
    if (withLinks && backwards) links_.sweep(particles, rows, order);
    for (std::size_t i = 0; i < batches_.size() && withLaws; ++i)
        batches_[backwards ? batches_.size() - 1 - i : i].sweep(particles, rows, h_, order);
    if (withLinks && !backwards) links_.sweep(particles, rows, order);
}

template <class T>
void Sweeps<T>::findBodies(const Packed<T>& particles, SolverRows<T> rows, bool withLinks) {
    spinGuard_.reset(particles.rowCount());
    if (withLinks) links_.describe(spinGuard_);
    for (std::size_t i = 0; i < batches_.size(); ++i)
        batches_[i].describe(particles, rows, spinGuard_);
    spinGuard_.findBodies(rows.base);
}

template <class T>
void Sweeps<T>::solve(Packed<T>& particles) {
    const SolverRows<T> rows = {particles.position.data(), particles.velocity.data()};
    spinGuard_.measure(particles, rows);
    runs_.solve(rows);
    sweep(particles, rows, SweepOrder::first, true, true);
    if (symmetric_) sweep(particles, rows, SweepOrder::backwards, true, true);
    if (balanced_) links_.balance(particles, rows);
    spinGuard_.restrain(particles, rows);
}

template <class T>
void Sweeps<T>::read(Packed<T>& particles, T h, std::size_t balanceUpTo) {
    h_ = h;
    links_.update(particles, true);
    balanced_ = links_.size() != 0 && links_.size() <= balanceUpTo;
    symmetric_ = balanced_ || !batches_.empty() || !links_.isEvenMesh(particles);
    links_.read(particles, particles.position.data(), h_, symmetric_);
    runs_.find(particles, particles.position.data(), hasBatches());
    if (balanced_) links_.readShares(particles, particles.position.data(), h_);
    spinGuard_.reset(0);
    if (balanced_ || !batches_.empty())
        findBodies(particles, {particles.position.data(), particles.velocity.data()}, true);
}

/// Sets each row's base and shift to `path(at, isPinned)`, an axis at a time.
template <class T>
template <class Path>
void Sweeps<T>::loadRows(const Packed<T>& particles, Path path) {
    for (std::size_t row = 0; row < particles.rowCount(); ++row) {
        const bool finite = (particles.flags[row] & RowFlags::nonFinite) == 0;
        for (std::size_t at = 4 * row; at < 4 * row + 3; ++at)
            std::tie(base_[at], shift_[at]) =
                finite ? path(at, base_[4 * row + 3] == 0) : std::pair<T, T>();
    }
}

template <class T>
void Sweeps<T>::projectPositions(Packed<T>& particles, const T* start, Rods rods) {
    const bool withRods = rods != Rods::none;
    const SolverRows<T> rows = {base_.data(), shift_.data()};
    loadRows(particles, [&](std::size_t at, bool isPinned) {
        const T from = isPinned ? particles.position[at] : start[at];
        return std::pair(from, particles.position[at] - from);
    });
    findBodies(particles, rows, withRods);
    spinGuard_.measure(particles, rows);
    if (withRods) runs_.solve(rows);
    const int sweeps = !withRods ? 2 : rods == Rods::positions ? 2 * rodSweeps : rodSweeps;
    for (int i = 0; i < sweeps; ++i) sweep(particles, rows, orderOf(i), withRods, true);
    spinGuard_.restrain(particles, rows);
    for (std::size_t row = 0; row < particles.size(); ++row) {
        if (base_[4 * row + 3] == 0) continue;
        for (std::size_t at = 4 * row; at < 4 * row + 3; ++at) {
            const T correction = shift_[at] - (particles.position[at] - start[at]);
            particles.position[at] += correction;
            particles.velocity[at] += correction / h_;
        }
    }
}

// Steppers that move by a·h²/2 are left with half the velocity that the rods forbid. So look one
// step ahead, and correct the velocities alone.
template <class T>
void Sweeps<T>::projectVelocities(Packed<T>& particles) {
    const SolverRows<T> rows = {base_.data(), shift_.data()};
    loadRows(particles, [&](std::size_t at, bool isPinned) {
        const T shift = particles.velocity[at] * h_;
        return std::pair(particles.position[at] - (isPinned ? shift : 0), shift);
    });
    // Stretch that other constraints hold in a rod would come back as speed in every step.
    if (!batches_.empty()) links_.allowPresentLengths(particles);
    spinGuard_.measure(particles, rows);
    if (batches_.empty()) runs_.solve(rows);
    for (int i = 0; i < rodSweeps; ++i) sweep(particles, rows, orderOf(i), true, false);
    spinGuard_.restrain(particles, rows);
    for (std::size_t row = 0; row < particles.size(); ++row) {
        for (std::size_t at = 4 * row; at < 4 * row + 3 && base_[4 * row + 3] != 0; ++at) {
            if (shift_[at] != particles.velocity[at] * h_) particles.velocity[at] = shift_[at] / h_;
        }
    }
}

template <class T>
void Sweeps<T>::project(Packed<T>& particles, T h, const T* start, Rods rods) {
    h_ = h;
    const bool withRods = rods != Rods::none;
    if (withRods) links_.update(particles, false);
    base_.resize(4 * particles.rowCount()), shift_.resize(base_.size());
    for (std::size_t row = 0; row < particles.rowCount(); ++row)
        base_[4 * row + 3] = particles.inverseMass[row];
    if (withRods) links_.read(particles, base_.data(), h_, true);
    if (withRods) runs_.find(particles, base_.data(), hasBatches());
    projectPositions(particles, start, rods);
    if (rods == Rods::positionsAndVelocities) projectVelocities(particles);
}

template class Sweeps<float>;
template class Sweeps<double>;

}  // namespace traer::detail
