// Stands in for Cinder 0.8's vectors.
#pragma once

#include <cmath>

namespace cinder {

template <class T>
struct Vec3 {
    T x, y, z;

    Vec3(T a, T b, T c) : x(a), y(b), z(c) {}
    void set(T a, T b, T c) { x = a, y = b, z = c; }
    [[nodiscard]] T distance(const Vec3& to) const {
        return std::hypot(to.x - x, to.y - y, to.z - z);
    }
};
using Vec3f = Vec3<float>;

}  // namespace cinder
