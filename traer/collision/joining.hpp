// How collisions and obstacles join a solver. Every sketch includes this, and not their stages.
#pragma once

#include <memory>

#include "traer/collision/solid.hpp"
#include "traer/solver/solver.hpp"
#include "traer/store/membership.hpp"

namespace traer::detail {

/// Makes a stage collide its members.
template <class T>
void joinPairContacts(Solver<T>& solver, Stage<T>& stage, double restitution, double friction);

/// Adds an obstacle that acts on a group, or with null on all. The caller gives the stage that this
/// returns its members and its solid, and then calls `openObstacle`.
template <class T>
[[nodiscard]] Stage<T>& addObstacle(Solver<T>& solver, const std::shared_ptr<Membership>& group);
/// The solid must last until rules next join.
template <class T>
void openObstacle(Solver<T>& solver, const Solid& solid);

}  // namespace traer::detail
