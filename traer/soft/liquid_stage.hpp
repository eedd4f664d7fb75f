// The compiled half of a `Liquid`. `T` is float or double.
#pragma once

#include <array>
#include <vector>

#include "traer/solver/contact_loads.hpp"
#include "traer/solver/solver.hpp"

namespace traer::detail {

struct LiquidSettings {
    double spacing, viscosity, surfaceTension;
    double gravity;  ///< Its size.
};

/// Makes a stage's members a liquid.
template <class T>
void joinLiquid(Solver<T>& solver, Stage<T>& stage, const LiquidSettings& settings);

/// The substeps that a liquid needs in a tick of `h`, up to `most`.
[[nodiscard]] int substepsForLiquid(const LiquidSettings& settings, double h, int most);

using FlatPoint = std::array<double, 2>;
/// Closed loops round points that are `spacing` apart at rest.
[[nodiscard]] std::vector<std::vector<FlatPoint>> traceOutlines(
    const std::vector<FlatPoint>& points, double spacing);

}  // namespace traer::detail
