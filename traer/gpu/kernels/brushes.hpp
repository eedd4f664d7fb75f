// Soft brushes, which wait so that one pass can apply any number of them.
#pragma once

#include <array>
#include <vector>

#include "traer/gpu/kernels/gpu_domain.hpp"

namespace traer::detail::gl {

/// As `Domain::forEachNear` has it, in cells from the domain's corner.
struct Brush {
    std::array<double, 2> centre;
    double reach;
    double share;
    std::array<double, 2> value;
};

/// GLSL, after `domainSource`. A pass loops over `brushesNear(at)`, from its x up to its y.
inline constexpr const char* brushSource = R"(
uniform sampler2D brushRanges, brushList;

struct Brush { vec2 centre; float reach, share; vec2 value; };

ivec2 brushesNear(ivec2 at) { return ivec2(texelFetch(brushRanges, at / 32, 0).xy); }

Brush brushAt(int i) {
    ivec2 first = ivec2(2 * (i % 512), i / 512);
    vec4 shape = texelFetch(brushList, first, 0);
    return Brush(shape.xy, shape.z, shape.w, texelFetch(brushList, first + ivec2(1, 0), 0).xy);
}

float weightAt(Brush brush, vec2 place) {
    vec2 offset = place - brush.centre;
    for (int axis = 0; axis < 2; ++axis)
        if (wraps(axis)) offset[axis] -= float(cells[axis]) * round(offset[axis] / float(cells[axis]));
    offset /= brush.reach;
    float inside = max(1.0 - dot(offset, offset), 0.0);
    return brush.share * inside * inside;
}
)";

/// Brushes, listed by the tiles that they touch, so that a cell looks only at those near it.
class Brushes {
public:
    /// For `brushSource`.
    struct Uploaded {
        Texture ranges, list;
    };

    Brushes(Size cells, const Sides& sides)
        : cells_{cells.columns, cells.rows}, wraps_{sides.wraps(0), sides.wraps(1)} {}

    void add(Brush brush);
    [[nodiscard]] bool isEmpty() const { return waiting_.empty(); }
    /// Whether they must be applied before more are added.
    [[nodiscard]] bool isFull() const { return waiting_.size() >= 4096 || listings_ >= 1U << 18U; }
    [[nodiscard]] Uploaded upload(Gpu& gpu) const;
    void clear() {
        waiting_.clear();
        listings_ = 0;
    }

private:
    /// The tiles along an axis that a brush touches, each once.
    [[nodiscard]] std::vector<int> tilesOf(const Brush& brush, std::size_t axis) const;

    std::array<int, 2> cells_;
    std::array<bool, 2> wraps_;
    std::vector<Brush> waiting_;
    std::size_t listings_ = 0;
};

}  // namespace traer::detail::gl
