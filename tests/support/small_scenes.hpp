// Small scenes in pixels and seconds.
#pragma once

#include "tests/support/testing.hpp"

namespace support {

inline constexpr double frame = 1.0 / 60;

template <class T = double>
traer::BasicParticleSystem<T> worldOf(const Stepper& stepper, double gravity) {
    traer::BasicParticleSystem<T> physics(static_cast<T>(gravity), 0);
    stepper.setOn(physics);
    return physics;
}

template <class T>
auto makeBall(traer::BasicParticleSystem<T>& physics, double x, double y, double radius) {
    auto ball = physics.makeParticle(1, traer::BasicVec3<T>(x, y, 0));
    ball->radius = static_cast<T>(radius);
    return ball;
}

/// The root of the mean square of the particles' speeds.
template <class T>
double rmsSpeed(const traer::BasicParticleSystem<T>& physics) {
    double sum = 0;
    for (auto& p : physics.particles()) sum += glm::dot(p->velocity, p->velocity);
    return std::sqrt(sum / static_cast<double>(physics.particles().size()));
}

template <class T>
void playFrames(traer::BasicParticleSystem<T>& physics, int count) {
    for (int i = 0; i < count; ++i) physics.advance(static_cast<T>(frame));
}

}  // namespace support
