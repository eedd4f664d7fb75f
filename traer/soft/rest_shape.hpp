// A shape as it was when a rule was made for it.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <vector>

#include "traer/base/xyz.hpp"
#include "traer/store/records.hpp"
#include "traer/system/triangle.hpp"

namespace traer::detail {

/// It serves both precisions. It never changes, so a rule's copies and snapshots share it.
struct RestShape {
    struct Link {
        std::uint32_t a, b;
        Handle<Owned> link;
        bool isRod;

        /// Whether it is there and on, in a system whose numbers are `T`.
        template <class T>
        [[nodiscard]] bool holds() const {
            return !link->isRemoved() && linkData<T>(Access::record(link)).on;
        }
    };

    std::vector<Handle<Owned>> particles;
    std::vector<Xyz> places;
    std::vector<Link> links;
    std::vector<Triangle> triangles;

    /// Whether a triangle still has all its edges and corners.
    [[nodiscard]] bool isWhole(const Triangle& triangle) const {
        return triangle.isWhole() &&
               std::none_of(triangle.corners.begin(), triangle.corners.end(),
                            [this](std::uint32_t i) { return particles[i]->isRemoved(); });
    }
};

using SharedShape = std::shared_ptr<const RestShape>;

}  // namespace traer::detail
