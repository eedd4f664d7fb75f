#ifdef TRAER_GPU

#include "traer/gpu/kernels/sums.hpp"

namespace traer::detail::gl {
namespace {

// Each texel takes up to 8 by 8 terms. They lie far apart, so that neighbours read neighbours.
constexpr const char* gatherSource = R"(
void run(ivec2 at) {
    ivec2 count = textureSize(a, 0);
    out0 = vec4(0);
    for (int y = 0; y < 8; ++y) {
        for (int x = 0; x < 8; ++x) {
            ivec2 from = at + ivec2(x, y) * size;
            vec4 term = termAt(min(from, count - 1));
            out0 += all(lessThan(from, count)) ? term : vec4(0);
        }
    }
}
)";

constexpr Pass sumPass{"sum",
                       {Format::rgba32f},
                       {R"(
uniform sampler2D a;
vec4 termAt(ivec2 at) { return texelFetch(a, at, 0); }
)",
                        gatherSource}};

constexpr Pass dotPass{"dot",
                       {Format::rgba32f},
                       {R"(
uniform sampler2D a, b;
vec4 termAt(ivec2 at) { return texelFetch(a, at, 0) * texelFetch(b, at, 0); }
)",
                        gatherSource}};

Size eighthOf(Size size) { return {(size.columns + 7) / 8, (size.rows + 7) / 8}; }

}  // namespace

Texture sumOf(Gpu& gpu, Texture terms) {
    while (terms->size.count() > 1) terms = gpu.run(sumPass, eighthOf(terms->size), {{"a", terms}});
    return terms;
}

Texture dotOf(Gpu& gpu, const Texture& a, const Texture& b) {
    return sumOf(gpu, gpu.run(dotPass, eighthOf(a->size), {{"a", a}, {"b", b}}));
}

}  // namespace traer::detail::gl

#endif
