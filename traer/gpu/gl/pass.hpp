// A pass: one function that runs at each texel of new textures, and reads old ones.
#pragma once

#include <array>
#include <cstddef>
#include <memory>
#include <string_view>
#include <utility>

namespace traer::detail::gl {

/// The most textures that a pass reads, and writes.
inline constexpr std::size_t inputLimit = 8, outputLimit = 3;

/// What a texel holds. In a shader, a byte reads as its value over 255.
enum class Format { none, r8, rg8, rgba16f, r32f, rg32f, rgba32f };

/// A texture's columns and rows.
struct Size {
    int columns = 0, rows = 0;

    [[nodiscard]] std::size_t count() const {
        return static_cast<std::size_t>(columns) * static_cast<std::size_t>(rows);
    }
};

/// A texture for a list, in rows of 1024. It takes few sizes, so that textures get used again.
[[nodiscard]] inline Size sizeOfList(std::size_t length) {
    Size size{16, 1};
    while (size.count() < length) (size.columns < 1024 ? size.columns : size.rows) *= 2;
    return size;
}

/// An OpenGL texture.
struct Texels {
    unsigned name;
    Size size;
    Format format;
};
/// Only the `Journal` writes to a texture while it is held. So a copy of a fluid shares its
/// textures, and a step that fails has changed nothing.
using Texture = std::shared_ptr<const Texels>;
/// What a pass writes.
using Outputs = std::array<Texture, outputLimit>;

/// GLSL that defines `void run(ivec2 at)`, which sets `out0`, `out1` and so on. It can read their
/// `ivec2 size`. A pass is known by its address, so it must be a constant.
struct Pass {
    const char* name;
    std::array<Format, outputLimit> outputs;
    /// Put end to end, so that passes can share functions.
    std::array<const char*, 5> sources;
};

/// A value for one of a pass's uniforms, of whatever type the shader gives it.
struct Input {
    std::string_view name;
    Texture texture;
    std::array<double, 4> numbers{};

    Input(std::string_view uniform, Texture value) : name(uniform), texture(std::move(value)) {}
    Input(std::string_view uniform, double x, double y = 0, double z = 0, double w = 0)
        : name(uniform), numbers{x, y, z, w} {}
    Input(std::string_view uniform, Size size) : Input(uniform, size.columns, size.rows) {}
};

}  // namespace traer::detail::gl
