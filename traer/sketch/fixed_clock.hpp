// The same motion at any frame rate.
#pragma once

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "traer/system/particle_system.hpp"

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
        if (step > longestFrame) {
            const int digits = detail::digitsBetween(step, longestFrame);
            detail::refuse("FixedClock",
                           "the step, " + detail::show(step, digits) +
                               ", is longer than longestFrame, " +
                               detail::show(longestFrame, digits) +
                               ". It is a length of time, such as 1.0 / 60, and not a rate");
        }
        mostSteps_ = longestFrame / step;
    }

    /// The length of a step.
    [[nodiscard]] double step() const { return step_; }
    /// How much of the next step has gone by, from 0 to 1.
    [[nodiscard]] double fraction() const { return detail::larger(0.0, owed_); }

    /// Counts a frame, and returns how many steps are due. For a loop of your own, in which
    /// `applyForce` lasts for one step and not for the frame.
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
        detail::Access::advanceMany(physics, static_cast<T>(step_), steps,
                                    [&] { remember(detail::Access::engine(physics)); });
        return steps;
    }

    /// Where to draw a particle: between its last two steps. One that has just been made, wrapped
    /// or moved by hand is drawn where it is.
    template <class T>
    [[nodiscard]] BasicVec3<T> position(const Handle<BasicParticle<T>>& particle) const {
        const Vec3 now(particle->position);
        const detail::Record* const record = detail::Access::record(particle);
        const std::size_t id = detail::Pool::idOf(record);
        const std::size_t row = id < rowOf_.size() ? rowOf_[id] : listed_.size();
        if (row >= listed_.size() || detail::Access::record(listed_[row]) != record)
            return particle->position;
        const detail::SavedState<T>& before = before_;
        const auto vectorIn = [row](const auto& rows) {
            return Vec3(rows[4 * row], rows[4 * row + 1], rows[4 * row + 2]);
        };
        const double speed =
            glm::length(vectorIn(before.velocity)) + glm::length(Vec3(particle->velocity));
        if (glm::distance(vectorIn(before.position), now) > 4 * speed * step_)
            return particle->position;
        return BasicVec3<T>(glm::mix(vectorIn(before.position), now, fraction()));
    }

    /// Tells an `Archive` its state.
    template <class A>
    void describeState(A& archive) {
        archive("step", step_)("mostSteps", mostSteps_)("owed", owed_);
        archive.require(step_ > 0 && detail::isFinite(step_) && mostSteps_ >= 1 &&
                            mostSteps_ <= 1e6 && std::abs(owed_) <= 1,
                        "the clock's step and remainder are in range");
    }

private:
    struct EitherState : detail::SavedState<float>, detail::SavedState<double> {};

    /// Saves the state, and lists the particles again only if they have changed.
    template <class T>
    void remember(detail::Engine<T>& engine) {
        engine.save(before_);
        const detail::Registry& particles = engine.graph.particles;
        if (!listed_.empty() && particles.made(detail::Access::record(listed_[0])) &&
            particles.version() == version_)
            return;
        listed_.clear();
        rowOf_.resize(particles.idLimit());
        for (detail::Record* const record : particles.records()) {
            rowOf_[detail::Pool::idOf(record)] = static_cast<std::uint32_t>(listed_.size());
            listed_.push_back(detail::Access::handle<detail::Owned>(record));
        }
        version_ = particles.version();
    }

    double step_;
    double mostSteps_ = 1;
    double owed_ = 0;

    // The particles before the last step, by row. Holding them keeps their ids from being reused.
    EitherState before_;
    std::vector<Handle<detail::Owned>> listed_;
    std::vector<std::uint32_t> rowOf_;  // By id. It is right only if `listed_` agrees.
    std::uint64_t version_ = 0;
};

}  // namespace traer
