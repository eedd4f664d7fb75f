// Sums over whole textures, which stay on the device.
#pragma once

#include "traer/gpu/gl/gpu.hpp"

namespace traer::detail::gl {

/// A column of texels, with the sum of each channel over each room. `rooms` has each term's as a
/// byte, unless there is only one.
[[nodiscard]] Texture sumsByRoom(Gpu& gpu, const Texture& terms, const Texture& rooms,
                                 int roomCount);
/// One texel with the sum of `a` × `b` in each channel.
[[nodiscard]] Texture dotOf(Gpu& gpu, const Texture& a, const Texture& b);

}  // namespace traer::detail::gl
