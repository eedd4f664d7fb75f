// A frame as lines, circles and meshes, to export. It is taken down while a scene draws itself.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <map>
#include <string>
#include <vector>

#include <traer/traer.hpp>

#include "demos/stage/canvas.hpp"

namespace demo {

/// What a scene has drawn, in stage units.
class Tracing {
public:
    /// Where the stage shows a place in space. Without one, z is dropped.
    std::function<Point(glm::vec3)> camera;

    /// Lines that meet are joined, and so are triangles.
    void line(glm::vec3 from, glm::vec3 to) {
        lines_.add(from);
        lines_.add(to);
    }
    void triangle(glm::vec3 a, glm::vec3 b, glm::vec3 c) {
        model_.add(a);
        model_.add(b);
        model_.add(c);
    }
    void circle(Point centre, float radius) {
        centres_.push_back(centre);
        radii_.push_back(radius);
    }
    /// It must outlive this.
    void shape(const traer::ShapeF& shape);

    /// Writes STEM.obj and STEM.svg. The brightness of an image becomes a relief.
    void write(const std::string& stem, const std::string& title, const Canvas& canvas) const;

private:
    struct Welded {
        std::vector<glm::vec3> positions;
        std::vector<std::uint32_t> indices;
        std::map<std::array<float, 3>, std::uint32_t> known;

        void add(glm::vec3 position);
    };

    Welded lines_, model_;
    std::vector<Point> centres_;
    std::vector<double> radii_;
    std::vector<const traer::ShapeF*> shapes_;
};

}  // namespace demo
