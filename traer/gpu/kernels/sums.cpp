#ifdef TRAER_GPU

#include "traer/gpu/kernels/sums.hpp"

namespace traer::detail::gl {
namespace {

// Each texel takes up to 8 by 8 terms. They lie far apart, so that neighbours read neighbours.
// Several sums go side by side, as bands of rows.
constexpr const char* gatherSource = R"(
uniform ivec2 count;  // Of the terms of one sum.
void run(ivec2 at) {
    ivec2 stride = (count + 7) / 8;
    int band = at.y / stride.y;
    out0 = vec4(0);
    for (int i = 0; i < 64; ++i) {
        ivec2 from = at + ivec2(i % 8, i / 8 - band) * stride;
        vec4 term = termAt(min(from, count - 1), band, count.y);
        out0 += all(lessThan(from, count)) ? term : vec4(0);
    }
}
)";

constexpr Pass sumPass{"sum",
                       {Format::rgba32f},
                       {R"(
uniform sampler2D terms;
vec4 termAt(ivec2 at, int band, int rows) { return texelFetch(terms, at + ivec2(0, band * rows), 0); }
)",
                        gatherSource}};

constexpr Pass roomSumPass{"sum by room",
                           {Format::rgba32f},
                           {R"(
uniform sampler2D terms, rooms;
vec4 termAt(ivec2 at, int band, int rows) {
    return round(255.0 * texelFetch(rooms, at, 0).x) == float(band) ? texelFetch(terms, at, 0) : vec4(0);
}
)",
                            gatherSource}};

constexpr Pass dotPass{"dot",
                       {Format::rgba32f},
                       {R"(
uniform sampler2D a, b;
vec4 termAt(ivec2 at, int band, int rows) { return texelFetch(a, at, 0) * texelFetch(b, at, 0); }
)",
                        gatherSource}};

/// Runs `first` on so many terms, and sums what that leaves down to a texel for each band.
Texture reduce(Gpu& gpu, const Pass& first, std::initializer_list<Input> inputs, Size count,
               int bands) {
    const auto eighth = [&] { return Size{(count.columns + 7) / 8, (count.rows + 7) / 8}; };
    const auto stacked = [&] { return Size{eighth().columns, eighth().rows * bands}; };
    Texture sums = gpu.run(first, stacked(), inputs, {{"count", count}});
    for (count = eighth(); count.count() > 1; count = eighth())
        sums = gpu.run(sumPass, stacked(), {{"terms", sums}, {"count", count}});
    return sums;
}

}  // namespace

Texture sumsByRoom(Gpu& gpu, const Texture& terms, const Texture& rooms, int roomCount) {
    if (!rooms) return reduce(gpu, sumPass, {{"terms", terms}}, terms->size, 1);
    return reduce(gpu, roomSumPass, {{"terms", terms}, {"rooms", rooms}}, terms->size, roomCount);
}

Texture dotOf(Gpu& gpu, const Texture& a, const Texture& b) {
    return reduce(gpu, dotPass, {{"a", a}, {"b", b}}, a->size, 1);
}

}  // namespace traer::detail::gl

#endif
