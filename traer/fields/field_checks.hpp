// Checks that the fields share.
#pragma once

#include <cmath>
#include <string>

#include "traer/fields/kernels/sweep.hpp"
#include "traer/grid/grid.hpp"

namespace traer::detail {

inline void checkGrid(const char* call, const char* name, const Grid<double>& grid,
                      const Layout& like) {
    if (grid.data() == nullptr) refuse(call, std::string(name) + " has been moved from");
    requireSize(call, name, grid, like);
    checkDomain(call, grid);
    requireFiniteCells(call, name, grid, grid.data());
}

inline void refuseOpenSides(const char* call, const Sides& sides) {
    for (const Boundary& side : sides.all()) {
        if (side.kind == Boundary::Kind::open)
            refuse(call,
                   "only waves and fluids have open sides: make it fixed, closed or periodic");
    }
}

/// `law` says where the limit comes from, and what else to do.
inline void requireStable(const char* call, double dt, double limit, const char* law) {
    requireNotNegative(call, "dt", dt);
    if (dt <= limit * (1 + 1e-12)) return;
    const int digits = digitsBetween(dt, limit);
    refuse(call, "dt is " + show(dt, digits) + ", but is stable only up to " + show(limit, digits) +
                     ", which is " + law);
}

/// Advances a field by a system's step, in equal parts that are stable.
template <class AnyField>
void advanceInParts(const char* call, AnyField& field, double h) {
    const double dt = larger(h, 0.0);
    const double parts = larger(1.0, std::ceil(dt / field.stableStep()));
    requireBetween(call, "the number of parts that a tick needs", parts, 1, 10'000);
    for (int part = 0; part < static_cast<int>(parts); ++part) field.advance(dt / parts);
}

}  // namespace traer::detail
