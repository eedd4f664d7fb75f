// Values that chase a goal as fast as they can without overshooting.
#pragma once

#include <cmath>
#include <type_traits>

#include "traer/base/vector.hpp"
#include "traer/smoothing/omega.hpp"

namespace traer {

/// How a follower takes a step.
enum class SmoothingMethod {
    exact,          ///< The closed form, so that the frame rate does not matter.
    backwardEuler,  ///< Lags a little.
    forwardEuler,   ///< Leads a little. A step too long to be stable is split.
};

namespace detail {

template <class Value>
struct NumberOf {
    using Type = Value;
};
template <glm::length_t n, class T, glm::qualifier Q>
struct NumberOf<glm::vec<n, T, Q>> {
    using Type = T;
};

}  // namespace detail

/// A critically damped spring from a value to its goal. `Value` is a float, a double or a GLM
/// vector.
template <class Value>
class Follower {
    using Number = typename detail::NumberOf<Value>::Type;
    static_assert(std::is_floating_point_v<Number>, "traer: follow 0.0 or 0.0f, not the integer 0");

public:
    /// Where it is.
    Value value;
    /// How fast it is going.
    Value velocity{0};
    /// How quick it is. `omegaFor` finds one, and infinity snaps.
    double omega;
    /// How it takes a step.
    SmoothingMethod method;

    /// Starts at rest.
    Follower(const Value& start, double quickness, SmoothingMethod how = SmoothingMethod::exact)
        : value(start), omega(quickness), method(how) {
        detail::requireFinite("Follower", "the start", start);
        static_cast<void>(detail::snaps("Follower", omega));
    }

    /// Moves towards `goal` for a time, and returns the value. A non-finite goal or a negative time
    /// throws `std::invalid_argument`, and changes nothing.
    const Value& follow(const Value& goal, double dt) {
        detail::requireFinite("follow", "the goal", goal);
        detail::requireNotNegative("follow", "dt", dt);
        // After a thousand time constants nothing is left that a double could show.
        if (detail::snaps("follow", omega) ||
            (omega * dt > 1000 && method != SmoothingMethod::backwardEuler)) {
            velocity = Value(0);
            return value = goal;
        }
        const int parts = method == SmoothingMethod::forwardEuler && omega * dt >= 2
                              ? static_cast<int>(omega * dt) + 1
                              : 1;
        for (int i = 0; i < parts && dt > 0; ++i)
            step(goal, static_cast<Number>(omega), static_cast<Number>(dt / parts));
        return value;
    }

private:
    void step(const Value& goal, Number w, Number h) {
        const Value d = value - goal;
        if (method == SmoothingMethod::exact) {
            const Value b = velocity + d * w;
            const Number decay = std::exp(-w * h);
            value = goal + (d + b * h) * decay;
            velocity = (velocity - b * (w * h)) * decay;
        } else if (method == SmoothingMethod::backwardEuler) {
            velocity = (velocity - d * (h * w * w)) / ((1 + w * h) * (1 + w * h));
            value += velocity * h;
        } else {
            value += velocity * h;
            velocity -= (d * (w * w) + velocity * (2 * w)) * h;
        }
    }
};

/// A follower of angles in radians, which turns the short way round. Its value is not wrapped, so
/// it never jumps.
class AngleFollower : private Follower<double> {
public:
    using Follower::Follower;
    using Follower::method;
    using Follower::omega;
    using Follower::value;
    using Follower::velocity;

    /// As `Follower::follow`.
    double follow(double goal, double dt) {
        detail::requireFinite("follow", "the goal", goal);
        return Follower::follow(value + std::remainder(goal - value, detail::fullTurn), dt);
    }
};

}  // namespace traer
