// Textures, used again once nothing holds them.
#pragma once

#include <cstdint>
#include <vector>

#include "traer/gpu/gl/features.hpp"
#include "traer/gpu/gl/pass.hpp"

namespace traer::detail::gl {

/// Its owner calls `deleteAll`, as only that knows whether the context is still there.
class TexturePool {
public:
    /// One with anything in it. Throws `gpu::Error` if the device cannot make it.
    [[nodiscard]] Texture take(Size size, Format format, const Features& features);
    /// Counts a call of the user's, and frees what no call has wanted for a good while.
    void age();
    void deleteAll();

private:
    struct Entry {
        Texture texture;
        std::uint64_t lastTaken;
    };

    void deleteIdle(std::uint64_t leastAge);

    std::vector<Entry> entries_;
    std::uint64_t now_ = 0;
};

}  // namespace traer::detail::gl
