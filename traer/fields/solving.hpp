// The settings and reports of the linear solver.
#pragma once

#include <functional>
#include <string>
#include <utility>

#include "traer/base/transient.hpp"
#include "traer/fields/kernels/linear_solver.hpp"
#include "traer/grid/threaded.hpp"
#include "traer/system/diagnosis.hpp"

namespace traer::detail {

/// What a user sets and is told of a linear solver, on the CPU or on a GPU.
class SolverSettings {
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
        reporting_.handler = std::move(handler);
    }

protected:
    explicit SolverSettings(double startTolerance) : tolerance(startTolerance) {}

    /// With the handler too, which an assignment would leave alone.
    void copySettings(const SolverSettings& source) {
        *this = source;
        reporting_.handler = source.reporting_.handler;
    }
    template <class A>
    void describeSolver(A& archive) {
        archive("tolerance", tolerance)("iterationLimit", iterationLimit)("convergence", last_);
    }
    void checkGoal(const char* call) const {
        requireBetween(call, "tolerance", tolerance, 0, 1);
        requirePositive(call, "iterationLimit", iterationLimit);
    }
    [[nodiscard]] bool hasHandler() const { return reporting_.handler != nullptr; }
    void setConvergence(Convergence result) { last_ = result; }
    void report(const char* call, Convergence result) {
        last_ = result;
        if (result.converged) return;
        if (const auto handler = reporting_.handler) return handler(result);
        if (std::exchange(reporting_.warned, true)) return;
        warn(std::string("traer: ") + call + ": the solver did not converge: its residual is " +
             show(result.residual, 2) + " after " + std::to_string(result.iterations) +
             " iterations. Raise tolerance or iterationLimit");
    }

private:
    struct Reporting {
        std::function<void(const Convergence&)> handler;
        bool warned = false;
    };

    Convergence last_;
    Retained<Reporting> reporting_;
};

/// The base of the fields that solve a linear system: `Poisson`, `Heat` and `Fluid`.
class Solving : public Threaded, public SolverSettings {
protected:
    explicit Solving(double startTolerance) : SolverSettings(startTolerance) {}

    [[nodiscard]] SolveGoal goal(const char* call) const {
        checkGoal(call);
        return {threads(), tolerance, iterationLimit};
    }
};

}  // namespace traer::detail
