// Finding which balls overlap, whatever their sizes and however they crowd.
#pragma once

#include <cstddef>
#include <vector>

#include "traer/collision/point_grid.hpp"

namespace traer::detail {

/// Keeps a grid for each range of sizes, so that no cell is much larger or smaller than its balls.
///
/// Balls that are packed far tighter than solid ones could be are a jam. Their pairs grow as the
/// square of their number, so in a large jam most are paired with only a few others, which is
/// enough to part them.
class BallPairs {
public:
    using Pair = PointGrid::Pair;

    /// An empty grid, to add the balls to. At least half of each radius must be solid.
    [[nodiscard]] PointGrid& start();
    /// Sets `pairs` to those that overlap, each once. In a jam it may list others, and omit some.
    void find(std::vector<Pair>& pairs, const Threads& threads);

private:
    using Ball = PointGrid::Ball;
    struct Level {
        PointGrid grid;
        double largest = 0;
    };

    [[nodiscard]] bool passSmallOn(std::size_t level);
    void thinJams(PointGrid& grid, std::vector<Pair>& pairs);
    [[nodiscard]] bool thinCell(std::vector<Pair>& pairs);

    std::vector<Level> levels_;
    std::vector<Ball*> bucket_, cell_;  // Working memory.
};

}  // namespace traer::detail
