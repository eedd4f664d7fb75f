// A whirl around a line.
#pragma once

#include <utility>

#include "traer/system/group.hpp"

namespace traer {

/// Pushes particles around an axis: not at all on it, most at `radius`, and as 1/distance beyond.
struct Vortex : OnGroup {
    /// A point on the axis.
    Vec3 position;
    /// The acceleration at `radius`. With +y down, a positive one turns clockwise.
    double strength;
    /// The distance at which it is strongest.
    double radius;
    /// The direction of the axis, as a unit vector.
    Vec3 axis{0, 0, 1};

    /// Throws `std::invalid_argument` unless all is finite and the radius is positive.
    Vortex(const Vec3& at, double push, double reach, Group chosen = {})
        : OnGroup{std::move(chosen)}, position(at), strength(push), radius(reach) {
        check();
    }

    /// Adds the force.
    template <class T>
    void apply(BasicParticleSystem<T>& physics) const {
        check();
        group.parallelForEachFree(physics, [&](BasicParticle<T>& p) {
            const Vec3 around = detail::crossProduct(axis, Vec3(p.position) - position);
            const double falloff = 2 * radius / (radius * radius + glm::dot(around, around));
            p.force += BasicVec3<T>(around * (strength * falloff * p.mass));
        });
    }

    /// Its name in a file.
    static constexpr const char* savedAs = "traer::Vortex";
    /// For `load` to fill.
    explicit Vortex(detail::Blank /*blank*/) : Vortex(Vec3(0), 0, 1) {}
    /// Tells an `Archive` its state.
    template <class A>
    void describeState(A& archive) {
        OnGroup::describeState(archive);
        archive("position", position)("strength", strength)("radius", radius)("axis", axis);
    }

private:
    void check() const {
        detail::requireFinite("Vortex", "position", position);
        detail::requireFinite("Vortex", "strength", strength);
        detail::requirePositive("Vortex", "radius", radius);
        detail::requireUnit("Vortex", "axis", axis);
    }
};

}  // namespace traer
