// What the impulses between solids act on. Only compiled files include this.
//
// Time is counted in substeps, so a velocity is a flight: the way gone in one.
#pragma once

#include <array>
#include <cstdint>
#include <tuple>

#include "traer/base/matrix.hpp"

namespace traer::detail {

/// A rigid body, a particle, or the world.
struct Mover {
    Xyz flight{}, spin{};
    double inverseMass = 0;
    Matrix inverseInertia{};
    Xyz centre{};
    /// Since it was made, and where its centre was then.
    Matrix rotation = diagonal(1);
    Xyz restCentre{};

    [[nodiscard]] Xyz armOf(const Xyz& rest) const { return rotation * (rest - restCentre); }
    [[nodiscard]] Xyz restOf(const Xyz& place) const {
        return restCentre + transposedTimes(rotation, place - centre);
    }
    [[nodiscard]] Xyz flightAt(const Xyz& arm) const { return flight + cross(spin, arm); }
    /// The change in flight at an arm that an impulse there makes.
    [[nodiscard]] Xyz responseTo(const Xyz& impulse, const Xyz& arm) const {
        return impulse * inverseMass + cross(inverseInertia * cross(arm, impulse), arm);
    }
    void push(const Xyz& impulse, const Xyz& arm) {
        flight += impulse * inverseMass;
        spin += inverseInertia * cross(arm, impulse);
    }
};

/// A constraint as a damped spring that a substep can follow, as in Catto, "Solver2D", 2024. An
/// impulse λ leaves it λ / (mass·phase²) from being met.
struct Softness {
    double phase;
    /// The share of its error that it mends in a substep.
    double rate;
    /// The share of its impulse that it lets go of. The rest of its mass acts.
    double give;

    /// `phase` is the spring's frequency times the substep.
    [[nodiscard]] static constexpr Softness of(double phase, double dampingRatio) {
        return {phase, phase / (2 * dampingRatio + phase),
                1 / (1 + phase * (2 * dampingRatio + phase))};
    }
};

/// What tells a contact or a joint from the others, from one tick to the next.
struct ImpulseKey {
    std::array<std::uint32_t, 4> rows;
    /// It fits a float.
    std::uint32_t feature;

    [[nodiscard]] bool operator<(const ImpulseKey& other) const {
        return std::tie(rows[0], rows[1], feature, rows[2], rows[3]) <
               std::tie(other.rows[0], other.rows[1], other.feature, other.rows[2], other.rows[3]);
    }
};

}  // namespace traer::detail
