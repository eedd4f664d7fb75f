// clang-format off
#include "traer/base/exact.hpp"
// clang-format on

#include "traer/collision/obstacle_stage.hpp"

#include <algorithm>

#include "traer/collision/joining.hpp"

namespace traer::detail {
namespace {

/// Whether a solid has a flat side that ends, and so can be flush with another.
bool canAbut(const Solid& solid) {
    const std::optional<Primitive>& shape = solid.primitive;
    return !shape || (shape->kind == Primitive::Kind::capsule &&
                      !std::equal(shape->a, shape->a + 3, shape->b));
}

}  // namespace

template <class T>
ObstacleStage<T>& ObstacleStage<T>::of(Solver<T>& solver, bool isUnknown) {
    constexpr auto confine = Stage<T>::Phase::confine;
    const auto onTile = +[](Stage<T>& stage, Tile<T>& tile) {
        static_cast<ObstacleStage*>(stage.state)->run(tile);
    };
    Stage<T>* const last = solver.lastStage(confine);
    if (last != nullptr && last->onTile == onTile) {
        auto& shared = *static_cast<ObstacleStage*>(last->state);
        if (last->onCaller || !isUnknown) return shared;
        // The records must be written first, so the obstacles so far move to the next stage.
        solver.makePublishing(*last);
        Stage<T>& next = solver.addStage(confine);
        next.rule = nullptr, next.onCaller = true, next.onTile = onTile, next.state = &shared;
        return shared;
    }
    if (isUnknown) solver.makePublishing(solver.addStage(confine));
    Stage<T>& stage = solver.addStage(confine);
    auto& own = stage.template keep<ObstacleStage>();
    own.obstacles_.clear();
    own.abutting_ = own.marking_ = 0, own.anyWithEdges_ = false;
    stage.rule = nullptr, stage.onCaller = isUnknown, stage.onTile = onTile;
    return own;
}

template <class T>
void ObstacleStage<T>::open(const Solver<T>& solver, const Solid& solid, const Xyz& gravity) {
    obstacles_[obstacles_.size() - 1].open(solver, solid, gravity);
    if (canAbut(solid)) ++abutting_;
    anyWithEdges_ = anyWithEdges_ || !solid.primitive;
    // A point can also slip between a box and the floor that it stands on.
    if (solid.shell == nullptr && abutting_ < 2 && !(anyWithEdges_ && obstacles_.size() > 1))
        return;
    scratch_.resize(solver.particles.tileCount());
    for (; marking_ < obstacles_.size(); ++marking_) {
        if (canAbut(obstacles_[marking_].solid())) obstacles_[marking_].willMark(solver.particles);
    }
}

/// Returns whether there were any. It then sets `others` to the inverse masses of the rest.
template <class T>
bool ObstacleStage<T>::meetAtSeams(Tile<T>& tile, T* others) {
    auto& [inReach, nearby] = scratch_[tile.index];
    std::uint8_t marks[tileSize] = {};
    bool anyShell = false;
    inReach.clear();
    for (std::size_t k = 0; k < obstacles_.size(); ++k) {
        ObstacleContacts<T>& obstacle = obstacles_[k];
        if (!obstacle.isInReach(tile)) continue;
        inReach.push_back(&obstacle);
        anyShell = anyShell || obstacle.solid().shell != nullptr;
        if (canAbut(obstacle.solid())) obstacle.markNear(tile, marks);
    }
    bool any = false;
    for (std::size_t i = 0; i < tile.rows.size && (anyShell || inReach.size() > 1); ++i) {
        if (marks[i] == 0) continue;
        nearby.clear();
        for (const ObstacleContacts<T>* const obstacle : inReach)
            obstacle->addIfNear(tile, i, nearby);
        if (nearby.empty() || (nearby.size() == 1 && nearby[0].piece == nullptr)) continue;
        meetTogether(tile, i, nearby);
        if (!std::exchange(any, true))
            std::copy_n(tile.rows.inverseMass, wholeBlocks(tile.rows.size), others);
        others[i] = 0;
    }
    return any;
}

template <class T>
void ObstacleStage<T>::run(Tile<T>& tile) {
    T others[tileSize];
    const bool anyMet = marking_ != 0 && meetAtSeams(tile, others);
    for (std::size_t k = 0; k < obstacles_.size(); ++k) {
        ObstacleContacts<T>& obstacle = obstacles_[k];
        if (obstacle.isInReach(tile)) obstacle.meet(tile, anyMet ? others : tile.rows.inverseMass);
        obstacle.end(tile);
    }
}

template <class T>
Stage<T>& ObstacleStage<T>::add(const Solver<T>& solver) {
    Stage<T>& stage = obstacles_.add().stage;
    stage.rule = solver.rule();
    stage.members.clear();
    return stage;
}

template class ObstacleStage<float>;
template class ObstacleStage<double>;

template <class T>
JoiningObstacle<T>::JoiningObstacle(Solver<T>& solver, bool isUnknown)
    : all_(ObstacleStage<T>::of(solver, isUnknown)), stage_(all_.add(solver)) {}

template <class T>
void JoiningObstacle<T>::open(const Solver<T>& solver, const Solid& solid,
                              const Xyz& gravity) const {
    all_.open(solver, solid, gravity);
}

template class JoiningObstacle<float>;
template class JoiningObstacle<double>;

}  // namespace traer::detail
