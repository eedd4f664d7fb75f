// The two implicit parts of a step of stable fluids, projection and viscosity, as passes.
#pragma once

#include <array>
#include <optional>

#include "traer/gpu/kernels/gpu_domain.hpp"
#include "traer/gpu/kernels/step_solves.hpp"

namespace traer::detail::gl {

/// A flow on the faces of a domain's cells, and which of those are not held.
struct GpuFaceFlow {
    const GpuDomain& domain;
    const Texture& openFaces;
    Texture& velocity;
};

/// The net flow out of each cell.
[[nodiscard]] Texture netOutflow(Gpu& gpu, const GpuDomain& domain, const Texture& velocity);

/// Each solver is built when it is first needed.
class FaceSolvers {
public:
    /// Call at first, and after each change to the sides' values. Other cells need other solvers.
    void meetSides(Gpu& gpu, const Layout& layout, const Regions& regions);
    /// Spreads a flow, by backward Euler.
    void diffuse(Gpu& gpu, StepSolves& solves, const GpuFaceFlow& flow, double amount);
    /// Takes its divergence away.
    void project(Gpu& gpu, StepSolves& solves, const GpuFaceFlow& flow);

private:
    std::optional<GpuSolver> pressure_;
    std::array<std::optional<GpuSolver>, 2> viscosity_;
    /// What each cell swallows of the flow into a region with no way out. Null if there is none.
    Texture swallowed_;
};

}  // namespace traer::detail::gl
