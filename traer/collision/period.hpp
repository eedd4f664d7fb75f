// Finding pairs across the sides of a `Wrap`.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "traer/base/xyz.hpp"
#include "traer/collision/point_grid.hpp"

namespace traer::detail {

/// How space repeats. A search is given images of the points near its sides, and a pair that
/// reaches across is then found once, as a point and an image.
struct Period {
    /// 0 along an axis that does not repeat.
    Xyz size;
    /// By slot, unless it is empty and all wrap.
    std::vector<std::uint8_t> isMember;

    [[nodiscard]] bool isOn() const { return size.x > 0; }
    [[nodiscard]] bool wraps(std::size_t slot) const {
        return isMember.empty() || isMember[slot] != 0;
    }
    /// Turns a difference of positions into that of the nearest images.
    [[nodiscard]] Xyz nearest(const Xyz& d) const {
        const auto along = [](double x, double side) {
            return x > side / 2 ? x - side : x < -side / 2 ? x + side : x;
        };
        return {along(d.x, size.x), along(d.y, size.y), along(d.z, size.z)};
    }
    /// Calls `visit(shift)` with the way to each of the nearest images of a point.
    template <class Visit>
    void forEachShift(const Visit& visit) const {
        const int deep = size.z > 0 ? 1 : 0;
        for (int x = -1; x <= 1; ++x) {
            for (int y = -1; y <= 1; ++y) {
                for (int z = -deep; z <= deep; ++z) {
                    if (x != 0 || y != 0 || z != 0) visit(Xyz{x * size.x, y * size.y, z * size.z});
                }
            }
        }
    }
};

/// The images of some points, which a search numbers after the points themselves.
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
