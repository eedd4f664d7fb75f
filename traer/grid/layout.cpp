#include "traer/grid/layout.hpp"

#include <cstring>
#include <string>

#include "traer/base/checks.hpp"

namespace traer::detail {

Layout::Layout(int columns, int rows, Sides boundaries)
    : sides(boundaries), columns_(columns), rows_(rows) {
    requirePositive("Grid", "columns", columns);
    requirePositive("Grid", "rows", rows);
    if (size() > cellLimit) {
        refuse("Grid", std::to_string(columns) + " by " + std::to_string(rows) +
                           " is over the limit of " + std::to_string(cellLimit) + " cells");
    }
    checkSides("Grid", sides);
}

void Layout::setCell(int column, int row, CellKind kind) {
    requireIndex("setCell", "column", column, static_cast<std::size_t>(columns_));
    requireIndex("setCell", "row", row, static_cast<std::size_t>(rows_));
    if (kind == cell(column, row)) return;
    cells_.resize(size());
    cells_[index(column, row)] = kind;
}

bool Layout::has(CellKind kind) const {
    if (cells_.empty()) return kind == CellKind::open;
    return std::memchr(cells_.data(), static_cast<int>(kind), cells_.size()) != nullptr;
}

bool sameCells(const Layout& a, const Layout& b) {
    for (int side = 0; side < 4; ++side) {
        if (a.sides.at(side / 2, side % 2 == 1).kind != b.sides.at(side / 2, side % 2 == 1).kind)
            return false;
    }
    if (a.columns_ != b.columns_ || a.rows_ != b.rows_) return false;
    if (a.cells_.empty() != b.cells_.empty()) {
        const std::vector<CellKind>& some = a.cells_.empty() ? b.cells_ : a.cells_;
        return some[0] == CellKind::open &&
               std::memcmp(some.data(), some.data() + 1, a.size() - 1) == 0;
    }
    return a.cells_.empty() || std::memcmp(a.cells_.data(), b.cells_.data(), a.size()) == 0;
}

void checkSides(const char* call, const Sides& sides) {
    for (int axis = 0; axis < 2; ++axis) {
        for (const bool greatest : {false, true})
            requireBetween(call, "a side's value", sides.at(axis, greatest).value, -1e100, 1e100);
        if (sides.wraps(axis) != (sides.at(axis, true).kind == Boundary::Kind::periodic))
            refuse(call, "a periodic side needs the opposite side to be periodic too");
    }
}

bool sameValues(const Sides& a, const Sides& b) {
    const auto same = [](const Boundary& x, const Boundary& y) {
        return x.value == y.value && x.parabolic == y.parabolic;
    };
    const auto first = a.all(), second = b.all();
    return std::equal(first.begin(), first.end(), second.begin(), same);
}

void refuseHeldCells(const char* call, const Layout& layout) {
    if (layout.has(CellKind::held)) refuse(call, "its cells may be open or solid, but not held");
}

void requireSize(const char* call, const char* name, const Layout& layout, const Layout& wanted) {
    if (layout.columns() == wanted.columns() && layout.rows() == wanted.rows()) return;
    const auto size = [](const Layout& of) {
        return std::to_string(of.columns()) + " by " + std::to_string(of.rows());
    };
    refuse(call, std::string(name) + " must be " + size(wanted) + " cells, but is " + size(layout));
}

}  // namespace traer::detail
