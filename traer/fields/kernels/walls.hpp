// Solid cells, as something that a path through a flow cannot cross.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "traer/fields/kernels/regions.hpp"

namespace traer::detail {

/// Each cell's distance to the nearest solid one, in a king's moves and at most 255. A periodic
/// side counts as having solids beyond it. It is empty if no cell is solid.
[[nodiscard]] std::vector<std::uint8_t> clearanceOf(const Layout& layout);

/// The solid cells of a domain. Places are in cells, from its corner.
class Walls {
public:
    using Place = std::array<double, 2>;
    using Cell = std::array<int, 2>;

    /// The most cells that a path is followed through. A longer one ends there.
    static constexpr int pathLimit = 256;

    /// Where a path ends, and the cell that it is then in or on the edge of.
    struct End {
        Place place;
        Cell cell;
    };

    /// Call before each use.
    void update(const Layout& layout);
    [[nodiscard]] bool any() const { return !clearance_.empty(); }
    /// The rooms that they make.
    [[nodiscard]] const Regions& regions() const { return regions_; }
    /// A row of `clearanceOf`, if there are any, and its length. One past the last is as the last.
    [[nodiscard]] std::pair<const std::uint8_t*, std::size_t> clearancesIn(int row) const {
        return {&clearance_[layout_->index(0, row < layout_->rows() ? row : row - 1)],
                layout_->index(0, 1)};
    }
    /// If there are any. Beyond a side it wraps, or is as at that side.
    [[nodiscard]] bool isSolid(Cell cell) const {
        return clearance_[layout_->index(inside(cell[0], layout_->columns(), 0),
                                         inside(cell[1], layout_->rows(), 1))] == 0;
    }
    /// Follows a straight path, which slides along any solid cell that it meets.
    [[nodiscard]] End follow(Place from, Place by) const;

private:
    [[nodiscard]] int inside(int i, int count, int axis) const {
        if (i >= 0 && i < count) return i;
        return layout_->sides.wraps(axis) ? (i % count + count) % count
                                          : std::clamp(i, 0, count - 1);
    }

    std::optional<Layout> layout_;
    std::vector<std::uint8_t> clearance_;
    Regions regions_;
};

}  // namespace traer::detail
