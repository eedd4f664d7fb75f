#ifdef TRAER_GPU

#include "traer/gpu/kernels/step_solves.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "traer/gpu/device.hpp"

namespace traer::detail::gl {

int Forecast::ample(Unknown unknown, double tolerance) const {
    const auto& recent = recent_[indexOf(unknown)];
    if (recent[0] > 0) return *std::max_element(recent.begin(), recent.end()) + 1;
    // In the open, two iterations gain more than a digit, and a float has about six to gain.
    return 1 + static_cast<int>(-2 * std::log10(std::max(tolerance, 1e-6)));
}

// A still fluid tells nothing of what its next stir will take.
void Forecast::note(Unknown unknown, int iterations) {
    if (iterations == 0) return;
    auto& recent = recent_[indexOf(unknown)];
    std::copy_backward(recent.begin(), recent.end() - 1, recent.end());
    recent[0] = iterations;
}

void StepSolves::solve(Gpu& gpu, const GpuSolver& solver, Unknown unknown, Problem problem,
                       const GpuSolver::Move& move) {
    const int iterations =
        waits_ ? forecast_->latest(unknown) : forecast_->ample(unknown, goal_.tolerance);
    progress_.push_back(solver.solve(gpu, std::move(problem), goal_, {iterations, waits_}, move));
    unknowns_.push_back(unknown);
}

std::optional<Convergence> StepSolves::judge(const std::vector<float>& numbers) const {
    Convergence result;
    for (std::size_t i = 0; i < unknowns_.size(); ++i) {
        const std::optional<Convergence> end = endOf(&numbers[4 * i], goal_);
        if (!end) return std::nullopt;
        forecast_->note(unknowns_[i], end->iterations);
        if (result.converged) result = *end;
    }
    return result;
}

Convergence StepSolves::judge(Gpu& gpu) const {
    std::vector<float> numbers;
    for (const Texture& texel : progress_) {
        const std::vector<float> four = gpu.download(texel);
        numbers.insert(numbers.end(), four.begin(), four.end());
    }
    if (const std::optional<Convergence> result = judge(numbers)) return *result;
    throw gpu::Error(gpu::Error::Cause::unsupported,
                     gpu.features().renderer + " did not run a solve's passes");
}

}  // namespace traer::detail::gl

#endif
