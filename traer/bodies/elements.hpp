// The finite elements of an elastic shape. Only compiled files include this.
#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "traer/bodies/elastic_shape.hpp"

namespace traer::detail {

/// They are stepped explicitly, so a shape comes to rest exactly where its law says. That is stable
/// while the square of each particle's frequency times the substep is at most this.
inline constexpr double stablePhase = 2.2;
/// Likewise the most of a wobble that may be damped in a substep.
inline constexpr double stableDamping = 0.45;

/// What is left of a shape.
struct Remains {
    std::vector<std::uint8_t> isWhole;   ///< By cell.
    std::vector<std::uint8_t> isPinned;  ///< By particle.
};

/// The vectors that these take are by particle.
class Elements {
public:
    Elements() = default;
    Elements(const Elements&) = delete;
    Elements& operator=(const Elements&) = delete;
    virtual ~Elements() = default;

    /// The shape as it was made, in the form that `addForces` takes. Tears do not change it.
    std::vector<Xyz> firstSet;

    /// Adds a bound on each particle's stiffness.
    virtual void addStiffness(std::vector<double>& sums) const = 0;
    /// Multiplies each element's stiffness by the least factor that its particles have.
    virtual void scale(const std::vector<double>& factors) = 0;
    /// Where an element is strained past its yield, this also moves its `set`.
    virtual void addForces(const std::vector<Xyz>& places, std::vector<Xyz>& set,
                           std::vector<Xyz>& forces) = 0;
};

[[nodiscard]] std::unique_ptr<Elements> jointsOf(const ElasticShape& row, const Remains& remains);
[[nodiscard]] std::unique_ptr<Elements> platesOf(const ElasticShape& sheet, const Remains& remains);
[[nodiscard]] std::unique_ptr<Elements> cellsOf(const ElasticShape& solid, const Remains& remains);

/// Null for a shape that its springs alone hold.
[[nodiscard]] inline std::unique_ptr<Elements> elementsOf(const ElasticShape& shape,
                                                          const Remains& remains) {
    if (shape.isSolid()) return cellsOf(shape, remains);
    if (!(shape.rigidity > 0) || shape.kind == Structure::Kind::net) return nullptr;
    return shape.kind == Structure::Kind::row ? jointsOf(shape, remains) : platesOf(shape, remains);
}

}  // namespace traer::detail
