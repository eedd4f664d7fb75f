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

/// Whether there are any, none is null, and none is listed twice.
[[nodiscard]] bool areDistinct(std::vector<Handle<Owned>> particles);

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

        template <class A>
        void describeState(A& archive) {
            archive("a", a)("b", b)("isRod", isRod);
            describeLink(archive, "link", link);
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

    /// The longest side of a box round it.
    [[nodiscard]] double extent() const;
    /// Of its triangles.
    [[nodiscard]] double area() const;

    template <class A>
    void describeState(A& archive) {
        archive("particles", particles)("places", places)("links", links);
        describeTriangles(archive, triangles, particles.size());
        archive.require(areDistinct(particles) && places.size() == particles.size(),
                        "each place has a particle of its own");
        for (const Xyz& place : places)
            archive.require(isFinite(place.x) && isFinite(place.y) && isFinite(place.z),
                            "each place is finite");
        for (const Link& each : links)
            archive.require(
                each.link && each.a != each.b && each.a < places.size() && each.b < places.size(),
                "each link joins two of the particles");
        for (const Triangle& triangle : triangles) {
            const auto [a, b, c] = triangle.corners;
            archive.require(a != b && b != c && c != a, "each triangle has three corners");
        }
    }
};

using SharedShape = std::shared_ptr<const RestShape>;

[[nodiscard]] bool areGone(const std::vector<Handle<Owned>>& particles);

}  // namespace traer::detail
