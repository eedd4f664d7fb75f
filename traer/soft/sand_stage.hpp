// The compiled half of a `Sand`. `T` is float or double.
#pragma once

#include <cstdint>

#include "traer/solver/solver.hpp"

namespace traer::detail {

struct SandKind {
    double size, angleOfRepose, cohesion;
    bool isFlat;
};

/// Makes a stage's members sand.
template <class T>
void joinSand(Solver<T>& solver, Stage<T>& stage, const SandKind& sand);

/// The width of the smallest grain over that of the largest.
inline constexpr double finestGrain = 0.7;

/// It is within the largest one, if that is `offset` away.
struct Grain {
    double radius;
    Xyz offset;
};
[[nodiscard]] Grain grainOf(std::uint32_t number, double size, bool isFlat);

}  // namespace traer::detail
