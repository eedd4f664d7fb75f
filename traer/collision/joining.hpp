// How collisions and obstacles join a solver. Every sketch includes this, and not their stages.
#pragma once

#include "traer/collision/period.hpp"
#include "traer/collision/solid.hpp"
#include "traer/solver/contact_loads.hpp"
#include "traer/solver/solver.hpp"

namespace traer::detail {

template <class T>
class ObstacleStage;

/// Makes a stage collide its members. The caller fills in the period that it returns.
template <class T>
[[nodiscard]] Period& joinPairContacts(Solver<T>& solver, Stage<T>& stage, double restitution,
                                       double friction, const T* gravity, ContactHistory& history);

/// The next obstacle of a solver. The caller chooses the members of its stage, and then opens it.
template <class T>
class JoiningObstacle {
public:
    JoiningObstacle(Solver<T>& solver, bool isUnknown);

    [[nodiscard]] Stage<T>& stage() const { return stage_; }
    /// The solid must last until rules next join.
    void open(const Solver<T>& solver, const Solid& solid, const Xyz& gravity) const;

private:
    ObstacleStage<T>& all_;
    Stage<T>& stage_;
};

}  // namespace traer::detail
