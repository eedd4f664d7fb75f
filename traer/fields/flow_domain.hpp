// The domain of a fluid, on the CPU or on a GPU, and how it may change.
#pragma once

#include "traer/grid/grid.hpp"

namespace traer::detail {

/// The way in for a fluid's twin on a GPU.
struct Twin;

/// The same sides where they are periodic, and closed ones elsewhere.
[[nodiscard]] inline Sides onlyPeriodic(const Sides& sides) {
    const auto side = [&](int axis) {
        return sides.wraps(axis) ? Boundary::periodic() : Boundary::closed();
    };
    return {side(0), side(0), side(1), side(1)};
}

/// A grid for the velocity along one axis. If `staggered`, it lies on the faces that it crosses.
template <class Number>
[[nodiscard]] Grid<Number> velocityPart(const Domain& domain, int axis, bool staggered) {
    const int extra = staggered && !domain.sides.wraps(axis) ? 1 : 0;
    Grid<Number> grid(domain.columns() + extra * (1 - axis), domain.rows() + extra * axis,
                      domain.cellSize, onlyPeriodic(domain.sides));
    grid.corner = domain.corner;
    if (staggered) grid.corner[axis] -= domain.cellSize / 2;
    return grid;
}

/// The base of every fluid.
class FlowDomain {
public:
    /// The sides' values and the obstacles are free to change between steps. Its size and place,
    /// and which sides are periodic, are not.
    Domain domain;

protected:
    explicit FlowDomain(const Domain& start) : domain(start), applied_(start) {
        refuseHeldCells("a fluid", start);
    }

    /// The domain as the velocity last met it.
    [[nodiscard]] const Domain& applied() const { return applied_; }

    /// Checks the domain. If it has changed since the last call, or `anyway`, calls `meet()`.
    template <class Meet>
    void followDomain(const char* call, Meet meet, bool anyway = false) {
        checkDomain(call, domain);
        requireSize(call, "the domain", domain, applied_);
        if (domain.cellSize != applied_.cellSize || domain.corner != applied_.corner ||
            domain.sides.wraps(0) != applied_.sides.wraps(0) ||
            domain.sides.wraps(1) != applied_.sides.wraps(1)) {
            refuse(call,
                   "the domain's cellSize, corner and periodic sides cannot change: set "
                   "them before making the fluid");
        }
        if (!anyway && sameCells(domain, applied_) && sameValues(domain.sides, applied_.sides))
            return;
        refuseHeldCells(call, domain);
        meet();
        applied_ = domain;
    }

    /// A grid with the obstacles, and no fixed sides for `sample` to blend in.
    template <class Value>
    [[nodiscard]] Grid<Value> plainGrid() const {
        Grid<Value> grid(applied_);
        grid.sides = onlyPeriodic(applied_.sides);
        return grid;
    }

    static void checkStir(const Vec2& velocity, double share) {
        requireBetween("stir", "the speed", glm::length(velocity), 0, 1e50);
        requireBetween("stir", "share", share, 0, 1);
    }

private:
    Domain applied_;
};

}  // namespace traer::detail
