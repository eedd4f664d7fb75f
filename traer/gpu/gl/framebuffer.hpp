// The textures of the bound framebuffer.
#pragma once

#include "traer/gpu/gl/pass.hpp"

namespace traer::detail::gl {

/// Attaches up to `count` of them from `first` on, each in its own place, and detaches all others.
/// The first is also the one to read.
void attach(const Outputs& textures, std::size_t first, std::size_t count);
/// Whether the device can draw to what is attached. In a browser, asking waits for it.
[[nodiscard]] bool isComplete();
/// Throws `gpu::Error` if it cannot. `use` ends the sentence "the device cannot".
void requireComplete(const char* use);

}  // namespace traer::detail::gl
