// The double pendulum with equal masses on arms of 1 m, from Lagrange's equations.
#pragma once

#include <cmath>

#include <traer/time.hpp>

namespace support {

using Angles = traer::Phase<traer::Vec2>;

inline traer::Vec2 pendulumLaw(traer::Vec2 angle, traer::Vec2 speed) {
    const double c = std::cos(angle.x - angle.y), s = std::sin(angle.x - angle.y);
    const glm::dmat2 inertia(2, c, c, 1);
    return glm::inverse(inertia) *
           traer::Vec2(-speed.y * speed.y * s - 2 * 9.81 * std::sin(angle.x),
                       speed.x * speed.x * s - 9.81 * std::sin(angle.y));
}

inline double pendulumEnergy(const Angles& state) {
    const auto [angle, speed] = state;
    return speed.x * speed.x + speed.y * speed.y / 2 +
           speed.x * speed.y * std::cos(angle.x - angle.y) -
           9.81 * (2 * std::cos(angle.x) + std::cos(angle.y));
}

}  // namespace support
