// One step of the wave equation.
#pragma once

#include <vector>

#include "traer/fields/kernels/stencil.hpp"

namespace traer::detail {

/// Half a drift, a kick and half a drift: second order, with one Laplacian.
class WaveStep {
public:
    /// `speed` is in cells per unit of time.
    void run(const Threads& threads, const Layout& layout, double* height, double* velocity,
             double speed, double damping, double h);

private:
    Stencil stencil_;
    std::vector<double> curvature_;
};

}  // namespace traer::detail
