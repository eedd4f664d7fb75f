// clang-format off
#include "traer/base/exact.hpp"
// clang-format on

// Sand is balls that cannot roll. They lock into each other as angular grains do, so a heap stands
// far steeper than their friction alone would let it.

#include "traer/soft/sand_stage.hpp"

#include <algorithm>

#include "traer/base/elementary.hpp"
#include "traer/collision/pair_contacts.hpp"

namespace traer::detail {
namespace {

double tangentOf(double angle) { return sine(angle) / cosine(angle); }

/// A fit to heaps that were poured slowly.
double frictionOf(const SandKind& sand) {
    const double angle = sand.angleOfRepose;
    return tangentOf(
        std::max(sand.isFlat ? (angle - 0.035) / 2.04 : (angle - 0.16) / 1.99, 0.2 * angle));
}

}  // namespace

Grain grainOf(std::uint32_t number, double size, bool isFlat) {
    std::uint64_t state = number;
    const auto draw = [&state] {
        state = (state + 1) * 0x9E37'79B9'7F4A'7C15U;
        state ^= state >> 29U;
        return static_cast<double>(state * 0xBF58'476D'1CE4'E5B9U >> 40U) / 0x100'0000;
    };
    // It keeps clear of both ends, which rounding could take it past.
    const double radius = size / 2 * (finestGrain + (1 - finestGrain) * (0.01 + 0.98 * draw()));
    const Xyz way = {draw() - 0.5, draw() - 0.5, isFlat ? 0 : draw() - 0.5};
    return {radius, unit(way) * (size / 2 - radius)};
}

template <class T>
void joinSand(Solver<T>& solver, Stage<T>& stage, const SandKind& sand) {
    const std::size_t rows = solver.particles.size();
    if (solver.sands++ == 0) solver.sandOfRow.assign(rows, 0);
    // A grain slides on a wall only where it would on the heap.
    const double onWalls = tangentOf(sand.angleOfRepose);
    for (std::size_t i = 0; i < stage.memberCount(solver.particles); ++i) {
        const std::size_t row = stage.rowOf(i);
        if (solver.sandOfRow[row] != 0) continue;
        solver.sandOfRow[row] = solver.sands;
        solver.ownFrictions.set(row, rows, onWalls);
    }
    stage.everyRow = true;
    stage.ofBalls = {0, frictionOf(sand)};
    PairContacts<T>& contacts = PairContacts<T>::join(solver, stage, 0, frictionOf(sand));
    contacts.neighbours.sand = solver.sands;
    contacts.grains.emplace(
        Grains<T>{sand.size, sand.cohesion * length(solver.gravity()), sand.isFlat});
    contacts.neighbours.period = solver.period;
}

template void joinSand(Solver<float>&, Stage<float>&, const SandKind&);
template void joinSand(Solver<double>&, Stage<double>&, const SandKind&);

}  // namespace traer::detail
