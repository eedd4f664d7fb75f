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

    /// Calls `visit(image)` for the images of a point that come within `reach` of `all`. Of each
    /// two opposite shifts it takes one.
    template <class Visit>
    void forEachImage(const PointGrid::Point& point, const PointGrid::Extent& all, double reach,
                      Visit visit) const {
        int from[3], to[3];
        for (std::size_t axis = 0; axis < 3; ++axis) {
            const bool repeats = size[axis] > 0;
            from[axis] = repeats && point[axis] - size[axis] >= all.low[axis] - reach ? -1 : 0;
            to[axis] = repeats && point[axis] + size[axis] <= all.high[axis] + reach ? 1 : 0;
        }
        for (int x = 0; x <= to[0]; ++x) {
            for (int y = from[1]; y <= to[1]; ++y) {
                for (int z = from[2]; z <= to[2]; ++z) {
                    if (9 * x + 3 * y + z > 0)
                        visit(PointGrid::Point{point[0] + x * size.x, point[1] + y * size.y,
                                               point[2] + z * size.z});
                }
            }
        }
    }
};

}  // namespace traer::detail
