#ifdef TRAER_GPU

#include "traer/gpu/kernels/gpu_domain.hpp"

#include <algorithm>
#include <numeric>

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

void GpuDomain::findRooms(Gpu& gpu, const Regions& regions) {
    const std::size_t count = regions.sizes.size();
    if (count < 2) return;
    std::vector<std::size_t> bySize(count);
    std::iota(bySize.begin(), bySize.end(), 0);
    std::stable_sort(bySize.begin(), bySize.end(), [&](std::size_t a, std::size_t b) {
        return regions.sizes[a] > regions.sizes[b];
    });
    // Each room's sums take an eighth of the rows, in one texture.
    const int fitting = gpu.features().textureLimit / ((cells_.rows + 7) / 8);
    roomCount_ = std::min({static_cast<int>(count), roomLimit, fitting});
    std::vector<std::uint8_t> roomOf(count, static_cast<std::uint8_t>(roomCount_ - 1)),
        all(cells_.count());
    for (int room = 0; room < roomCount_; ++room)
        roomOf[bySize[static_cast<std::size_t>(room)]] = static_cast<std::uint8_t>(room);
    for (const Regions::Run& run : regions.runs)
        std::fill_n(&all[run.begin], run.end - run.begin, roomOf[run.region]);
    rooms_ = gpu.upload(cells_, Format::r8, all.data());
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
