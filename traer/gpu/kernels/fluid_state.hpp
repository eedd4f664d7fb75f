// The textures of Stam's stable fluids, and its step.
#pragma once

#include <functional>
#include <memory>
#include <optional>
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
    /// Takes the news of how a step's solves ended, whenever that comes.
    using Listener = std::function<void(const Convergence&)>;

    /// At rest.
    FluidState(const Layout& layout, double cellSize, Listener listener);

    /// Holds the faces at walls and obstacles, and clears the dyes out of the obstacles.
    void meetDomain(const Layout& layout, bool sameCells, const std::vector<DyeState*>& dyes);
    /// The velocity across each axis, row by row, with one more face than cells unless that wraps.
    void setFaces(const double* u, const double* v);
    void downloadFaces(double* u, double* v);

    /// `spread` is viscosity·dt / cellSize².
    void advance(GpuGoal goal, double dt, double spread, const std::vector<CarriedDye>& dyes);
    void project(GpuGoal goal);
    /// Whether those two wait for their solves. If they do, the listener is not told.
    void setWaiting(bool waits) { waits_ = waits; }
    /// How the last of them ended, if there has been one. It may wait.
    [[nodiscard]] std::optional<Convergence> convergence() const;
    /// Of each cell.
    [[nodiscard]] std::vector<float> downloadOutflow();

private:
    /// Passes whose inputs are all their own. They give the faces, and then any dyes.
    using Work = std::function<std::vector<Texture>(Gpu&, FaceSolvers&, StepSolves&)>;

    [[nodiscard]] std::vector<Texture> perform(GpuGoal goal, const Work& work);
    void applyBrushes(const Brushes::Uploaded& brushes) override;
    [[nodiscard]] Texture velocityAtCentres() const override;
    [[nodiscard]] Texture velocityOnFaces() const override { return faces_; }

    Texture faces_, openFaces_;
    std::shared_ptr<const Regions> regions_;
    FaceSolvers solvers_;
    std::shared_ptr<Forecast> forecast_ = std::make_shared<Forecast>();
    std::shared_ptr<std::optional<Convergence>> outcome_;  // It is empty until confirmed.
    Listener listener_;
    bool waits_ = false;
};

}  // namespace traer::detail::gl
