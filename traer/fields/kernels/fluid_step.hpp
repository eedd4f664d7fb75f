// The parts of a step of Stam's stable fluids.
#pragma once

#include <cstddef>
#include <vector>

#include "traer/fields/kernels/advection.hpp"
#include "traer/fields/kernels/linear_solver.hpp"

namespace traer::detail {

/// A flow on the faces of a domain's cells. Faces at walls, inflows and obstacles are held.
struct FaceFlow {
    const Layout& domain;
    Field u, v;
};

/// The sides of the faces across one axis: the flow along a fixed side is 0 there.
[[nodiscard]] Sides faceSides(const Sides& domain, int axis);
/// Those of the pressure, which is 0 at an open side, and has no slope at a wall or an inflow.
[[nodiscard]] Sides pressureSides(const Sides& domain);
/// Those of a dye: what comes in through a side is clear.
[[nodiscard]] Sides dyeSides(const Sides& domain);

/// Marks the held faces across one axis, and gives them their values.
void holdFaces(const Layout& domain, int axis, Layout& faces, double* values);
/// Sets each cell to the net flow out of it.
void netOutflow(const Threads& threads, const Layout& domain, const double* u, const double* v,
                double* out);
/// Pushes a flow up by `lift` for each unit of a dye.
void liftFaces(const Threads& threads, const FaceFlow& flow, const double* dye, double lift);

/// The memory that a fluid's step works in. No result depends on an earlier step. Lengths are in
/// cells.
class FluidStep {
public:
    /// Carries the flow along itself.
    void advect(const Threads& threads, const FaceFlow& flow, double shiftPerSpeed);
    /// Spreads it, by backward Euler.
    [[nodiscard]] Convergence diffuse(const SolveGoal& goal, const FaceFlow& flow, double amount);
    /// Takes its divergence away.
    [[nodiscard]] Convergence project(const SolveGoal& goal, const FaceFlow& flow);
    /// Takes the flow that the dyes are then carried along.
    void startCarrying(const FaceFlow& flow, double shiftPerSpeed);
    /// Carries a dye, and keeps a share of it.
    void carry(const Threads& threads, const Layout& domain, Field dye, double kept);

private:
    Advection advection_;
    LinearSolver pressureSolver_, viscositySolvers_[2];
    std::vector<double> outflow_, pressure_;
    std::optional<Layout> pressureLayout_;
};

}  // namespace traer::detail
