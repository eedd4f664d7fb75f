// The velocity that both kinds of fluid have on a GPU, and the ways to read it.
#pragma once

#include <algorithm>
#include <vector>

#include "traer/fields/flow_domain.hpp"
#include "traer/gpu/kernels/brushes.hpp"
#include "traer/gpu/kernels/sampling.hpp"

namespace traer::detail::gl {

/// A place, in cells from a domain's corner.
[[nodiscard]] inline Pair inCells(const char* call, const Domain& domain, const Vec2& place) {
    requireFinite(call, "place", place);
    const Vec2 at = (place - domain.corner) / domain.cellSize;
    return {at.x, at.y};
}

/// The brush of `Domain::forEachNear`, with its refusals.
[[nodiscard]] inline Brush brushOn(const Domain& domain, const Vec2& place, double radius,
                                   double share, const Vec2& value) {
    const Pair centre = inCells("Grid", domain, place);
    requireNotNegative("Grid", "radius", radius);
    return {centre, larger(radius / domain.cellSize, 1.0), share, {value.x, value.y}};
}

/// Refuses numbers that a float's sums would not hold.
inline void requireInRange(const char* call, const char* name, const Grid<double>& grid) {
    const auto [least, most] = std::minmax_element(grid.begin(), grid.end());
    for (const double value : {*least, *most})
        requireBetween(call, name, value, -valueLimit, valueLimit);
}

/// The base of `gpu::Fluid` and `gpu::LatticeBoltzmann`. `State` is a `FlowState`.
template <class State>
class GpuFlow : public FlowDomain {
public:
    /// The velocity at any place. Outside the domain, it is as at the side. It waits for the GPU.
    [[nodiscard]] Vec2 velocityAt(const Vec2& place) const { return velocitiesAt({place})[0]; }
    /// The same at many places, with one wait for them all.
    [[nodiscard]] std::vector<Vec2> velocitiesAt(const std::vector<Vec2>& places) const {
        std::vector<Pair> asked;
        asked.reserve(places.size());
        for (const Vec2& place : places) asked.push_back(inCells("sample", applied(), place));
        std::vector<Vec2> found;
        found.reserve(places.size());
        for (const auto& [u, v] : state_.sample(asked)) found.emplace_back(u, v);
        return found;
    }
    /// The velocity at each cell's centre, read back from the GPU.
    [[nodiscard]] Grid<Vec2> velocity() const {
        const std::vector<float> numbers = state_.download(state_.velocity());
        Grid<Vec2> all = plainGrid<Vec2>();
        for (std::size_t i = 0; i < all.size(); ++i)
            all.data()[i] = {numbers[2 * i], numbers[2 * i + 1]};
        return all;
    }
    /// ∂v/∂x − ∂u/∂y at each cell's centre, likewise. With +y down, a positive one turns clockwise.
    [[nodiscard]] Grid<double> vorticity() const {
        return gridOf(state_.download(state_.vorticity()));
    }

    /// The name of an OpenGL texture with `velocity()` in red and green, a texel to a cell. It is
    /// for reading only, and good until the fluid next changes.
    [[nodiscard]] unsigned velocityTexture() const { return state_.velocity()->name; }
    /// Likewise with `vorticity()` in red.
    [[nodiscard]] unsigned vorticityTexture() const { return state_.vorticity()->name; }

protected:
    /// The rest of the arguments go to `State`.
    template <class... Rest>
    explicit GpuFlow(const Domain& start, Rest... rest)
        : FlowDomain(start), state_(start, start.cellSize, rest...) {}
    // With no move of its own, what has been moved from still works.
    GpuFlow(const GpuFlow&) = default;
    GpuFlow& operator=(const GpuFlow&) = default;
    ~GpuFlow() = default;

    [[nodiscard]] State& state() const { return state_; }
    [[nodiscard]] Grid<double> gridOf(const std::vector<float>& numbers) const {
        Grid<double> all = plainGrid<double>();
        std::copy(numbers.begin(), numbers.end(), all.data());
        return all;
    }

private:
    mutable State state_;  // A read first applies the brushes that are waiting.
};

}  // namespace traer::detail::gl
