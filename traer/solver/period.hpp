// The space of a `Wrap`.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "traer/base/xyz.hpp"

namespace traer::detail {

/// How space repeats.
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

}  // namespace traer::detail
