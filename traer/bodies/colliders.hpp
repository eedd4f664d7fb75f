// What a search for the contacts of solids works on. Only compiled files include this.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "traer/bodies/group_sets.hpp"
#include "traer/bodies/rigid_shape.hpp"
#include "traer/bodies/soft_solid.hpp"
#include "traer/bodies/solid_world.hpp"
#include "traer/solver/period.hpp"

namespace traer::detail {

/// A particle at the start of a substep.
struct Ball {
    Xyz place, flight;
    double radius, inverseMass;
    std::uint8_t layers, collidesWith;
    /// Whether it meets solids by itself: it has a radius or is liquid, and is part of none.
    bool isLoose;
    /// A drop has viscosity, and no friction.
    bool isLiquid;
    /// What it is joined to, as `Bodies` counts.
    std::uint32_t body;
    /// The set of the `Collisions` that it is in.
    std::uint32_t groups;
    /// 0 until it has one.
    std::uint32_t mover = 0;

    /// Whether other balls may knock it and press it into a solid, in the course of a tick.
    [[nodiscard]] bool isHeaped() const { return isLoose && groups != 0; }
};

/// A rigid body, or a piece of a soft solid.
struct Collider {
    const RigidShape* rigid;
    SoftSolid* soft;
    /// A particle that stands for it.
    std::uint32_t row;
    bool isFlat;
    /// The width of a rigid body's stoutest part, or a soft one's spacing.
    double girth;
    double restitution, friction;
    /// The most that it is pushed out of an overlap in a substep.
    double pushLimit;
    std::uint32_t mover = 0;
    /// How much thicker than its parts a rigid one is.
    double skin = 0;
    /// Whether it meets only what is in a `Collisions` with it.
    bool needsCollisions = false;

    /// The rest are set by the search. Its parts, where they are, start at this one of `hulls`.
    std::size_t firstHull = 0;
    /// The same as they were made.
    const std::vector<Hull>* parts = nullptr;
    Xyz centre{};
    /// How far it will go as a whole, and how much further any part of it may.
    Xyz way{};
    double margin = 0;
    /// It holds all the places that it may reach.
    Aabb box{};
};

/// All that is near, from now until rules next join.
struct Colliders {
    std::vector<Ball> balls;  ///< By row.
    GroupSets groupSets;
    Period period;
    std::vector<Collider> all;
    std::vector<Hull> hulls;
    double substeps = 1;
    /// How far gravity takes what it does not hold up, in that time.
    double fall = 0;

    /// The row of each of the world's movers that is a particle.
    std::vector<std::uint32_t> moverRows;

    /// Gives a particle a mover if it has none.
    [[nodiscard]] std::uint32_t moverOf(std::uint32_t row, SolidWorld& world) {
        Ball& ball = balls[row];
        if (ball.mover != 0) return ball.mover;
        moverRows.push_back(row);
        world.movers.push_back({ball.flight, {}, ball.inverseMass, {}, ball.place});
        return ball.mover = static_cast<std::uint32_t>(world.movers.size() - 1);
    }
};

/// The overlap that the contacts of a rigid body may have, as a share of its girth.
inline constexpr double slopShare = 0.04;

/// Twice as many still fit a float.
inline constexpr std::uint32_t featureCount = 0x80'0000;

/// A number for two features, which may be such numbers themselves. Two pairs seldom have the same,
/// and then only share a warm start.
[[nodiscard]] inline std::uint32_t featureOf(std::size_t first, std::size_t second) {
    constexpr std::size_t goldenShare = 5'184'437;  // Of the count, as in Fibonacci hashing.
    return static_cast<std::uint32_t>((first * goldenShare + second) % featureCount);
}
/// The corner of a hull that is nearest to a point.
[[nodiscard]] inline std::size_t cornerNear(const Hull& hull, const Xyz& point) {
    std::size_t best = 0;
    double least = HUGE_VAL;
    for (std::size_t i = 0; i < hull.corners.size(); ++i) {
        const double squared = dot(hull.corners[i] - point, hull.corners[i] - point);
        if (squared < least) best = i;
        least = std::min(least, squared);
    }
    return best;
}

}  // namespace traer::detail
