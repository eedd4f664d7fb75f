// A whole number that a particle carries for its user.
#pragma once

#include "traer/base/checks.hpp"
#include "traer/store/access.hpp"

namespace traer::detail {

/// Reads and writes as an `int`. It is kept as a `T`, in a row of numbers that kernels load whole.
template <class T>
class Tag {
public:
    /// The largest size of number that it takes: all that a `T` can count.
    static constexpr long long limit = sizeof(T) == sizeof(float) ? 1 << 24 : 0x7FFF'FFFF;

    /// Throws `std::invalid_argument` past the limit.
    template <class Whole, class = decltype(Whole{} % 2)>
    Tag& operator=(Whole number) {
        const auto value = static_cast<double>(number);
        requireBetween("Particle", "tag", value, -limit, limit);
        value_ = static_cast<T>(value);
        return *this;
    }
    /// Adds to the number.
    Tag& operator+=(int more) { return *this = static_cast<long long>(*this) + more; }
    /// Takes from it.
    Tag& operator-=(int less) { return *this = static_cast<long long>(*this) - less; }
    /// Adds 1.
    Tag& operator++() { return *this += 1; }
    /// Adds 1, and returns what it was.
    int operator++(int) { return ++*this - 1; }
    /// Takes 1.
    Tag& operator--() { return *this -= 1; }
    /// Takes 1, and returns what it was.
    int operator--(int) { return --*this + 1; }
    /// Sets bits.
    Tag& operator|=(int bits) { return *this = *this | bits; }
    /// Keeps only these bits.
    Tag& operator&=(int bits) { return *this = *this & bits; }
    /// The number.
    operator int() const noexcept { return static_cast<int>(value_); }

private:
    friend struct Classic;
    T value_ = 0;
};

}  // namespace traer::detail
