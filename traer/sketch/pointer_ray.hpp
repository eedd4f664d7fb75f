// A pointer in 3D.
#pragma once

#include "traer/base/blank.hpp"
#include "traer/base/vector.hpp"

namespace traer {

/// The half line from a camera through its pointer.
struct PointerRay {
    /// Where it starts.
    Vec3 origin;
    /// A unit vector.
    Vec3 direction;

    /// `towards` may have any length but 0.
    PointerRay(const Vec3& from, const Vec3& towards)
        : origin(from), direction(glm::normalize(towards)) {
        detail::requireFinite("PointerRay", "origin", from);
        detail::requirePositive("PointerRay", "the direction's length", glm::length(towards));
    }

    /// How far along it is nearest to a point. That is negative behind its origin.
    [[nodiscard]] double depthOf(const Vec3& point) const {
        return glm::dot(point - origin, direction);
    }
    /// The point that far along it.
    [[nodiscard]] Vec3 at(double depth) const { return origin + direction * depth; }

    /// For `load` to fill.
    explicit PointerRay(detail::Blank /*blank*/) : PointerRay(Vec3(0), Vec3(0, 0, 1)) {}
    /// Tells an `Archive` its state.
    template <class A>
    void describeState(A& archive) {
        archive("origin", origin)("direction", direction);
    }
};

}  // namespace traer
