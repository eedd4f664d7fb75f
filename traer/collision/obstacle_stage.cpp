// clang-format off
#include "traer/base/exact.hpp"
// clang-format on

#include "traer/collision/obstacle_stage.hpp"

#include <algorithm>

#include "traer/collision/joining.hpp"

namespace traer::detail {
namespace {

/// Whether two solids may meet at less than a right angle. The sides of a box never do.
bool canWedge(const Solid& a, const Solid& b) {
    if (!a.isHalfSpace() || !b.isHalfSpace()) return true;
    const double cosine = dot(Xyz::of(a.primitive->a), Xyz::of(b.primitive->a));
    return cosine < 0 && cosine > -1;
}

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
    bool isFirst = true;
    solver.forEachStage(Stage<T>::Phase::confine, [&](Stage<T>& earlier) {
        isFirst = isFirst && earlier.onQuestion == nullptr;
    });
    Stage<T>& stage = solver.addStage(Stage<T>::Phase::confine);
    stage.rule = nullptr;
    stage.onTile = [](Stage<T>& own, Tile<T>& tile) {
        static_cast<ObstacleStage*>(own.state)->run(tile);
    };
    stage.onQuestion = [](Stage<T>& own, const Question<T>& question) {
        static_cast<ObstacleStage*>(own.state)->answer(question);
    };
    stage.onTickEnd = [](Stage<T>& own, Solver<T>& running) {
        const auto& all = static_cast<ObstacleStage*>(own.state)->trapped_;
        for (std::size_t k = 0; k < all.size(); ++k) all[k].release(running);
    };
    auto& fresh = stage.template keep<ObstacleStage>();
    fresh.clear();
    fresh.solver_ = &solver;
    fresh.isFirst_ = isFirst;
    if (solver.ledger.isOn()) {
        solver.ledger.isBeside = [&fresh, earlier = std::move(solver.ledger.isBeside)](
                                     std::uint32_t slot, const Record* rule, const Xyz& normal) {
            return fresh.isBeside(slot, rule, normal) || (earlier && earlier(slot, rule, normal));
        };
    }
    Stage<T>& once = solver.addStage(Stage<T>::Phase::begun);
    once.rule = nullptr;
    once.state = &fresh;
    once.onScene = [](Stage<T>& own, Solver<T>& /*running*/) {
        static_cast<ObstacleStage*>(own.state)->findTrapped();
        static_cast<ObstacleStage*>(own.state)->catchLinks();
    };
    return fresh;
}

template <class T>
void ObstacleStage<T>::findTrapped() {
    for (std::size_t k = 0; k < obstacles_.size(); ++k) {
        const Shell* const shell = obstacles_[k].solid().shell;
        if (shell != nullptr && shell->isFilled()) trapped_.add().find(obstacles_[k], *solver_);
    }
}

/// A stage on the whole scene slows the others, so there is one only if it has work.
template <class T>
void ObstacleStage<T>::catchLinks() {
    const auto addStage = [this](auto& catches) {
        Stage<T>& stage = solver_->addStage(Stage<T>::Phase::constrain);
        stage.rule = nullptr;
        stage.state = &catches;
        stage.onScene = [](Stage<T>& own, Solver<T>& running) {
            static_cast<std::decay_t<decltype(catches)>*>(own.state)->run(running);
        };
    };
    if (catches_.find(obstacles_, *solver_)) addStage(catches_);
    shellCatches_.clear();
    for (std::size_t k = 0; k < obstacles_.size(); ++k) {
        if (obstacles_[k].solid().shell == nullptr) continue;
        ShellCatches<T>& own = shellCatches_.add();
        if (own.find(obstacles_[k], *solver_)) addStage(own);
    }
}

template <class T>
void ObstacleStage<T>::clear() {
    obstacles_.clear();
    trapped_.clear();
    abutting_ = marking_ = 0;
    anyWithEdges_ = anyWedges_ = false;
}

template <class T>
void ObstacleStage<T>::noteSeams(std::size_t rows) {
    const Solid& solid = last().solid();
    if (canAbut(solid)) ++abutting_;
    anyWithEdges_ = anyWithEdges_ || !solid.primitive;
    for (std::size_t k = 0; k + 1 < obstacles_.size() && !anyWedges_; ++k)
        anyWedges_ = canWedge(obstacles_[k].solid(), solid);
    if (anyWedges_) scratch_.resize(tilesFor(rows));
    // A point can also slip between a box and the floor that it stands on.
    if (solid.shell == nullptr && abutting_ < 2 && !(anyWithEdges_ && obstacles_.size() > 1))
        return;
    scratch_.resize(tilesFor(rows));
    for (; marking_ < obstacles_.size(); ++marking_) {
        if (canAbut(obstacles_[marking_].solid())) obstacles_[marking_].willMark(rows);
    }
}

/// Lists the obstacles in the tile's reach, and marks the rows that are near more than one surface.
/// Returns whether any row could be: that takes a shell, or two obstacles.
template <class T>
bool ObstacleStage<T>::markSeams(Tile<T>& tile, std::uint8_t* marks) {
    auto& inReach = scratch_[tile.index].inReach;
    bool anyShell = false;
    inReach.clear();
    for (std::size_t k = 0; k < obstacles_.size(); ++k) {
        ObstacleContacts<T>& obstacle = obstacles_[k];
        if (!obstacle.isInReach(tile)) continue;
        inReach.push_back(&obstacle);
        anyShell = anyShell || obstacle.solid().shell != nullptr;
    }
    for (ObstacleContacts<T>* const obstacle : inReach) {
        if (canAbut(obstacle->solid())) obstacle->markNear(tile, inReach, marks);
    }
    return anyShell || inReach.size() > 1;
}

/// Returns whether there were any. It then sets `others` to the inverse masses of the rest.
template <class T>
bool ObstacleStage<T>::meetAtSeams(Tile<T>& tile, T* others) {
    std::uint8_t marks[tileSize] = {};
    if (!markSeams(tile, marks)) return false;
    auto& [inReach, nearby] = scratch_[tile.index];
    bool any = false;
    for (std::size_t i = 0; i < tile.rows.size; ++i) {
        if (marks[i] == 0) continue;
        nearby.clear();
        for (const ObstacleContacts<T>* const obstacle : inReach)
            obstacle->addIfNear(tile, i, nearby);
        if (nearby.empty() || (nearby.size() == 1 && nearby[0].piece == nullptr)) continue;
        meetTogether(tile, i, nearby);
        for (const ObstacleContacts<T>* const obstacle : inReach) {
            const Shell* const shell = obstacle->solid().shell;
            if (shell != nullptr && shell->flexes() && tile.share.own > 0)
                keepSide(tile, i, *obstacle, nearby);
        }
        if (!std::exchange(any, true))
            std::copy_n(tile.rows.inverseMass, wholeBlocks(tile.rows.size), others);
        others[i] = 0;
    }
    return any;
}

template <class T>
void ObstacleStage<T>::meet(Tile<T>& tile) {
    T others[tileSize];
    const bool anyMet = marking_ != 0 && meetAtSeams(tile, others);
    typename Tile<T>::Pushes pushes;
    tile.pushes = anyWedges_ ? &pushes : nullptr;
    for (std::size_t k = 0; k < obstacles_.size(); ++k) {
        if (obstacles_[k].isInReach(tile))
            obstacles_[k].meet(tile, anyMet ? others : tile.rows.inverseMass);
    }
    tile.pushes = nullptr;
    pushes.twice.forEach([&](std::size_t i) { meetInWedge(tile, i); });
}

/// Each side of a wedge pushes a particle into the other.
template <class T>
void ObstacleStage<T>::meetInWedge(Tile<T>& tile, std::size_t i) {
    std::vector<NearObstacle<T>>& nearby = scratch_[tile.index].nearby;
    nearby.clear();
    for (std::size_t k = 0; k < obstacles_.size(); ++k) {
        if (obstacles_[k].solid().shell == nullptr) obstacles_[k].addIfNear(tile, i, nearby);
    }
    double depth = 0;
    Xyz outward;
    double grip = 0;
    for (const NearObstacle<T>& one : nearby) {
        const Gap gap = one.obstacle->gapIn(tile, one.path.to, tile.rows.radius[i]);
        depth = std::max(depth, -gap.distance - 4 * one.path.rounding);
        outward += gap.normal;
        double friction = one.obstacle->solid().friction;
        if (tile.ownFrictions != nullptr)
            friction = tile.ownFrictions->on(friction, tile.firstRow + i);
        grip += friction / std::sqrt(1 + friction * friction);
    }
    if (depth == 0 || nearby.size() < 2) return;
    // Rough sides hold one that they have closed on.
    const double fall = length(solver_->gravity()) * tile.h * tile.h;
    const double entry = std::abs(dot(nearby[0].path.to - nearby[0].path.from, unit(outward)));
    if (length(outward) < grip && depth > 4 * (entry + fall)) return;
    for (NearObstacle<T>& one : nearby) one.wasMet = true;
    meetTogether(tile, i, nearby);
}

/// A row whose contact is for its whole body to answer is put back as it was.
template <class T>
void ObstacleStage<T>::meetBodies(Tile<T>& tile) {
    T position[4 * tileSize], velocity[4 * tileSize];
    std::copy_n(tile.rows.position, 4 * tile.rows.size, position);
    std::copy_n(tile.rows.velocity, 4 * tile.rows.size, velocity);
    // The pull that keeps a rigid body together is no force on it as a whole.
    T hitWith[4 * tileSize];
    if (tile.startVelocity != nullptr) {
        const Xyz fall = solver_->gravity() * (tile.h * tile.velocityUnit);
        std::copy_n(tile.startVelocity, 4 * wholeBlocks(tile.rows.size), hitWith);
        for (std::size_t i = 0; i < tile.rows.size; ++i) {
            const Body* const body = solver_->bodies.of(tile.firstRow + i);
            if (body != nullptr && body->isRigid)
                (Xyz::of(velocity + 4 * i) - fall).store(hitWith + 4 * i);
        }
    }
    const std::size_t firstEncounter = tile.encounters != nullptr ? tile.encounters->size() : 0,
                      firstContact = solver_->bodyContactsIn(tile.index).size();
    const T* const usual =
        std::exchange(tile.startVelocity, tile.startVelocity != nullptr ? hitWith : nullptr);
    meet(tile);
    tile.startVelocity = usual;
    for (std::size_t at = 0; at < 4 * tile.rows.size && tile.isTouched; at += 4) {
        const auto row = static_cast<std::uint32_t>(tile.firstRow + at / 4);
        if (tile.warmImpulses[at + 3] != 0 || solver_->bodies.of(row) == nullptr ||
            std::equal(position + at, position + at + 3, tile.rows.position + at))
            continue;
        const BodyContact contact = {row, Bodies::none,
                                     Xyz::of(tile.rows.position + at) - Xyz::of(position + at),
                                     Xyz::of(tile.rows.velocity + at) - Xyz::of(velocity + at)};
        if (!solver_->noteBodyContact(contact, solver_->bodyContactsIn(tile.index))) continue;
        std::copy_n(position + at, 3, tile.rows.position + at);
        std::copy_n(velocity + at, 3, tile.rows.velocity + at);
        std::fill_n(tile.warmImpulses + at, 3, T(0));
    }
    if (tile.encounters != nullptr) passOn(tile, firstEncounter, firstContact);
}

template <class T>
void ObstacleStage<T>::passOn(Tile<T>& tile, std::size_t firstEncounter, std::size_t firstContact) {
    std::vector<BodyContact>& contacts = solver_->bodyContactsIn(tile.index);
    BodyContact* ofRow[tileSize] = {};
    for (std::size_t k = firstContact; k < contacts.size(); ++k)
        ofRow[contacts[k].a - tile.firstRow] = &contacts[k];
    for (std::size_t k = firstEncounter; k < tile.encounters->size(); ++k) {
        Encounter& encounter = (*tile.encounters)[k];
        BodyContact* const contact = ofRow[encounter.a - tile.firstRow];
        if (contact == nullptr) continue;
        encounter.impulse = {};
        if (!contact->seen) contact->seen = encounter;
    }
}

template <class T>
bool ObstacleStage<T>::isBeside(std::uint32_t slot, const Record* rule, const Xyz& normal) const {
    // After a hook, the records have the truth.
    const Packed<T>& particles = solver_->particles;
    const std::uint32_t row = particles.order.rowOf(slot);
    const Xyz place = particles.isCurrent()
                          ? Xyz::of(&particles.position[4 * std::size_t{row}])
                          : Xyz::of(particleData<T>(particles.records().first[row]).position);
    for (std::size_t k = 0; k < obstacles_.size(); ++k) {
        const ObstacleContacts<T>& obstacle = obstacles_[k];
        if (obstacle.stage.rule == rule && obstacle.stage.isInSystem() && obstacle.hasRow(row) &&
            obstacle.isBeside(place, particles.radius[row], normal, solver_->share, solver_->h()))
            return true;
    }
    return false;
}

template <class T>
void ObstacleStage<T>::meetWarmStarted(Tile<T>& tile) {
    Solver<T>& solver = *solver_;
    Supports<T>& supports = solver.supports;
    const bool isNew = isFirst_ && !solver.meetsAgain(), hadImpulse = supports.anyIn(tile.index);
    tile.warmImpulses = supports.row(tile.firstRow);
    if (isNew && hadImpulse && solver.isWarm()) supports.takeBack(tile, solver.lever());
    if (isNew && hadImpulse) supports.clear(tile);
    if (solver.seeksBodyContacts() && !solver.meetsAgain()) {
        meetBodies(tile);
    } else {
        meet(tile);
    }
    // A liquid keeps its own pressures.
    for (std::size_t i = 0; i < tile.rows.size && tile.isTouched && !solver.liquids.empty(); ++i) {
        if (solver.liquidIn(tile.firstRow + i) != nullptr)
            std::fill_n(tile.warmImpulses + 4 * i, 3, T(0));
    }
    if (isNew || tile.isTouched) supports.note(tile, tile.isTouched);
}

template <class T>
void ObstacleStage<T>::run(Tile<T>& tile) {
    Solver<T>& solver = *solver_;
    bool mayTouch = solver.supports.anyIn(tile.index);
    for (std::size_t k = 0; k < obstacles_.size() && !mayTouch; ++k)
        mayTouch = obstacles_[k].isInReach(tile);
    if (!mayTouch) return;

    Tile<T> own = tile;
    if (!solver.ballInverseMass.empty())
        own.rows.inverseMass = &solver.ballInverseMass[tile.firstRow];
    own.ownFrictions = &solver.ownFrictions;
    alignas(64) T hitWith[4 * tileSize];
    if (const T* const gains = solver.knownGains()) {
        solverKernels<T>().subtract(tile.rows.velocity, gains + 4 * tile.firstRow, tile.rows.size,
                                    hitWith);
        own.startVelocity = hitWith;
    }
    if (solver.ledger.isOn()) own.encounters = &solver.ledger.ofTile(tile.index);
    const std::size_t listed = own.encounters != nullptr ? own.encounters->size() : 0;
    const bool keepsImpulses = solver.isWarm() || solver.seeksBodyContacts() || solver.isLastOfTick;
    if (solver.supports.areKept() && keepsImpulses) {
        meetWarmStarted(own);
    } else {
        meet(own);
    }
    for (std::size_t k = listed; own.encounters != nullptr && k < own.encounters->size(); ++k) {
        Encounter& each = (*own.encounters)[k];
        each.impulse = each.impulse * (1 / (solver.particles.mobility(each.a) * tile.velocityUnit));
    }
}

template <class T>
void ObstacleStage<T>::answer(const Question<T>& question) {
    if (!standIns_) standIns_ = std::make_unique<ObstacleStage>();
    standIns_->clear();
    standIns_->solver_ = solver_;
    for (std::size_t k = 0; k < obstacles_.size(); ++k) {
        if (!obstacles_[k].stage.isInSystem()) continue;
        standIns_->add().standIn(obstacles_[k], question, solver_->particles.order);
        standIns_->noteSeams(question.rows.size);
    }
    MotionBound motionBound;
    motionBound.stale = true;
    Tile<T> tile{0,          0, question.rows, question.start, question.startVelocity,
                 question.h, 1, ++questions_,  motionBound,    {}};
    standIns_->meet(tile);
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
void openObstacle(Solver<T>& solver, const Solid& solid) {
    ObstacleStage<T>& all = ObstacleStage<T>::of(solver);
    all.last().open(solid, solver.gravity(), solver.particles.size());
    if (solver.substepsLeft() > 1) all.last().willMark(solver.particles.size());
    all.noteSeams(solver.particles.size());
}

template Stage<float>& addObstacle(Solver<float>&, const std::shared_ptr<Membership>&);
template Stage<double>& addObstacle(Solver<double>&, const std::shared_ptr<Membership>&);
template void openObstacle(Solver<float>&, const Solid&);
template void openObstacle(Solver<double>&, const Solid&);

}  // namespace traer::detail
