#ifdef TRAER_GPU

#include "traer/gpu/kernels/gpu_multigrid.hpp"

#include <cmath>
#include <utility>

namespace traer::detail::gl {
namespace {

// A coarse face is two fine ones, between centres twice as far apart. So weights are summed and
// halved. Half floats hold the finest exactly, and the others well enough for a guess.
constexpr Pass coarsenPass{"coarsen", {Format::rgba16f}, {R"(
uniform sampler2D weights;
void run(ivec2 at) {
    ivec2 count = textureSize(weights, 0);
    float leakShare = min(count.x, count.y) > 1 ? 0.5 : 1.0;  // A line's sides come no further away.
    out0 = vec4(0);
    for (int i = 0; i < 4; ++i) {
        ivec2 fine = 2 * at + ivec2(i % 2, i / 2);
        if (any(greaterThanEqual(fine, count))) continue;
        vec2 leavesPair = vec2(greaterThan(count, ivec2(2))) *
                          vec2(equal(fine, min(2 * at + 1, count - 1)));
        out0 += texelFetch(weights, fine, 0) * vec4(leavesPair / 2.0, leakShare, 0.25);
    }
    out0.z = min(out0.z, 6e4);
}
)"}};

// Two Jacobi sweeps, weighted by Chebyshev's roots for the modes that a coarser level cannot hold.
constexpr const char* sweepSource = R"(
const float firstWeight = 1.3895, secondWeight = 0.5617;
uniform sampler2D b, x, coarse;

vec4 relaxed(Stencil s, float weight, float here, float residual) {
    float diagonal = s.own + dot(s.links, vec4(1));
    return vec4(diagonal > 0.0 ? here + weight * residual / diagonal : 0.0);
}
vec4 swept(Stencil s, float weight, float here, vec4 others) {
    return relaxed(s, weight, here, texelFetch(b, s.at, 0).x - product(s, here, others));
}

// The first sweep starts from 0, so it reads no neighbour. It solves a single cell outright.
vec4 firstSweep(Stencil s, float wanted) {
    return relaxed(s, size == ivec2(1) ? 1.0 : firstWeight, 0.0, wanted);
}
)";

constexpr Pass firstSweepPass{"first sweep", {Format::r32f}, {stencilSource, sweepSource, R"(
void run(ivec2 at) { out0 = firstSweep(stencilAt(at), texelFetch(b, at, 0).x); }
)"}};

constexpr Pass secondSweepPass{"second sweep", {Format::r32f}, {stencilSource, sweepSource, R"(
void run(ivec2 at) {
    Stencil s = stencilAt(at);
    out0 = swept(s, secondWeight, texelFetch(x, at, 0).x, around(s, x, 0));
}
)"}};

// It gives the coarse b, and the first sweep there. A small pass costs only its launch, so this
// saves one.
constexpr Pass restrictPass{
    "restrict", {Format::r32f, Format::r32f}, {stencilSource, sweepSource, R"(
uniform sampler2D coarseWeights;
void run(ivec2 at) {
    ivec2 count = textureSize(weights, 0);
    out0 = vec4(0);
    for (int i = 0; i < 4; ++i) {
        ivec2 fine = 2 * at + ivec2(i % 2, i / 2), read = min(fine, count - 1);
        float residual = texelFetch(b, read, 0).x - product(stencilAt(read), x);
        out0.x += fine == read ? residual : 0.0;
    }
    out1 = firstSweep(stencilIn(coarseWeights, 4.0 * mass, at), out0.x);
}
)"}};

// It adds the coarse answer, and takes the first sweep.
constexpr Pass prolongPass{"prolong", {Format::r32f}, {stencilSource, sweepSource, R"(
void run(ivec2 at) {
    Stencil s = stencilAt(at);
    out0 = swept(s, firstWeight, texelFetch(x, at, 0).x + texelFetch(coarse, at / 2, 0).x,
                 around(s, x, 0) + around(s, coarse, 1));
}
)"}};

}  // namespace

GpuMultigrid::GpuMultigrid(Gpu& gpu, Texture finest) : levels_{std::move(finest)} {
    while (levels_.back()->size.count() > 1) {
        const auto [columns, rows] = levels_.back()->size;
        levels_.push_back(gpu.run(coarsenPass, {(columns + 1) / 2, (rows + 1) / 2},
                                  {{"weights", levels_.back()}}));
    }
}

Texture GpuMultigrid::cycle(Gpu& gpu, double mass, const Texture& b) const {
    std::vector<Texture> wanted{b}, guesses;
    const auto inputsAt = [&](std::size_t depth) -> std::vector<Input> {
        return {{"weights", levels_[depth]},
                {"mass", std::ldexp(mass, 2 * static_cast<int>(depth))},
                {"b", wanted[depth]}};
    };
    const std::size_t last = levels_.size() - 1;
    Texture x = gpu.run(firstSweepPass, b->size, {}, inputsAt(0));
    for (std::size_t depth = 0; depth < last; ++depth) {
        const std::vector<Input> level = inputsAt(depth);
        const Texture& coarser = levels_[depth + 1];
        guesses.push_back(gpu.run(secondSweepPass, x->size, {{"x", x}}, level));
        const Outputs restricted =
            gpu.runAll(restrictPass, coarser->size,
                       {{"x", guesses[depth]}, {"coarseWeights", coarser}}, level);
        wanted.push_back(restricted[0]);
        x = restricted[1];
    }
    for (std::size_t depth = last; depth-- > 0;) {
        const std::vector<Input> level = inputsAt(depth);
        const Size size = levels_[depth]->size;
        x = gpu.run(prolongPass, size, {{"x", guesses[depth]}, {"coarse", x}}, level);
        guesses.pop_back();
        x = gpu.run(secondSweepPass, size, {{"x", x}}, level);
    }
    return x;
}

}  // namespace traer::detail::gl

#endif
