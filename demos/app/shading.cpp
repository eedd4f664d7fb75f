#include "demos/app/shading.hpp"

#ifdef TRAER_GPU
#include <epoxy/gl.h>
#endif

#include <stdexcept>
#include <string>

namespace demo {
namespace {

// SFML's contexts take the old GLSL.
constexpr const char* shadingHead = R"(#version 120
uniform sampler2D layer0, layer1, layer2, layer3;
uniform vec3 color0, color1, color2, color3;
float valueIn(sampler2D layer, vec2 place) { return texture2D(layer, place).r; }
)";
constexpr const char* shadingTail = R"(
void main() { gl_FragColor = vec4(colorAt(gl_TexCoord[0].xy), 1); }
)";

/// SFML binds only textures of its own, and uses the first unit for them.
void bindLayer([[maybe_unused]] unsigned layer, [[maybe_unused]] unsigned texture) {
#ifdef TRAER_GPU
    glActiveTexture(GL_TEXTURE1 + layer);
    glBindTexture(GL_TEXTURE_2D, texture);
    glActiveTexture(GL_TEXTURE0);
#endif
}

}  // namespace

void Shader::draw(sf::RenderTarget& target, const Rect& place, const Shading& shading) {
    if (source_ != shading.source &&
        !shader_.loadFromMemory(shadingHead + std::string(shading.source) + shadingTail,
                                sf::Shader::Type::Fragment))
        throw std::runtime_error("OpenGL refused a scene's shader");
    source_ = shading.source;
    for (unsigned i = 0; i < shading.colors.size(); ++i) {
        const glm::vec3& color = shading.colors[i];
        shader_.setUniform("color" + std::to_string(i), sf::Glsl::Vec3(color.r, color.g, color.b));
    }
    for (unsigned i = 0; i < shading.layers.size(); ++i) {
        shader_.setUniform("layer" + std::to_string(i), static_cast<int>(i + 1));
        bindLayer(i, shading.layers[i]);
    }
    const auto corner = [&](float x, float y) {
        const Point at = glm::mix(place.low, place.high, Point(x, y));
        return sf::Vertex{{at.x, at.y}, sf::Color::White, {x, y}};
    };
    const sf::Vertex corners[] = {corner(0, 0), corner(1, 0), corner(0, 1), corner(1, 1)};
    target.draw(corners, 4, sf::PrimitiveType::TriangleStrip, &shader_);
    for (unsigned i = 0; i < shading.layers.size(); ++i) bindLayer(i, 0);
}

}  // namespace demo
