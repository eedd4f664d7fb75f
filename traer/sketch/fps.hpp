// A frame counter.
#pragma once

#include <chrono>
#include <iosfwd>
#include <string>

namespace traer {

/// Measures frames per second. Call `tick` once a frame.
class Fps {
public:
    /// The clock that `tick` reads.
    using Clock = std::chrono::steady_clock;

    /// The mean rate over about the last half second. It is 0 until the second frame.
    double value = 0;

    /// Counts a frame.
    void tick() { tick(Clock::now()); }
    /// Counts a frame that was shown at `now`.
    void tick(Clock::time_point now);
    /// The rate as text, such as "59.9 fps".
    [[nodiscard]] std::string text() const;

private:
    Clock::time_point windowStart_;
    int frames_ = -1;  // The first tick only starts the clock.
    bool firstWindow_ = true;
};

/// Writes `fps.text()`.
std::ostream& operator<<(std::ostream& out, const Fps& fps);

}  // namespace traer
