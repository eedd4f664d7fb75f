// Sweeping a substep's constraints: links, and the batches that have joined.
#pragma once

#include <cstddef>
#include <vector>

#include "traer/solver/law_batch.hpp"
#include "traer/solver/link_batch.hpp"
#include "traer/solver/rod_runs.hpp"
#include "traer/solver/spin_guard.hpp"

namespace traer::detail {

/// What rods and ropes correct after a stepper's own step. One that moves by its new velocity needs
/// only the positions.
enum class Rods { none, positions, positionsAndVelocities };

/// `T` is float or double.
template <class T>
class Sweeps {
public:
    void clearBatches() { batches_.clear(); }
    /// The caller gives the batch its laws, in the list's `order`.
    [[nodiscard]] LawBatch<T>& addBatch(const ConstraintList& list, std::size_t lanes,
                                        const Packed<T>& particles);
    [[nodiscard]] bool hasBatches() const { return !batches_.empty(); }
    [[nodiscard]] const LinkBatch<T>& links() const { return links_; }

    /// Reads springs, rods and ropes, for `solve` in substeps of `h`.
    ///
    /// One sweep can gain energy wherever many constraints share a particle, so all but an even
    /// mesh will get a second, backwards. Both favour the colour that comes last, so with up to
    /// `balanceUpTo` links a third, which treats all links alike, takes that bias out.
    void read(Packed<T>& particles, T h, std::size_t balanceUpTo);
    /// Moves the shifts of a substep until the constraints hold.
    void solve(Packed<T>& particles);

    /// Corrects a step of `h` that an explicit stepper took from the rows `start`. Its springs were
    /// forces.
    void project(Packed<T>& particles, T h, const T* start, Rods rods);

private:
    void sweep(const Packed<T>& particles, SolverRows<T> rows, SweepOrder order, bool withLinks,
               bool withLaws);
    void findBodies(const Packed<T>& particles, SolverRows<T> rows, bool withLinks);
    template <class Path>
    void loadRows(const Packed<T>& particles, Path path);
    void projectPositions(Packed<T>& particles, const T* start, Rods rods);
    void projectVelocities(Packed<T>& particles);

    LinkBatch<T> links_;
    RodRuns<T> runs_;
    ReusedList<LawBatch<T>> batches_;
    SpinGuard<T> spinGuard_;
    T h_ = 0;
    bool symmetric_ = false, balanced_ = false;
    std::vector<ColourSet> taken_;
    Aligned<T> base_, shift_;  // For `project`, whose copy has plain positions and velocities.
};

}  // namespace traer::detail
