// Putting the records back if a tick fails.
#pragma once

#include "traer/dynamics/dynamics.hpp"

namespace traer::detail {

/// Whatever writes the records before the end of a tick does so through this, which first saves
/// them. So a tick that works only on the packed copy pays nothing. `T` is float or double.
template <class T>
class Undo {
public:
    Undo(Packed<T>& particles, SavedState<T>& memory) : particles_(particles), saved_(memory) {}

    /// Call before moving particles in place.
    void keep() {
        if (state_ != State::untouched) return;
        saved_.save(particles_, true);
        state_ = State::kept;
    }
    /// Brings the records up to date, if the truth is in the copy.
    void scatter() {
        if (!particles_.isCurrent()) return;
        keep();
        particles_.scatter();
    }
    /// Hands the records to a hook, which may change them in any way.
    void lend() {
        keep();
        particles_.scatter();
        state_ = State::lent;
    }
    /// Goes back to the records as the tick found them.
    void rollBack(Records all) noexcept {
        particles_.discard();
        if (isKept()) dynamicsKernels<T>().restore(all, saved_.history());
    }

    [[nodiscard]] bool isKept() const { return state_ != State::untouched; }
    [[nodiscard]] bool wasLent() const { return state_ == State::lent; }
    /// The records as the tick found them, if they have been kept.
    [[nodiscard]] History<T> history() const { return isKept() ? saved_.history() : History<T>{}; }

private:
    enum class State { untouched, kept, lent };

    Packed<T>& particles_;
    SavedState<T>& saved_;
    State state_ = State::untouched;
};

}  // namespace traer::detail
