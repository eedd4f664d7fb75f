// What `Sweeps` does outside a substep: it corrects an explicit step, and ends overlaps. Only
// sweeps.cpp includes this.
#pragma once

#include <tuple>
#include <utility>

#include "traer/solver/sweeps.hpp"

namespace traer::detail {

inline constexpr int rodSweeps = 10;

[[nodiscard]] inline SweepOrder orderOf(int sweep) {
    if (sweep == 0) return SweepOrder::first;
    return sweep % 2 == 0 ? SweepOrder::forwards : SweepOrder::backwards;
}

template <class T>
void Sweeps<T>::loadMasses(const Packed<T>& particles) {
    base_.resize(4 * particles.rowCount());
    shift_.resize(base_.size());
    for (std::size_t row = 0; row < particles.rowCount(); ++row)
        base_[4 * row + 3] = particles.inverseMass[row];
}

/// Sets each row's base and shift to `path(at, isPinned)`, an axis at a time.
template <class T>
template <class Path>
void Sweeps<T>::loadRows(const Packed<T>& particles, Path path) {
    for (std::size_t row = 0; row < particles.rowCount(); ++row) {
        const bool finite = (particles.flags[row] & RowFlags::nonFinite) == 0;
        for (std::size_t at = 4 * row; at < 4 * row + 3; ++at)
            std::tie(base_[at], shift_[at]) =
                finite ? path(at, base_[4 * row + 3] == 0) : std::pair<T, T>();
    }
}

template <class T>
void Sweeps<T>::projectPositions(Packed<T>& particles, const Bodies& bodies, const T* start,
                                 Rods rods) {
    const bool withRods = rods != Rods::none;
    const SolverRows<T> rows = {base_.data(), shift_.data()};
    loadRows(particles, [&](std::size_t at, bool isPinned) {
        const T from = isPinned ? particles.position[at] : start[at];
        return std::pair(from, particles.position[at] - from);
    });
    surveyLaws(particles, bodies, rows);
    spinGuard_.list(bodies, rows.base);
    workGuard_.clear();
    for (std::size_t i = 0; i < laws_.size(); ++i) {
        if (laws_[i].isCrushed) workGuard_.add(bodies.all()[i], true);
    }
    spinGuard_.measure(particles, rows);
    workGuard_.measure(bodies, rows);
    if (withRods) runs_.solve(rows, 1, true);
    const int sweeps = !withRods ? 2 : rods == Rods::positions ? 2 * rodSweeps : rodSweeps;
    for (int i = 0; i < sweeps; ++i) sweep(particles, rows, orderOf(i), net, true);
    report(rows, withRods, true);
    spinGuard_.restrain(particles, rows);
    workGuard_.compare(bodies, rows);
    for (std::size_t row = 0; row < particles.size(); ++row) {
        if (base_[4 * row + 3] == 0) continue;
        for (std::size_t at = 4 * row; at < 4 * row + 3; ++at) {
            const T correction = shift_[at] - (particles.position[at] - start[at]);
            particles.position[at] += correction;
            particles.velocity[at] += correction / stride_.h;
        }
    }
    workGuard_.restrain(bodies, particles, 1 / stride_.h, true);
}

// Steppers that move by a·h²/2 are left with half the velocity that the rods forbid. So look one
// step ahead, and correct the velocities alone.
template <class T>
void Sweeps<T>::projectVelocities(Packed<T>& particles) {
    const SolverRows<T> rows = {base_.data(), shift_.data()};
    loadRows(particles, [&](std::size_t at, bool isPinned) {
        const T shift = particles.velocity[at] * stride_.h;
        return std::pair(particles.position[at] - (isPinned ? shift : 0), shift);
    });
    // Stretch that other constraints hold in a rod would come back as speed in every step.
    if (hasBatches()) links_[net].allowPresentLengths(particles);
    spinGuard_.measure(particles, rows);
    if (!hasBatches()) runs_.solve(rows, 1, true);
    for (int i = 0; i < rodSweeps; ++i) sweep(particles, rows, orderOf(i), net, false);
    report(rows, !hasBatches(), false);
    spinGuard_.restrain(particles, rows);
    for (std::size_t row = 0; row < particles.size(); ++row) {
        for (std::size_t at = 4 * row; at < 4 * row + 3 && base_[4 * row + 3] != 0; ++at) {
            if (shift_[at] != particles.velocity[at] * stride_.h)
                particles.velocity[at] = shift_[at] / stride_.h;
        }
    }
}

template <class T>
void Sweeps<T>::project(Packed<T>& particles, const Bodies& bodies, T h, const T* start,
                        Rods rods) {
    stride_ = {h};
    keepsImpulses_ = true;
    topology_ = particles.topology();
    isInUse_ = {rods != Rods::none};
    if (rods == Rods::none && !hasBatches()) return;
    if (isInUse_[net]) links_[net].update(particles, {false});
    loadMasses(particles);
    if (isInUse_[net]) {
        links_[net].read(particles, base_.data(), stride_, true, true);
        runs_.find(particles, base_.data(), bodies);
    }
    projectPositions(particles, bodies, start, rods);
    if (rods == Rods::positionsAndVelocities) projectVelocities(particles);
}

/// Gives a row its mass, and so the rest of its body. What bending leaves undone is a jolt.
template <class T>
void Sweeps<T>::loosen(std::uint32_t row, const Packed<T>& particles, const Bodies& bodies) {
    const auto weigh = [&](std::size_t each) { base_[4 * each + 3] = particles.inverseMass[each]; };
    if (row == Bodies::none || base_[4 * std::size_t{row} + 3] != 0 ||
        particles.inverseMass[row] == 0)
        return;
    weigh(row);
    const Body* const body = bodies.of(row);
    if (body == nullptr) return;
    jolted_.push_back(row);
    for (std::size_t i = body->begin; i < body->end; ++i) weigh(bodies.rows()[i]);
}

template <class T>
void Sweeps<T>::bendOutOf(const std::vector<BodyContact>& overlaps, Packed<T>& particles,
                          const Bodies& bodies) {
    constexpr int sweeps = 64;
    if (topology_ != particles.topology()) return;  // A hook has changed the links.
    base_.assign(4 * particles.rowCount(), 0);
    shift_.resize(base_.size());
    const auto weight = [&](std::size_t row) { return base_[4 * row + 3]; };
    for (const BodyContact& overlap : overlaps) {
        loosen(overlap.a, particles, bodies);
        loosen(overlap.b, particles, bodies);
    }
    loadRows(particles,
             [&](std::size_t at, bool) { return std::pair(particles.position[at], T(0)); });
    // In so long a step every spring is rigid.
    forEachBatch(net, [&](LinkBatch<T>& links, Policy /*policy*/) {
        links.read(particles, base_.data(), {T(1e6) * stride_.h}, false, false);
        links.allowPresentLengths(particles);
    });
    const auto shift = [&](std::size_t row) { return &shift_[4 * row]; };
    for (int i = 0; i <= sweeps; ++i) {
        if (i > 0) sweep(particles, {base_.data(), shift_.data()}, SweepOrder::first, net, true);
        for (const auto& [a, b, push, kick, seen] : overlaps) {
            // An obstacle stands in the first spare row.
            const std::size_t other = b != Bodies::none ? b : particles.size();
            const Xyz way = unit(push);
            const double missing = dot(push - (Xyz::of(shift(a)) - Xyz::of(shift(other))), way);
            if (!(missing > 0 && weight(a) + weight(other) > 0)) continue;
            const Xyz impulse = way * (missing / (weight(a) + weight(other)));
            (Xyz::of(shift(a)) + impulse * weight(a)).store(shift(a));
            (Xyz::of(shift(other)) - impulse * weight(other)).store(shift(other));
        }
    }
    for (std::size_t row = 0; row < particles.size(); ++row) {
        T* const position = &particles.position[4 * row];
        if (weight(row) != 0) (Xyz::of(position) + Xyz::of(shift(row))).store(position);
    }
}

}  // namespace traer::detail
