// The same motion at any frame rate.
#pragma once

#include <cmath>
#include <cstddef>
#include <vector>

#include "traer/core/particle_system.hpp"

namespace traer {

/// Turns frames of any length into steps of one length, and smooths over the remainder for drawing.
class FixedClock {
public:
    /// `step` is the length of a step. A frame longer than `longestFrame` counts as that long, so
    /// that after a stall the scene slows down instead of falling further behind.
    explicit FixedClock(double step = 1.0 / 60, double longestFrame = 0.25) : step_(step) {
        detail::requirePositive("FixedClock", "step", step);
        detail::requirePositive("FixedClock", "longestFrame", longestFrame);
        detail::requireBetween("FixedClock", "the steps in the longest frame", longestFrame / step,
                               0, 1e6);
        if (step > longestFrame)
            detail::refuse("FixedClock",
                           "the step, " + detail::show(step) + ", is longer than longestFrame, " +
                               detail::show(longestFrame) +
                               ". It is a length of time, such as 1.0 / 60, and not a rate");
        mostSteps_ = longestFrame / step;
    }

    /// The length of a step.
    [[nodiscard]] double step() const { return step_; }
    /// How much of the next step has gone by, from 0 to 1.
    [[nodiscard]] double fraction() const { return detail::larger(0.0, owed_); }

    /// Counts a frame, and returns how many steps are due. For a loop of your own.
    [[nodiscard]] int stepsFor(double frame) {
        detail::requireNotNegative("FixedClock", "the frame's length", frame);
        owed_ += detail::smaller(frame / step_, mostSteps_);
        // Frames that add up to a whole step but for rounding still make one.
        const double steps = std::floor(owed_ + 1e-3);
        owed_ -= steps;
        return static_cast<int>(steps);
    }

    /// Counts a frame, takes the steps that are due, and returns how many.
    template <class T>
    int advance(BasicParticleSystem<T>& physics, double frame) {
        const int steps = stepsFor(frame);
        for (int i = 1; i <= steps; ++i) {
            if (i == steps) remember(physics);
            physics.advance(static_cast<T>(step_));
        }
        return steps;
    }

    /// Where to draw a particle: between its last two steps. One that has just been made, wrapped
    /// or moved by hand is drawn where it is.
    template <class T>
    [[nodiscard]] BasicVec3<T> position(const Handle<BasicParticle<T>>& particle) const {
        const Vec3 now(particle->position);
        const std::size_t id = detail::Pool::idOf(detail::Access::record(particle));
        if (id >= before_.size() || before_[id].particle.get() != particle.get())
            return particle->position;
        const double speed = before_[id].speed + glm::length(Vec3(particle->velocity));
        if (glm::distance(before_[id].position, now) > 4 * speed * step_) return particle->position;
        return BasicVec3<T>(glm::mix(before_[id].position, now, fraction()));
    }

private:
    struct Before {
        Handle<detail::Owned> particle;
        Vec3 position{0};
        double speed = 0;
    };

    template <class T>
    void remember(const BasicParticleSystem<T>& physics) {
        before_.assign(detail::Access::engine(physics).graph.particles.idLimit(), {});
        for (auto& p : physics.particles()) {
            before_[detail::Pool::idOf(detail::Access::record(p))] = {
                detail::untyped(p), Vec3(p->position), glm::length(Vec3(p->velocity))};
        }
    }

    double step_;
    double mostSteps_ = 1;
    double owed_ = 0;
    std::vector<Before> before_;
};

}  // namespace traer
