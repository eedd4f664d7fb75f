// The GLM vector that particles are made of.
#pragma once

#include <cmath>
#include <string>

#include "traer/base/checks.hpp"
#include "traer/base/glm.hpp"

namespace traer {

/// Three numbers with no padding, whatever GLM's configuration.
template <class T>
using BasicVec3 = glm::vec<3, T, glm::packed_highp>;

/// `glm::dvec3`, unless GLM is set to align its types.
using Vec3 = BasicVec3<double>;
/// `glm::vec3`, unless GLM is set to align its types.
using Vec3F = BasicVec3<float>;
/// `glm::dvec2`, likewise.
using Vec2 = glm::vec<2, double, glm::packed_highp>;
/// `glm::vec2`, likewise.
using Vec2F = glm::vec<2, float, glm::packed_highp>;

namespace detail {

/// 2π.
inline constexpr double fullTurn = 6.283185307179586;

template <class T>
struct Same {
    using Type = T;
};

/// `T`, for an argument that takes no part in deducing it, so that `1` serves as a double.
template <class T>
using Exactly = typename Same<T>::Type;

// Hosts define min and max as macros, so headers use these.
template <class T>
[[nodiscard]] constexpr T smaller(T a, T b) {
    return b < a ? b : a;
}
template <class T>
[[nodiscard]] constexpr T larger(T a, T b) {
    return a < b ? b : a;
}

/// GLM's own may have been compiled with fused multiply-adds.
template <class T, glm::qualifier Q>
[[nodiscard]] glm::vec<3, T, Q> crossProduct(const glm::vec<3, T, Q>& a,
                                             const glm::vec<3, T, Q>& b) {
    return {a.y * b.z - b.y * a.z, a.z * b.x - b.z * a.x, a.x * b.y - b.x * a.y};
}

template <glm::length_t n, class T, glm::qualifier Q>
void requireFinite(const char* call, const char* name, const glm::vec<n, T, Q>& value) {
    double parts[4] = {};
    for (glm::length_t i = 0; i < n; ++i) parts[i] = value[i];
    requireFinite(call, name, parts, n);
}

/// Also refuses a direction that is not of length 1.
template <class T>
void requireUnit(const char* call, const char* name, const BasicVec3<T>& direction) {
    if (!(std::abs(glm::length(direction) - 1) < 1e-4))
        refuse(call, std::string(name) + " must have a length of 1, but has " +
                         show(glm::length(direction)));
}

/// A drag per unit of speed, but never so much that a step of `h` would turn a mass back.
[[nodiscard]] inline double cappedDrag(double drag, double mass, double h) {
    return drag * std::abs(h) > mass && mass > 0 ? mass / std::abs(h) : drag;
}

/// The evaluations in a tick of `h` under which that never happens to a drag per unit of mass.
[[nodiscard]] inline int evaluationsForDrag(double rate, double h) {
    constexpr double most = 64;
    const double wanted = std::ceil(rate * std::abs(h));
    return wanted > 1 ? static_cast<int>(smaller(wanted, most)) : 1;
}

}  // namespace detail
}  // namespace traer
