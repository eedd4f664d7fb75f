// Caps on how fast and how slowly particles move.
#pragma once

#include <cmath>
#include <utility>

#include "traer/core/group.hpp"

namespace traer {

/// Keeps particles from going faster than a speed, so that nothing can fly off in one step.
struct SpeedLimit : OnGroup {
    /// The highest speed.
    double speed;

    /// The speed must be positive.
    explicit SpeedLimit(double highest, Group chosen = {})
        : OnGroup{std::move(chosen)}, speed(highest) {
        check();
    }

    /// Shortens each velocity, and each move, that is too long.
    template <class T>
    void constrain(BasicParticleSystem<T>& physics, const BasicStep<T>& step) const {
        check();
        const double reach = speed * std::abs(step.h);
        group.parallelForEachFree(physics, [&](BasicParticle<T>& p) {
            const Vec3 velocity(p.velocity);
            if (!(glm::dot(velocity, velocity) > speed * speed)) return;
            p.velocity = BasicVec3<T>(glm::normalize(velocity) * speed);
            const Vec3 start(step.startPosition(p));
            const Vec3 move = Vec3(p.position) - start;
            if (glm::length(move) > reach)
                p.position = BasicVec3<T>(start + glm::normalize(move) * reach);
        });
    }

private:
    void check() const { detail::requirePositive("SpeedLimit", "speed", speed); }
};

/// Holds a particle perfectly still through any tick that it starts and ends slower than a speed.
/// It moves again once one tick's forces are enough to reach that speed.
struct RestThreshold : OnGroup {
    /// The speed under which a particle rests.
    double speed;

    /// The speed must be positive.
    explicit RestThreshold(double lowest, Group chosen = {})
        : OnGroup{std::move(chosen)}, speed(lowest) {
        check();
    }

    /// Stops each slow particle where the tick found it.
    template <class T>
    void afterStep(BasicParticleSystem<T>& physics, const BasicStep<T>& step) const {
        check();
        const auto slow = [this](const BasicVec3<T>& v) { return glm::dot(v, v) < speed * speed; };
        group.parallelForEachFree(physics, [&](BasicParticle<T>& p) {
            if (!slow(p.velocity) || !slow(step.startVelocity(p))) return;
            p.velocity = BasicVec3<T>(0);
            // One that something has pushed out of the way stays there.
            const BasicVec3<T> start = step.startPosition(p);
            if (slow((p.position - start) / step.h)) p.position = start;
        });
    }

private:
    void check() const { detail::requirePositive("RestThreshold", "speed", speed); }
};

}  // namespace traer
