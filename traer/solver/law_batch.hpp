// Constraints that a law defines by its value and its gradient, as the solver sweeps them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <utility>
#include <vector>

#include "traer/base/reused.hpp"
#include "traer/solver/constraint_list.hpp"
#include "traer/solver/link_batch.hpp"
#include "traer/solver/spin_guard.hpp"

namespace traer::detail {

/// Constraints of a fixed size up to this go side by side, a block at a time. Others go singly.
inline constexpr std::size_t mostParticlesInLanes = 8;

/// `T` is float or double.
template <class T>
class LawBatch {
public:
    /// Sets a block's values and gradients, from the laws at `first` and on in colour order.
    using Evaluate = void (*)(const void* laws, std::size_t first, const ConstraintBlock<T>& block);

    /// Gathers, evaluates and solves a block of `blockSize` lanes in one go, to the same bits.
    using Solve = void (*)(const void* laws, std::size_t first, const ConstraintBlock<T>& block,
                           SolverRows<T> rows, LawStep<T> step);

    Evaluate evaluate = nullptr;
    /// It may be null.
    Solve solve = nullptr;
    const void* laws = nullptr;
    /// Where the laws are kept.
    Reused memory;
    /// α: the value that a unit of force leaves.
    double compliance = 0;
    /// The longest move over which a gradient holds, as a share of its constraint's size. 0 is any.
    double linearWithin = 0;
    /// Whether its constraints are known to put no force or torque on a body as a whole.
    bool isInternal = false;

    /// Lays out the constraints by colour, with `lanes` of them to a block: `blockSize` or 1.
    void load(const ConstraintList& list, std::size_t lanes, const Packed<T>& particles);
    /// Whether that would change nothing.
    [[nodiscard]] bool isLoaded(const ConstraintList& list, const Packed<T>& particles) const {
        return edition_ != nullptr && edition_ == list.edition() && rowsAt_ == rowsOf(particles);
    }
    /// One Gauss–Seidel sweep.
    void sweep(const Packed<T>& particles, SolverRows<T> rows, Stride<T> stride, SweepOrder order);

    /// Tells what the sweeps since the first have done to pins.
    void report(const Pulls<T>& pulls) const;

    /// Which particles its constraints join.
    [[nodiscard]] const std::vector<Bodies::Tied>& ties() const { return ties_; }
    /// Exempts from a guard the bodies that its constraints can turn, and marks those that are
    /// crushed: so far from meeting them that a sweep is nearly too long to be linear.
    void survey(const Packed<T>& particles, SolverRows<T> rows, Stride<T> stride,
                const Bodies& bodies, SpinGuard<T>& guard, std::vector<std::uint8_t>& isCrushed);
    struct Errors {
        /// The furthest that another sweep would move a particle, as a share of its constraint's
        /// size.
        double strain = 0;
        /// The same for the dent that a constraint would take if it were stopped at once.
        double dent = 0;
    };
    /// An impulse counts for at most `greatestPull`.
    [[nodiscard]] Errors worstErrors(const Packed<T>& particles, SolverRows<T> rows,
                                     Stride<T> stride, double greatestPull);
    /// Adds to each body's sum what its constraints here store by the error of substeps of `h`: the
    /// energy times the square of that.
    void addStoredEnergy(const Packed<T>& particles, SolverRows<T> rows, const Bodies& bodies,
                         double h, std::vector<double>& sums);

private:
    struct Block {
        std::size_t first, count, particles;
        std::size_t offset;  // Into `rows_`.
    };
    struct Colour {
        std::size_t begin, end;  // Of its blocks.
        std::size_t work;        // For threads to share: 0 if they must go in turn.
    };

    /// It changes when any particle's row does.
    using RowsVersion = std::pair<std::uint64_t, std::size_t>;
    [[nodiscard]] static RowsVersion rowsOf(const Packed<T>& particles) {
        return {particles.graph().particles.version(), particles.size()};
    }

    void findTies(const Packed<T>& particles);
    /// Calls `use(view)` once the block's values and gradients are set.
    template <class Use>
    void withEvaluated(const Block& block, const Packed<T>& particles, SolverRows<T> rows, Use use);
    void solveBlock(const Block& block, const Packed<T>& particles, SolverRows<T> rows,
                    const LawStep<T>& step);

    std::vector<Block> blocks_;
    std::vector<Colour> colours_;
    std::vector<std::uint32_t> rows_;
    Aligned<T> impulses_;
    std::vector<T> points_, gradients_;  // For constraints that go singly, which may be any size.
    std::vector<Bodies::Tied> ties_;
    std::shared_ptr<const void> edition_;
    RowsVersion rowsAt_;
    std::size_t lanes_ = 1;
    bool anyWithoutRow_ = false;
};

}  // namespace traer::detail
