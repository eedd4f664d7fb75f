// Dormand and Prince's stages over a system's particles.
#pragma once

#include <array>
#include <cstddef>
#include <vector>

#include "traer/kernels/adaptive.hpp"
#include "traer/kernels/kernels.hpp"

namespace traer::detail {

/// The particles' states and rates during an adaptive step. `T` is float or double.
class AdaptiveStages {
public:
    /// Reads the particles, whose forces must be set. Those that cannot move are noted as held.
    template <class T>
    void begin(Records particles, Motion& motion);
    /// Puts the particles where a stage of a step of `h` wants them.
    template <class T>
    void place(Records particles, std::size_t stage, double h) const;
    /// Reads a stage's rates, once its forces are set.
    template <class T>
    void read(Records particles, std::size_t stage);
    /// The worst error over its tolerance.
    [[nodiscard]] double error(double h, double position, double velocity) const;
    /// Makes the last stage the start of the next step.
    void accept(double h);

private:
    using Six = std::array<double, 6>;  // A position and a velocity, or their rates.
    struct Mover {
        std::size_t slot;
        Six start;
        Six rates[DormandPrinceTable::stages];

        [[nodiscard]] Six at(std::size_t stage, double h) const;
    };

    std::vector<Mover> movers_;
};

}  // namespace traer::detail
