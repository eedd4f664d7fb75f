// clang-format off
#include "traer/base/exact.hpp"
// clang-format on

#include "traer/soft/liquid_kernel.hpp"

#include <algorithm>
#include <cmath>

#include "traer/base/elementary.hpp"

namespace traer::detail {
namespace {

double nearnessAt(double squared) { return std::max(1 - std::sqrt(squared), 0.0); }
double wendland(double t) { return t * t * t * t * (5 - 4 * t); }

/// How fully a drop lies on a wall, from the share of its density that walls make up.
double wedgedBy(double ofWalls) { return std::min(4 * ofWalls, 1.0); }

/// The radius that is halfway along the table.
constexpr double middleRadius = 0.4;

/// Integrates over a ball, slice by slice.
LiquidKernel::Beyond integrate(double distance, double radius, bool isFlat) {
    constexpr int slices = 16, rings = 8;
    const double thickness = std::min(2 * radius, 1 - distance) / slices;
    LiquidKernel::Beyond sums{};
    for (int i = 0; i < slices; ++i) {
        const double inside = (i + 0.5) * thickness, depth = distance + inside;
        const double width =
            std::sqrt(std::min(inside * (2 * radius - inside), 1 - depth * depth)) / rings;
        for (int k = 0; k < rings; ++k) {
            const double offAxis = (k + 0.5) * width,
                         t = nearnessAt(depth * depth + offAxis * offAxis);
            const double measure = thickness * width * (isFlat ? 2 : 2 * halfTurn * offAxis);
            sums.share += measure * wendland(t);
            sums.slope += measure * 20 * depth * t * t * t;
            sums.pull += measure * 20 * depth * (t - t * t);
        }
    }
    return sums;
}

LiquidKernel::Beyond between(const LiquidKernel::Beyond& a, const LiquidKernel::Beyond& b,
                             double share) {
    return {a.share + (b.share - a.share) * share, a.slope + (b.slope - a.slope) * share,
            a.pull + (b.pull - a.pull) * share};
}

}  // namespace

LiquidKernel::LiquidKernel(bool isFlat) : spacings(isFlat ? 3 : 2.4) {
    for (int i = 0; i < (isFlat ? 49 : 343); ++i) {
        const int x = i % 7 - 3, y = i / 7 % 7 - 3, z = isFlat ? 0 : i / 49 - 3;
        restSum += wendland(nearnessAt((x * x + y * y + z * z) / (spacings * spacings)));
    }
    perVolume_ = measureOfCube(spacings, isFlat) / restSum;
    for (std::size_t size = 1; size <= sizes; ++size) {
        const double radius = size < sizes ? middleRadius * static_cast<double>(size) /
                                                 static_cast<double>(sizes - size)
                                           : HUGE_VAL;
        for (std::size_t i = 0; i < steps; ++i)
            table_[size][i] =
                between({}, integrate(static_cast<double>(i) / steps, radius, isFlat), perVolume_);
    }
    // Half the work of parting two sides, less that of the pressure which the same pull makes.
    for (std::size_t i = 1; i < steps; ++i)
        tension += static_cast<double>(i) / (steps * steps) * table_[sizes][i].pull / 2;
}

const LiquidKernel& LiquidKernel::of(bool isFlat) {
    if (isFlat) {
        static const LiquidKernel flat(true);
        return flat;
    }
    static const LiquidKernel solid(false);
    return solid;
}

auto LiquidKernel::beyond(double distance, double radius) const -> Beyond {
    const double place = distance > 0 ? std::min(distance, 1.0) * steps : 0;
    const std::size_t i = std::min(static_cast<std::size_t>(place), steps - 1);
    const auto at = [&](std::size_t size) {
        return between(table_[size][i], table_[size][i + 1], place - static_cast<double>(i));
    };
    if (!(radius < HUGE_VAL)) return at(sizes);
    const double bulk = sizes * radius / (radius + middleRadius);
    const std::size_t size = std::min(static_cast<std::size_t>(bulk), sizes - 1);
    return between(at(size), at(size + 1), bulk - static_cast<double>(size));
}

/// A lattice sums to a little less than the integral, and would be pushed off by that.
auto LiquidKernel::beyondWall(double distance, double radius) const -> Beyond {
    return beyond(distance + 0.013, radius);
}

/// Pressure drives drops into the wedge between it and a wall, where the contacts of the two would
/// fight over them, and rattle. So there its last half spacing is steeper, and takes that load.
auto LiquidKernel::beyondFloater(double distance, double radius, double ofWalls) const -> Beyond {
    // With this, it displaces its own volume of drops.
    const double outside = distance - 0.005;
    Beyond sums = beyond(outside, radius);
    const double cushion = 0.5 / spacings, depth = std::clamp(cushion - outside, 0.0, 2 * cushion),
                 steeper = wedgedBy(ofWalls) * sums.slope * depth / cushion;
    sums.share += steeper * depth / 2;
    sums.slope += steeper;
    return sums;
}

auto LiquidKernel::atSample(double distance) const -> Beyond {
    const double t = std::max(1 - distance, 0.0), steepness = perVolume_ * 20 * distance;
    return {perVolume_ * wendland(t), steepness * t * t * t, steepness * (t - t * t)};
}

/// By a wall it is steeper near the surface, as in `beyondFloater`. Deep inside it is level, or a
/// drop that got there would lodge between the samples, and its contact could not draw it out.
std::array<double, 2> LiquidKernel::gainsOfSamples(double share, double ofWalls) {
    // A flat face makes up a quarter at half a spacing, and a half on it.
    constexpr double cushioned = 0.25, steepness = 5, deep = 0.7, levelling = 0.2;
    if (share <= cushioned) return {1, 1};
    const double into = std::clamp(share - deep, 0.0, levelling);
    const double level = std::min(share, deep) + into - into * into / (2 * levelling);
    const double steeper = steepness * wedgedBy(ofWalls) * (level - cushioned);
    return {(level + steeper * (level - cushioned)) / share,
            (1 + 2 * steeper) * (1 - into / levelling)};
}

}  // namespace traer::detail
