// The settings and reports of the linear solver.
#pragma once

#include <functional>
#include <string>
#include <utility>

#include "traer/core/diagnosis.hpp"
#include "traer/core/threaded.hpp"
#include "traer/fields/kernels/linear_solver.hpp"

namespace traer {

/// The base of the fields that solve a linear system: `Poisson`, `Heat` and `Fluid`.
class Solving : public Threaded {
public:
    /// A solve ends when its residual is this share of what it was at the start.
    double tolerance;
    /// Or after this many iterations, with the best that it has found.
    int iterationLimit = 100;

    /// How the last solve ended.
    [[nodiscard]] Convergence convergence() const { return last_; }
    /// Sets what is called after a solve that did not converge. Null restores the default, which
    /// writes one line to stderr, once.
    void onNoConvergence(std::function<void(const Convergence&)> handler) {
        handler_ = std::move(handler);
    }

protected:
    explicit Solving(double startTolerance) : tolerance(startTolerance) {}

    [[nodiscard]] detail::SolveGoal goal(const char* call) const {
        detail::requireBetween(call, "tolerance", tolerance, 0, 1);
        detail::requirePositive(call, "iterationLimit", iterationLimit);
        return {threads(), tolerance, iterationLimit};
    }
    void report(const char* call, Convergence result) {
        last_ = result;
        if (result.converged) return;
        if (const auto handler = handler_) return handler(result);
        if (std::exchange(warned_, true)) return;
        detail::warn(
            std::string("traer: ") + call + ": the solver did not converge: its residual is " +
            detail::show(result.residual, 2) + " after " + std::to_string(result.iterations) +
            " iterations. Raise tolerance or iterationLimit");
    }

private:
    Convergence last_;
    std::function<void(const Convergence&)> handler_;
    bool warned_ = false;
};

}  // namespace traer
