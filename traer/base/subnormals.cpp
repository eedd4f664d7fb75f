#include "traer/base/subnormals.hpp"

#if defined(__SSE2__) || defined(_M_X64)
#include <xmmintrin.h>
#endif

namespace traer::detail {
namespace {

#if defined(__SSE2__) || defined(_M_X64)
constexpr std::uint64_t flush = 0x8040;  // Flush-to-zero and denormals-are-zero.
std::uint64_t readMode() { return _mm_getcsr(); }
void writeMode(std::uint64_t mode) { _mm_setcsr(static_cast<unsigned>(mode)); }
#elif defined(__aarch64__) && defined(__GNUC__)
constexpr std::uint64_t flush = 1U << 24U;
std::uint64_t readMode() {
    std::uint64_t mode = 0;
    asm volatile("mrs %0, fpcr" : "=r"(mode));
    return mode;
}
void writeMode(std::uint64_t mode) { asm volatile("msr fpcr, %0" : : "r"(mode)); }
#else
constexpr std::uint64_t flush = 0;
std::uint64_t readMode() { return 0; }
void writeMode(std::uint64_t /*mode*/) {}
#endif

}  // namespace

KeepSubnormals::KeepSubnormals() noexcept : flushBits_(readMode() & flush) {
    if (flushBits_ != 0) writeMode(readMode() & ~flush);
}

void KeepSubnormals::restore() const noexcept { writeMode(readMode() | flushBits_); }

}  // namespace traer::detail
