// A woman's body as a mesh, in any pose. It is in centimetres.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "demos/stage/palette.hpp"

namespace demo {

/// Places are by how far they are to her right, up and forwards. Of two, the left is first.
struct Stance {
    glm::vec3 hips;
    std::array<glm::vec3, 2> ankles;  ///< From the floor. One that is raised points its toes.
    std::array<glm::vec3, 2> wrists;  ///< From the hips.
    float lean;                       ///< Of her chest, to the right, in radians.
    float turn;                       ///< Of all of her, in radians.
    glm::vec3 spot{0};                ///< Where she stands, in the scene's own axes.

    /// One of her places in the scene, where +y is down.
    [[nodiscard]] glm::vec3 inScene(glm::vec3 place) const;
};

/// In any stance it has the same triangles.
struct Skin {
    std::vector<glm::vec3> vertices, normals;
    std::vector<std::uint32_t> indices;  ///< Three to a triangle.
    std::vector<Color> colors;           ///< One to a triangle.
};

/// How far her waist is above her hips, and half its width and its depth.
inline constexpr float waistHeight = 15, waistWidth = 10.5F, waistDepth = 8;

/// All of her, finely enough to draw.
[[nodiscard]] Skin wholeFigure(const Stance& stance, Color bodice);
/// Her trunk and legs in few triangles, for a skirt to hit.
[[nodiscard]] Skin roughFigure(const Stance& stance);

}  // namespace demo
