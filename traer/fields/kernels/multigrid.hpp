// A quick, rough inverse of a stencil.
#pragma once

#include <cstddef>
#include <vector>

#include "traer/fields/kernels/stencil.hpp"

namespace traer::detail {

/// A V-cycle for mass·x − ∇²x = b. Each level merges the last one's cells two by two, so any size
/// and any obstacles will do. It is symmetric, as conjugate gradients need. Being rough, it works
/// in float, which halves its traffic to memory.
class Multigrid {
public:
    void build(const Stencil& stencil, double mass);
    /// Where to put b, scaled to about 1.
    [[nodiscard]] float* wanted() { return levels_[0].b.data(); }
    /// Returns x, in memory that the next call reuses. Its idle cells are arbitrary.
    [[nodiscard]] const float* cycle(const Threads& threads);

private:
    struct Level {
        std::size_t columns, rows;
        std::vector<float> east, south;
        std::vector<float> diagonal{}, b{}, x{}, spare{};

        [[nodiscard]] StencilView view() const {
            return {columns, rows, east.data(), south.data(), diagonal.data()};
        }
        void finish(const std::vector<float>& leak, const std::vector<float>& masses);
        void smooth(std::size_t sweep, std::size_t row, const float* from);
    };

    [[nodiscard]] static Level coarsen(const Level& fine, std::vector<float>& leak,
                                       std::vector<float>& masses);
    static void descend(const Threads& threads, Level& fine, Level& coarse);
    static void ascend(const Threads& threads, Level& fine, const Level& coarse);

    std::vector<Level> levels_;
};

}  // namespace traer::detail
