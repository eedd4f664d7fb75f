// What a stepper asks of the engine.
#pragma once

#include <cstddef>
#include <initializer_list>

#include "traer/dynamics/dynamics_kernels.hpp"

namespace traer::detail {

/// A built-in stepper is a description, which the engine runs.
struct Method {
    enum class Kind { passes, adaptive, positionBased, custom };
    Kind kind = Kind::passes;

    /// An explicit method: each move follows an evaluation of the forces.
    Move moves[4] = {};
    std::size_t moveCount = 0;

    /// `DormandPrince`.
    double positionTolerance = 0, velocityTolerance = 0;
    int tryLimit = 0;

    /// `PositionBased`. With 0 substeps, the solver chooses them.
    int substeps = 0;
    std::size_t balanceUpTo = 2000;

    /// Whether the solver is to take over from the moves where they would go wrong.
    bool isAutomatic = false;

    /// The stepper itself: how to describe a built-in one afresh, and how to call a user's.
    void* stepper = nullptr;
    Method (*describe)(void* stepper, double h) = nullptr;
    void (*step)(void* stepper, void* system, double h) = nullptr;

    [[nodiscard]] bool movesByNewVelocity() const {
        return moveCount == 1 && (moves[0] == Move::verlet || moves[0] == Move::semiImplicitEuler);
    }

    [[nodiscard]] static constexpr Method of(std::initializer_list<Move> moves) {
        Method method;
        for (const Move move : moves) method.moves[method.moveCount++] = move;
        return method;
    }
};

}  // namespace traer::detail
