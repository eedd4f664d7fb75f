// A 3 × 3 matrix for compiled code. Only compiled files include this.
#pragma once

#include <array>

#include "traer/base/xyz.hpp"

namespace traer::detail {

/// Its rows.
using Matrix = std::array<Xyz, 3>;

[[nodiscard]] inline Matrix diagonal(double x) { return {{{x, 0, 0}, {0, x, 0}, {0, 0, x}}}; }
/// a·bᵀ.
[[nodiscard]] inline Matrix outer(const Xyz& a, const Xyz& b) {
    return {b * a.x, b * a.y, b * a.z};
}

inline Matrix operator+(const Matrix& a, const Matrix& b) {
    return {a[0] + b[0], a[1] + b[1], a[2] + b[2]};
}
inline Matrix operator*(const Matrix& m, double x) { return {m[0] * x, m[1] * x, m[2] * x}; }
inline Xyz operator*(const Matrix& m, const Xyz& v) {
    return {dot(m[0], v), dot(m[1], v), dot(m[2], v)};
}
/// mᵀ·v.
[[nodiscard]] inline Xyz transposedTimes(const Matrix& m, const Xyz& v) {
    return m[0] * v.x + m[1] * v.y + m[2] * v.z;
}

[[nodiscard]] inline Matrix transposed(const Matrix& m) {
    return {{{m[0].x, m[1].x, m[2].x}, {m[0].y, m[1].y, m[2].y}, {m[0].z, m[1].z, m[2].z}}};
}
inline Matrix operator*(const Matrix& a, const Matrix& b) {
    return {transposedTimes(b, a[0]), transposedTimes(b, a[1]), transposedTimes(b, a[2])};
}

/// Of a symmetric, positive definite matrix, as LDLᵀ. Cofactors would lose the small eigenvalues.
[[nodiscard]] inline Matrix inverseOfDefinite(const Matrix& m) {
    const double first = 1 / m[0].x, l10 = m[1].x * first, l20 = m[2].x * first;
    const double second = 1 / (m[1].y - l10 * m[1].x), below = m[2].y - l20 * m[1].x,
                 l21 = below * second;
    const double third = 1 / (m[2].z - l20 * m[2].x - l21 * below);
    const Xyz b = {-l10, 1, 0}, c = {l21 * l10 - l20, -l21, 1};
    return outer({first, 0, 0}, {1, 0, 0}) + outer(b * second, b) + outer(c * third, c);
}

}  // namespace traer::detail
