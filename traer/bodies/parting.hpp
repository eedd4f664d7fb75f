// Two bodies that are so deep in each other that their surfaces show no way out part as wholes.
// Only compiled files include this.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>

#include "traer/bodies/elastic_shape.hpp"
#include "traer/solver/solver.hpp"

namespace traer::detail {

/// The most that a body is pushed out of an overlap in a substep. That is half the speed of a fall
/// by its own size.
template <class T>
[[nodiscard]] double pushLimitFor(double girth, const Solver<T>& solver) {
    const double tick = solver.share.own > 0 ? solver.h() / solver.share.own : solver.h();
    return std::sqrt(nominalGravity(length(solver.gravity()), girth, tick) * girth / 2) *
           std::abs(solver.h());
}

/// Tell it each part of both sides, and then move each by its side's share.
class Parting {
public:
    /// `speed` is along the way from the second side to the first.
    void add(std::size_t side, double inverseMass, double speed) {
        const double mass = inverseMass > 0 ? 1 / inverseMass : fixedMass;
        masses_[side] += mass;
        momenta_[side] += mass * speed;
    }
    /// How fast they close, if they do.
    [[nodiscard]] double closing() const {
        return std::max(momenta_[1] / masses_[1] - momenta_[0] / masses_[0], 0.0);
    }
    /// The second's is negative.
    [[nodiscard]] double shareOf(std::size_t side) const {
        if (masses_[side] >= fixedMass) return 0;
        return (side == 0 ? masses_[1] : -masses_[0]) / (masses_[0] + masses_[1]);
    }

private:
    static constexpr double fixedMass = 1e100;

    std::array<double, 2> masses_{}, momenta_{};
};

}  // namespace traer::detail
