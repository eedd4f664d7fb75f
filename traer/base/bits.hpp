// Finding a bit in a word.
#pragma once

#include <cstddef>
#include <cstdint>

namespace traer::detail {

/// The index of the lowest bit that is set. One must be.
[[nodiscard]] constexpr std::size_t lowestBit(std::uint64_t bits) {
#ifdef __GNUC__
    return static_cast<std::size_t>(__builtin_ctzll(bits));
#else
    std::size_t index = 0;
    while ((bits >> index & 1U) == 0) ++index;
    return index;
#endif
}

}  // namespace traer::detail
