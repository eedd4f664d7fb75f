// A grid's cells and sides, without its place in the world.
#pragma once

#include <cstddef>
#include <vector>

#include "traer/grid/boundary.hpp"

namespace traer::detail {

/// The part of a `Domain` that has no lengths in it.
class Layout {
public:
    /// The most cells that a grid may have: 4096 × 4096.
    static constexpr std::size_t cellLimit = 16'777'216;

    /// Free to write between steps.
    Sides sides;

    /// Throws `std::invalid_argument`, before allocating, unless it has 1 to `cellLimit` cells.
    Layout(int columns, int rows, Sides boundaries = {});

    /// The length of a row.
    [[nodiscard]] int columns() const { return columns_; }
    /// How many rows there are.
    [[nodiscard]] int rows() const { return rows_; }
    /// How many cells there are.
    [[nodiscard]] std::size_t size() const { return index(0, rows_); }
    /// Where a cell comes, row by row. The column and row are not checked.
    [[nodiscard]] std::size_t index(int column, int row) const {
        return static_cast<std::size_t>(row) * static_cast<std::size_t>(columns_) +
               static_cast<std::size_t>(column);
    }

    /// What a cell is. The column and row are not checked.
    [[nodiscard]] CellKind cell(int column, int row) const {
        return cells_.empty() ? CellKind::open : cells_[index(column, row)];
    }
    /// Changes that. Throws `std::out_of_range` if there is no such cell.
    void setCell(int column, int row, CellKind kind);
    /// Whether any cell is of a kind.
    [[nodiscard]] bool has(CellKind kind) const;
    /// Makes every cell open.
    void unblockAll() { cells_.clear(); }

    /// Whether two have the same cells, and the same kinds of side.
    friend bool sameCells(const Layout& a, const Layout& b);

    /// Tells an `Archive` its state.
    template <class A>
    void describeState(A& archive) {
        archive("columns", columns_)("rows", rows_)("sides", sides)("cells", cells_);
        archive.require(columns_ > 0 && rows_ > 0 && 1.0 * columns_ * rows_ <= cellLimit,
                        "a grid's size is in range");
        bool areKnown = cells_.empty() || cells_.size() == size();
        for (const CellKind kind : cells_) areKnown = areKnown && kind <= CellKind::held;
        archive.require(areKnown, "each cell is of a known kind");
    }

private:
    int columns_, rows_;
    std::vector<CellKind> cells_;  // Empty while all are open.
};

/// Refuses a value that is not finite, and a periodic side without its twin.
void checkSides(const char* call, const Sides& sides);
/// Whether the sides are held at the same values.
[[nodiscard]] bool sameValues(const Sides& a, const Sides& b);
/// Refuses a layout that has a held cell.
void refuseHeldCells(const char* call, const Layout& layout);
/// Refuses a layout whose size is not that of `wanted`.
void requireSize(const char* call, const char* name, const Layout& layout, const Layout& wanted);

}  // namespace traer::detail
