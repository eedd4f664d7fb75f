// A camera that circles a point, and lit triangles drawn through it from back to front.
#pragma once

#include <array>
#include <cstddef>
#include <functional>
#include <vector>

#include "demos/stage/scene.hpp"

namespace demo {

/// It looks at the middle of a stage of 960 × 640. +y is down, and the floor is at 0.
class Orbit {
public:
    Orbit(glm::vec3 target, float distance, float pitch)
        : target_(target), distance_(distance), angles_(0.5F, pitch) {}

    /// A drag turns it if `isFree`, as when that has picked nothing up. With no pointer it drifts.
    void update(const Pointer& pointer, bool isFree, float dt);

    [[nodiscard]] glm::vec3 eye() const { return target_ - axes()[2] * distance_; }
    /// Its right, down and forwards.
    [[nodiscard]] glm::mat3 axes() const;
    [[nodiscard]] traer::PointerRay rayThrough(Point at) const;

private:
    glm::vec3 target_;
    float distance_;
    Point angles_;
};

/// Collects a frame's surfaces and lines, and draws them by depth over a floor that takes their
/// shadows.
class DepthPainter {
public:
    /// A corner in space.
    struct Corner {
        glm::vec3 at, normal;
    };

    DepthPainter(Canvas& canvas, const Orbit& camera, float floorRadius);

    /// It has two sides. `gloss` is from 0 to 1. It is sorted as if it were `sunk` further off, so
    /// that it stays under what lies on it.
    void triangle(const std::array<Corner, 3>& corners, Color color, float gloss, float sunk = 0);
    /// The whole triangles of a shape, moved out along their normals by `swell`.
    void shape(const traer::ShapeF& shape, const std::function<Color(std::size_t triangle)>& dye,
               float gloss, float swell = 0);
    void line(glm::vec3 from, glm::vec3 to, Color color);
    /// Draws them all.
    void finish();

private:
    struct Item {
        std::array<Vertex, 3> corners;
        bool isLine;
    };

    void light(const std::array<Corner, 3>& corners, Color color, float gloss, float sunk);
    /// A place on the stage, and its depth.
    [[nodiscard]] glm::vec3 project(glm::vec3 at) const;
    [[nodiscard]] Vertex onFloor(glm::vec3 at, float light) const;
    [[nodiscard]] Vertex shadowOf(glm::vec3 at) const;

    Canvas& canvas_;
    Tracing* tracing_;  // Taken from the canvas, which sees things only when they are flat.
    glm::vec3 eye_;
    glm::mat3 axes_;
    float floorRadius_;
    std::vector<Item> items_;
    std::vector<std::pair<float, std::size_t>> order_;
};

}  // namespace demo
