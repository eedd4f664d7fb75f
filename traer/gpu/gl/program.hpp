// A pass, compiled as a fragment shader or as a compute shader.
#pragma once

#include <string>
#include <vector>

#include "traer/gpu/gl/features.hpp"
#include "traer/gpu/gl/pass.hpp"

namespace traer::detail::gl {

/// A buffer with the vertices that every fragment shader is drawn over. The caller deletes it.
[[nodiscard]] unsigned makeCover();

/// Its owner deletes `name()`, as only that knows whether the context is still there.
class Program {
public:
    /// Throws `gpu::Error`, with the driver's log, if that refuses it.
    Program(const Pass& pass, const Features& features, bool compute);

    [[nodiscard]] unsigned name() const { return name_; }
    /// Sets a uniform of the program in use, unless the compiler found no need for it.
    void set(const Input& input) const;
    /// Runs the program in use over all of some textures. Throws `gpu::Error` if the device cannot
    /// draw to them.
    void launch(const Outputs& outputs);

private:
    struct Uniform {
        std::string name;
        int location;
        unsigned type;
        unsigned unit;  // If it is a sampler.
    };

    void findUniforms();
    void drawOver(const Outputs& outputs);

    unsigned name_ = 0;
    bool compute_;
    std::size_t outputsPerDraw_ = 0;  // The first draw finds it.
    std::vector<Uniform> uniforms_;
};

}  // namespace traer::detail::gl
