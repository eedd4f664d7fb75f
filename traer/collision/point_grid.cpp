// clang-format off
#include "traer/base/exact.hpp"
// clang-format on

#include "traer/collision/point_grid.hpp"

#include <algorithm>
#include <cmath>

namespace traer::detail {
namespace {

using Point = PointGrid::Point;

constexpr double lastCell = 1e9;  // Points further out share the outermost cells.
constexpr std::uint64_t anyRow = UINT64_MAX;

double distanceSquared(const Point& a, const Point& b) {
    const double x = a[0] - b[0], y = a[1] - b[1], z = a[2] - b[2];
    return (x * x + y * y) + z * z;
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
    added_.push_back({centre, radius, static_cast<std::uint32_t>(added_.size()), fixed, 0});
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
    cellSize_ = cellSize > 1e-300 && cellSize < 1e300 ? cellSize : 1;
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
    layers_ = layers, fullest_ = fullest;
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
        if (buckets_[i] == buckets_[typical] && shareCell(added_[i], added_[typical]))
            extent.add(added_[i].centre), ++count;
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

void PointGrid::listPairsWithin(double radius, void* context,
                                void (*use)(void*, const Pair*, std::size_t)) {
    constexpr std::size_t batch = 1024;
    found_.resize(std::max<std::size_t>(1, found_.size()));
    found_[0].pairs.resize(batch + sorted_.size());
    Pair* const out = found_[0].pairs.data();
    std::size_t count = 0;
    for (const Ball& own : sorted_) {
        const Ball a = own;
        visitRuns(a.centre, radius, [&](const Ball* b, const Ball* end, std::uint64_t row) {
            // Each pair is found by the first of its balls in memory.
            for (b = std::max(b, &own + 1); b < end; ++b) {
                out[count] = {a.index, b->index};
                count +=
                    static_cast<unsigned>(distanceSquared(a.centre, b->centre) <= radius * radius) &
                    (static_cast<unsigned>(b->row == row) | static_cast<unsigned>(row == anyRow));
            }
        });
        if (count >= batch) use(context, out, std::exchange(count, 0));
    }
    use(context, out, count);
}

void PointGrid::overlaps(std::vector<Pair>& pairs, const Threads& threads) {
    const std::size_t tasks = threads.tasksFor(16 * sorted_.size());
    found_.resize(std::max(tasks, found_.size()));
    threads.run(tasks, [&](std::size_t task) {
        std::vector<Pair> found = std::move(found_[task].pairs);
        found.resize(std::max(found.size(), sorted_.size()));
        std::size_t count = 0;
        for (std::size_t i = sorted_.size() * task / tasks; i < sorted_.size() * (task + 1) / tasks;
             ++i) {
            // The larger ball of a pair looks for the smaller, so a few large ones do not slow the
            // rest.
            const Ball a = sorted_[i];
            if (a.radius == 0) continue;
            visitRuns(a.centre, 2 * a.radius,
                      [&](const Ball* b, const Ball* end, std::uint64_t row) {
                          // Each is written, and kept only if it overlaps: no branch could be
                          // predicted.
                          const std::size_t room = count + static_cast<std::size_t>(end - b);
                          if (found.size() < room)
                              found.reserve(room + room / 4), found.resize(room + room / 4);
                          for (Pair* const out = found.data(); b != end; ++b) {
                              const double reach = a.radius + b->radius;
                              const auto bit = [](bool condition) {
                                  return static_cast<unsigned>(condition);
                              };
                              out[count] = {a.index, b->index};
                              count += bit(distanceSquared(a.centre, b->centre) < reach * reach) &
                                       (bit(b->row == row) | bit(row == anyRow)) &
                                       (bit(b->radius < a.radius) |
                                        (bit(b->radius == a.radius) & bit(b->index < a.index)));
                          }
                      });
        }
        found_[task] = {std::move(found), count};
    });
    for (std::size_t task = 0; task < tasks; ++task)
        pairs.insert(pairs.end(), found_[task].pairs.data(),
                     found_[task].pairs.data() + found_[task].count);
}

}  // namespace traer::detail
