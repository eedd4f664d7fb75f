// The textures of Stam's stable fluids, and its step.
#pragma once

#include <vector>

#include "traer/gpu/kernels/dye_state.hpp"
#include "traer/gpu/kernels/face_solvers.hpp"
#include "traer/gpu/kernels/flow_state.hpp"

namespace traer::detail::gl {

/// A dye, and what a step does with it.
struct CarriedDye {
    DyeState* state;
    double lift;  ///< The speed towards −y that each unit of it adds.
    double kept;
};

/// As `FluidStep`, with the state too.
class FluidState final : public FlowState {
public:
    /// At rest.
    FluidState(const Layout& layout, double cellSize);

    /// Holds the faces at walls and obstacles, and clears the dyes out of the obstacles.
    void meetDomain(const Layout& layout, bool sameCells, const std::vector<DyeState*>& dyes);
    /// The velocity across each axis, row by row, with one more face than cells unless that wraps.
    void setFaces(const double* u, const double* v);
    void downloadFaces(double* u, double* v);

    /// `spread` is viscosity·dt / cellSize².
    [[nodiscard]] Convergence advance(GpuGoal goal, double dt, double spread,
                                      const std::vector<CarriedDye>& dyes);
    [[nodiscard]] Convergence project(GpuGoal goal);
    /// Of each cell.
    [[nodiscard]] std::vector<float> downloadOutflow();

private:
    void applyBrushes(const Brushes::Uploaded& brushes) override;
    [[nodiscard]] Texture velocityAtCentres() const override;
    [[nodiscard]] Texture velocityOnFaces() const override { return faces_; }

    Texture faces_, openFaces_;
    std::shared_ptr<const Regions> regions_;
    FaceSolvers solvers_;
};

}  // namespace traer::detail::gl
