// Finding pairs across the sides of a `Wrap`.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "traer/collision/point_grid.hpp"
#include "traer/solver/period.hpp"

namespace traer::detail {

/// The images of the points near the sides, which a search numbers after the points themselves. A
/// pair that reaches across is then found once, as a point and an image.
class Images {
public:
    using Point = PointGrid::Point;
    /// A point to search with, and the slot of its particle.
    struct Source {
        Point centre;
        double radius;
        std::size_t slot;
    };
    struct Image {
        Point centre;
        Xyz shift;  ///< From the point that it is of.
        std::uint32_t of;
    };

    /// Lists those that could touch one of `count` points, which `sourceOf(i)` gives. Of each two
    /// opposite shifts it takes one.
    template <class SourceOf>
    void list(const Period& period, std::size_t count, const SourceOf& sourceOf) {
        images_.clear();
        wraps_.clear();
        count_ = count;
        if (!period.isOn()) return;
        PointGrid::Extent all;
        double largest = 0;
        for (std::size_t i = 0; i < count; ++i) {
            const Source source = sourceOf(i);
            all.add(source.centre);
            largest = source.radius > largest ? source.radius : largest;
            wraps_.push_back(period.wraps(source.slot));
        }
        for (std::uint32_t i = 0; i < count; ++i) {
            const Source source = sourceOf(i);
            if (wraps_[i]) addOf(i, source.centre, period.size, all, source.radius + largest);
        }
    }

    [[nodiscard]] const std::vector<Image>& all() const { return images_; }
    /// The image in a pair that a search found, or null.
    [[nodiscard]] const Image* in(const PointGrid::Pair& pair) const {
        const std::size_t high = pair.first > pair.second ? pair.first : pair.second;
        return high >= count_ ? &images_[high - count_] : nullptr;
    }
    /// Whether a point meets images. One that is itself an image, or does not wrap, does not.
    [[nodiscard]] bool areMetBy(std::size_t point) const { return point < count_ && wraps_[point]; }

private:
    void addOf(std::uint32_t index, const Point& point, const Xyz& size,
               const PointGrid::Extent& all, double reach) {
        int from[3], to[3];
        for (std::size_t axis = 0; axis < 3; ++axis) {
            const bool repeats = size[axis] > 0;
            from[axis] = repeats && point[axis] - size[axis] >= all.low[axis] - reach ? -1 : 0;
            to[axis] = repeats && point[axis] + size[axis] <= all.high[axis] + reach ? 1 : 0;
        }
        for (int x = 0; x <= to[0]; ++x) {
            for (int y = from[1]; y <= to[1]; ++y) {
                for (int z = from[2]; z <= to[2]; ++z) {
                    if (9 * x + 3 * y + z <= 0) continue;
                    const Point at = {point[0] + x * size.x, point[1] + y * size.y,
                                      point[2] + z * size.z};
                    images_.push_back(
                        {at, {at[0] - point[0], at[1] - point[1], at[2] - point[2]}, index});
                }
            }
        }
    }

    std::size_t count_ = 0;
    std::vector<Image> images_;
    std::vector<bool> wraps_;
};

}  // namespace traer::detail
