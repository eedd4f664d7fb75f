// A simulation that can be asked for any time, in any order.
#pragma once

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <iterator>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

#include "traer/sketch/buffers.hpp"
#include "traer/time/subject.hpp"

namespace traer {

/// How a trajectory is cut up.
struct Timing {
    /// The length of a step.
    double step;
    /// How much time it covers.
    double duration;
    /// The time between checkpoints. At 0, a hundredth of the duration.
    double checkpointInterval = 0;
};

/// A particle system at one time, as plain numbers that any thread may keep.
template <class T>
struct BasicFrame {
    /// As `copyLines` gives them: the particles', and then any removed anchors'.
    std::vector<BasicVec3<T>> positions;
    /// The particles', in creation order.
    std::vector<BasicVec3<T>> velocities;
    /// Two indices into `positions` for each spring, rod and rope that is on.
    std::vector<std::uint32_t> lines;
};

/// A frame of a `ParticleSystem`.
using Frame = BasicFrame<double>;
/// A frame of a `ParticleSystemF`.
using FrameF = BasicFrame<float>;

namespace detail {

template <class State>
auto copyOut([[maybe_unused]] State& state) {
    if constexpr (Subject<State>::owns) return state;
}
template <class T>
BasicFrame<T> copyOut(BasicParticleSystem<T>& physics) {
    BasicFrame<T> frame;
    copyLines(physics, frame.positions, frame.lines);
    for (auto& p : physics.particles()) frame.velocities.push_back(p->velocity);
    return frame;
}

}  // namespace detail

/// A start and a way to step, from time 0 on. It keeps checkpoints, and replays from the one before
/// the time asked for, so each answer equals a straight run to the bit.
///
/// It copies a state that can be copied. It borrows any other, such as a particle system, which
/// must outlive it and have `snapshot()` and `restore(saved)`. Any thread may call it; calls take
/// turns.
template <class State>
class Trajectory {
public:
    /// The most checkpoints that a trajectory may need.
    static constexpr double checkpointLimit = 100'000;
    /// The most steps that it may cover.
    static constexpr double stepLimit = 1e12;

    /// `step` is a function of `(state, h)`, of `(state, time, h)`, or if its length is fixed, of
    /// `(state)`. It changes the state or returns the next, and must depend on nothing else.
    template <class Start, class Step>
    Trajectory(Start&& start, Step step, Timing timing)
        : subject_("Trajectory", std::forward<Start>(start), std::move(step)),
          h_(timing.step),
          duration_(timing.duration),
          interval_(intervalOf(timing)) {
        checkpoints_.emplace(0, detail::snapshotOf(subject_.state()));
    }
    /// Steps by the state's own `advance(h)`.
    template <class Start>
    Trajectory(Start&& start, Timing timing)
        : Trajectory(std::forward<Start>(start), detail::Advance{}, timing) {}

    /// The state at a time, or for a particle system its `Frame`. A borrowed state is left there.
    ///
    /// Between two steps it takes a short one from the first. Throws `std::out_of_range` unless the
    /// time is from `earliest()` to `latest()`.
    auto at(double time) const {  // NOLINT(modernize-use-nodiscard): handles show the result too.
        return at(time, [](State& state) { return detail::copyOut(state); });
    }
    /// Returns `read(state)` at that time instead. No other call runs meanwhile.
    template <class Read>
    auto at(double time, Read read) const {
        const Turn turn(*this);
        const auto [step, rest] = locate("at", time, latest());
        seek(step);
        if (rest > 0 && subject_.takesLength()) {
            inPlace_ = false;
            subject_.step(timeOf(step), rest);
        }
        return read(subject_.state());
    }

    /// For live input: takes the whole steps from the last time asked for up to `time`, without
    /// going back to a checkpoint, and forgets what came after. Past `latest()` it drops the oldest
    /// checkpoints. The step must look its input up by time, or a replay will differ.
    void recordTo(double time) {
        const Turn turn(*this);
        const Count last = locate("recordTo", time, timeOf(here_) + stepLimit * h_).first;
        if (last < here_) refuseTime("recordTo", time, timeOf(here_), latest());
        if (!inPlace_) seek(here_);
        recent_.reset();
        checkpoints_.erase(checkpoints_.upper_bound(here_), checkpoints_.end());
        runTo(last);
    }

    /// The first time that it can give: 0, until `recordTo` moves it on.
    [[nodiscard]] double earliest() const {
        const std::lock_guard lock(*mutex_);
        return timeOf(first());
    }
    /// The last: one duration later.
    [[nodiscard]] double latest() const { return earliest() + duration_; }
    /// How many checkpoints it has: at most duration / interval + 1. It keeps one more state, the
    /// last that was asked for, so that playing forwards repeats no step.
    [[nodiscard]] std::size_t checkpoints() const {
        const std::lock_guard lock(*mutex_);
        return checkpoints_.size();
    }

    /// Sets what is told the share of a call that is done, after each hundredth of its steps. It
    /// may throw to cancel the call. The checkpoints made so far are kept.
    void onProgress(std::function<void(double share)> handler) {
        const Turn turn(*this);
        onProgress_ = std::move(handler);
    }

private:
    using Count = std::int64_t;
    using Saved = detail::SnapshotOf<State>;

    static constexpr double slack = 1e-6;  // Of a step: 7.1 / 0.001 falls just short of 7100.

    struct Turn {
        explicit Turn(const Trajectory& path)
            : lock(*path.mutex_),
              busy(path.busy_,
                   "traer: a trajectory cannot be called from its own step or handlers") {}
        std::lock_guard<std::recursive_mutex> lock;
        detail::NotReentrant busy;
    };

    static Count intervalOf(Timing timing) {
        detail::requirePositive("Trajectory", "step", timing.step);
        detail::requireNotNegative("Trajectory", "checkpointInterval", timing.checkpointInterval);
        const double steps = std::floor(timing.duration / timing.step + slack);
        detail::requireBetween("Trajectory", "duration / step", steps, 1, stepLimit);
        const double wanted = timing.checkpointInterval > 0
                                  ? std::ceil(timing.checkpointInterval / timing.step - slack)
                                  : std::ceil(steps / 100);
        const double interval = glm::clamp(wanted, 1.0, steps);
        detail::requireBetween("Trajectory", "the number of checkpoints", steps / interval, 0,
                               checkpointLimit);
        return static_cast<Count>(interval);
    }

    [[noreturn]] static void refuseTime(const char* call, double time, double low, double high) {
        throw std::out_of_range(std::string("traer: ") + call + ": time must be " +
                                detail::showOutside(time, low, high));
    }

    [[nodiscard]] double timeOf(Count step) const { return static_cast<double>(step) * h_; }
    [[nodiscard]] Count first() const { return checkpoints_.begin()->first; }

    /// The whole steps in a time, and the time left over.
    [[nodiscard]] std::pair<Count, double> locate(const char* call, double time,
                                                  double last) const {
        if (!detail::isFinite(time) || time < earliest() - slack * h_ / 2 ||
            time > last + slack * h_ / 2)
            refuseTime(call, time, earliest(), last);
        const auto step =
            detail::larger(first(), static_cast<Count>(std::floor(time / h_ + slack)));
        const double rest = time - timeOf(step);
        return {step, rest > slack * h_ ? rest : 0};
    }

    void seek(Count step) const {
        const auto& [kept, checkpoint] = *std::prev(checkpoints_.upper_bound(step));
        const bool fromRecent = recent_ && recent_->first >= kept && recent_->first <= step;
        inPlace_ = false;
        detail::restoreFrom(subject_.state(), fromRecent ? recent_->second : checkpoint);
        here_ = fromRecent ? recent_->first : kept;
        runTo(step);
        if (!recent_ || recent_->first != step)
            recent_.emplace(step, detail::snapshotOf(subject_.state()));
    }

    void runTo(Count last) const {
        const Count from = here_;
        inPlace_ = false;
        for (Count told = 0; here_ < last;) {
            subject_.step(timeOf(here_), h_);
            if ((here_ + 1) % interval_ == 0 && checkpoints_.count(here_ + 1) == 0)
                checkpoints_.emplace(here_ + 1, detail::snapshotOf(subject_.state()));
            if (static_cast<double>(here_ + 1 - first()) > duration_ / h_ + 2 * slack)
                checkpoints_.erase(checkpoints_.begin());
            const Count percent = 100 * (++here_ - from) / (last - from);
            if (onProgress_ && std::exchange(told, percent) != percent)
                onProgress_(static_cast<double>(percent) / 100);
        }
        inPlace_ = true;
    }

    // All that changes is a cache of what the start and the step decide.
    mutable detail::Subject<State> subject_;
    mutable std::map<Count, Saved> checkpoints_;  // By step.
    mutable std::optional<std::pair<Count, Saved>> recent_;
    mutable Count here_ = 0;       // The last whole step reached.
    mutable bool inPlace_ = true;  // Whether the state is still at it.
    mutable bool busy_ = false;
    double h_, duration_;
    Count interval_;
    std::function<void(double)> onProgress_;
    std::unique_ptr<std::recursive_mutex> mutex_ = std::make_unique<std::recursive_mutex>();
};

template <class Start, class Step>
Trajectory(Start&&, Step, Timing) -> Trajectory<std::decay_t<Start>>;
template <class Start>
Trajectory(Start&&, Timing) -> Trajectory<std::decay_t<Start>>;

}  // namespace traer
