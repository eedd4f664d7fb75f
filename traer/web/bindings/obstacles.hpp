// Polylines, meshes and bitmaps.
#pragma once

#include "traer/web/bindings/catalogue.hpp"

namespace traer::detail::web {

template <class X, class T>
void bindPins() {
    using Row = std::vector<Handle<BasicParticle<T>>>;
    bind("pin", [](X& obstacle, Row particles, double slack) { obstacle.pin(particles, slack); });
    bind("unpin", [](X& obstacle, Row particles) {
        for (const auto& particle : particles) obstacle.unpin(particle);
    });
}

template <class X, class Vertex>
void bindVertexObstacle() {
    bindPins<X, float>(), bindPins<X, double>();
    bind("jump", [](X& obstacle) { obstacle.jump(); });
    bind("setVertices",
         [](X& obstacle, std::vector<Vertex> vertices) { obstacle.setVertices(vertices); });
}

inline void bindObstacles() {
    using X = BitmapObstacle;
    bindVertexObstacle<PolylineObstacle, Vec2>(), bindVertexObstacle<MeshObstacle, Vec3>();
    bind("jump", [](X& bitmap) { bitmap.jump(); });
    bind("columns/BitmapObstacle", [](X& bitmap) { return bitmap.columns(); });
    bind("rows/BitmapObstacle", [](X& bitmap) { return bitmap.rows(); });
    bind("outlines/BitmapObstacle", [](X& bitmap) { return bitmap.outlines(); });
    bind("setPixels",
         [](X& bitmap, Run<std::uint8_t> pixels) { bitmap.setPixels(pixels.first, pixels.count); });
    bind("setDistances", [](X& bitmap, Run<double> distances) {
        bitmap.setDistances(distances.first, distances.count);
    });
}

}  // namespace traer::detail::web
