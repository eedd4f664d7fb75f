// clang-format off
#include "traer/base/exact.hpp"
// clang-format on

// Marching squares, on a field that is kept only near the points.

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <map>
#include <tuple>

#include "traer/soft/liquid_stage.hpp"

namespace traer::detail {
namespace {

/// The side of a square in spacings, and the reach of a point's field in squares.
constexpr double squareSide = 0.6, fieldReach = 2.5;
/// The field on the outline. A lone point's is 1 at its middle.
constexpr float outlineLevel = 0.7F;
/// The squares along a side of a patch.
constexpr std::int64_t patchSide = 32;

/// Neighbouring patches both have the nodes between them.
using Patch = std::array<std::array<float, patchSide + 1>, patchSide + 1>;
using PatchIndex = std::pair<std::int64_t, std::int64_t>;

void addField(std::map<PatchIndex, Patch>& patches, double x, double y) {
    const auto floorOf = [](double number) {
        return static_cast<std::int64_t>(std::floor(number));
    };
    const double wide = fieldReach + 1;
    for (std::int64_t row = floorOf((y - wide) / patchSide); row <= floorOf((y + wide) / patchSide);
         ++row) {
        for (std::int64_t column = floorOf((x - wide) / patchSide);
             column <= floorOf((x + wide) / patchSide); ++column) {
            Patch& patch = patches[{row, column}];
            const std::int64_t left = column * patchSide, top = row * patchSide;
            for (std::int64_t j = std::max(floorOf(y - fieldReach) + 1, top);
                 j <= std::min(floorOf(y + fieldReach), top + patchSide); ++j) {
                for (std::int64_t i = std::max(floorOf(x - fieldReach) + 1, left);
                     i <= std::min(floorOf(x + fieldReach), left + patchSide); ++i) {
                    const double dx = static_cast<double>(i) - x, dy = static_cast<double>(j) - y;
                    const double t =
                        std::max(1 - (dx * dx + dy * dy) / (fieldReach * fieldReach), 0.0);
                    patch[static_cast<std::size_t>(j - top)][static_cast<std::size_t>(i - left)] +=
                        static_cast<float>(t * t);
                }
            }
        }
    }
}

/// A piece of outline across a square. Each end is on a side, known by twice that side's middle.
struct Stroke {
    PatchIndex from, to;
    FlatPoint start;
    bool isTaken = false;
};

/// Going round the square, each stroke runs from where the liquid ends to where it next begins.
void addStrokes(const Patch& patch, PatchIndex index, std::size_t row, std::size_t column,
                std::vector<Stroke>& strokes) {
    constexpr int right[5] = {0, 1, 1, 0, 0}, down[5] = {0, 0, 1, 1, 0};
    const float field[5] = {patch[row][column], patch[row][column + 1], patch[row + 1][column + 1],
                            patch[row + 1][column], patch[row][column]};
    const std::int64_t x = index.second * patchSide + static_cast<std::int64_t>(column),
                       y = index.first * patchSide + static_cast<std::int64_t>(row);
    const auto sideOf = [&](std::size_t k) {
        return PatchIndex(2 * y + down[k] + down[k + 1], 2 * x + right[k] + right[k + 1]);
    };
    for (std::size_t k = 0; k < 4; ++k) {
        if (field[k] < outlineLevel || field[k + 1] >= outlineLevel) continue;
        std::size_t next = (k + 1) % 4;
        while (field[next + 1] < outlineLevel) next = (next + 1) % 4;
        const double share = (field[k] - outlineLevel) / (field[k] - field[k + 1]);
        strokes.push_back({sideOf(k),
                           sideOf(next),
                           {static_cast<double>(x + right[k]) + share * (right[k + 1] - right[k]),
                            static_cast<double>(y + down[k]) + share * (down[k + 1] - down[k])}});
    }
}

}  // namespace

std::vector<std::vector<FlatPoint>> traceOutlines(const std::vector<FlatPoint>& points,
                                                  double spacing) {
    const double side = squareSide * spacing;
    std::map<PatchIndex, Patch> patches;
    for (const auto& [x, y] : points) {
        if (std::abs(x / side) + std::abs(y / side) < 1e12) addField(patches, x / side, y / side);
    }
    std::vector<Stroke> strokes;
    for (const auto& [index, patch] : patches) {
        for (std::size_t i = 0; i < patchSide * patchSide; ++i)
            addStrokes(patch, index, i / patchSide, i % patchSide, strokes);
    }
    const auto isBefore = [](const Stroke& a, const Stroke& b) { return a.from < b.from; };
    std::sort(strokes.begin(), strokes.end(), isBefore);
    std::vector<std::vector<FlatPoint>> loops;
    for (auto first = strokes.begin(); first != strokes.end(); ++first) {
        if (!first->isTaken) loops.emplace_back();
        for (auto stroke = first;
             stroke != strokes.end() && !std::exchange(stroke->isTaken, true);) {
            loops.back().push_back({stroke->start[0] * side, stroke->start[1] * side});
            stroke = std::lower_bound(strokes.begin(), strokes.end(), Stroke{stroke->to, {}, {}},
                                      isBefore);
        }
    }
    return loops;
}

}  // namespace traer::detail
