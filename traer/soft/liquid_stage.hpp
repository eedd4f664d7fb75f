// The compiled half of a `Liquid`. `T` is float or double.
#pragma once

#include <array>
#include <vector>

#include "traer/solver/solver.hpp"

namespace traer::detail {

/// Makes a stage's members a liquid.
template <class T>
void joinLiquid(Solver<T>& solver, Stage<T>& stage, const LiquidKind& liquid);

/// The substeps that a liquid needs in a tick of `h`, up to `most`, before its depth is known.
[[nodiscard]] int substepsForLiquid(const LiquidKind& liquid, double gravity, double h, int most);

using FlatPoint = std::array<double, 2>;
/// Closed loops round points that are `spacing` apart at rest.
[[nodiscard]] std::vector<std::vector<FlatPoint>> traceOutlines(
    const std::vector<FlatPoint>& points, double spacing);

/// A closed surface round them. Its triangles go anticlockwise, as seen from outside.
struct TracedSurface {
    std::vector<Xyz> vertices, normals;
    std::vector<std::uint32_t> indices;
};
[[nodiscard]] TracedSurface traceSurface(const std::vector<Xyz>& points, double spacing);

}  // namespace traer::detail
