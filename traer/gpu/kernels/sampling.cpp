#ifdef TRAER_GPU

#include "traer/gpu/kernels/sampling.hpp"

#include <algorithm>
#include <cmath>

namespace traer::detail::gl {
namespace {

constexpr Pass samplePass{"sample", {Format::rg32f}, {domainSource, R"(
uniform sampler2D places, field, kinds;
uniform bool staggered, hasKinds;

float channelAt(int axis, vec2 place) {
    ivec2 count = staggered && !wraps(axis) ? cells + along(axis) : cells;
    vec2 from = place - (staggered ? vec2(along(1 - axis)) / 2.0 : vec2(0.5));
    vec2 share = from - floor(from);
    float sum = 0.0, total = 0.0;
    for (int i = 0; i < 4; ++i) {
        ivec2 corner = ivec2(i % 2, i / 2), cell = within(ivec2(floor(from)) + corner, count);
        if (hasKinds && round(255.0 * texelFetch(kinds, cell, 0).x) == 1.0) continue;
        vec2 weights = mix(1.0 - share, share, bvec2(corner));
        sum += weights.x * weights.y * texelFetch(field, cell, 0)[axis];
        total += weights.x * weights.y;
    }
    // The flow along a fixed side falls to 0 over the last half cell.
    int across = 1 - axis;
    if (staggered && sideKinds[2 * across] == fixedSide) sum *= min(2.0 * place[across], 1.0);
    if (staggered && sideKinds[2 * across + 1] == fixedSide)
        sum *= min(2.0 * (float(cells[across]) - place[across]), 1.0);
    return total > 0.0 ? sum / total : 0.0;
}

void run(ivec2 at) {
    vec2 place = texelFetch(places, at, 0).xy;
    out0 = vec4(channelAt(0, place), channelAt(1, place), 0, 0);
}
)"}};

float insideOf(double at, double count, bool wraps) {
    at = std::clamp(at, -1e18, 1e18);
    return static_cast<float>(
        std::clamp(wraps ? at - count * std::floor(at / count) : at, 0.0, count));
}

}  // namespace

std::vector<Pair> sampleAt(Gpu& gpu, const GpuDomain& domain, const Sampled& what,
                           const std::vector<Pair>& places) {
    constexpr std::size_t batch = 1U << 20U;
    std::vector<Pair> found(places.size());
    for (std::size_t first = 0; first < places.size(); first += batch) {
        const std::size_t count = std::min(batch, places.size() - first);
        const Size size = sizeOfList(count);
        std::vector<float> list(2 * size.count());
        for (std::size_t i = 0; i < count; ++i) {
            const auto& [x, y] = places[first + i];
            list[2 * i] = insideOf(x, domain.cells().columns, domain.sides().wraps(0));
            list[2 * i + 1] = insideOf(y, domain.cells().rows, domain.sides().wraps(1));
        }
        const Texture asked = gpu.upload(size, Format::rg32f, list.data());
        list = gpu.download(gpu.run(samplePass, size,
                                    {{"places", asked},
                                     {"field", what.field},
                                     {"kinds", what.kinds ? what.kinds : what.field},
                                     {"staggered", what.staggered ? 1.0 : 0.0},
                                     {"hasKinds", what.kinds ? 1.0 : 0.0}},
                                    domain.inputs()));
        for (std::size_t i = 0; i < count; ++i) found[first + i] = {list[2 * i], list[2 * i + 1]};
    }
    return found;
}

}  // namespace traer::detail::gl

#endif
