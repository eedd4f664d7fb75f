// clang-format off
#include "traer/base/exact.hpp"
// clang-format on

#include "traer/water/pond_kernels.hpp"

#define TRAER_KERNEL_FILE "traer/water/pond_kernels.cpp"

// clang-format off
#include "traer/simd/targets-inl.hpp"
#include "traer/water/drips-inl.hpp"
// clang-format on

TRAER_END_TARGET

#if TRAER_LAST_TARGET
namespace traer::detail {

TRAER_EXPORT(fillDrips)

void fillPond(const Threads& threads, const PondRow& first, std::size_t rows,
              const std::vector<DripData>& drips) {
    constexpr std::size_t piece = 1024;  // A multiple of every vector's width, kept on the stack.
    const std::size_t tasks = threads.tasksFor(first.size * rows * (drips.size() + 1) / 10);
    // Rings are local, so each task takes rows from all over.
    threads.run(tasks, [&](std::size_t task) {
        for (std::size_t row = task; row < rows; row += tasks) {
            for (std::size_t column = 0; column < first.size; column += piece) {
                alignas(64) float heights[piece] = {};
                PondRow part = first;
                part.heights = heights;
                part.size = std::min(piece, first.size - column);
                part.y = static_cast<float>(row) * first.cellWidth;
                part.x = static_cast<float>(column) * first.cellWidth;
                TRAER_BEST(fillDrips)(part, drips.data(), drips.size());
                std::copy_n(heights, part.size, first.heights + row * first.size + column);
            }
        }
    });
}

}  // namespace traer::detail
#endif
