// clang-format off
#include "traer/base/exact.hpp"
// clang-format on

#include "traer/collision/point_grid.hpp"

#include <algorithm>
#include <cmath>

#include "traer/base/aligned.hpp"

namespace traer::detail {
namespace {

using Point = PointGrid::Point;

constexpr double lastCell = 1e9;  // Points further out share the outermost cells.
/// A cell is a hair larger than was asked, so that no rounding hides a pair.
constexpr double cellMargin = 1 + 1e-6;
constexpr std::uint64_t anyRow = UINT64_MAX;

double distanceSquared(const Point& a, const Point& b) {
    const double x = a[0] - b[0], y = a[1] - b[1], z = a[2] - b[2];
    return (x * x + y * y) + z * z;
}

/// A number for a row of cells. Those that are within a few cells of each other have different
/// ones.
std::uint32_t nameOf(std::uint64_t row) {
    return static_cast<std::uint32_t>(row & 0xFFFFU) | static_cast<std::uint32_t>(row >> 32U)
                                                           << 16U;
}

/// About two points to a cell, whether they lie along a line, on a sheet or in a volume.
double cellSizeByDensity(const PointGrid::Extent& extent, std::size_t count) {
    Point sides = extent.sides();
    std::sort(sides.begin(), sides.end());
    const double share = 2 / static_cast<double>(count);
    return std::max({sides[2] * share, std::sqrt(sides[2] * sides[1] * share),
                     std::cbrt(sides[2] * sides[1] * sides[0] * share)});
}

}  // namespace

void PointGrid::clear() { added_.clear(); }

void PointGrid::add(const Point& centre, double radius, bool fixed) {
    Ball& ball = added_.emplace_back();
    for (std::size_t axis = 0; axis < 3; ++axis) ball.centre[axis] = centre[axis];
    ball.radius = radius;
    ball.index = static_cast<std::uint32_t>(added_.size() - 1);
    ball.fixed = fixed;
}

inline std::uint64_t PointGrid::cellOf(double coordinate, std::size_t axis) const {
    // Cells count from the origin, not from the lowest point, so that a stray cannot crowd the
    // rest.
    const double inside = std::clamp(coordinate, extent_.low[axis], extent_.high[axis]);
    return static_cast<std::uint64_t>(
        static_cast<std::int64_t>(std::clamp(inside * perCell_, -lastCell, lastCell) + lastCell));
}

// Cells that are neighbours along x get neighbouring buckets, so a query reads one run per row.
inline std::size_t PointGrid::bucketOf(std::uint64_t x, std::uint64_t row) const {
    return static_cast<std::size_t>(x + (((row ^ (row >> 19U)) * 0x9E37'79B9'7F4A'7C15U) >> 32U)) &
           mask_;
}

bool PointGrid::shareCell(const Ball& a, const Ball& b) const {
    return a.row == b.row && cellOf(a.centre[0], 0) == cellOf(b.centre[0], 0);
}

/// Finds each ball's bucket, and leaves the count of bucket b in `starts_[b + 2]`.
void PointGrid::countCells(double cellSize) {
    cellSize_ = cellSize > 0 ? std::clamp(cellSize * cellMargin, 1e-300, 1e300) : 1;
    perCell_ = 1 / cellSize_;
    for (mask_ = 15; mask_ < 2 * added_.size();) mask_ = 2 * mask_ + 1;
    starts_.assign(mask_ + 3, 0);
    buckets_.resize(added_.size());
    std::uint64_t layers = 0;
    std::uint32_t fullest = 0;
    for (std::size_t i = 0; i < added_.size(); ++i) {
        Ball& ball = added_[i];
        const std::uint64_t z = cellOf(ball.centre[2], 2);
        layers |= std::uint64_t{1} << (z % 64);
        ball.row = cellOf(ball.centre[1], 1) | (z << 32U);
        buckets_[i] = static_cast<std::uint32_t>(bucketOf(cellOf(ball.centre[0], 0), ball.row));
        fullest = std::max(fullest, ++starts_[buckets_[i] + 2]);
    }
    layers_ = layers;
    fullest_ = fullest;
}

/// The size that the density in a typical ball's cell asks for, or 0 if that is not crowded.
double PointGrid::cellSizeWhereCrowded() const {
    constexpr std::size_t probes = 16, mostInCell = 16;
    std::array<std::pair<std::uint32_t, std::size_t>, probes> crowds;
    for (std::size_t probe = 0; probe < probes; ++probe) {
        const std::size_t i = (probe * 2'654'435'761U + added_.size() / 2) % added_.size();
        crowds[probe] = {starts_[buckets_[i] + 2], i};
    }
    std::sort(crowds.begin(), crowds.end());
    // Above the median, as a search costs far more in a crowd than a few empty cells do.
    const auto [crowd, typical] = crowds[3 * probes / 4];
    if (crowd <= mostInCell) return 0;
    Extent extent;
    std::size_t count = 0;
    for (std::size_t i = 0; i < added_.size(); ++i) {
        if (buckets_[i] == buckets_[typical] && shareCell(added_[i], added_[typical])) {
            extent.add(added_[i].centre);
            ++count;
        }
    }
    return count > mostInCell ? cellSizeByDensity(extent, count) : 0;
}

void PointGrid::build(double cellSize) {
    const auto spoilt = [](const Ball& ball) {
        return distanceSquared(ball.centre, ball.centre) != 0;
    };
    added_.erase(std::remove_if(added_.begin(), added_.end(), spoilt), added_.end());
    Extent extent;
    for (const Ball& ball : added_) extent.add(ball.centre);
    extent_ = extent;
    sorted_.resize(added_.size());
    if (added_.empty()) return;

    countCells(cellSize > 0 ? cellSize : cellSizeByDensity(extent_, added_.size()));
    // Strays and far-flung clusters make the mean density a poor guide, so zoom in on the crowd.
    for (int zoom = 0; zoom < 8 && !(cellSize > 0); ++zoom) {
        const double finer = cellSizeWhereCrowded();
        if (!(finer > 0 && finer < cellSize_ / 2)) break;
        countCells(finer);
    }
    for (std::size_t i = 2; i < starts_.size(); ++i) starts_[i] += starts_[i - 1];
    for (std::size_t i = 0; i < added_.size(); ++i) sorted_[starts_[buckets_[i] + 1]++] = added_[i];
}

/// Calls `visit(begin, end, row)` on runs of balls. Those of them in that row, or with `anyRow`
/// all, are at least the balls whose centres are within `reach`, once each.
template <class Visit>
void PointGrid::visitRuns(const Point& place, double reach, Visit visit) const {
    if (sorted_.empty()) return;
    std::uint64_t from[3];
    std::uint64_t to[3];
    double cells = 1;
    for (std::size_t axis = 0; axis < 3; ++axis) {
        const double slack = reach + 1e-15 * (std::abs(place[axis]) + reach);  // For rounding.
        from[axis] = cellOf(place[axis] - slack, axis);
        to[axis] = cellOf(place[axis] + slack, axis);
        cells *= static_cast<double>(to[axis] - from[axis] + 1);
    }
    const Ball* const balls = sorted_.data();
    if (cells > static_cast<double>(sorted_.size()))
        return visit(balls, balls + sorted_.size(), anyRow);
    for (std::uint64_t z = from[2]; z <= to[2]; ++z) {
        if (((layers_ >> (z % 64)) & 1U) == 0) continue;
        for (std::uint64_t y = from[1]; y <= to[1]; ++y) {
            const std::uint64_t row = y | (z << 32U);
            const auto run = [&](std::size_t begin, std::size_t end) {
                visit(balls + begin, balls + end, row);
            };
            const std::size_t first = bucketOf(from[0], row);
            const std::size_t last = bucketOf(to[0], row);
            run(starts_[first], first <= last ? starts_[last + 1] : sorted_.size());
            if (last < first) run(0, starts_[last + 1]);
        }
    }
}

template <class Visit>
void PointGrid::visitNear(const Point& place, double reach, Visit visit) const {
    visitRuns(place, reach, [&](const Ball* ball, const Ball* end, std::uint64_t row) {
        for (; ball != end; ++ball) {
            if (ball->row == row || row == anyRow) visit(*ball);
        }
    });
}

void PointGrid::within(const Point& place, double radius, std::vector<std::uint32_t>& found) const {
    found.clear();
    visitNear(place, radius, [&](const Ball& ball) {
        if (distanceSquared(ball.centre, place) <= radius * radius) found.push_back(ball.index);
    });
    std::sort(found.begin(), found.end());
}

std::optional<std::uint32_t> PointGrid::nearest(const Point& place, double reach) const {
    std::pair best(reach * reach, UINT32_MAX);
    double searched = cellSize_;
    while (!sorted_.empty()) {
        std::size_t seen = 0;
        visitNear(place, std::min(searched, reach), [&](const Ball& ball) {
            best = std::min(best, std::pair(distanceSquared(ball.centre, place), ball.index));
            ++seen;
        });
        if (best.first <= searched * searched || seen == sorted_.size()) break;
        searched *= 2;
    }
    return best.second != UINT32_MAX ? std::optional(best.second) : std::nullopt;
}

void PointGrid::addOverlaps(const std::vector<Ball>& others, double largest,
                            std::vector<Pair>& pairs) const {
    for (const Ball& other : others) {
        const auto test = [&](const Ball& ball) {
            const double reach = ball.radius + other.radius;
            if (distanceSquared(ball.centre, other.centre) < reach * reach)
                pairs.emplace_back(ball.index, other.index);
        };
        if (sorted_.size() <= 8) {  // Finding the cells would cost more.
            std::for_each(sorted_.begin(), sorted_.end(), test);
        } else {
            visitNear(other.centre, other.radius + largest, test);
        }
    }
}

/// One with a negative radius is left out.
template <class RadiusOf>
SortedBalls PointGrid::columnsOf(RadiusOf radiusOf) {
    const std::size_t stride = sorted_.size() + blockSize;
    columns_.resize(5 * stride);
    const auto column = [&](std::size_t k) { return &columns_[k * stride]; };
    for (std::size_t i = 0; i < sorted_.size(); ++i) {
        const Ball& ball = sorted_[i];
        for (std::size_t axis = 0; axis < 3; ++axis) column(axis)[i] = ball.centre[axis];
        column(3)[i] = radiusOf(ball);
        column(4)[i] = column(3)[i] >= 0 ? nameOf(ball.row) : -1.0;
    }
    return {{column(0), column(1), column(2)}, column(3), column(4)};
}

/// Calls `use(pairs, count)` on the pairs of some balls that are at most a cell wide. Each looks
/// only at the half of its neighbouring cells that come after it.
template <class Use>
void PointGrid::searchAhead(const SortedBalls& balls, std::size_t begin, std::size_t end,
                            bool orTouch, Search& search, const Use& use) const {
    constexpr std::size_t runsInBatch = 256, mostRuns = 10, testsInBatch = 4096;
    constexpr std::uint64_t layer = std::uint64_t{1} << 32U;
    search.runs.resize(runsInBatch + mostRuns);
    BallRun* const runs = search.runs.data();
    std::size_t count = 0, tests = 0;
    for (auto i = static_cast<std::uint32_t>(begin); i < end; ++i) {
        const std::uint64_t x = cellOf(sorted_[i].centre[0], 0), row = sorted_[i].row;
        const auto addRun = [&](std::uint32_t from, std::uint32_t to, std::uint64_t inRow) {
            runs[count++] = {i, from, to, nameOf(inRow)};
            tests += to - from;
        };
        const auto addRow = [&](std::uint64_t other) {
            const std::size_t first = bucketOf(x - 1, other), last = (first + 2) & mask_;
            const std::uint32_t from = other == row ? i + 1 : starts_[first];
            const bool wraps = last < (other == row ? (first + 1) & mask_ : first);
            addRun(from, starts_[wraps ? mask_ + 1 : last + 1], other);
            if (wraps) addRun(0, starts_[last + 1], other);
        };
        if (balls.radius[i] >= 0) {
            addRow(row);
            addRow(row + 1);
        }
        if (balls.radius[i] >= 0 && (layers_ >> ((row >> 32U) + 1) % 64 & 1U) != 0) {
            for (const std::uint64_t other : {row + layer - 1, row + layer, row + layer + 1})
                addRow(other);
        }
        if (count < runsInBatch && tests < testsInBatch && i + 1 < end) continue;
        search.batch.resize(std::max(search.batch.size(), tests + blockSize));
        use(search.batch.data(),
            contactKernels<double>().findPairs(balls, runs, count, orTouch, search.batch.data()));
        count = tests = 0;
    }
}

/// Calls `use(other)` on the balls that a large one overlaps. Of two large ones, the larger looks.
template <class Use>
void PointGrid::searchAround(const Ball& large, double common, const Use& use) const {
    visitNear(large.centre, 2 * large.radius, [&](const Ball& other) {
        const double reach = large.radius + other.radius;
        if (distanceSquared(large.centre, other.centre) < reach * reach &&
            (other.radius <= common ||
             std::pair(other.radius, other.index) < std::pair(large.radius, large.index)))
            use(other);
    });
}

void PointGrid::listPairsWithin(double radius, void* context,
                                void (*use)(void*, BallPair*, std::size_t)) {
    searches_.resize(std::max<std::size_t>(1, searches_.size()));
    searchAhead(columnsOf([radius](const Ball& /*ball*/) { return radius / 2; }), 0, sorted_.size(),
                true, searches_[0],
                [&](BallPair* pairs, std::size_t count) { use(context, pairs, count); });
}

/// The balls that are too large for a cell look further, so a few of those do not slow the rest.
void PointGrid::overlaps(std::vector<Pair>& pairs, const Threads& threads) {
    const double common = cellSize_ / (1 + cellMargin);
    const SortedBalls balls =
        columnsOf([common](const Ball& ball) { return ball.radius <= common ? ball.radius : -1; });
    const std::size_t tasks = threads.tasksFor(8 * sorted_.size());
    searches_.resize(std::max(tasks, searches_.size()));
    threads.run(tasks, [&](std::size_t task) {
        std::vector<Pair>& found = task == 0 ? pairs : searches_[task].pairs;
        if (task != 0) found.clear();
        searchAhead(balls, sorted_.size() * task / tasks, sorted_.size() * (task + 1) / tasks,
                    false, searches_[task], [&](const BallPair* batch, std::size_t count) {
                        found.resize(found.size() + count);
                        std::transform(batch, batch + count, found.data() + found.size() - count,
                                       [&](BallPair pair) {
                                           return Pair(indexAt(pair.second), indexAt(pair.first));
                                       });
                    });
    });
    for (std::size_t task = 1; task < tasks; ++task)
        pairs.insert(pairs.end(), searches_[task].pairs.begin(), searches_[task].pairs.end());
    for (const Ball& ball : sorted_) {
        if (ball.radius > common)
            searchAround(ball, common,
                         [&](const Ball& other) { pairs.emplace_back(ball.index, other.index); });
    }
}

}  // namespace traer::detail
