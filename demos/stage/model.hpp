// A rigid model, and the one that the command line names.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <vector>

#include <glm/glm.hpp>

namespace demo {

/// Triangles, with +y up, as modelling programs have it.
struct Model {
    std::vector<glm::vec3> vertices;
    std::vector<std::uint32_t> indices;
};

/// Stands a model on the floor, the right way up and `size` across.
inline Model fitted(Model model, float size) {
    glm::vec3 low = model.vertices[model.indices[0]], high = low;
    for (const std::uint32_t i : model.indices) {
        low = glm::min(low, model.vertices[i]);
        high = glm::max(high, model.vertices[i]);
    }
    const glm::vec3 sides = high - low, foot(low.x + sides.x / 2, low.y, low.z + sides.z / 2);
    const float scale = size / std::max({sides.x, 1.2F * sides.y, sides.z});
    for (glm::vec3& vertex : model.vertices)
        vertex = (vertex - foot) * glm::vec3(scale, -scale, -scale);
    return model;
}

/// What --model loaded.
inline std::optional<Model> usersModel;

}  // namespace demo
