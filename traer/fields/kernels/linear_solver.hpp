// The one linear solver: for Poisson's equation, pressure, Crank–Nicolson and viscosity.
#pragma once

#include <optional>
#include <vector>

#include "traer/fields/convergence.hpp"
#include "traer/fields/kernels/multigrid.hpp"

namespace traer::detail {

/// What a solve is to reach, and what it works with.
struct SolveGoal {
    const Threads& threads;
    double tolerance;
    int iterationLimit;
};

/// Conjugate gradients, with a multigrid cycle as the preconditioner. No result depends on an
/// earlier call. Lengths are in cells.
class LinearSolver {
public:
    /// Call before each use.
    void update(const Layout& layout) {
        if (stencil_.update(layout)) builtFor_.reset();
    }
    [[nodiscard]] const Stencil& stencil() const { return stencil_; }

    /// Sets the open cells of `x` so that ∇²x = scale·source.
    [[nodiscard]] Convergence poisson(const SolveGoal& goal, double* x, double scale,
                                      const double* source);
    /// x += amount·∇²x, with ∇² taken `implicitness` of the way through: 0 is forward Euler, ½ is
    /// Crank–Nicolson and 1 is backward Euler.
    [[nodiscard]] Convergence diffuse(const SolveGoal& goal, double* x, double amount,
                                      double implicitness);

private:
    /// Solves mass·change − ∇²change = residual, with all fixed values 0.
    [[nodiscard]] Convergence solve(const SolveGoal& goal, double mass);
    /// Picks the next direction, and returns how far to go along it.
    [[nodiscard]] double aim(const Sweep& sweep, double mass, double& lastFit);
    /// Goes that far, and hands the residual to the multigrid. Takes and returns its length.
    [[nodiscard]] double advance(const Sweep& sweep, double length, double left);

    Stencil stencil_;
    Multigrid multigrid_;
    std::optional<double> builtFor_;  // A mass.
    std::vector<double> residual_, change_, direction_, product_, terms_;
};

}  // namespace traer::detail
