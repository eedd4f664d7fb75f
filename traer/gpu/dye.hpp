// A dye on a GPU.
#pragma once

#include "traer/fields/fluid.hpp"
#include "traer/gpu/flow.hpp"
#include "traer/gpu/kernels/dye_state.hpp"

namespace traer::gpu {

/// A `traer::Dye` in a texture. Its values are floats, from −10⁹ to 10⁹.
class Dye {
public:
    /// The acceleration towards −y that each unit of it gives the fluid. A negative one sinks.
    double buoyancy = 0;
    /// The rate at which it fades.
    double fade = 0;

    /// All zero, in the current context.
    explicit Dye(const Domain& domain) : outline_(outlineOf(domain)), state_(domain, nullptr) {}
    /// A copy of one on the CPU.
    explicit Dye(const traer::Dye& source)
        : buoyancy(source.buoyancy),
          fade(source.fade),
          outline_(outlineOf(checked(source))),
          state_(source, source.data()) {}
    /// A copy on the CPU, where each cell can be read and written.
    [[nodiscard]] traer::Dye toCpu() const {
        traer::Dye copy(outline_);
        copy.buoyancy = buoyancy;
        copy.fade = fade;
        state_.download(copy, copy.data());
        return copy;
    }

    /// The length of a row.
    [[nodiscard]] int columns() const { return outline_.columns(); }
    /// How many rows there are.
    [[nodiscard]] int rows() const { return outline_.rows(); }
    /// The name of an OpenGL texture with its values in red, a texel to a cell. It is for reading
    /// only, and good until the dye next changes.
    [[nodiscard]] unsigned texture() const { return state_.values()->name; }
    /// As `Grid::sample`. It waits for the GPU.
    [[nodiscard]] double sample(const Vec2& place) const {
        return state_.sample(detail::gl::inCells("sample", outline_, place));
    }

    /// As `Grid::add`. Any number of these cost one pass over the grid.
    void add(const Vec2& place, double radius, double amount) {
        constexpr double most = detail::gl::valueLimit;
        detail::requireBetween("add", "the amount", amount, -most, most);
        state_.add(detail::gl::brushOn(outline_, place, radius, 1, {amount, 0}));
    }
    /// As `Grid::fill`. This and the next two bring the whole dye back from the GPU.
    template <class Source>
    void fill(const Source& source) {
        editOnCpu([&](traer::Dye& copy) { copy.fill(source); });
    }
    /// As `Grid::hold`, which makes a source.
    template <class Shape>
    void hold(const Shape& shape, double value) {
        editOnCpu([&](traer::Dye& copy) { copy.hold(shape, value); });
    }
    /// As `Domain::unblock`, which ends one.
    template <class Shape>
    void unblock(const Shape& shape) {
        editOnCpu([&](traer::Dye& copy) { copy.unblock(shape); });
    }

private:
    friend class Fluid;

    static const traer::Dye& checked(const traer::Dye& source) {
        detail::checkGrid("gpu::Dye", "a dye", source, source);
        detail::gl::requireInRange("gpu::Dye", "a dye's value", source);
        return source;
    }
    /// Its size and place, without its cells.
    static Domain outlineOf(const Domain& domain) {
        detail::checkDomain("gpu::Dye", domain);
        Domain outline(domain.columns(), domain.rows(), domain.cellSize,
                       detail::onlyPeriodic(domain.sides));
        outline.corner = domain.corner;
        return outline;
    }
    template <class Edit>
    void editOnCpu(Edit edit) {
        traer::Dye copy = toCpu();
        edit(copy);
        *this = Dye(copy);
    }

    Domain outline_;
    mutable detail::gl::DyeState state_;  // A read first applies what has been added.
};

}  // namespace traer::gpu
