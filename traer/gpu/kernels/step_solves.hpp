// The solves of one step, and how many iterations to expect of them.
#pragma once

#include <array>
#include <memory>
#include <optional>
#include <vector>

#include "traer/gpu/kernels/gpu_solver.hpp"

namespace traer::detail::gl {

/// What a solve finds: the viscous change to the faces across x or y, or the pressure.
enum class Unknown { u, v, pressure };

/// What a fluid's recent solves took. It changes their cost, and never their result.
class Forecast {
public:
    /// Iterations that are very likely to be enough.
    [[nodiscard]] int ample(Unknown unknown, double tolerance) const;
    /// What the last one took, if that was any.
    [[nodiscard]] int latest(Unknown unknown) const { return recent_[indexOf(unknown)][0]; }
    void note(Unknown unknown, int iterations);

private:
    static std::size_t indexOf(Unknown unknown) { return static_cast<std::size_t>(unknown); }

    std::array<std::array<int, 16>, 3> recent_{};  // The latest first.
};

/// It gives each solve its budget, and keeps the texel that tells how far that came.
class StepSolves {
public:
    /// Unless it `waits`, a solve may be cut short.
    StepSolves(GpuGoal goal, std::shared_ptr<Forecast> forecast, bool waits)
        : goal_(goal), forecast_(std::move(forecast)), waits_(waits) {}

    void solve(Gpu& gpu, const GpuSolver& solver, Unknown unknown, Problem problem,
               const GpuSolver::Move& move);
    /// A texel for each solve so far.
    [[nodiscard]] const std::vector<Texture>& progress() const { return progress_; }
    /// From their numbers, how the first that did not converge ended, or else the last. Nothing if
    /// one was cut short.
    [[nodiscard]] std::optional<Convergence> judge(const std::vector<float>& numbers) const;
    /// The same for solves that waited, and so were not.
    [[nodiscard]] Convergence judge(Gpu& gpu) const;

private:
    GpuGoal goal_;
    std::shared_ptr<Forecast> forecast_;
    bool waits_;
    std::vector<Unknown> unknowns_;
    std::vector<Texture> progress_;
};

}  // namespace traer::detail::gl
