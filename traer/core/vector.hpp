// The GLM vector that particles are made of.
#pragma once

// Hosts define these as macros, and GLM uses them as names.
#pragma push_macro("min")
#pragma push_macro("max")
#undef min
#undef max
#include <glm/glm.hpp>
#pragma pop_macro("max")
#pragma pop_macro("min")

#include "traer/core/checks.hpp"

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

template <class T>
void requireFinite(const char* call, const char* name, const BasicVec3<T>& value) {
    requireFinite(call, name, value.x, value.y, value.z);
}

template <class T>
void requireFinite(const char* call, const char* name,
                   const glm::vec<2, T, glm::packed_highp>& value) {
    requireFinite(call, name, value.x, value.y);
}

}  // namespace detail
}  // namespace traer
