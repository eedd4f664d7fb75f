// Infinity and NaN for compiled code, which may have been copied into a project with fast maths.
// Clang then takes whatever a function is given or returns to be finite, whatever the pragmas say.
// So these are a constant and tests of bits in memory, in place of the standard functions.
#pragma once

#include <cstdint>
#include <cstring>
#include <limits>
#include <type_traits>

namespace traer::detail {

template <class T>
inline constexpr T infinityOf = std::numeric_limits<T>::infinity();

/// Without its sign. They are in the order of the numbers' sizes, and a NaN's are last.
template <class T>
[[nodiscard]] auto sizeBitsOf(const T& number) {
    std::conditional_t<sizeof(T) == sizeof(std::uint32_t), std::uint32_t, std::uint64_t> bits = 0;
    std::memcpy(&bits, &number, sizeof bits);
    return bits << 1U;
}

template <class T>
[[nodiscard]] bool isFiniteNumber(const T& number) {
    return sizeBitsOf(number) < sizeBitsOf(infinityOf<T>);
}
template <class T>
[[nodiscard]] bool isNan(const T& number) {
    return sizeBitsOf(number) > sizeBitsOf(infinityOf<T>);
}

}  // namespace traer::detail
