#include "traer/grid/layout.hpp"

#include <cstring>
#include <string>

#include "traer/core/checks.hpp"

namespace traer {

Layout::Layout(int columns, int rows, Sides boundaries)
    : sides(boundaries), columns_(columns), rows_(rows) {
    detail::requirePositive("Grid", "columns", columns);
    detail::requirePositive("Grid", "rows", rows);
    if (size() > cellLimit) {
        detail::refuse("Grid", std::to_string(columns) + " by " + std::to_string(rows) +
                                   " is over the limit of " + std::to_string(cellLimit) + " cells");
    }
    detail::checkSides("Grid", sides);
}

void Layout::setCell(int column, int row, Cell kind) {
    detail::requireBetween("setCell", "column", column, 0, columns_ - 1);
    detail::requireBetween("setCell", "row", row, 0, rows_ - 1);
    if (kind == cell(column, row)) return;
    cells_.resize(size());
    cells_[index(column, row)] = kind;
}

bool Layout::matches(const Layout& other) const {
    for (int side = 0; side < 4; ++side) {
        if (sides.at(side / 2, side % 2 == 1).kind != other.sides.at(side / 2, side % 2 == 1).kind)
            return false;
    }
    if (columns_ != other.columns_ || rows_ != other.rows_) return false;
    if (cells_.empty() != other.cells_.empty()) {
        const std::vector<Cell>& some = cells_.empty() ? other.cells_ : cells_;
        return some[0] == Cell::open && std::memcmp(some.data(), some.data() + 1, size() - 1) == 0;
    }
    return cells_.empty() || std::memcmp(cells_.data(), other.cells_.data(), size()) == 0;
}

void detail::checkSides(const char* call, const Sides& sides) {
    for (int axis = 0; axis < 2; ++axis) {
        for (const bool greatest : {false, true})
            requireFinite(call, "a side's value", sides.at(axis, greatest).value);
        if (sides.wraps(axis) != (sides.at(axis, true).kind == Boundary::Kind::periodic))
            refuse(call, "a periodic side needs the opposite side to be periodic too");
    }
}

bool detail::sameValues(const Sides& a, const Sides& b) {
    const auto same = [](const Boundary& x, const Boundary& y) {
        return x.value == y.value && x.parabolic == y.parabolic;
    };
    return same(a.left, b.left) && same(a.right, b.right) && same(a.top, b.top) &&
           same(a.bottom, b.bottom);
}

void detail::refuseHeldCells(const char* call, const Layout& layout) {
    for (int row = 0; row < layout.rows(); ++row) {
        for (int column = 0; column < layout.columns(); ++column) {
            if (layout.cell(column, row) == Cell::held)
                refuse(call, "its cells may be open or solid, but not held");
        }
    }
}

void detail::requireSize(const char* call, const char* name, const Layout& layout,
                         const Layout& wanted) {
    if (layout.columns() == wanted.columns() && layout.rows() == wanted.rows()) return;
    const auto size = [](const Layout& of) {
        return std::to_string(of.columns()) + " by " + std::to_string(of.rows());
    };
    refuse(call, std::string(name) + " must be " + size(wanted) + " cells, but is " + size(layout));
}

}  // namespace traer
