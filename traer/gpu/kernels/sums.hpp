// Sums over whole textures, which stay on the device.
#pragma once

#include "traer/gpu/gl/gpu.hpp"

namespace traer::detail::gl {

/// One texel with the sum of each channel.
[[nodiscard]] Texture sumOf(Gpu& gpu, Texture terms);
/// One texel with the sum of `a` × `b` in each channel.
[[nodiscard]] Texture dotOf(Gpu& gpu, const Texture& a, const Texture& b);

}  // namespace traer::detail::gl
