// Bringing texels back from the device, at once or in the background.
#pragma once

#include <vector>

#include "traer/gpu/gl/features.hpp"
#include "traer/gpu/gl/fence.hpp"
#include "traer/gpu/gl/pass.hpp"

namespace traer::detail::gl {

/// All its channels, row by row, with a byte as its own value. It waits for every pass so far.
[[nodiscard]] std::vector<float> readNow(const Texture& texture, const Features& features);

/// Textures of one `rgba32f` texel each, on their way to the CPU. Its owner calls `discard`, as
/// only that knows whether the context is still there.
class Readback {
public:
    /// It does not wait.
    Readback(std::vector<Texture> texels, const Features& features);

    /// Four numbers for each. If they have not come, it waits.
    [[nodiscard]] std::vector<float> numbers(const Features& features) const;
    void discard();

private:
    std::vector<Texture> texels_;
    unsigned buffer_ = 0;
    Fence arrival_;
};

}  // namespace traer::detail::gl
