// One point that pulls on a crowd.
#pragma once

#include <cmath>
#include <utility>

#include "traer/system/group.hpp"

namespace traer {

/// Acts as an attraction from a fixed particle of mass 1 to each particle would.
struct Attractor : OnGroup {
    /// Where it is.
    Vec3 position;
    /// The acceleration a unit away. A negative strength repels.
    double strength;
    /// Inside this distance the pull fades linearly to zero.
    double minimumDistance;

    /// Throws `std::invalid_argument` unless all is finite and the distance is positive.
    Attractor(const Vec3& at, double pull, double fadeDistance, Group chosen = {})
        : OnGroup{std::move(chosen)}, position(at), strength(pull), minimumDistance(fadeDistance) {
        check();
    }

    /// Adds the force.
    template <class T>
    void apply(BasicParticleSystem<T>& physics) const {
        check();
        const BasicVec3<T> centre(position);
        const auto k = static_cast<T>(strength);
        const auto least = static_cast<T>(minimumDistance * minimumDistance);
        group.parallelForEachFree(physics, [&](BasicParticle<T>& p) {
            const BasicVec3<T> d = centre - p.position;
            const T q = detail::larger(glm::dot(d, d), least);
            p.force += d * (k * p.mass / (q * std::sqrt(q)));
        });
    }

    /// Its name in a file.
    static constexpr const char* savedAs = "traer::Attractor";
    /// For `load` to fill.
    explicit Attractor(detail::Blank /*blank*/) : Attractor(Vec3(0), 0, 1) {}
    /// Tells an `Archive` its state.
    template <class A>
    void describeState(A& archive) {
        OnGroup::describeState(archive);
        archive("position", position)("strength", strength)("minimumDistance", minimumDistance);
    }

private:
    void check() const {
        detail::requireFinite("Attractor", "position", position);
        detail::requireFinite("Attractor", "strength", strength);
        detail::requirePositive("Attractor", "minimumDistance", minimumDistance);
    }
};

}  // namespace traer
