// Watching a quantity that should not change.
#pragma once

#include <cmath>
#include <functional>
#include <string>
#include <type_traits>
#include <utility>

#include "traer/dynamics/adaptive.hpp"
#include "traer/sketch/energy.hpp"

namespace traer {

/// A named quantity of a state, and how far it has drifted from its value at the start.
template <class State>
class Invariant {
public:
    /// What `text()` calls it.
    std::string name;
    /// What drift is a share of. It starts as the size of the first value, or 1 if that is 0.
    double scale = 1;

    /// `measure(state)` gives a number or a 3D vector. Its value at `start` must be finite.
    template <class Measure>
    Invariant(std::string title, const State& start, Measure measure)
        : name(std::move(title)), isNumber_(std::is_arithmetic_v<decltype(measure(start))>) {
        measure_ = [measure](const State& state) {
            if constexpr (std::is_arithmetic_v<decltype(measure(state))>) {
                return Vec3(measure(state), 0, 0);
            } else {
                return Vec3(measure(state));
            }
        };
        start_ = measure_(start);
        detail::requireFinite("Invariant", "the first value's size", glm::length(start_));
        if (glm::length(start_) > 0) scale = glm::length(start_);
    }

    /// Measures a later state, and returns its `drift()`.
    double sample(const State& state) {
        detail::requirePositive("Invariant", "scale", scale);
        const Vec3 change = measure_(state) - start_;
        drift_ = (isNumber_ ? change.x : glm::length(change)) / scale;
        worst_ = detail::worse(worst_, std::abs(drift_));
        return drift_;
    }

    /// The last sample less the start, over `scale`. For a vector, the length of that.
    [[nodiscard]] double drift() const { return drift_; }
    /// The largest size that the drift has had.
    [[nodiscard]] double worstDrift() const { return worst_; }
    /// Such as "energy: drift -1.5e-09, at worst 4e-08".
    [[nodiscard]] std::string text() const {
        return name + ": drift " + detail::show(drift_, 2) + ", at worst " +
               detail::show(worst_, 2);
    }

private:
    std::function<Vec3(const State&)> measure_;
    bool isNumber_;
    Vec3 start_{0};
    double drift_ = 0, worst_ = 0;
};

/// Watches `totalEnergy`, as a share of the kinetic energy plus the size of the potential.
template <class T>
[[nodiscard]] Invariant<BasicParticleSystem<T>> watchEnergy(const BasicParticleSystem<T>& physics) {
    Invariant energy("energy", physics, totalEnergy<T>);
    const double size = kineticEnergy(physics) + std::abs(potentialEnergy(physics));
    energy.scale = size > 0 ? size : 1;
    return energy;
}

namespace detail {

/// The total is often near 0, which is no scale. So this is Σ size(particle), or 1 if that is 0.
template <class T, class Size>
[[nodiscard]] double sumOfSizes(const BasicParticleSystem<T>& physics, Size size) {
    double sum = 0;
    for (auto& p : physics.particles()) {
        if (!p->fixed) sum += p->mass * glm::length(size(Vec3(p->position), Vec3(p->velocity)));
    }
    return sum > 0 ? sum : 1;
}

}  // namespace detail

/// Watches `momentum`, as a share of the sum of the particles' sizes of it.
template <class T>
[[nodiscard]] Invariant<BasicParticleSystem<T>> watchMomentum(
    const BasicParticleSystem<T>& physics) {
    Invariant total("momentum", physics, momentum<T>);
    total.scale = detail::sumOfSizes(physics, [](const Vec3& /*x*/, const Vec3& v) { return v; });
    return total;
}

/// Watches `angularMomentum` about a point, likewise.
template <class T>
[[nodiscard]] Invariant<BasicParticleSystem<T>> watchAngularMomentum(
    const BasicParticleSystem<T>& physics, const Vec3& about = Vec3(0)) {
    Invariant total("angular momentum", physics,
                    [about](const auto& system) { return angularMomentum(system, about); });
    total.scale = detail::sumOfSizes(
        physics, [&](const Vec3& x, const Vec3& v) { return detail::crossProduct(x - about, v); });
    return total;
}

}  // namespace traer
