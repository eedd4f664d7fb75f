// A rigid model, and the one that the command line names.
#pragma once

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

/// What --model loaded.
inline std::optional<Model> usersModel;

}  // namespace demo
