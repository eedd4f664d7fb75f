// One contact between balls, edges and triangles that all may move. Only compiled files include
// this.
#pragma once

#include <array>
#include <cstdint>

#include "traer/soft/moving_rows.hpp"

namespace traer::detail {

/// Two features, by the rows of their corners.
struct FeaturePair {
    enum class Kind : std::uint8_t { ballAndBall, ballAndEdge, ballAndTriangle, edgeAndEdge };

    Kind kind;
    std::array<std::uint32_t, 4> rows;
    double reach;  ///< How far apart they are kept.
};

/// How far apart two features are. `T` is float or double.
template <class T>
[[nodiscard]] double separationOf(const MovingRows<T>& rows, const FeaturePair& pair);

/// Parts two features that have met in this substep, on the side that they came from.
template <class T>
void meetFeatures(MovingRows<T>& rows, const FeaturePair& pair, double restitution,
                  double friction);

}  // namespace traer::detail
