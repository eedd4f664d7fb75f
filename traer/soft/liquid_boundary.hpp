// What any solid does to a drop that is near it. Only compiled files include this.
//
// A solid stands for the liquid that would be in its place. It adds to the density near it, so that
// drops do not crowd there, and it presses, drags and pulls as that liquid would.
#pragma once

#include <algorithm>
#include <cmath>

#include "traer/collision/solid.hpp"
#include "traer/soft/drops.hpp"
#include "traer/soft/liquid_kernel.hpp"

namespace traer::detail {

/// The share of a surface's tension that comes of a pull between pairs. The rest is a stress along
/// it. The pull alone would lock a drop in any shape, and the stress alone would let it fray.
inline constexpr double pairShare = 0.4;
/// The most that is stable, in reaches and substeps.
inline constexpr double mostViscosity = 0.04;

/// Sums over the solid near a drop, in the units of the columns.
struct BoundarySums {
    Xyz slope, pull;
    /// How hard it drags for a unit of viscosity, and that times the drop's slip.
    double drag;
    Xyz slip;
};

/// How much a side of a solid counts beside a nearer one: by how far it turns from that and stands
/// out of it. So a solid is the same however many pieces it is made of.
[[nodiscard]] inline double exposureOf(const Gap& side, const Gap& nearer, double reach) {
    const double height = nearer.distance - side.distance * dot(nearer.normal, side.normal);
    return std::min(length(nearer.normal - side.normal) / std::sqrt(2.0), 1.0) *
           std::clamp(10 * height / reach, 0.0, 1.0);
}

/// What is left of a side beside a nearer one that has some weight. One that hardly counts must
/// hardly hide it, or it would come and go with a jolt.
[[nodiscard]] inline double leftBy(double weight, double exposure) {
    return 1 - weight * (1 - exposure);
}

/// The `drag` of a surface, by which the liquid is at rest on it.
[[nodiscard]] inline double dragOf(double slope, double distance, const LiquidKernel& kernel) {
    return 2 * slope / std::max(distance, 0.4 / kernel.spacings);
}

template <class T>
[[nodiscard]] Xyz flightIn(const Drops<T>& drops, std::size_t place) {
    T* const* const velocity = drops.columns.velocity;
    return {velocity[0][place], velocity[1][place], drops.isFlat ? 0 : velocity[2][place]};
}

/// Tells the first kernel of a solid that makes up a share of a member's density, and grows that at
/// some rate.
template <class T>
void noteBoundary(double share, double rate, const Xyz& slope, std::size_t member,
                  const Solver<T>& solver, Drops<T>& drops) {
    const std::size_t k = drops.placeOf(member);
    const double wet = std::min(2 * solver.liquidIn(drops.rows[member])->wetting, 1.0);
    drops.columns.wallDensity[k] += static_cast<T>(share);
    drops.columns.wallDensityRate[k] += static_cast<T>(rate);
    for (std::size_t axis = 0; axis < 3 && !drops.traits.empty(); ++axis)
        drops.columns.skin[axis][k] += static_cast<T>(wet * slope[axis]);
}

/// What each of some sums does to a member, once the second kernel has run.
struct BoundaryGains {
    double pressure, mobility, pull, viscosity;
    bool isFlat;

    /// In the units of the columns.
    [[nodiscard]] Xyz impulseOf(const BoundarySums& sums) const {
        Xyz impulse = sums.slope * (pressure * mobility) - sums.pull * pull - sums.slip * viscosity;
        if (isFlat) impulse.z = 0;
        return impulse;
    }
};

/// `drag` is that of all the sums.
template <class T>
[[nodiscard]] BoundaryGains gainsOf(double drag, std::size_t member, const Solver<T>& solver,
                                    const Drops<T>& drops) {
    const LiquidColumns<T>& columns = drops.columns;
    const LiquidKind& liquid = *solver.liquidIn(drops.rows[member]);
    const std::size_t k = drops.placeOf(member);
    const double rate = std::abs(solver.h()) / drops.reach;
    // Up to a right angle, `noteBoundary` has taken the stress off the wetted surface.
    const double adhesion =
        liquid.tension * (2 * pairShare * liquid.wetting +
                          0.5 * (1 - pairShare) * std::max(2 * liquid.wetting - 1, 0.0));
    const double mobility = 1 / (drops.traits.empty()
                                     ? 1
                                     : std::max<double>(columns.density[k], lightestDrop)),
                 viscosity = std::min(liquid.viscosity * rate / drops.reach, mostViscosity),
                 pull = adhesion * rate * rate / (2 * drops.reach * drops.kernel->tension);
    return {columns.pressure[k], mobility, pull * columns.thinning[k],
            viscosity / std::max(1.0, viscosity * drag), drops.isFlat};
}

/// Adds to what the second kernel found for a member, and returns the flight that it gains.
template <class T>
Xyz pushOff(const BoundarySums& sums, std::size_t member, const Solver<T>& solver,
            Drops<T>& drops) {
    const LiquidColumns<T>& columns = drops.columns;
    const std::size_t k = drops.placeOf(member);
    const BoundaryGains gains = gainsOf(sums.drag, member, solver, drops);
    const Xyz impulse = gains.impulseOf(sums);
    for (std::size_t axis = 0; axis < 3; ++axis) {
        columns.impulse[axis][k] += static_cast<T>(impulse[axis]);
        columns.shift[axis][k] +=
            static_cast<T>(sums.slope[axis] * columns.excess[k] * gains.mobility);
    }
    return impulse * drops.reach;
}

}  // namespace traer::detail
