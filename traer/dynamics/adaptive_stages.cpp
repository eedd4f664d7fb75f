// clang-format off
#include "traer/base/exact.hpp"
// clang-format on

#include "traer/dynamics/adaptive_stages.hpp"

#include <algorithm>
#include <cmath>

#include "traer/base/finite.hpp"

namespace traer::detail {
namespace {

using Table = DormandPrinceTable;

template <class Particle>
std::array<double, 6> ratesOf(const Particle& p) {
    const double inverse = 1.0 / p.mass;
    return {p.velocity[0],        p.velocity[1],        p.velocity[2],
            p.force[0] * inverse, p.force[1] * inverse, p.force[2] * inverse};
}

bool allFinite(const std::array<double, 6>& numbers) {
    return std::all_of(numbers.begin(), numbers.end(), isFiniteNumber<double>);
}

}  // namespace

auto AdaptiveStages::Mover::at(std::size_t stage, double h) const -> Six {
    Six state = start;
    for (std::size_t i = 0; i < state.size(); ++i) {
        double rate = 0;
        for (std::size_t j = 0; j < stage; ++j) rate += Table::weights[stage][j] * rates[j][i];
        state[i] += h * rate;
    }
    return state;
}

template <class T>
void AdaptiveStages::begin(const ParticleView<T> particles, Motion& motion) {
    movers_.clear();
    Motion found;
    for (std::size_t slot = 0; slot < particles.records.size; ++slot) {
        const auto p = particles[slot];
        if (p.fixed) continue;
        const Six start = {p.position[0], p.position[1], p.position[2],
                           p.velocity[0], p.velocity[1], p.velocity[2]};
        if (allFinite(start) && allFinite(ratesOf(p))) {
            movers_.push_back({slot, start, {ratesOf(p)}});
        } else {
            found.noteHeld(slot);
        }
    }
    motion.keepWorse(found);
}

template <class T>
void AdaptiveStages::place(const ParticleView<T> particles, std::size_t stage, double h) const {
    for (const Mover& mover : movers_) {
        const auto p = particles[mover.slot];
        const Six state = mover.at(stage, h);
        for (std::size_t i = 0; i < 3; ++i) {
            p.position[i] = static_cast<T>(state[i]);
            p.velocity[i] = static_cast<T>(state[3 + i]);
        }
    }
}

template <class T>
void AdaptiveStages::read(const ParticleView<T> particles, std::size_t stage) {
    for (Mover& mover : movers_) mover.rates[stage] = ratesOf(particles[mover.slot]);
}

double AdaptiveStages::error(double h, double position, double velocity) const {
    double worst = 0;
    for (const Mover& mover : movers_) {
        for (std::size_t i = 0; i < mover.start.size(); ++i) {
            double rate = 0;
            for (std::size_t j = 0; j < Table::stages; ++j)
                rate += Table::error[j] * mover.rates[j][i];
            worst = worse(worst, std::abs(h * rate) / (i < 3 ? position : velocity));
        }
    }
    return worst;
}

void AdaptiveStages::accept(double h) {
    for (Mover& mover : movers_) {
        mover.start = mover.at(Table::stages - 1, h);
        mover.rates[0] = mover.rates[Table::stages - 1];
    }
}

template void AdaptiveStages::begin(ParticleView<float>, Motion&);
template void AdaptiveStages::begin(ParticleView<double>, Motion&);
template void AdaptiveStages::place(ParticleView<float>, std::size_t, double) const;
template void AdaptiveStages::place(ParticleView<double>, std::size_t, double) const;
template void AdaptiveStages::read(ParticleView<float>, std::size_t);
template void AdaptiveStages::read(ParticleView<double>, std::size_t);

}  // namespace traer::detail
