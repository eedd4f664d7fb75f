// A quick, rough inverse of a stencil: the V-cycle of `Multigrid`, as passes.
#pragma once

#include <vector>

#include "traer/gpu/gl/gpu.hpp"

namespace traer::detail::gl {

/// GLSL for the matrix mass − ∇². A texel of `weights` has the weight to the next cell east, that
/// to the next south, that to all that is fixed, and the share of the cell that is open.
inline constexpr const char* stencilSource = R"(
uniform sampler2D weights;
uniform float mass;

struct Stencil {
    ivec2 at, before, after;  // Its neighbours' columns and rows, on a torus.
    vec4 links;               // West, east, north and south.
    float own;
};

Stencil stencilIn(sampler2D level, float levelMass, ivec2 at) {
    ivec2 last = textureSize(level, 0) - 1;
    ivec2 before = ivec2(at.x > 0 ? at.x - 1 : last.x, at.y > 0 ? at.y - 1 : last.y);
    ivec2 after = ivec2(at.x < last.x ? at.x + 1 : 0, at.y < last.y ? at.y + 1 : 0);
    vec4 here = texelFetch(level, at, 0);
    vec4 links = vec4(texelFetch(level, ivec2(before.x, at.y), 0).x, here.x,
                      texelFetch(level, ivec2(at.x, before.y), 0).y, here.y);
    return Stencil(at, before, after, links, here.z + levelMass * here.w);
}
Stencil stencilAt(ivec2 at) { return stencilIn(weights, mass, at); }

// The values around it, in a field whose cells are 2^level of these wide.
vec4 around(Stencil s, sampler2D x, int level) {
    return vec4(texelFetch(x, ivec2(s.before.x, s.at.y) >> level, 0).x,
                texelFetch(x, ivec2(s.after.x, s.at.y) >> level, 0).x,
                texelFetch(x, ivec2(s.at.x, s.before.y) >> level, 0).x,
                texelFetch(x, ivec2(s.at.x, s.after.y) >> level, 0).x);
}

// Differences come first: a pressure is far larger than they are, and a float has few digits.
float product(Stencil s, float x, vec4 others) { return s.own * x + dot(s.links, x - others); }
float product(Stencil s, sampler2D x) {
    return product(s, texelFetch(x, s.at, 0).x, around(s, x, 0));
}
)";

/// The weights of a stencil, and of each coarser one down to a single cell.
class GpuMultigrid {
public:
    GpuMultigrid(Gpu& gpu, Texture finest);

    [[nodiscard]] const Texture& finest() const { return levels_[0]; }
    /// Roughly the x for which mass·x − ∇²x = b.
    [[nodiscard]] Texture cycle(Gpu& gpu, double mass, const Texture& b) const;

private:
    std::vector<Texture> levels_;
};

}  // namespace traer::detail::gl
