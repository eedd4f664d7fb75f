// A spatial hash over plain points.
#pragma once

#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "traer/base/threads.hpp"
#include "traer/collision/contact_kernels.hpp"

namespace traer::detail {

/// Sorts balls into cubic cells, in linear time, and finds those near a place. Balls are known by
/// the order in which they were added. One with a non-finite centre is never found.
class PointGrid {
public:
    using Point = std::array<double, 3>;
    using Pair = std::pair<std::uint32_t, std::uint32_t>;

    /// The least box round some points.
    struct Extent {
        Point low = {HUGE_VAL, HUGE_VAL, HUGE_VAL}, high = {-HUGE_VAL, -HUGE_VAL, -HUGE_VAL};

        void add(const Point& point) {
            for (std::size_t axis = 0; axis < 3; ++axis) {
                low[axis] = point[axis] < low[axis] ? point[axis] : low[axis];
                high[axis] = point[axis] > high[axis] ? point[axis] : high[axis];
            }
        }
        [[nodiscard]] Point sides() const {
            return {high[0] - low[0], high[1] - low[1], high[2] - low[2]};
        }
    };

    void clear();
    void add(const Point& centre, double radius = 0, bool fixed = false);
    /// Call after adding and before asking. A `cellSize` of 0 picks one from the density.
    void build(double cellSize);

    /// Sets `found` to the centres at most `radius` from a place, in order.
    void within(const Point& place, double radius, std::vector<std::uint32_t>& found) const;
    /// The nearest centre at most `reach` away. Of several as near, the first.
    [[nodiscard]] std::optional<std::uint32_t> nearest(const Point& place, double reach) const;
    /// Adds to `pairs` the balls that overlap, each pair once.
    void overlaps(std::vector<Pair>& pairs, const Threads& threads = {});
    /// How many balls it has, and the index of the one at a place in its own order.
    [[nodiscard]] std::size_t size() const { return sorted_.size(); }
    [[nodiscard]] std::uint32_t indexAt(std::size_t place) const { return sorted_[place].index; }
    [[nodiscard]] const Point& centreAt(std::size_t place) const { return sorted_[place].centre; }
    /// Calls `use(context, pairs, count)` on lists that together have each pair of centres at most
    /// `radius` apart, once, by their places. The cells must be that large. However many pairs
    /// there are, its memory is linear in the balls.
    void listPairsWithin(double radius, void* context,
                         void (*use)(void* context, BallPair* pairs, std::size_t count));

private:
    friend class BallPairs;

    struct Ball {
        Point centre;
        double radius;
        std::uint32_t index;
        bool fixed;
        std::uint64_t row;  // Its cell's y and z. Rows that share a bucket must not be mixed up.
    };

    /// A task's working memory.
    struct Search {
        std::vector<BallRun> runs;
        std::vector<BallPair> batch;  // With room to spare.
        std::vector<Pair> pairs;
    };

    template <class RadiusOf>
    [[nodiscard]] SortedBalls columnsOf(RadiusOf radiusOf);
    template <class Use>
    void searchAhead(const SortedBalls& balls, std::size_t begin, std::size_t end, bool orTouch,
                     Search& search, const Use& use) const;
    template <class Use>
    void searchAround(const Ball& large, double common, const Use& use) const;
    void countCells(double cellSize);
    [[nodiscard]] double cellSizeWhereCrowded() const;
    /// Adds each pair of one of these balls, of at most `largest` radius, and one of the others.
    void addOverlaps(const std::vector<Ball>& others, double largest,
                     std::vector<Pair>& pairs) const;
    [[nodiscard]] bool shareCell(const Ball& a, const Ball& b) const;
    [[nodiscard]] std::uint64_t cellOf(double coordinate, std::size_t axis) const;
    [[nodiscard]] std::size_t bucketOf(std::uint64_t x, std::uint64_t row) const;
    template <class Visit>
    void visitRuns(const Point& place, double reach, Visit visit) const;
    template <class Visit>
    void visitNear(const Point& place, double reach, Visit visit) const;

    std::vector<Ball> added_, sorted_;
    std::vector<std::uint32_t> starts_, buckets_;
    std::vector<double> columns_;
    std::vector<Search> searches_;  // By task.
    Extent extent_;
    double cellSize_ = 1, perCell_ = 1;
    std::size_t mask_ = 0;
    std::uint32_t fullest_ = 0;  // The most balls in a bucket.
    std::uint64_t layers_ = 0;   // A bit for each z that has a ball, modulo 64.
};

}  // namespace traer::detail
