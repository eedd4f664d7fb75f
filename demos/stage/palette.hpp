// The colours that all scenes share.
#pragma once

#include <cstdint>

#include <glm/glm.hpp>

namespace demo {

/// Red, green, blue and opacity, each from 0 to 1.
using Color = glm::vec4;

/// An opaque colour from 0xRRGGBB.
inline Color rgb(unsigned hex) {
    return Color(hex >> 16U, (hex >> 8U) & 255U, hex & 255U, 255) / 255.0F;
}

/// The same colour, more transparent.
inline Color fade(Color color, float opacity) { return {glm::vec3(color), color.a * opacity}; }

/// The same colour under more or less light.
inline Color shade(Color color, float light) { return {glm::vec3(color) * light, color.a}; }

/// The colour with each part from 0 to 255.
inline glm::vec<4, std::uint8_t> toBytes(Color color) {
    return glm::clamp(color, 0.0F, 1.0F) * 255.0F + 0.5F;
}

namespace palette {

inline const Color ink = rgb(0x0e111b);
inline const Color night = rgb(0x1c2238);
inline const Color slate = rgb(0x3a4466);
inline const Color steel = rgb(0x97a3c4);
inline const Color cream = rgb(0xf6edd9);
inline const Color coral = rgb(0xf4705f);
inline const Color amber = rgb(0xf9b857);
inline const Color teal = rgb(0x36bfb1);
inline const Color sky = rgb(0x64a0f4);
inline const Color violet = rgb(0xa583ee);

/// The bright colours in turn, for telling things apart.
inline Color accent(std::size_t i) {
    const Color all[] = {coral, amber, teal, sky, violet};
    return all[i % 5];
}

}  // namespace palette
}  // namespace demo
