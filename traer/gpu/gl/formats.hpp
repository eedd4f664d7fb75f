// OpenGL's names for each format.
#pragma once

#include "traer/gpu/gl/api.hpp"
#include "traer/gpu/gl/pass.hpp"

namespace traer::detail::gl {

struct FormatNames {
    GLenum stored, channels, type;
    const char* glsl;
    std::size_t channelCount;
};

[[nodiscard]] inline const FormatNames& namesOf(Format format) {
    static constexpr FormatNames table[] = {{},
                                            {GL_R8, GL_RED, GL_UNSIGNED_BYTE, "r8", 1},
                                            {GL_RG8, GL_RG, GL_UNSIGNED_BYTE, "rg8", 2},
                                            {GL_RGBA16F, GL_RGBA, GL_FLOAT, "rgba16f", 4},
                                            {GL_R32F, GL_RED, GL_FLOAT, "r32f", 1},
                                            {GL_RG32F, GL_RG, GL_FLOAT, "rg32f", 2},
                                            {GL_RGBA32F, GL_RGBA, GL_FLOAT, "rgba32f", 4}};
    return table[static_cast<std::size_t>(format)];
}

}  // namespace traer::detail::gl
