// clang-format off
#include "traer/base/exact.hpp"
// clang-format on

#include "traer/fields/kernels/linear_solver.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "traer/base/finite.hpp"
#include "traer/base/subnormals.hpp"

namespace traer::detail {

Convergence LinearSolver::poisson(const SolveGoal& goal, double* x, double scale,
                                  const double* source) {
    const KeepSubnormals subnormals;
    const Sweep sweep(goal.threads, stencil_.layout());
    const std::size_t size = stencil_.layout().size();
    residual_.resize(size);
    change_.assign(size, 0);
    for (const std::uint32_t cell : stencil_.idle) change_[cell] = x[cell];
    std::copy_n(change_.data(), size, x);
    stencil_.laplacian(goal.threads, x, residual_.data());
    sweep.mix(1, residual_.data(), -scale, source);
    const Convergence result = solve(goal, 0);
    sweep.mix(1, x, 1, change_.data());
    return result;
}

Convergence LinearSolver::diffuse(const SolveGoal& goal, double* x, double amount,
                                  double implicitness) {
    const KeepSubnormals subnormals;
    const Sweep sweep(goal.threads, stencil_.layout());
    residual_.resize(stencil_.layout().size());
    stencil_.laplacian(goal.threads, x, residual_.data());
    if (amount * implicitness < 1e-12) {
        sweep.mix(1, x, amount, residual_.data());
        return {};
    }
    const Convergence result = solve(goal, 1 / (amount * implicitness));
    sweep.mix(1, x, 1 / implicitness, change_.data());
    return result;
}

Convergence LinearSolver::solve(const SolveGoal& goal, double mass) {
    if (builtFor_ != mass) {
        builtFor_.reset();
        multigrid_.build(stencil_, mass);
        builtFor_ = mass;
    }
    const Sweep sweep(goal.threads, stencil_.layout());
    for (auto* array : {&change_, &direction_}) array->assign(residual_.size(), 0);
    product_.resize(residual_.size());
    for (const std::uint32_t cell : stencil_.idle) residual_[cell] = 0;
    const auto lengthOfResidual = [&] {
        return std::sqrt(sweep.sumRows(terms_, [&](std::size_t row) {
            const double* const r = &residual_[row * sweep.columns];
            return fieldKernels().dot(sweep.columns, r, r);
        }));
    };
    const double withMeans = lengthOfResidual();
    stencil_.centre(residual_.data());
    double start = lengthOfResidual();
    if (start <
        withMeans / 2) {  // The rounding of a large mean is a mean too, and has no solution.
        stencil_.centre(residual_.data());
        start = lengthOfResidual();
    }
    if (start < 1e-120 + 1e-15 * withMeans)
        return {};  // Nothing is left that is worth solving for.
    Convergence result{false, 0, 1};
    double left = advance(sweep, 0, start);
    for (double lastFit = 0; !result.converged && result.iterations < goal.iterationLimit;
         ++result.iterations) {
        const double length = aim(sweep, mass, lastFit);
        if (!(length > 0 && isFiniteNumber(length))) break;  // Rounding has had the last word.
        left = advance(sweep, length, left);
        result.residual = left / start;
        result.converged = result.residual <= goal.tolerance;
    }
    for (const std::uint32_t cell : stencil_.idle) change_[cell] = 0;
    stencil_.centre(change_.data());
    return result;
}

// The guess may have any scale: the fits carry it, and the lengths take it out again.
double LinearSolver::aim(const Sweep& sweep, double mass, double& lastFit) {
    const FieldKernels& run = fieldKernels();
    const std::size_t n = sweep.columns;
    const float* const guess = multigrid_.cycle(sweep.threads);
    const double fit = sweep.sumRows(terms_, [&](std::size_t row) {
        return run.dotWithFloats(n, &residual_[row * n], guess + row * n);
    });
    const double keep = lastFit > 0 ? fit / lastFit : 0;
    lastFit = fit;
    const StencilView matrix = stencil_.matrix();
    sweep.pipeline(2, [&](std::size_t stage, std::size_t row) {
        if (stage == 0) {
            run.widen(n, keep, &direction_[row * n], guess + row * n);
            const auto& idle = stencil_.idle;
            for (auto cell = std::lower_bound(idle.begin(), idle.end(), row * n);
                 cell != idle.end() && *cell < (row + 1) * n; ++cell)
                direction_[*cell] = 0;
            return;
        }
        run.laplacian(matrix, row, mass, direction_.data(), product_.data());
        terms_[row] = run.dot(n, &direction_[row * n], &product_[row * n]);
    });
    return fit / -std::accumulate(terms_.begin(), terms_.end(), 0.0);
}

double LinearSolver::advance(const Sweep& sweep, double length, double left) {
    const FieldKernels& run = fieldKernels();
    const std::size_t n = sweep.columns;
    return std::sqrt(sweep.sumRows(terms_, [&, scale = 1 / left](std::size_t row) {
        double* const r = &residual_[row * n];
        if (length != 0) {
            run.mix(n, 1, &change_[row * n], length, &direction_[row * n], nullptr);
            run.mix(n, 1, r, length, &product_[row * n], nullptr);
        }
        run.narrow(n, multigrid_.wanted() + row * n, scale, r);
        return run.dot(n, r, r);
    }));
}

}  // namespace traer::detail
