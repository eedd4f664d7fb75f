// A body on a spring to a rest place, with a damper.
#pragma once

#include <cmath>
#include <utility>

#include "traer/core/group.hpp"

namespace traer {

/// The law −strength·(y − rest). As a force, it acts on particles' y.
struct RestSpring : OnGroup {
    /// The force per unit of distance from rest.
    double strength;
    /// The y at which there is no force.
    double rest;

    /// Both must be finite.
    explicit RestSpring(double k, double restY = 0, Group chosen = {})
        : OnGroup{std::move(chosen)}, strength(k), rest(restY) {
        detail::requireFinite("RestSpring", "strength", strength);
        detail::requireFinite("RestSpring", "rest", rest);
    }
    /// The force on a body at `y`.
    [[nodiscard]] double force(double y) const { return -strength * (y - rest); }
    /// Adds the force.
    template <class T>
    void apply(BasicParticleSystem<T>& physics) const {
        group.forEachFree(physics,
                          [this](auto& p) { p.force.y += static_cast<T>(force(p.position.y)); });
    }
};

/// The law −damping·v. As a force, it acts on particles' y.
struct Damper : OnGroup {
    /// The force per unit of speed.
    double damping;

    /// The damping must not be negative.
    explicit Damper(double c = 0, Group chosen = {}) : OnGroup{std::move(chosen)}, damping(c) {
        detail::requireNotNegative("Damper", "damping", damping);
    }
    /// The force on a body at this velocity.
    [[nodiscard]] double force(double velocity) const { return -damping * velocity; }
    /// Adds the force.
    template <class T>
    void apply(BasicParticleSystem<T>& physics) const {
        group.forEachFree(physics,
                          [this](auto& p) { p.force.y += static_cast<T>(force(p.velocity.y)); });
    }
};

/// One body under both laws. A tick is v += F/m, then y += v.
struct Oscillator {
    /// Its pull to the rest place.
    RestSpring spring;
    /// Its loss of speed.
    Damper damper;
    /// Its mass.
    double mass;
    /// Where it is.
    double position;
    /// How far it goes in a tick.
    double velocity = 0;

    /// Starts at rest. Throws `std::invalid_argument`, with the bound, unless it is stable.
    explicit Oscillator(RestSpring pull, Damper loss = Damper(), double bodyMass = defaultMass)
        : spring(std::move(pull)), damper(std::move(loss)), mass(bodyMass), position(spring.rest) {
        requireStable();
    }

    /// Lets it go, at rest, this far from its rest place.
    Oscillator& release(double distance) {
        detail::requireFinite("release", "distance", distance);
        position = spring.rest + distance;
        velocity = 0;
        return *this;
    }
    /// Advances by one tick, and returns the position.
    double tick() {
        velocity += (spring.force(position) + damper.force(velocity)) / mass;
        return position += velocity;
    }

    /// Whether 0 < strength < 4·mass − 2·damping.
    [[nodiscard]] bool isStable() const {
        return spring.strength > 0 && damper.damping >= 0 && spring.strength < bound();
    }
    /// Throws `std::invalid_argument`, with the bound, unless it is.
    void requireStable() const {
        detail::requirePositive("Oscillator", "mass", mass);
        if (isStable()) return;
        detail::refuse("Oscillator", "strength must be above 0 and under 4*mass - 2*damping = " +
                                         detail::show(bound()) + " to be stable, but is " +
                                         detail::show(spring.strength));
    }
    /// The ticks in one swing, if there were no damping. It must be stable.
    [[nodiscard]] double period() const {
        requireStable();
        return detail::fullTurn / std::acos(1 - spring.strength / (2 * mass));
    }

private:
    [[nodiscard]] double bound() const { return 4 * mass - 2 * damper.damping; }
};

}  // namespace traer
