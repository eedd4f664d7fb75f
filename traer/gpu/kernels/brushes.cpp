#ifdef TRAER_GPU

#include "traer/gpu/kernels/brushes.hpp"

#include <algorithm>
#include <cmath>

namespace traer::detail::gl {
namespace {

constexpr int tileSide = 32;  // As in `brushSource`.

}  // namespace

std::vector<int> Brushes::tilesOf(const Brush& brush, std::size_t axis) const {
    const double count = cells_[axis];
    std::vector<int> tiles;
    // Its images across a periodic side come in order, so a tile can repeat only the one before.
    for (const double image : {-count, 0.0, count}) {
        const double low = brush.centre[axis] + image - brush.reach - 1,
                     high = brush.centre[axis] + image + brush.reach + 1;
        if ((image != 0 && !wraps_[axis]) || high < 0 || low > count) continue;
        const int first = static_cast<int>(std::max(low, 0.0)) / tileSide,
                  last = static_cast<int>(std::min(high, count)) / tileSide;
        for (int i = tiles.empty() ? first : std::max(first, tiles.back() + 1); i <= last; ++i)
            tiles.push_back(i);
    }
    return tiles;
}

void Brushes::add(Brush brush) {
    constexpr double furthest = 1e18;  // Its square fits a float.
    brush.reach = std::min(brush.reach, furthest);
    for (std::size_t axis = 0; axis < 2; ++axis) {
        double& at = brush.centre[axis];
        at = std::clamp(at, -furthest, furthest);
        if (wraps_[axis]) at -= cells_[axis] * std::floor(at / cells_[axis]);
        brush.value[axis] = std::clamp(brush.value[axis], -valueLimit, valueLimit);
    }
    const std::size_t touched = tilesOf(brush, 0).size() * tilesOf(brush, 1).size();
    if (touched == 0) return;
    waiting_.push_back(brush);
    listings_ += touched;
}

Brushes::Uploaded Brushes::upload(Gpu& gpu) const {
    const Size tiles{cells_[0] / tileSide + 1, cells_[1] / tileSide + 1};
    const auto eachListing = [&](const auto& visit) {
        for (const Brush& brush : waiting_) {
            const std::vector<int> columns = tilesOf(brush, 0);
            for (const int row : tilesOf(brush, 1)) {
                for (const int column : columns)
                    visit(2 * static_cast<std::size_t>(row * tiles.columns + column), brush);
            }
        }
    };
    // A counting sort, which keeps each tile's brushes in the order that they came in.
    std::vector<float> ranges(2 * tiles.count());
    eachListing([&](std::size_t range, const Brush& /*brush*/) { ++ranges[range + 1]; });
    float start = 0;
    for (std::size_t range = 0; range < ranges.size(); range += 2) {
        ranges[range] = start;
        start += std::exchange(ranges[range + 1], start);
    }
    const Size size = sizeOfList(2 * listings_);
    std::vector<float> list(4 * size.count());
    eachListing([&](std::size_t range, const Brush& brush) {
        std::size_t i = 8 * static_cast<std::size_t>(ranges[range + 1]++);
        for (const double number : {brush.centre[0], brush.centre[1], brush.reach, brush.share,
                                    brush.value[0], brush.value[1]})
            list[i++] = static_cast<float>(number);
    });
    return {gpu.upload(tiles, Format::rg32f, ranges.data()),
            gpu.upload(size, Format::rgba32f, list.data())};
}

}  // namespace traer::detail::gl

#endif
