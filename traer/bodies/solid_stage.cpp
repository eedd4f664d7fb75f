// clang-format off
#include "traer/base/exact.hpp"
// clang-format on

#include "traer/bodies/solid_stage.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace traer::detail {

template <class T>
SolidStage<T>& SolidStage<T>::of(Solver<T>& solver) {
    if (solver.solids != nullptr) return *static_cast<SolidStage*>(solver.solids);
    Stage<T>& stage = solver.addStage(Stage<T>::Phase::solids);
    stage.rule = nullptr;
    stage.onScene = [](Stage<T>& own, Solver<T>& running) {
        if (running.h() != 0) static_cast<SolidStage*>(own.state)->run(running);
    };
    auto& fresh = stage.template keep<SolidStage>();
    fresh.soft_.clear();
    fresh.shapes_.clear();
    fresh.joints_.clear();
    fresh.heaviness_.clear();
    fresh.isListed_ = false;
    fresh.colliders_.period = solver.period;
    Stage<T>& once = solver.addStage(Stage<T>::Phase::joined);
    once.rule = nullptr;
    once.state = &fresh;
    once.onScene = [](Stage<T>& own, Solver<T>& running) {
        static_cast<SolidStage*>(own.state)->takeFromBalls(running);
    };
    fresh.isSolid_.assign(solver.particles.size(), 0);
    solver.solids = &fresh;
    return fresh;
}

/// Solids meet by their surfaces, so their particles do not collide as balls too.
template <class T>
void SolidStage<T>::takeFromBalls(Solver<T>& solver) {
    groups_.assign(solver.particles.size(), 0);
    isMatched_.assign(solver.particles.size(), 0);
    surfaces_.clear();
    colliders_.groupSets.clear();
    solver.bodies.forEachRigidlyTied([this](std::uint32_t row) { isMatched_[row] = 1; });
    solver.forEachStage(Stage<T>::Phase::constrain, [&](Stage<T>& stage) {
        if (!stage.ofBalls) return;
        const std::size_t count = stage.memberCount(solver.particles);
        std::size_t kept = 0;
        stage.members.resize(count);
        for (std::size_t i = 0; i < count; ++i) {
            const auto row = static_cast<std::uint32_t>(stage.rowOf(i));
            groups_[row] = colliders_.groupSets.with(groups_[row],
                                                     static_cast<std::uint32_t>(surfaces_.size()));
            if (isSolid_[row] == 0) stage.members[kept++] = row;
        }
        stage.members.resize(kept);
        stage.everyRow = false;
        surfaces_.push_back(*stage.ofBalls);
    });
    supported_.clear();
    if (surfaces_.empty()) return;
    solver.lastStage(Stage<T>::Phase::solids)->onWarmStart = [](Stage<T>& own, Solver<T>& running) {
        static_cast<SolidStage*>(own.state)->support(running);
    };
}

template <class T>
void SolidStage<T>::forEachPushOnABall(const Solver<T>& solver, const PushVisitor& visit) const {
    const auto offer = [&](const ContactImpulses::Rows& rows, double feature, const Xyz& impulse) {
        if (feature >= 0 && feature < jointFeature && isSolid_[rows[0]] == 0)
            visit(rows[0], rows[1], impulse);
    };
    if (isListed_) {
        world_.forEachImpulse([&](const ImpulseKey& key, const Xyz& impulse) {
            offer(key.rows, key.feature, impulse);
        });
        return;
    }
    solver.history.latest().forEach(
        ContactImpulses::Kind::solids, 0, solver.particles.order,
        [&](const ContactImpulses::Rows& rows, const std::array<float, 4>& values) {
            offer(rows, values[3], Xyz::of(values) * solver.h() * solver.h());
        });
}

/// A heap must see that a solid holds up its lowest balls, as it sees that of a floor.
template <class T>
void SolidStage<T>::support(Solver<T>& solver) {
    const double unit = solver.particles.velocityUnit() / static_cast<double>(solver.h());
    const auto add = [&](std::uint32_t row, std::uint32_t /*solid*/, const Xyz& impulse) {
        if (groups_[row] == 0 || solver.liquidIn(row) != nullptr) return;
        supported_.emplace_back(row, Xyz::of(solver.supports.row(row)));
        solver.supports.add(row, impulse * (unit * solver.particles.inverseMass[row]));
    };
    supported_.clear();
    forEachPushOnABall(solver, std::cref(add));
}

template <class T>
void SolidStage<T>::takeBackSupports(Solver<T>& solver, MovingRows<T>& rows) {
    const double unit = solver.h() / static_cast<double>(solver.particles.velocityUnit());
    for (; !supported_.empty(); supported_.pop_back()) {
        const auto& [row, before] = supported_.back();
        const Xyz back = (before - Xyz::of(solver.supports.row(row))) * unit;
        rows.push(row, back * rows.lever(), back);
        before.store(solver.supports.row(row));
    }
}

template <class T>
void SolidStage<T>::addSoft(Solver<T>& solver, const std::vector<Handle<Owned>>& particles,
                            std::vector<SoftSolid>& pieces) {
    soft_.push_back(&pieces);
    for (const Handle<Owned>& particle : particles) {
        if (const std::uint32_t row = rowOf(solver, particle); row != noRow) isSolid_[row] = 1;
    }
}

template <class T>
void SolidStage<T>::addRigid(Solver<T>& solver, const RigidShape& shape) {
    shapes_.push_back(&shape);
    std::uint32_t last = noRow;
    for (const Handle<Owned>& particle : shape.particles) {
        const std::uint32_t row = rowOf(solver, particle);
        if (row == noRow) continue;
        isSolid_[row] = 1;
        solver.weighedRows.push_back(row);
        if (last != noRow) solver.bodies.tie(last, row, Bodies::Tie::shape);
        last = row;
    }
}

template <class T>
void SolidStage<T>::addJoint(Solver<T>& solver, const std::array<JointEnd, 2>& ends,
                             const JointSettings& settings) {
    std::uint32_t rows[2] = {noRow, noRow};
    for (std::size_t k = 0; k < 2; ++k) {
        if (!ends[k].body) continue;
        rows[k] = rowOf(solver, ends[k].body->particles.back());
        if (rows[k] == noRow) return;
    }
    joints_.emplace_back(&ends, settings);
    if (rows[0] != noRow && rows[1] != noRow)
        solver.bodies.tie(rows[0], rows[1], Bodies::Tie::shape);
}

template <class T>
void SolidStage<T>::sample(const Rigid& body, const MovingRows<T>& rows) {
    samples_.resize(body.end - body.begin);
    for (std::size_t i = 0; i < samples_.size(); ++i) {
        const auto& [row, rest, weight] = corners_[body.begin + i];
        MassPoint& sample = samples_[i];
        sample.mass = weight;
        sample.rest = rest;
        sample.velocity = flightOf(rows, row);
        sample.place = rows.position(row) - sample.velocity;
    }
}

template <class T>
void SolidStage<T>::readRigid(const MovingRows<T>& rows) {
    for (std::size_t i = 0; i < rigid_.size(); ++i) {
        Mover& mover = world_.movers[i + 1];
        sample(rigid_[i], rows);
        const Drift drift = driftOf(samples_, world_.inertias[i].isFlat);
        mover.centre = drift.centre - mover.armOf(rigid_[i].fitCentre);
        mover.flight = drift.velocityAt(mover.centre);
        mover.spin = drift.spin;
    }
}

template <class T>
void SolidStage<T>::readParticles(const MovingRows<T>& rows) {
    for (std::size_t i = 0; i < colliders_.moverRows.size(); ++i) {
        Mover& mover = world_.movers[1 + rigid_.size() + i];
        mover.flight = flightOf(rows, colliders_.moverRows[i]);
        mover.centre = rows.position(colliders_.moverRows[i]) - mover.flight;
    }
}

template <class T>
void SolidStage<T>::write(MovingRows<T>& rows) const {
    for (std::size_t i = 0; i < rigid_.size(); ++i) {
        const Mover& mover = world_.movers[i + 1];
        for (std::size_t k = rigid_[i].begin; k < rigid_[i].end; ++k) {
            const Xyz arm = mover.armOf(corners_[k].rest);
            rows.put(corners_[k].row, mover.centre + arm, mover.flightAt(arm));
        }
    }
    for (std::size_t i = 0; i < colliders_.moverRows.size(); ++i) {
        const Mover& mover = world_.movers[1 + rigid_.size() + i];
        rows.put(colliders_.moverRows[i], mover.centre, mover.flight);
    }
}

/// A rigid body goes by its middle, and a face of a soft one by its nearest corner.
template <class T>
void SolidStage<T>::report(Solver<T>& solver) const {
    Ledger& ledger = solver.ledger;
    const double rate = 1.0 / solver.h();
    const auto bear = [&](std::uint32_t mover, std::uint32_t row, const Xyz& impulse,
                          const Xyz& place) {
        if (ledger.weighs() && mover != 0 && world_.movers[mover].inverseMass == 0)
            ledger.bear(row, impulse, place);
    };
    for (std::size_t i = 0; i < world_.outcomes.size(); ++i) {
        const auto& [flight, impulse, isImpact] = world_.outcomes[i];
        const SolidContact& contact = world_.contacts[i];
        const Touching& touching = world_.touchings[i];
        if (impulse == Xyz{} && !(contact.gap < touching.tolerance / 4)) continue;
        const Xyz weights = contact.weights();
        std::size_t nearest = weights.y > weights.x ? 1 : 0;
        if (weights.z > weights[nearest]) nearest = 2;
        const auto& sides = touching.key.rows;
        Encounter own = {
            sides[0],          touching.obstacle != nullptr ? noRow : sides[1 + nearest],
            touching.obstacle, contact.placeIn(world_.movers),
            contact.normal,    impulse * rate};
        own.setSpeeds(flight * rate);
        own.isImpact = isImpact && !contact.isLight;
        ledger.add(own);
        bear(touching.a, sides[0], own.impulse, own.place);
        for (std::size_t k = 0; k < 3; ++k)
            bear(touching.b[k], sides[1 + k], own.impulse * -weights[k], own.place);
    }
    for (const SolidJoint& joint : world_.joints) {
        if (joint.ends == nullptr)
            bear(joint.movers[0], joint.key.rows[0], Xyz::of(joint.impulses) * -rate,
                 world_.movers[joint.movers[0]].centre);
    }
}

/// What a hand jams stays jammed in any number of substeps, so an impulse counts only up to what
/// all the particles weigh, and what it takes to stop them in a few ticks.
template <class T>
void SolidStage<T>::end(Solver<T>& solver) {
    const double squared = static_cast<double>(solver.h()) * solver.h();
    ContactImpulses& impulses = solver.history.next();
    const auto keep = [&](const ContactImpulses::Rows& rows, const Xyz& impulse, float feature) {
        impulses.add(ContactImpulses::Kind::solids, 0, rows, impulse, feature);
    };
    if (stiffAs_ < 4 * std::abs(solver.h())) {
        world_.forEachImpulse([&](const ImpulseKey& key, const Xyz& impulse) {
            keep(key.rows, impulse * (1 / squared), static_cast<float>(key.feature));
        });
    } else {
        // The impulses of so short a substep are mostly noise, so the earlier ones stand.
        solver.history.latest().forEach(
            ContactImpulses::Kind::solids, 0, solver.particles.order,
            [&](const ContactImpulses::Rows& rows, const std::array<float, 4>& values) {
                if (values[3] >= 0) keep(rows, Xyz::of(values), values[3]);
            });
    }
    if (!world_.contacts.empty()) {
        const std::uint32_t row = colliders_.all[0].row;
        keep({row, row, row, row}, {stiffAs_, 0, 0}, -1);
    }
    if (!solver.isLastOfTick) return;
    const double fall = length(solver.gravity()) * squared;
    double greatestPull = 0;
    for (const Ball& ball : colliders_.balls) {
        if (ball.inverseMass > 0)
            greatestPull += (fall + length(ball.flight) * solver.share.own / 4) / ball.inverseMass;
    }
    // A lone stack buckles before its overlaps show. So they are held to half, for as long as that
    // takes few substeps. A deep heap takes more, and props itself up.
    constexpr double fewSubsteps = 8;
    const double strain = world_.strain(greatestPull), spare = fewSubsteps * solver.share.own;
    solver.demands.ofContacts.noteStrain(std::clamp(spare * spare, strain, 2 * strain), stiffAs_, 1,
                                         4);
}

template <class T>
void SolidStage<T>::run(Solver<T>& solver) {
    MovingRows<T> rows(solver);
    takeBackSupports(solver, rows);
    if (std::exchange(isListed_, true)) {
        readRigid(rows);
        readParticles(rows);
    } else {
        list(solver, rows);
    }
    world_.outcomes.resize(solver.ledger.isOn() ? world_.contacts.size() : 0);
    world_.step(length(solver.gravity()) * rows.h() * rows.h());
    write(rows);
    if (solver.ledger.isOn()) report(solver);
    if (solver.substepsLeft() == 1) end(solver);
}

template SolidStage<float>& SolidStage<float>::of(Solver<float>&);
template SolidStage<double>& SolidStage<double>::of(Solver<double>&);
template void SolidStage<float>::addSoft(Solver<float>&, const std::vector<Handle<Owned>>&,
                                         std::vector<SoftSolid>&);
template void SolidStage<double>::addSoft(Solver<double>&, const std::vector<Handle<Owned>>&,
                                          std::vector<SoftSolid>&);
template void SolidStage<float>::sample(const Rigid&, const MovingRows<float>&);
template void SolidStage<double>::sample(const Rigid&, const MovingRows<double>&);
template void SolidStage<float>::forEachPushOnABall(const Solver<float>&, const PushVisitor&) const;
template void SolidStage<double>::forEachPushOnABall(const Solver<double>&,
                                                     const PushVisitor&) const;
template void SolidStage<float>::readRigid(const MovingRows<float>&);
template void SolidStage<double>::readRigid(const MovingRows<double>&);

template <class T>
void joinRigid(Solver<T>& solver, const RigidShape& shape) {
    SolidStage<T>::of(solver).addRigid(solver, shape);
}

template <class T>
void joinJoint(Solver<T>& solver, const std::array<JointEnd, 2>& ends,
               const JointSettings& settings) {
    SolidStage<T>::of(solver).addJoint(solver, ends, settings);
}

template void joinRigid(Solver<float>&, const RigidShape&);
template void joinRigid(Solver<double>&, const RigidShape&);
template void joinJoint(Solver<float>&, const std::array<JointEnd, 2>&, const JointSettings&);
template void joinJoint(Solver<double>&, const std::array<JointEnd, 2>&, const JointSettings&);

}  // namespace traer::detail
