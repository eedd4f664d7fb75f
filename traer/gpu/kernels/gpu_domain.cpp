#ifdef TRAER_GPU

#include "traer/gpu/kernels/gpu_domain.hpp"

#include "traer/fields/kernels/walls.hpp"

namespace traer::detail::gl {
namespace {

template <class NumberOf>
Input bySide(std::string_view uniform, const Sides& sides, NumberOf numberOf) {
    return {uniform, numberOf(sides.left), numberOf(sides.right), numberOf(sides.top),
            numberOf(sides.bottom)};
}

}  // namespace

Input kindsOf(std::string_view uniform, const Sides& sides) {
    return bySide(uniform, sides,
                  [](const Boundary& side) { return 1.0 * static_cast<int>(side.kind); });
}

GpuDomain::GpuDomain(Gpu& gpu, const Layout& layout, double scale)
    : cells_(sizeOf(layout)), hasWalls_(layout.has(CellKind::solid)) {
    const Gpu::Scope scope(gpu);
    const std::uint8_t unread = 0;
    clearances_ = hasWalls_ ? gpu.upload(cells_, Format::r8, clearanceOf(layout).data())
                            : gpu.upload({1, 1}, Format::r8, &unread);
    setSides(layout.sides, scale);
}

GpuDomain GpuDomain::withSides(const Sides& sides, double scale) const {
    GpuDomain changed = *this;
    changed.setSides(sides, scale);
    return changed;
}

void GpuDomain::setSides(const Sides& sides, double scale) {
    sides_ = sides;
    const auto speedOf = [scale](const Boundary& side) {
        return side.kind == Boundary::Kind::fixed ? side.value * scale : 0;
    };
    const auto isParabolic = [](const Boundary& side) { return side.parabolic ? 1.0 : 0.0; };
    inputs_ = {{"cells", cells_},
               kindsOf("sideKinds", sides),
               bySide("sideValues", sides, speedOf),
               bySide("sideIsParabolic", sides, isParabolic),
               {"hasWalls", hasWalls_ ? 1.0 : 0.0},
               {"clearances", clearances_}};
}

}  // namespace traer::detail::gl

#endif
