// Constraints that a law defines by its value and its gradient, as the solver sweeps them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "traer/base/reused.hpp"
#include "traer/solver/constraint_list.hpp"
#include "traer/solver/link_batch.hpp"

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
    void sweep(const Packed<T>& particles, SolverRows<T> rows, T h, SweepOrder way);

    /// Calls `visit(first, row)` for each later particle of each constraint, with the rows of both.
    template <class Visit>
    void forEachPair(Visit visit) const {
        for (const Block& block : blocks_) {
            const std::uint32_t* const rows = &rows_[block.offset];
            for (std::size_t k = 0; k < block.particles; ++k) {
                for (std::size_t i = 0; i < block.count; ++i)
                    visit(rows[i] / 4, rows[k * lanes_ + i] / 4);
            }
        }
    }

private:
    struct Block {
        std::size_t first, count, particles;
        std::size_t offset;  // Into `rows_`.
    };
    struct Colour {
        std::size_t begin, end;  // Of its blocks.
        std::size_t work;        // For threads to share: 0 if they must go in turn.
    };

    void solve(const Block& block, const Packed<T>& particles, SolverRows<T> rows, T scaled);

    std::vector<Block> blocks_;
    std::vector<Colour> colours_;
    std::vector<std::uint32_t> rows_;
    Aligned<T> impulses_;
    std::vector<T> points_, gradients_;  // For constraints that go singly, which may be any size.
    std::size_t lanes_ = 1;
    bool anyWithoutRow_ = false;
};

}  // namespace traer::detail
