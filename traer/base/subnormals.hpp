// A program linked with -ffast-math tells the processor to treat tiny numbers as zero, which would
// change the last bits of a scene that is coming to rest.
#pragma once

#include <cstdint>

namespace traer::detail {

/// Turns subnormal numbers back on for this thread while it lives, on x86 and 64-bit Arm.
class KeepSubnormals {
public:
    KeepSubnormals() noexcept;
    KeepSubnormals(const KeepSubnormals&) = delete;
    KeepSubnormals& operator=(const KeepSubnormals&) = delete;
    ~KeepSubnormals() {
        if (flushBits_ != 0) restore();
    }

private:
    void restore() const noexcept;

    std::uint64_t flushBits_;
};

}  // namespace traer::detail
