// The least of a units library: powers of metres and seconds.
#pragma once

namespace support {

template <int metres, int seconds>
struct Quantity {
    double value;

    Quantity operator+(Quantity other) const { return {value + other.value}; }
    Quantity operator*(double scale) const { return {value * scale}; }
    double operator/(Quantity other) const { return value / other.value; }
    template <int m, int s>
    Quantity<metres + m, seconds + s> operator*(Quantity<m, s> other) const {
        return {value * other.value};
    }
};

using Metres = Quantity<1, 0>;
using Seconds = Quantity<0, 1>;
using Speed = Quantity<1, -1>;
using PerSecondSquared = Quantity<0, -2>;

}  // namespace support
