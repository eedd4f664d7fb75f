// A pass, compiled as a fragment shader or as a compute shader.
#pragma once

#include <string>
#include <vector>

#include "traer/gpu/gl/features.hpp"
#include "traer/gpu/gl/pass.hpp"

namespace traer::detail::gl {

/// Its owner deletes `name()`, as only that knows whether the context is still there.
class Program {
public:
    /// Throws `gpu::Error`, with the driver's log, if that refuses it.
    Program(const Pass& pass, const Features& features, bool compute);

    [[nodiscard]] unsigned name() const { return name_; }
    /// Sets a uniform of the program in use, unless the compiler found no need for it.
    void set(const Input& input) const;
    /// Runs the program in use over all of some textures.
    void launch(const Outputs& outputs) const;

private:
    struct Uniform {
        std::string name;
        int location;
        unsigned type;
        unsigned unit;  // If it is a sampler.
    };

    void findUniforms();

    unsigned name_ = 0;
    bool compute_;
    std::vector<Uniform> uniforms_;
};

}  // namespace traer::detail::gl
