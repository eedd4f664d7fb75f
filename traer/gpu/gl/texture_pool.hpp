// Textures, used again once nothing holds them.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <tuple>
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
    struct Idle {
        unsigned name;
        std::uint64_t since;
    };
    /// The textures of one size and format. Those that are held share it, and may outlive the pool.
    struct Shelf {
        std::vector<unsigned> all;
        std::vector<Idle> idle;  // The longest idle first. It has room for all.
        std::uint64_t lastTaken = 0;
    };

    [[nodiscard]] unsigned make(Size size, Format format, const Features& features);
    void deleteIdle(std::uint64_t leastAge);

    std::map<std::tuple<int, int, Format>, std::shared_ptr<Shelf>> shelves_;
    std::uint64_t now_ = 0;
};

}  // namespace traer::detail::gl
