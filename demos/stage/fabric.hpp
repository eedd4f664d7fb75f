// Draws a cloth, lit and from back to front.
#pragma once

#include <algorithm>
#include <cmath>
#include <vector>

#include <traer/traer.hpp>

#include "demos/stage/canvas.hpp"
#include "demos/stage/tracing.hpp"

namespace demo {

/// Draws the whole triangles whose z is from `back` up to `front`. `dye(column, row)` colours a
/// cell.
template <class Dye>
void drawFabric(Canvas& canvas, const traer::ShapeF& cloth, Dye dye, float back = -1e9F,
                float front = 1e9F) {
    if (canvas.tracing != nullptr) canvas.tracing->shape(cloth);
    std::vector<std::pair<float, const traer::Triangle*>> order;
    for (const traer::Triangle& triangle : cloth.triangles) {
        const float z = cloth.particles[triangle.corners[0]]->position.z;
        if (triangle.isWhole() && z >= back && z < front) order.emplace_back(z, &triangle);
    }
    std::sort(order.begin(), order.end());

    const std::vector<glm::vec3> normals = cloth.normals();
    const glm::vec3 light = glm::normalize(glm::vec3(-0.55, -0.35, 0.75));
    for (const auto& [z, triangle] : order) {
        const auto [a, b, c] = triangle->corners;
        const Color color = dye(a % cloth.columns, a / cloth.columns);
        const auto lit = [&](std::size_t i) {
            const float facing =
                std::max(0.0F, glm::dot(normals[i].z < 0 ? -normals[i] : normals[i], light));
            const float squared = facing * facing;
            const Color sheen = Color(1, 1, 1, 0) * 0.1F * squared * squared * squared * squared;
            return Vertex{cloth.particles[i]->position,
                          glm::mix(shade(color * palette::violet, 0.55F), color, facing) + sheen};
        };
        canvas.triangle(lit(a), lit(b), lit(c));
    }
}

}  // namespace demo
