// clang-format off
#include "traer/base/exact.hpp"
// clang-format on

#include "traer/fields/kernels/lattice.hpp"

#include <algorithm>

#include "traer/base/subnormals.hpp"

namespace traer::detail {
namespace {

using SideKind = Boundary::Kind;

float weightOf(int cx, int cy) { return (cx == 0 ? 4.0F : 1.0F) * (cy == 0 ? 4.0F : 1.0F) / 36; }

}  // namespace

// A row starts on a cache line, and the cell before it is the last of the padding. Planes are an
// odd number of lines apart, so that the eighteen streams do not meet in the cache.
Lattice::Lattice(const Layout& layout)
    : layout_(layout),
      stride_((std::ptrdiff_t{layout.columns()} + 17) / 16 * 16),
      plane_(((layout.rows() + 2) * stride_ / 16 + 1) / 2 * 32 + 16),
      now_(static_cast<std::size_t>(9 * plane_ / 16)) {}

void Lattice::layOut(const Layout& layout, double scale, float* u, float* v) {
    laidOut_ = false;
    const auto columns = static_cast<std::size_t>(layout.columns());
    for (const std::size_t cell : solid_) {  // It may be open now, and must then start at rest.
        for (int i = 0; i < 9; ++i)
            numbers()[place(static_cast<int>(cell % columns), static_cast<int>(cell / columns),
                            i % 3 - 1, i / 3 - 1)] = 0;
    }
    layout_ = layout;
    links_.clear();
    solid_.clear();
    for (int row = 0; row < layout.rows(); ++row) {
        for (int column = 0; column < layout.columns(); ++column) {
            if (layout.cell(column, row) != CellKind::open) {
                solid_.push_back(layout.index(column, row));
                continue;
            }
            for (int i = 0; i < 9; ++i) addLink(column, row, i % 3 - 1, i / 3 - 1);
        }
    }
    for (Link& link : links_) link.add *= static_cast<float>(scale);
    for (const std::size_t cell : solid_) u[cell] = v[cell] = 0;
    laidOut_ = true;
}

/// Finds where the population that arrives in a cell, moving by (cx, cy), truly comes from.
void Lattice::addLink(int column, int row, int cx, int cy) {
    const int counts[] = {layout_.columns(), layout_.rows()};
    const int here[] = {column, row};
    int way[] = {cx, cy};
    int from[] = {column - cx, row - cy};
    Link link{place(from[0], from[1], cx, cy), 0, 0, 0};
    bool bounces = false;
    for (int axis = 0; axis < 2; ++axis) {
        if (from[axis] >= 0 && from[axis] < counts[axis]) continue;
        const Boundary& side = layout_.sides.at(axis, from[axis] >= 0);
        from[axis] = side.kind == SideKind::periodic ? (from[axis] + counts[axis]) % counts[axis]
                                                     : here[axis];
        if (side.kind == SideKind::closed) way[axis] = -way[axis];
        // A plain copy lets sound out but lets the density wander, so a little of that is drained.
        if (side.kind == SideKind::open) link.drain = weightOf(cx, cy) / 32;
        if (side.kind != SideKind::fixed) continue;
        bounces = true;
        const double along =
            (here[1 - axis] + 0.5 - (axis == 0 ? cy : cx) / 2.0) / counts[1 - axis];
        link.add += 6 * weightOf(cx, cy) * static_cast<float>(side.valueAt(along));
    }
    bounces = bounces || layout_.cell(from[0], from[1]) != CellKind::open;
    if (bounces) link.drain = 0;
    link.from = bounces ? place(column, row, -cx, -cy) : place(from[0], from[1], way[0], way[1]);
    if (link.from != link.to) links_.push_back(link);
}

template <class Visit>
void Lattice::forEachPopulation(Visit visit) const {
    for (int row = 0; row < layout_.rows(); ++row) {
        for (int column = 0; column < layout_.columns(); ++column) {
            for (int i = 0; i < 9 && layout_.cell(column, row) == CellKind::open; ++i)
                visit(column, row, i % 3 - 1, i / 3 - 1);
        }
    }
}

std::vector<float> Lattice::populations() const {
    std::vector<float> all;
    forEachPopulation([&](auto... which) { all.push_back(population(which...)); });
    return all;
}

void Lattice::setPopulations(const std::vector<float>& all) {
    auto next = all.begin();
    forEachPopulation([&](auto... which) { setPopulation(which..., *next++); });
}

void Lattice::push(int column, int row, float u, float v) {
    for (int cy = -1; cy <= 1; ++cy) {
        for (int cx = -1; cx <= 1; ++cx)
            numbers()[place(column, row, cx, cy)] +=
                3 * weightOf(cx, cy) * (static_cast<float>(cx) * u + static_cast<float>(cy) * v);
    }
}

void Lattice::crossLinks() {
    float* const f = numbers();
    for (const Link& link : links_) {
        float density = 0;
        if (link.drain != 0) {
            for (std::ptrdiff_t i = link.from % plane_; i < 9 * plane_; i += plane_)
                density += f[i];
        }
        f[link.to] = f[link.from] + link.add - link.drain * density;
    }
}

void Lattice::run(const Threads& threads, int ticks, double relaxationTime, const float* kick,
                  float unit, float* u, float* v) {
    const KeepSubnormals subnormals;
    const Sweep sweep(threads, layout_);
    const auto collide = fieldKernels().collide;
    next_.resize(now_.size());
    for (int tick = 1; tick <= ticks; ++tick) {
        crossLinks();
        sweep.eachRow([&](std::size_t row) {
            const std::ptrdiff_t first = place(0, static_cast<int>(row), -1, -1);
            const std::size_t cell = row * sweep.columns;
            collide({sweep.columns,
                     numbers() + first,
                     reinterpret_cast<float*>(next_.data()) + first,
                     stride_,
                     plane_,
                     static_cast<float>(1 - 1 / relaxationTime),
                     {kick[0], kick[1]},
                     unit,
                     tick == ticks ? u + cell : nullptr,
                     v + cell});
        });
        now_.swap(next_);
    }
    for (const std::size_t cell : solid_) u[cell] = v[cell] = 0;
}

}  // namespace traer::detail
