// clang-format off
#include "traer/base/exact.hpp"
// clang-format on

#include "traer/fields/kernels/walls.hpp"

#include <algorithm>
#include <cmath>

#include "traer/base/finite.hpp"

namespace traer::detail {
namespace {

constexpr int farthest = 255;

/// Lowers each cell of a row to one more than the least of three in the row before, and then to one
/// more than the cell behind it. `step` is 1, or -1 to go from right to left.
void spreadClearance(std::uint8_t* row, const std::uint8_t* before, int columns, int step) {
    const auto lower = [row](int i, std::uint8_t beside) {
        row[i] = static_cast<std::uint8_t>(std::min<int>(row[i], beside + 1));
    };
    for (int shift = -1; before != nullptr && shift <= 1; ++shift) {
        for (int i = std::max(0, -shift); i < std::min(columns, columns - shift); ++i)
            lower(i, before[i + shift]);
    }
    for (int i = step > 0 ? 1 : columns - 2; i >= 0 && i < columns; i += step)
        lower(i, row[i - step]);
}

}  // namespace

std::vector<std::uint8_t> clearanceOf(const Layout& layout) {
    if (!layout.has(CellKind::solid)) return {};
    const int columns = layout.columns(), rows = layout.rows();
    std::vector<std::uint8_t> all(layout.size());
    const auto line = [&](int row) {
        return row >= 0 && row < rows ? &all[layout.index(0, row)] : nullptr;
    };
    for (int row = 0; row < rows; ++row) {
        std::uint8_t* const cells = line(row);
        const bool atSeam = layout.sides.wraps(1) && (row == 0 || row == rows - 1);
        for (int column = 0; column < columns; ++column)
            cells[column] = layout.cell(column, row) == CellKind::solid ? 0 : atSeam ? 1 : farthest;
        for (const int edge : {0, columns - 1}) {
            if (layout.sides.wraps(0)) cells[edge] = std::min<std::uint8_t>(cells[edge], 1);
        }
        spreadClearance(cells, line(row - 1), columns, 1);
    }
    for (int row = rows - 1; row >= 0; --row)
        spreadClearance(line(row), line(row + 1), columns, -1);
    return all;
}

void Walls::update(const Layout& layout) {
    if (layout_ && sameCells(*layout_, layout)) return;
    layout_.reset();
    clearance_ = clearanceOf(layout);
    regions_ = Regions(layout);
    layout_ = layout;
}

// Amanatides and Woo's walk. It goes from cell to cell by their faces, so it cannot slip between
// two solids that meet at a corner.
Walls::End Walls::follow(Place from, Place by) const {
    constexpr double never = infinityOf<double>;
    End end{};
    Place crossing{};  // The share of the path at which it next crosses a face.
    for (std::size_t axis = 0; axis < 2; ++axis) {
        const double low = std::floor(from[axis]);
        end.cell[axis] = static_cast<int>(low);
        crossing[axis] =
            by[axis] == 0 ? never : (low + (by[axis] > 0 ? 1 : 0) - from[axis]) / by[axis];
    }
    for (int i = 0; i < pathLimit; ++i) {
        const std::size_t axis = crossing[0] <= crossing[1] ? 0 : 1;
        if (!(crossing[axis] < 1)) break;
        Cell next = end.cell;
        next[axis] += by[axis] > 0 ? 1 : -1;
        const bool blocked = isSolid(next);
        crossing[axis] = blocked ? never : crossing[axis] + 1 / std::abs(by[axis]);
        if (!blocked) end.cell = next;
    }
    for (std::size_t axis = 0; axis < 2; ++axis)
        end.place[axis] =
            std::clamp<double>(from[axis] + by[axis], end.cell[axis], end.cell[axis] + 1);
    return end;
}

}  // namespace traer::detail
