// Constraints that a law defines by its value and its gradient, as the solver sweeps them.
#pragma once

#include <cstddef>
#include <cstdint>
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

    Evaluate evaluate = nullptr;
    const void* laws = nullptr;
    /// Where the laws are kept.
    Reused memory;
    /// α: the value that a unit of force leaves.
    double compliance = 0;

    /// Lays out the constraints by colour, with `lanes` of them to a block: `blockSize` or 1.
    void load(const ConstraintList& list, std::size_t lanes, const Packed<T>& particles);
    /// One Gauss–Seidel sweep in a substep of `h`.
    void sweep(const Packed<T>& particles, SolverRows<T> rows, T h, SweepOrder order);

    /// Tells a guard which particles its constraints connect, and exempts any that can turn a body.
    void describe(const Packed<T>& particles, SolverRows<T> rows, SpinGuard<T>& guard);

private:
    struct Block {
        std::size_t first, count, particles;
        std::size_t offset;  // Into `rows_`.
    };
    struct Colour {
        std::size_t begin, end;  // Of its blocks.
        std::size_t work;        // For threads to share: 0 if they must go in turn.
    };

    /// Calls `use(view)` once the block's values and gradients are set.
    template <class Use>
    void withEvaluated(const Block& block, const Packed<T>& particles, SolverRows<T> rows, Use use);

    std::vector<Block> blocks_;
    std::vector<Colour> colours_;
    std::vector<std::uint32_t> rows_;
    Aligned<T> impulses_;
    std::vector<T> points_, gradients_;  // For constraints that go singly, which may be any size.
    std::size_t lanes_ = 1;
    bool anyWithoutRow_ = false;
};

}  // namespace traer::detail
