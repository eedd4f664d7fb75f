// What a `SceneIndex` holds. Only compiled files include this.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <vector>

#include "traer/bodies/hull.hpp"
#include "traer/collision/box_tree.hpp"
#include "traer/sense/scene_index.hpp"

namespace traer::detail {

class SceneIndex {
public:
    static constexpr std::uint32_t none = UINT32_MAX;

    /// A particle as it was.
    struct Point {
        Handle<Owned> particle;
        Xyz place;
        double radius;
        /// The thing that is its soft body.
        std::uint32_t body = none;
    };
    /// What is found once, however many parts it has.
    struct Thing {
        FoundKind kind;
        /// A link's record, or an obstacle's.
        Handle<Owned> owner{};
    };
    /// A hull, or else all that is within a radius of a point, a segment, a triangle or a
    /// tetrahedron.
    struct Part {
        std::uint32_t thing;
        std::uint32_t count;
        std::array<std::uint32_t, 4> points;
        double radius = 0;
        std::uint32_t hull = none;
    };
    struct Obstacle {
        std::uint32_t thing;
        std::shared_ptr<const Solid> solid;
    };

    std::vector<Point> points;
    std::vector<Thing> things;
    std::vector<Part> parts;
    std::vector<Hull> hulls;
    BoxTree tree;  ///< Of the parts.
    /// They may have no end, so they are in no tree.
    std::vector<Obstacle> obstacles;
    /// The least and the greatest z of the points, with their radii.
    double lowest = 0, highest = 0;

    [[nodiscard]] Gap gapOf(const Part& part, const Xyz& point) const;
    [[nodiscard]] Aabb boxOf(const Part& part) const;
};

}  // namespace traer::detail
