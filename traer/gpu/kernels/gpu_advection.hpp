// Carrying fields along a staggered flow: the steps of `Advection`, as passes.
#pragma once

#include "traer/gpu/kernels/gpu_domain.hpp"

namespace traer::detail::gl {

/// A flow, in which a speed of 1 moves `shiftPerSpeed` cells.
class GpuAdvection {
public:
    GpuAdvection(Gpu& gpu, const GpuDomain& domain, Texture velocity, double shiftPerSpeed);

    /// The flow, carried along itself. Faces that are not open keep their values.
    [[nodiscard]] Texture carryFlow(const Texture& openFaces) const;
    /// A dye, of which it keeps a share. `kinds` has each cell's `CellKind`.
    [[nodiscard]] Texture carryDye(const Texture& dye, const Texture& kinds, double kept) const;

private:
    Gpu& gpu_;
    const GpuDomain& domain_;
    Texture velocity_;
    std::vector<Input> inputs_;
};

}  // namespace traer::detail::gl
