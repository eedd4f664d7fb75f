#include "traer/sketch/fps.hpp"

#include <cmath>
#include <ostream>

namespace traer {

void Fps::tick(Clock::time_point now) {
    constexpr double windowSeconds = 0.5;
    if (++frames_ == 0) windowStart_ = now;
    const double seconds = std::chrono::duration<double>(now - windowStart_).count();
    if (seconds <= 0) return;

    const bool full = seconds >= windowSeconds;
    if (full || firstWindow_) value = frames_ / seconds;
    if (full) {
        windowStart_ = now;
        frames_ = 0;
        firstWindow_ = false;
    }
}

std::string Fps::text() const {
    const long long tenths = std::llround(value * 10);
    return std::to_string(tenths / 10) + "." + std::to_string(tenths % 10) + " fps";
}

std::ostream& operator<<(std::ostream& out, const Fps& fps) { return out << fps.text(); }

}  // namespace traer
