// clang-format off
#include "traer/base/exact.hpp"
// clang-format on

#include "traer/collision/ball_pairs.hpp"

#include <algorithm>
#include <cmath>

namespace traer::detail {
namespace {

/// The largest radius of a level over its smallest.
constexpr double levelRatio = 8;
/// A cell with no more balls than this is never a jam.
constexpr std::size_t fewestInJam = 12;
/// The radius that marks a ball as left out of its grid.
constexpr double leftOut = -1;

/// The mean of the radii that are not 0.
template <class Balls, class Radius>
double meanRadius(const Balls& balls, Radius radiusOf) {
    double radii = 0, sized = 0;
    for (const auto& ball : balls) radii += radiusOf(ball), sized += radiusOf(ball) > 0 ? 1 : 0;
    return sized > 0 ? radii / sized : 0;
}

}  // namespace

PointGrid& BallPairs::start() {
    if (levels_.empty()) levels_.emplace_back();
    levels_[0].grid.clear();
    return levels_[0].grid;
}

/// Moves the balls that are too small for a level to the next, and says whether there were any.
/// Points with no radius stay with the smallest balls.
bool BallPairs::passSmallOn(std::size_t level) {
    double largest = 0, smallest = HUGE_VAL;
    for (const Ball& ball : levels_[level].grid.added_) {
        largest = std::max(largest, ball.radius);
        smallest = std::min(smallest, ball.radius > 0 ? ball.radius : HUGE_VAL);
    }
    levels_[level].largest = largest;
    if (smallest >= largest / levelRatio) return false;

    if (level + 1 == levels_.size()) levels_.emplace_back();
    std::vector<Ball>&own = levels_[level].grid.added_, &next = levels_[level + 1].grid.added_;
    next.clear();
    std::size_t kept = 0;
    for (const Ball& ball : own) {
        if (ball.radius < largest / levelRatio) {
            next.push_back(ball);
        } else {
            own[kept++] = ball;
        }
    }
    own.resize(kept);
    return true;
}

/// If the free balls of `cell_` are a jam, pairs each with the next two, and leaves all but a few
/// out of the grid. Those few keep the cell in touch with its neighbours.
bool BallPairs::thinCell(std::vector<Pair>& pairs) {
    const double mean = meanRadius(cell_, [](const Ball* ball) { return ball->radius; });
    const auto apart = [mean](const Ball* ball) {
        return ball->fixed || ball->radius == 0 || ball->radius > 2 * mean;
    };
    cell_.erase(std::remove_if(cell_.begin(), cell_.end(), apart), cell_.end());
    if (cell_.size() <= fewestInJam) return false;

    // A ball's solid core is as wide as its radius, and fills over half of a cube that wide.
    PointGrid::Extent extent;
    double solid = 0, widest = 0;
    for (const Ball* const ball : cell_) {
        extent.add(ball->centre);
        solid += ball->radius * ball->radius * ball->radius / 2;
        widest = std::max(widest, ball->radius);
    }
    const auto [x, y, z] = extent.sides();
    if (solid <= (x + widest) * (y + widest) * (z + widest)) return false;

    const std::size_t stride = cell_.size() / 4;
    for (std::size_t i = 0; i < cell_.size(); ++i) {
        for (std::size_t j = i + 1; j <= i + 2 && j < cell_.size(); ++j)
            pairs.emplace_back(cell_[j]->index, cell_[i]->index);
        if (i % stride != 0) cell_[i]->radius = leftOut;
    }
    return true;
}

void BallPairs::thinJams(PointGrid& grid, std::vector<Pair>& pairs) {
    const auto forEachFullBucket = [&](auto visit) {
        for (std::size_t i = 0; i <= grid.mask_; ++i) {
            const std::size_t begin = grid.starts_[i], end = grid.starts_[i + 1];
            if (end - begin > fewestInJam) visit(begin, end);
        }
    };
    // A small jam is cheap enough to list in full.
    std::size_t work = 0;
    forEachFullBucket([&](std::size_t begin, std::size_t end) {
        work += (end - begin) * std::min<std::size_t>(end - begin, 256);
    });
    if (work < 20'000) return;

    bool thinned = false;
    forEachFullBucket([&](std::size_t begin, std::size_t end) {
        bucket_.clear();
        for (std::size_t i = begin; i < end; ++i) bucket_.push_back(&grid.sorted_[i]);
        while (bucket_.size() > fewestInJam) {  // Cells may share a bucket.
            cell_.clear();
            const Ball& first = *bucket_[0];
            std::size_t kept = 0;
            for (Ball* const ball : bucket_) {
                if (grid.shareCell(*ball, first)) {
                    cell_.push_back(ball);
                } else {
                    bucket_[kept++] = ball;
                }
            }
            bucket_.resize(kept);
            thinned = thinCell(pairs) || thinned;
        }
    });
    if (!thinned) return;
    grid.added_.clear();
    for (const Ball& ball : grid.sorted_) {
        if (ball.radius != leftOut) grid.added_.push_back(ball);
    }
    grid.build(grid.cellSize_);
}

void BallPairs::find(std::vector<Pair>& pairs, const Threads& threads) {
    pairs.clear();
    for (std::size_t level = 0;; ++level) {
        const bool more = passSmallOn(level);
        if (levels_[level].largest == 0) return;
        PointGrid& grid = levels_[level].grid;
        grid.build(2 * meanRadius(grid.added_, [](const Ball& ball) { return ball.radius; }));
        // A small ball looks for larger ones, as it then needs only a few cells.
        for (std::size_t larger = 0; larger < level; ++larger)
            levels_[larger].grid.addOverlaps(grid.sorted_, levels_[larger].largest, pairs);
        if (grid.sorted_.size() > fewestInJam) thinJams(grid, pairs);
        grid.overlaps(pairs, threads);
        if (!more) return;
    }
}

}  // namespace traer::detail
