// What both kinds of fluid have: a domain, and a velocity to read.
#pragma once

#include <array>

#include "traer/grid/grid.hpp"

namespace traer::detail {

/// The base of `Fluid` and `LatticeBoltzmann`.
template <class Number>
class Flow {
public:
    /// The sides' values and the obstacles are free to change between steps. Its size and place,
    /// and which sides are periodic, are not.
    Domain domain;

    /// The velocity at any place. Outside the domain, it is as at the side.
    [[nodiscard]] Vec2 velocityAt(const Vec2& place) const {
        return {parts_[0].sample(place), parts_[1].sample(place)};
    }
    /// The velocity at each cell's centre.
    [[nodiscard]] Grid<Vec2> velocity() const {
        Grid<Vec2> all = plainGrid<Vec2>();
        all.forEach([&](int column, int row) { all(column, row) = atCentre(column, row); });
        return all;
    }
    /// ∂v/∂x − ∂u/∂y at each cell's centre. With +y down, a positive one turns clockwise.
    [[nodiscard]] Grid<double> vorticity() const {
        const Grid<Vec2> flow = velocity();
        const auto slope = [&](int axis, int column, int row) {
            const int count = axis == 0 ? flow.columns() : flow.rows();
            const int at = axis == 0 ? column : row;
            const bool wraps = flow.sides.wraps(axis);
            const int before = at > 0 || wraps ? at - 1 : at,
                      after = at + 1 < count || wraps ? at + 1 : at;
            const auto across = [&](int i) {
                const int inside = i < 0 ? count - 1 : i % count;
                return axis == 0 ? flow(inside, row).y : flow(column, inside).x;
            };
            return (across(after) - across(before)) / (larger(1, after - before) * flow.cellSize);
        };
        Grid<double> all = plainGrid<double>();
        all.forEach([&](int column, int row) {
            if (all.cell(column, row) == CellKind::open)
                all(column, row) = slope(0, column, row) - slope(1, column, row);
        });
        return all;
    }

protected:
    /// If `staggered`, each part of the velocity lies on the faces that it crosses.
    Flow(const Domain& start, bool staggered)
        : domain(start),
          parts_{partOf(start, 0, staggered), partOf(start, 1, staggered)},
          applied_(start),
          staggered_(staggered) {
        refuseHeldCells("a fluid", start);
    }

    /// The velocity along one axis.
    [[nodiscard]] Grid<Number>& part(int axis) { return parts_[axis == 0 ? 0 : 1]; }
    [[nodiscard]] const Grid<Number>& part(int axis) const { return parts_[axis == 0 ? 0 : 1]; }
    /// The domain as the velocity last met it.
    [[nodiscard]] const Domain& applied() const { return applied_; }

    /// Checks the domain, and says whether it has changed since the last call.
    [[nodiscard]] bool followDomain(const char* call) {
        checkDomain(call, domain);
        requireSize(call, "the domain", domain, applied_);
        if (domain.cellSize != applied_.cellSize || domain.corner != applied_.corner ||
            domain.sides.wraps(0) != applied_.sides.wraps(0) ||
            domain.sides.wraps(1) != applied_.sides.wraps(1)) {
            refuse(call,
                   "the domain's cellSize, corner and periodic sides cannot change: set "
                   "them before making the fluid");
        }
        if (sameCells(domain, applied_) && sameValues(domain.sides, applied_.sides)) return false;
        refuseHeldCells(call, domain);
        applied_ = domain;
        return true;
    }

    /// A grid with the obstacles, and no fixed sides for `sample` to blend in.
    template <class Value>
    [[nodiscard]] Grid<Value> plainGrid() const {
        Grid<Value> grid(applied_);
        grid.sides = onlyPeriodic(applied_.sides);
        return grid;
    }

    static Sides onlyPeriodic(const Sides& sides) {
        const auto side = [&](int axis) {
            return sides.wraps(axis) ? Boundary::periodic() : Boundary::closed();
        };
        return {side(0), side(0), side(1), side(1)};
    }
    static void checkStir(const Vec2& velocity, double share) {
        requireBetween("stir", "the speed", glm::length(velocity), 0, 1e50);
        requireBetween("stir", "share", share, 0, 1);
    }

private:
    static Grid<Number> partOf(const Domain& start, int axis, bool staggered) {
        const int extra = staggered && !start.sides.wraps(axis) ? 1 : 0;
        Grid<Number> grid(start.columns() + extra * (1 - axis), start.rows() + extra * axis,
                          start.cellSize, onlyPeriodic(start.sides));
        grid.corner = start.corner;
        if (staggered) grid.corner[axis] -= start.cellSize / 2;
        return grid;
    }
    [[nodiscard]] Vec2 atCentre(int column, int row) const {
        const auto& [u, v] = parts_;
        if (!staggered_) return {u(column, row), v(column, row)};
        return Vec2(u(column, row) + u((column + 1) % u.columns(), row),
                    v(column, row) + v(column, (row + 1) % v.rows())) /
               2.0;
    }

    std::array<Grid<Number>, 2> parts_;
    Domain applied_;
    bool staggered_;
};

}  // namespace traer::detail
