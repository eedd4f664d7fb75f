// The packed copy at the end of a substep, a particle at a time. Only compiled files include this.
#pragma once

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "traer/solver/solver.hpp"

namespace traer::detail {

/// The row of a particle that has none, or that is to be left alone.
inline constexpr std::uint32_t noRow = UINT32_MAX;

/// It is the same under every stepper. `T` is float or double.
template <class T>
class MovingRows {
public:
    /// Gathers the copy if need be, and tells the solver that it will be moved.
    explicit MovingRows(Solver<T>& solver) : solver_(solver), rows_(solver.particles) {
        rows_.gather();
        solver.noteMoves();
    }

    [[nodiscard]] double h() const { return solver_.h(); }
    [[nodiscard]] bool isPresent(std::size_t row) const {
        return row < rows_.size() &&
               (rows_.flags[row] & (RowFlags::removed | RowFlags::nonFinite)) == 0;
    }
    [[nodiscard]] std::uint32_t rowOf(const Handle<Owned>& particle) const {
        const std::uint32_t row = rows_.rowOf(particle);
        return isPresent(row) ? row : noRow;
    }
    [[nodiscard]] bool layersMeet(std::size_t a, std::size_t b) const {
        Record* const* const records = rows_.records().first;
        return detail::layersMeet(particleData<T>(records[a]), particleData<T>(records[b]));
    }

    [[nodiscard]] double inverseMass(std::size_t row) const { return rows_.inverseMass[row]; }
    /// The same, less the share of a push that drag takes in this substep.
    [[nodiscard]] double mobility(std::size_t row) const { return rows_.mobility(row); }
    [[nodiscard]] double radius(std::size_t row) const { return rows_.radius[row]; }
    /// The same, or 0 if that is not a positive and finite number.
    [[nodiscard]] double ballRadius(std::size_t row) const {
        return radius(row) > 0 && radius(row) < HUGE_VAL ? radius(row) : 0;
    }
    /// What counts between it and an obstacle.
    [[nodiscard]] double frictionOn(double ofObstacle, std::size_t row) const {
        return solver_.ownFrictions.on(ofObstacle, row);
    }
    [[nodiscard]] Xyz position(std::size_t row) const { return Xyz::of(&rows_.position[4 * row]); }
    /// How far it has come in this substep.
    [[nodiscard]] Xyz move(std::size_t row) const {
        return isStill(row) ? Xyz{} : position(row) - Xyz::of(solver_.start().position + 4 * row);
    }
    /// Where it began this substep.
    [[nodiscard]] Xyz startPosition(std::size_t row) const { return position(row) - move(row); }
    /// Its velocity, as the way that it would go in a substep.
    [[nodiscard]] Xyz flight(std::size_t row) const {
        return isStill(row) ? Xyz{} : ownFlight(row);
    }
    /// The same even for a pin, as one in a hand has.
    [[nodiscard]] Xyz ownFlight(std::size_t row) const {
        return Xyz::of(&rows_.velocity[4 * row]) * perSubstep_;
    }
    /// The flight that it began with. Unless the solver has kept that, it is the present one.
    [[nodiscard]] Xyz startFlight(std::size_t row) const {
        const T* const start = solver_.start().velocity;
        return isStill(row) || start == nullptr ? flight(row)
                                                : Xyz::of(start + 4 * row) * perSubstep_;
    }
    /// The flight that it hits with. A stage must have asked the solver to keep the start's.
    [[nodiscard]] Xyz flightAtImpact(std::size_t row) const {
        return isStill(row) ? Xyz{}
                            : ownFlight(row) - Xyz::of(solver_.gains() + 4 * row) * perSubstep_;
    }
    /// The flight that gravity and other forces add in a substep. Only the solver's own substeps
    /// know of the others.
    [[nodiscard]] Xyz fall(std::size_t row) const {
        return rows_.hasSubsteps() ? Xyz::of(&rows_.force[4 * row])
                                   : solver_.gravity() * (h() * h());
    }
    /// The share of a steady change in flight that a substep moves a particle by.
    [[nodiscard]] double lever() const { return solver_.lever() / solver_.duration(); }

    /// Changes a particle's position and its flight.
    void push(std::size_t row, const Xyz& move, const Xyz& flight) {
        if (rows_.inverseMass[row] == 0) return;
        (position(row) + move).store(&rows_.position[4 * row]);
        (Xyz::of(&rows_.velocity[4 * row]) + flight * perFlight_).store(&rows_.velocity[4 * row]);
    }
    /// Sets them.
    void put(std::size_t row, const Xyz& place, const Xyz& flight) {
        if (rows_.inverseMass[row] == 0) return;
        place.store(&rows_.position[4 * row]);
        (flight * perFlight_).store(&rows_.velocity[4 * row]);
    }

    [[nodiscard]] Ledger& ledger() const { return solver_.ledger; }
    /// Tells the ledger what a row would have been given if it could move: a flight times a mass.
    void bear(std::size_t row, const Xyz& amount, const Xyz& place) const {
        if (ledger().weighs() && inverseMass(row) == 0)
            ledger().bear(row, amount * (1 / h()), place);
    }

private:
    /// A fixed particle keeps a velocity, but goes nowhere by it.
    [[nodiscard]] bool isStill(std::size_t row) const {
        return rows_.flags[row] == RowFlags::pinned;
    }

    Solver<T>& solver_;
    Packed<T>& rows_;
    double perSubstep_ = static_cast<double>(solver_.h()) / rows_.velocityUnit();
    double perFlight_ = perSubstep_ != 0 ? 1 / perSubstep_ : 0;
};

/// Adds a stage on the whole scene, which calls `run(solver)` on the `State` that this returns.
/// That is as an earlier tick left it.
template <class State, class T>
[[nodiscard]] State& addSceneStage(Solver<T>& solver, typename Stage<T>::Phase phase) {
    Stage<T>& stage = solver.addStage(phase);
    stage.onScene = [](Stage<T>& own, Solver<T>& running) {
        if (running.h() != 0) static_cast<State*>(own.state)->run(running);
    };
    return stage.template keep<State>();
}

}  // namespace traer::detail
