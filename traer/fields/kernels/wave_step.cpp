// clang-format off
#include "traer/base/exact.hpp"
// clang-format on

#include "traer/fields/kernels/wave_step.hpp"

#include "traer/base/subnormals.hpp"

namespace traer::detail {

// Losses act on the mean of the old and the new velocity, so that they never cost stability.
// An open side is such a loss: a wave that leaves has a slope of −velocity / speed.
void WaveStep::run(const Threads& threads, const Layout& layout, double* height, double* velocity,
                   double speed, double damping, double h) {
    const KeepSubnormals subnormals;
    const Sweep sweep(threads, layout);
    stencil_.update(layout);
    curvature_.resize(layout.size());
    for (const std::uint32_t cell : stencil_.idle) velocity[cell] = 0;
    sweep.mix(1, height, h / 2, velocity);
    stencil_.laplacian(threads, height, curvature_.data());

    const double loss = damping * h / 2, outflow = speed * h / 2;
    for (const std::uint32_t cell : stencil_.outlets) velocity[cell] *= 1 - outflow;
    sweep.mix((1 - loss) / (1 + loss), velocity, speed * speed * h / (1 + loss), curvature_.data());
    for (const std::uint32_t cell : stencil_.outlets) velocity[cell] /= 1 + outflow;
    sweep.mix(1, height, h / 2, velocity);
}

}  // namespace traer::detail
