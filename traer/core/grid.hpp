// A rectangle of values.
#pragma once

#include <cstddef>
#include <vector>

#include "traer/core/checks.hpp"

namespace traer {

/// The most cells that a grid may have.
inline constexpr std::size_t cellLimit = 100'000'000;

/// Values on a rectangle of cells, stored row by row.
template <class Value>
class Grid {
public:
    /// Throws `std::invalid_argument`, before allocating, unless it has 1 to `cellLimit` cells.
    Grid(int columns, int rows, Value value = {})
        : columns_(columns), rows_(rows), cells_(count(columns, rows), value) {}

    /// The length of a row.
    [[nodiscard]] int columns() const { return columns_; }
    /// How many rows there are.
    [[nodiscard]] int rows() const { return rows_; }
    /// A cell. The column and row are not checked.
    [[nodiscard]] Value& operator()(int column, int row) { return cells_[index(column, row)]; }
    /// A cell. The column and row are not checked.
    [[nodiscard]] const Value& operator()(int column, int row) const {
        return cells_[index(column, row)];
    }
    /// The first cell of the first row.
    [[nodiscard]] Value* data() { return cells_.data(); }
    /// The first cell of the first row.
    [[nodiscard]] const Value* data() const { return cells_.data(); }

private:
    static std::size_t count(int columns, int rows) {
        detail::requirePositive("Grid", "columns", columns);
        detail::requirePositive("Grid", "rows", rows);
        detail::requireBetween("Grid", "the number of cells", 1.0 * columns * rows, 1, cellLimit);
        return static_cast<std::size_t>(columns) * static_cast<std::size_t>(rows);
    }
    [[nodiscard]] std::size_t index(int column, int row) const {
        return static_cast<std::size_t>(row) * static_cast<std::size_t>(columns_) +
               static_cast<std::size_t>(column);
    }

    int columns_, rows_;
    std::vector<Value> cells_;
};

}  // namespace traer
