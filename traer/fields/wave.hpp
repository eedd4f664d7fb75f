// The wave equation.
#pragma once

#include <cmath>

#include "traer/base/transient.hpp"
#include "traer/fields/field_checks.hpp"
#include "traer/fields/kernels/wave_step.hpp"
#include "traer/grid/threaded.hpp"
#include "traer/system/step.hpp"

namespace traer {

/// ∂²h/∂t² = speed²·∇²h − damping·∂h/∂t, to second order. All its fields are free to write between
/// steps.
///
/// Waves reflect from closed sides and solid cells, and upside down from fixed sides and held
/// cells.
class Wave : public detail::Threaded {
public:
    /// The height. The sides and obstacles are those of this grid.
    Grid<double> height;
    /// How fast each cell rises.
    Grid<double> velocity;
    /// How fast waves travel.
    double waveSpeed;
    /// The rate at which each cell loses its velocity.
    double damping = 0;

    /// Flat and still. The speed must be positive.
    Wave(const Domain& domain, double travel)
        : height(domain), velocity(domain), waveSpeed(travel) {
        detail::requireBetween("Wave", "waveSpeed", waveSpeed, 1e-30, 1e30);
        velocity.sides = {};
    }

    /// The longest step that is stable: cellSize / (waveSpeed·√2).
    [[nodiscard]] double stableStep() const {
        return height.cellSize / (waveSpeed * std::sqrt(2.0));
    }

    /// Takes one step. Throws `std::invalid_argument`, with the limit, past `stableStep()`.
    void advance(double dt) {
        detail::requireBetween("Wave", "waveSpeed", waveSpeed, 1e-30, 1e30);
        detail::requireNotNegative("Wave", "damping", damping);
        detail::checkGrid("Wave", "height", height, height);
        detail::checkGrid("Wave", "velocity", velocity, height);
        detail::requireStable("Wave", dt, stableStep(),
                              "cellSize / (waveSpeed * sqrt(2)): take more, shorter steps");
        step_.run(threads(), height, height.data(), velocity.data(), waveSpeed / height.cellSize,
                  damping, dt);
    }

    /// Advances with a system, in as many parts as it needs to be stable, up to 10,000.
    template <class System, class T>
    void afterStep(System& /*physics*/, const BasicStep<T>& step) {
        detail::advanceInParts("Wave", *this, step.h);
    }

    /// Its name in a file.
    static constexpr const char* savedAs = "traer::Wave";
    /// For `load` to fill.
    explicit Wave(detail::Blank /*blank*/) : Wave(Domain(1, 1), 1) {}
    /// Tells an `Archive` its state.
    template <class A>
    void describeState(A& archive) {
        archive("height", height)("velocity", velocity)("waveSpeed", waveSpeed)("damping", damping);
    }

private:
    detail::Transient<detail::WaveStep> step_;
};

}  // namespace traer
