// clang-format off
#include "traer/base/exact.hpp"
// clang-format on

// Tracing a picture.

#include "traer/soft/silhouette.hpp"

#include <algorithm>
#include <cstring>
#include <string>
#include <utility>

#include "traer/base/checks.hpp"
#include "traer/base/finite.hpp"
#include "traer/collision/shell_pieces.hpp"

namespace traer::detail {
namespace {

/// Follows the cracks between solid pixels and empty ones. `levelAt(index)` is positive for a solid
/// one, and the outline passes where it would be 0.
template <class LevelAt>
class CrackTracer {
public:
    CrackTracer(const Raster& raster, LevelAt levelAt)
        : raster_(raster), levelAt_(levelAt), marks_((raster.rows + 2) * stride_) {
        for (std::size_t y = 0; y < raster.rows; ++y) {
            std::uint8_t* const row = &marks_[(y + 1) * stride_ + 1];
            const std::size_t first = y * raster.columns, count = raster.columns;
            for (std::size_t x = 0; x < count; ++x) row[x] = levelAt(first + x) > 0 ? solid : 0;
        }
    }

    [[nodiscard]] Silhouette run(const char* call) {
        for (std::size_t at = 1; at < marks_.size(); ++at) {
            // Most of a picture is long runs.
            while (at + 8 < marks_.size() && std::memcmp(&marks_[at - 1], &marks_[at], 8) == 0)
                at += 8;
            if (marks_[at] != solid || marks_[at - 1] != 0) continue;
            follow(static_cast<int>(at % stride_) - 1, static_cast<int>(at / stride_) - 1);
            keepLoop();
            if (static_cast<double>(found_.points.size()) > shellPieceLimit)
                refuse(call, "its outlines have over " + show(shellPieceLimit, 9) + " segments");
        }
        return std::move(found_);
    }

private:
    static constexpr std::uint8_t solid = 1, traced = 3;
    struct Crack {
        Xyz place;
        /// Whether it lies on a lattice of every fourth pixel. Points are kept there, so that a
        /// part which has not moved has the same ones in each frame.
        bool isOnLattice;
    };

    [[nodiscard]] std::uint8_t& markAt(int x, int y) {
        return marks_[static_cast<std::size_t>(y + 1) * stride_ + static_cast<std::size_t>(x + 1)];
    }
    /// How far from a solid pixel's centre to its empty neighbour's the outline passes.
    [[nodiscard]] double crossing(int x, int y, int outX, int outY) const {
        const int nextX = x + outX, nextY = y + outY;
        const auto column = static_cast<std::size_t>(nextX), row = static_cast<std::size_t>(nextY);
        if (column >= raster_.columns || row >= raster_.rows) return 0.5;
        const double inner = levelAt_(static_cast<std::size_t>(y) * raster_.columns +
                                      static_cast<std::size_t>(x)),
                     outer = levelAt_(row * raster_.columns + column);
        return isFiniteNumber(inner - outer) ? inner / (inner - outer) : 0.5;
    }

    /// Goes once round, from the left side of a pixel.
    void follow(const int firstX, const int firstY) {
        cracks_.clear();
        int x = firstX, y = firstY, outX = -1, outY = 0;
        do {
            if (outX == -1) markAt(x, y) = traced;
            const double share = crossing(x, y, outX, outY);
            cracks_.push_back(
                {Xyz{x + 0.5 + outX * share, y + 0.5 + outY * share, 0} * raster_.pixelSize,
                 (outX != 0 ? y : x) % 4 == 0});
            const int onX = -outY, onY = outX;
            if (markAt(x + onX + outX, y + onY + outY) != 0) {
                x += onX + std::exchange(outX, -onX);
                y += onY + std::exchange(outY, -onY);
            } else if (markAt(x + onX, y + onY) != 0) {
                x += onX;
                y += onY;
            } else {
                outX = onX;
                outY = onY;
            }
        } while (x != firstX || y != firstY || outX != -1);
    }

    /// A point is a mean of the cracks round it, which smooths away the steps between pixels. A
    /// small loop would shrink, so it has fewer to each.
    void keepLoop() {
        const std::size_t count = cracks_.size(), reach = std::clamp<std::size_t>(count / 16, 1, 4);
        for (std::size_t i = 0, since = 0; i < count; ++i) {
            const bool isKept = reach == 1 || cracks_[i].isOnLattice || ++since > 4;
            if (!isKept) continue;
            since = 0;
            Xyz sum = cracks_[i].place * static_cast<double>(reach);
            for (std::size_t k = 1; k < reach; ++k)
                sum += (cracks_[(i + k) % count].place + cracks_[(i + count - k) % count].place) *
                       static_cast<double>(reach - k);
            found_.points.push_back(sum * (1 / static_cast<double>(reach * reach)));
        }
        found_.ends.push_back(static_cast<std::uint32_t>(found_.points.size()));
    }

    const Raster& raster_;
    LevelAt levelAt_;
    std::size_t stride_ = raster_.columns + 2;
    std::vector<std::uint8_t> marks_;  // With an empty border.
    std::vector<Crack> cracks_;
    Silhouette found_;
};

[[noreturn]] void refuseCount(const char* call, const Raster& raster, const char* each,
                              std::size_t count) {
    refuse(call, "it has " + std::to_string(raster.columns) + " by " + std::to_string(raster.rows) +
                     " pixels, which need " + each + " each, but was given " +
                     (count == 0 ? "an empty picture" : std::to_string(count) + " in all"));
}

}  // namespace

Silhouette traceBitmap(const char* call, const Raster& raster, const std::uint8_t* bytes,
                       std::size_t count, double threshold) {
    requireBetween(call, "threshold", threshold, 0, 255);
    const std::size_t pixels = raster.columns * raster.rows,
                      each = bytes != nullptr ? count / pixels : 0;
    if (count % pixels != 0 || (each != 1 && each != 3 && each != 4))
        refuseCount(call, raster, "1, 3 or 4 bytes", bytes != nullptr ? count : 0);
    std::vector<std::uint8_t> greys(each == 1 ? 0 : pixels);
    for (std::size_t i = 0; i < greys.size(); ++i) {
        const std::uint8_t* const own = bytes + each * i;
        const unsigned brightest = std::max(std::max(own[0], own[1]), own[2]);
        greys[i] = static_cast<std::uint8_t>(each == 4 ? brightest * own[3] / 255 : brightest);
    }
    const auto levelAt = [grey = each == 1 ? bytes : greys.data(),
                          least = static_cast<float>(threshold)](std::size_t i) {
        return static_cast<float>(grey[i]) - least;
    };
    return CrackTracer(raster, levelAt).run(call);
}

template <class Number>
Silhouette traceDistances(const char* call, const Raster& raster, const Number* distances,
                          std::size_t count) {
    if (distances == nullptr || count != raster.columns * raster.rows)
        refuseCount(call, raster, "one distance", distances != nullptr ? count : 0);
    const Number* const bad =
        std::find_if(distances, distances + count, [](Number x) { return isNan(x); });
    if (const auto i = static_cast<std::size_t>(bad - distances); i < count)
        refuse(call, "the distance in column " + std::to_string(i % raster.columns) + " of row " +
                         std::to_string(i / raster.columns) + " is NaN");
    return CrackTracer(raster, [distances](std::size_t i) { return -distances[i]; }).run(call);
}

std::vector<std::vector<Xyz>> loopsOf(const ShellPlan& plan) {
    std::vector<std::vector<Xyz>> loops;
    bool isClosed = true;
    for (const auto& [a, b, c] : plan.form.pieces->corners) {
        if (isClosed) loops.emplace_back();
        loops.back().push_back(plan.to.toWorld((*plan.form.to)[a]));
        isClosed = b <= a;
    }
    return loops;
}

template Silhouette traceDistances(const char*, const Raster&, const float*, std::size_t);
template Silhouette traceDistances(const char*, const Raster&, const double*, std::size_t);

}  // namespace traer::detail
