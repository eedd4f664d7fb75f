// Swirls that drift, for smoke, dust and flocks.
#pragma once

#include <cstdint>
#include <utility>

#include "traer/core/group.hpp"
#include "traer/kernels/noise.hpp"

namespace traer {

namespace detail {

[[nodiscard]] inline Vec3 noiseGradient(const Vec3& at, std::uint64_t seed) {
    const auto [x, y, z] = noiseGradient(at.x, at.y, at.z, seed);
    return {x, y, z};
}

}  // namespace detail

/// A smooth, changing field of accelerations with no sources or sinks (curl noise).
struct NoiseFlow : OnGroup {
    /// The typical acceleration.
    double strength;
    /// The typical size of a swirl.
    double scale;
    /// How many times the pattern renews itself in a unit of time.
    double change;
    /// Whether it stays in the xy plane.
    bool flat = true;
    /// Another seed gives another pattern.
    std::uint64_t seed = 0;

    /// Throws `std::invalid_argument` unless all is finite and the scale is positive.
    NoiseFlow(double push, double size, double rate = 0, Group chosen = {})
        : OnGroup{std::move(chosen)}, strength(push), scale(size), change(rate) {
        detail::requireFinite("NoiseFlow", "strength", strength);
        detail::requirePositive("NoiseFlow", "scale", scale);
        detail::requireFinite("NoiseFlow", "change", change);
    }

    /// The acceleration at a place and time.
    [[nodiscard]] Vec3 at(const Vec3& position, double time) const {
        const Vec3 place = position / scale;
        const double drift = change * time;
        if (flat) {
            const Vec3 slope = detail::noiseGradient({place.x, place.y, drift + 0.5}, seed);
            return Vec3(slope.y, -slope.x, 0) * strength;
        }
        // The cross product of two gradients has no divergence.
        return strength *
               glm::cross(detail::noiseGradient(place + Vec3(0, 0, drift), seed),
                          detail::noiseGradient(place + Vec3(0.5 - drift, 0.5, 0.5), ~seed));
    }

    /// Adds the force.
    template <class T>
    void apply(BasicParticleSystem<T>& physics) const {
        group.forEachFree(physics, [&](BasicParticle<T>& p) {
            p.force += BasicVec3<T>(at(Vec3(p.position), physics.time())) * p.mass;
        });
    }
};

}  // namespace traer
