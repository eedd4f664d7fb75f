// Dormand and Prince's stages over a system's particles.
#pragma once

#include <array>
#include <cstddef>
#include <vector>

#include "traer/dynamics/adaptive.hpp"
#include "traer/dynamics/dynamics_kernels.hpp"

namespace traer::detail {

/// The particles wherever the truth is: in a packed copy if there is one, or else in the records.
template <class T>
struct ParticleView {
    struct One {
        T *position, *velocity;
        const T* force;
        T mass;
        bool fixed;
    };

    Records records;
    PackedRows<T> packed;

    [[nodiscard]] One operator[](std::size_t slot) const {
        if (packed.position != nullptr) {
            return {packed.position + 4 * slot, packed.velocity + 4 * slot, packed.force + 4 * slot,
                    packed.position[4 * slot + 3], (packed.flags[slot] & RowFlags::pinned) != 0};
        }
        ParticleData<T>& p = particleData<T>(records.first[slot]);
        return {p.position, p.velocity, p.force, p.mass, p.fixed};
    }
};

/// The particles' states and rates during an adaptive step. `T` is float or double.
class AdaptiveStages {
public:
    /// Reads the particles, whose forces must be set. Those that cannot move are noted as held.
    template <class T>
    void begin(ParticleView<T> particles, Motion& motion);
    /// Puts the particles where a stage of a step of `h` wants them.
    template <class T>
    void place(ParticleView<T> particles, std::size_t stage, double h) const;
    /// Reads a stage's rates, once its forces are set.
    template <class T>
    void read(ParticleView<T> particles, std::size_t stage);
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
