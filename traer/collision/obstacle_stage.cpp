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
ObstacleStage<T>& ObstacleStage<T>::of(Solver<T>& solver) {
    Stage<T>* const last = solver.lastStage(Stage<T>::Phase::confine);
    if (last != nullptr && last->onQuestion != nullptr)
        return *static_cast<ObstacleStage*>(last->state);
    Stage<T>& stage = solver.addStage(Stage<T>::Phase::confine);
    stage.rule = nullptr;
    stage.onTile = [](Stage<T>& own, Tile<T>& tile) {
        static_cast<ObstacleStage*>(own.state)->run(tile);
    };
    stage.onQuestion = [](Stage<T>& own, const Question<T>& question) {
        static_cast<ObstacleStage*>(own.state)->answer(question);
    };
    auto& fresh = stage.template keep<ObstacleStage>();
    fresh.clear();
    return fresh;
}

template <class T>
void ObstacleStage<T>::clear() {
    obstacles_.clear();
    abutting_ = marking_ = 0;
    anyWithEdges_ = false;
}

template <class T>
void ObstacleStage<T>::noteSeams(std::size_t rows) {
    const Solid& solid = last().solid();
    if (canAbut(solid)) ++abutting_;
    anyWithEdges_ = anyWithEdges_ || !solid.primitive;
    // A point can also slip between a box and the floor that it stands on.
    if (solid.shell == nullptr && abutting_ < 2 && !(anyWithEdges_ && obstacles_.size() > 1))
        return;
    scratch_.resize(tilesFor(rows));
    for (; marking_ < obstacles_.size(); ++marking_) {
        if (canAbut(obstacles_[marking_].solid())) obstacles_[marking_].willMark(rows);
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
    }
}

template <class T>
void ObstacleStage<T>::answer(const Question<T>& question) {
    if (!standIns_) standIns_ = std::make_unique<ObstacleStage>();
    standIns_->clear();
    for (std::size_t k = 0; k < obstacles_.size(); ++k) {
        if (!obstacles_[k].stage.isInSystem()) continue;
        standIns_->add().standIn(obstacles_[k], question);
        standIns_->noteSeams(question.rows.size);
    }
    Odometer odometer;
    odometer.stale = true;
    Tile<T> tile{0,          0, question.rows, question.start, question.startVelocity,
                 question.h, 1, ++questions_,  odometer,       {}};
    standIns_->run(tile);
}

template class ObstacleStage<float>;
template class ObstacleStage<double>;

template <class T>
Stage<T>& addObstacle(Solver<T>& solver, const std::shared_ptr<Membership>& group) {
    ObstacleContacts<T>& obstacle = ObstacleStage<T>::of(solver).add();
    obstacle.group = group;
    obstacle.stage.rule = solver.rule();
    obstacle.stage.members.clear();
    return obstacle.stage;
}

template <class T>
void openObstacle(Solver<T>& solver, const Solid& solid, const Xyz& gravity) {
    ObstacleStage<T>& all = ObstacleStage<T>::of(solver);
    all.last().open(solid, gravity, solver.particles.size());
    if (solver.substepsLeft() > 1) all.last().willMark(solver.particles.size());
    all.noteSeams(solver.particles.size());
}

template Stage<float>& addObstacle(Solver<float>&, const std::shared_ptr<Membership>&);
template Stage<double>& addObstacle(Solver<double>&, const std::shared_ptr<Membership>&);
template void openObstacle(Solver<float>&, const Solid&, const Xyz&);
template void openObstacle(Solver<double>&, const Solid&, const Xyz&);

}  // namespace traer::detail
