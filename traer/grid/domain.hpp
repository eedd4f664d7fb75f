// A rectangle of square cells, with its boundaries and obstacles.
#pragma once

#include <cmath>
#include <type_traits>

#include "traer/base/blank.hpp"
#include "traer/base/vector.hpp"
#include "traer/grid/layout.hpp"

namespace traer {

/// Where a grid is, what lies at its sides, and which of its cells are blocked.
///
/// A shape is a `Sphere`, `Box`, `Capsule` or other obstacle, seen in the plane z = 0, or a
/// function that says whether a `Vec2` is inside. A cell is in it if its centre is.
class Domain : public detail::Layout {
public:
    /// The width of a cell.
    double cellSize;
    /// The outer corner of the first cell.
    Vec2 corner{0};

    /// Throws `std::invalid_argument`, before allocating, unless it has 1 to `cellLimit` cells.
    Domain(int columns, int rows, double cellWidth = 1, Sides boundaries = {})
        : Layout(columns, rows, boundaries), cellSize(cellWidth) {
        detail::requireBetween("Grid", "cellSize", cellSize, 1e-30, 1e30);
    }

    /// Its width and height.
    [[nodiscard]] Vec2 extent() const { return Vec2(columns(), rows()) * cellSize; }
    /// The middle of a cell, which is where its value holds.
    [[nodiscard]] Vec2 centre(int column, int row) const {
        return corner + (Vec2(column, row) + 0.5) * cellSize;
    }

    /// Calls `visit(column, row)` for each cell, row by row.
    template <class Visit>
    void forEach(Visit visit) const {
        for (int row = 0; row < rows(); ++row) {
            for (int column = 0; column < columns(); ++column) visit(column, row);
        }
    }
    /// Likewise for each cell in a shape.
    template <class Shape, class Visit>
    void forEachIn(const Shape& shape, Visit visit) const {
        forEach([&](int column, int row) {
            if constexpr (std::is_invocable_v<const Shape&, Vec2>) {
                if (shape(centre(column, row))) visit(column, row);
            } else {
                if (shape.clearance(Vec3(centre(column, row), 0)).distance <= 0) visit(column, row);
            }
        });
    }
    /// Calls `visit(column, row, weight)` for each open cell under a soft brush. The weight falls
    /// from 1 at `place` to 0 at `radius`, which counts as at least a cell.
    template <class Visit>
    void forEachNear(const Vec2& place, double radius, Visit visit) const {
        detail::requireFinite("Grid", "place", place);
        detail::requireNotNegative("Grid", "radius", radius);
        const double reach = detail::larger(radius / cellSize, 1.0);
        const Vec2 count(columns(), rows());
        Vec2 at = (place - corner) / cellSize, low(0), high = count;
        for (int axis = 0; axis < 2; ++axis) {
            if (!sides.wraps(axis)) continue;
            at[axis] -= count[axis] * std::floor(at[axis] / count[axis]);
            low[axis] = std::floor(glm::clamp(at[axis], 0.0, count[axis]) - (count[axis] - 1) / 2);
            high[axis] = low[axis] + count[axis];
        }
        const glm::ivec2 first(glm::floor(glm::clamp(at - reach, low, high)));
        const glm::ivec2 end(glm::ceil(glm::clamp(at + reach, low, high)));
        for (int y = first.y; y < end.y; ++y) {
            for (int x = first.x; x < end.x; ++x) {
                const Vec2 offset = (Vec2(x, y) + 0.5 - at) / reach;
                const double inside = 1 - glm::dot(offset, offset);
                const int column = (x + columns()) % columns(), row = (y + rows()) % rows();
                if (inside > 0 && cell(column, row) == CellKind::open)
                    visit(column, row, inside * inside);
            }
        }
    }

    /// Makes a shape's cells solid.
    template <class Shape>
    void block(const Shape& shape) {
        forEachIn(shape, [this](int column, int row) { setCell(column, row, CellKind::solid); });
    }
    /// Makes a shape's cells open.
    template <class Shape>
    void unblock(const Shape& shape) {
        forEachIn(shape, [this](int column, int row) { setCell(column, row, CellKind::open); });
    }

    /// For `load` to fill.
    explicit Domain(detail::Blank /*blank*/) : Domain(1, 1) {}
    /// Tells an `Archive` its state.
    template <class A>
    void describeState(A& archive) {
        Layout::describeState(archive);
        archive("cellSize", cellSize)("corner", corner);
        archive.require(
            cellSize >= 1e-30 && cellSize <= 1e30 && detail::isFinite(corner.x + corner.y),
            "a grid's place is in range");
    }
};

namespace detail {

inline void checkDomain(const char* call, const Domain& domain) {
    requireBetween(call, "cellSize", domain.cellSize, 1e-30, 1e30);
    requireFinite(call, "corner", domain.corner);
    checkSides(call, domain.sides);
}

}  // namespace detail
}  // namespace traer
