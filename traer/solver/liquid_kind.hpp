// A liquid, as the other stages of the solver know it.
#pragma once

#include <cstdint>

namespace traer::detail {

struct LiquidKind {
    double spacing = 1, viscosity = 0;
    /// As a `Liquid` has them.
    double tension = 0, wetting = 0;

    /// The rest is found before the first substep. It has no members if `row` is past the last.
    std::uint32_t row = UINT32_MAX;
    bool isFlat = true;
    double z = 0;

    /// How far contacts keep a drop from what floats. Its pressure keeps it further off: a layer
    /// that was held by contacts would lock, and bear load. Only one that clings rests on them.
    [[nodiscard]] double core() const { return spacing * (0.1 + 0.4 * wetting); }
};

}  // namespace traer::detail
