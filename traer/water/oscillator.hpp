// A body on a spring to a rest place, with a damper.
#pragma once

#include <cmath>
#include <utility>

#include "traer/system/group.hpp"

namespace traer {

namespace detail {

[[nodiscard]] inline double restForce(double strength, double rest, double y) {
    return -strength * (y - rest);
}
[[nodiscard]] inline double dampingForce(double damping, double velocity) {
    return -damping * velocity;
}

}  // namespace detail

/// The law −strength·(y − rest). As a force, it acts on particles' y.
struct RestSpring : OnGroup {
    /// The force per unit of distance from rest.
    double strength;
    /// The y at which there is no force.
    double rest;

    /// Both must be finite.
    explicit RestSpring(double k, double restY = 0, Group chosen = {})
        : OnGroup{std::move(chosen)}, strength(k), rest(restY) {
        check();
    }
    /// The force on a body at `y`.
    [[nodiscard]] double force(double y) const { return detail::restForce(strength, rest, y); }
    /// Adds the force.
    template <class T>
    void apply(BasicParticleSystem<T>& physics) const {
        check();
        group.parallelForEachFree(
            physics, [this](auto& p) { p.force.y += static_cast<T>(force(p.position.y)); });
    }

    /// Its name in a file.
    static constexpr const char* savedAs = "traer::RestSpring";
    /// For `load` to fill.
    explicit RestSpring(detail::Blank /*blank*/) : RestSpring(0) {}
    /// Tells an `Archive` its state.
    template <class A>
    void describeState(A& archive) {
        OnGroup::describeState(archive);
        archive("strength", strength)("rest", rest);
    }

private:
    void check() const {
        detail::requireFinite("RestSpring", "strength", strength);
        detail::requireFinite("RestSpring", "rest", rest);
    }
};

/// The law −damping·v. As a force, it acts on particles' y.
struct Damper : OnGroup {
    /// The force per unit of speed.
    double damping;

    /// The damping must not be negative.
    explicit Damper(double c = 0, Group chosen = {}) : OnGroup{std::move(chosen)}, damping(c) {
        check();
    }
    /// The force on a body at this velocity.
    [[nodiscard]] double force(double velocity) const {
        return detail::dampingForce(damping, velocity);
    }
    /// Adds the force.
    template <class T>
    void apply(BasicParticleSystem<T>& physics) const {
        check();
        group.parallelForEachFree(
            physics, [this](auto& p) { p.force.y += static_cast<T>(force(p.velocity.y)); });
    }

    /// Its name in a file.
    static constexpr const char* savedAs = "traer::Damper";
    /// Tells an `Archive` its state.
    template <class A>
    void describeState(A& archive) {
        OnGroup::describeState(archive);
        archive("damping", damping);
    }

private:
    void check() const { detail::requireNotNegative("Damper", "damping", damping); }
};

/// One body under both laws. A tick is v += F/m, then y += v.
struct Oscillator {
    /// The force per unit of distance from rest.
    double strength;
    /// Where there is no such force.
    double rest;
    /// The force per unit of speed.
    double damping;
    /// Its mass.
    double mass;
    /// Where it is.
    double position;
    /// How far it goes in a tick.
    double velocity = 0;

    /// Starts at rest. Throws `std::invalid_argument`, with the bound, unless it is stable.
    explicit Oscillator(const RestSpring& spring, const Damper& damper = Damper(),
                        double bodyMass = defaultMass)
        : strength(spring.strength),
          rest(spring.rest),
          damping(damper.damping),
          mass(bodyMass),
          position(rest) {
        requireStable();
    }

    /// Lets it go, at rest, this far from its rest place.
    Oscillator& release(double distance) {
        detail::requireFinite("release", "distance", distance);
        position = rest + distance;
        velocity = 0;
        return *this;
    }
    /// Advances by one tick, and returns the position.
    double tick() {
        velocity += (detail::restForce(strength, rest, position) +
                     detail::dampingForce(damping, velocity)) /
                    mass;
        return position += velocity;
    }

    /// Whether 0 < strength < 4·mass − 2·damping.
    [[nodiscard]] bool isStable() const {
        return strength > 0 && damping >= 0 && strength < bound();
    }
    /// Throws `std::invalid_argument`, with the bound, unless it is.
    void requireStable() const {
        detail::requirePositive("Oscillator", "mass", mass);
        if (isStable()) return;
        const int digits = detail::digitsBetween(strength, bound());
        detail::refuse("Oscillator", "strength must be above 0 and under 4*mass - 2*damping = " +
                                         detail::show(bound(), digits) + " to be stable, but is " +
                                         detail::show(strength, digits));
    }
    /// The ticks in one swing, if there were no damping. It must be stable.
    [[nodiscard]] double period() const {
        requireStable();
        return detail::fullTurn / std::acos(1 - strength / (2 * mass));
    }

    /// For `load` to fill.
    explicit Oscillator(detail::Blank /*blank*/) : Oscillator(RestSpring(1)) {}
    /// Tells an `Archive` its state.
    template <class A>
    void describeState(A& archive) {
        archive("strength", strength)("rest", rest)("damping", damping)("mass", mass)(
            "position", position)("velocity", velocity);
    }

private:
    [[nodiscard]] double bound() const { return 4 * mass - 2 * damping; }
};

}  // namespace traer
