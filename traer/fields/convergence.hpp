// What the linear solver reports.
#pragma once

namespace traer {

/// How a solve ended.
struct Convergence {
    /// Whether the residual came within the tolerance.
    bool converged = true;
    /// How many iterations it took.
    int iterations = 0;
    /// The length of the residual, as a share of its length at the start.
    double residual = 0;

    /// Tells an `Archive` its state.
    template <class A>
    void describeState(A& archive) {
        archive("converged", converged)("iterations", iterations)("residual", residual);
    }
};

}  // namespace traer
