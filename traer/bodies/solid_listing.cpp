// What the stage of solids finds out once in a tick: its movers, joints and contacts.

// clang-format off
#include "traer/base/exact.hpp"
// clang-format on

#include <algorithm>
#include <cmath>

#include "traer/bodies/parting.hpp"
#include "traer/bodies/solid_stage.hpp"
#include "traer/collision/obstacle_stage.hpp"

namespace traer::detail {

/// A flat one that a `ShapeMatching` holds rigid is taken as a rigid body. Those are listed first.
template <class T>
void SolidStage<T>::listSoft(SoftSolid& piece, bool ifRigid, Solver<T>& solver,
                             const MovingRows<T>& rows) {
    const std::uint32_t row = piece.rows[0], groups = groups_[row];
    if (piece.isOfSprings && groups == 0) return;
    const bool isMatched =
        piece.isFlat && std::all_of(piece.rows.begin(), piece.rows.end(),
                                    [&](std::uint32_t each) { return isMatched_[each] != 0; });
    const RigidShape* const rigid = isMatched ? piece.asRigid() : nullptr;
    if ((rigid != nullptr) != ifRigid || (ifRigid && !listRigid(*rigid, solver, rows))) return;
    if (!ifRigid) {
        colliders_.all.push_back({nullptr, &piece, row, piece.isFlat, piece.spacing, 0, 0,
                                  pushLimitFor(piece.extent / 2, solver)});
    }
    Collider& collider = colliders_.all.back();
    collider.skin = ifRigid ? colliders_.balls[row].radius : 0;
    collider.needsCollisions = piece.isOfSprings;
    collider.friction = piece.friction;
    if (!piece.isOfSprings) return;
    const BallSurface& surface = surfaces_[colliders_.groupSets.firstOf(groups)];
    collider.restitution = surface.restitution;
    collider.friction = surface.friction;
}

template <class T>
void SolidStage<T>::listBalls(const Solver<T>& solver, const MovingRows<T>& rows) {
    colliders_.balls.clear();
    for (std::size_t row = 0; row < solver.particles.size(); ++row) {
        const ParticleData<T>& particle = particleData<T>(solver.particles.records().first[row]);
        const LiquidKind* const liquid = solver.liquidIn(row);
        const Xyz flight = flightOf(rows, row);
        const double radius = liquid != nullptr ? liquid->core() : rows.ballRadius(row);
        colliders_.balls.push_back({rows.position(row) - flight, flight, radius, rows.mobility(row),
                                    particle.layers, particle.collidesWith,
                                    rows.isPresent(row) && isSolid_[row] == 0 && radius > 0,
                                    liquid != nullptr, solver.bodies.indexOf(row), groups_[row]});
    }
}

template <class T>
bool SolidStage<T>::listRigid(const RigidShape& shape, Solver<T>& solver,
                              const MovingRows<T>& rows) {
    Rigid body = {corners_.size(), corners_.size(), {}};
    double mass = 0;
    Xyz moment;
    const double heaviness = heavinessOf(rows.rowOf(shape.particles.back()));
    for (std::size_t i = 0; i < shape.particles.size(); ++i) {
        const std::uint32_t row = rows.rowOf(shape.particles[i]);
        const double own = heaviness * particleData<T>(Access::record(shape.particles[i])).mass;
        if (row == noRow || !(own > 0 && own < HUGE_VAL)) continue;
        corners_.push_back({row, shape.places[i], own});
        mass += own;
        moment += shape.places[i] * own;
    }
    body.end = corners_.size();
    if (body.end == body.begin) return false;
    if (rigid_.empty()) solver.ballInverseMass = solver.particles.inverseMass;
    const auto index = static_cast<std::uint32_t>(world_.movers.size());
    Mover& mover = world_.movers.emplace_back();
    mover.restCentre = moment * (1 / mass);
    Matrix inertia{};
    for (std::size_t i = body.begin; i < body.end; ++i) {
        Corner& corner = corners_[i];
        inertia = inertia + inertiaAt(corner.rest - mover.restCentre) * corner.weight;
        if (rows.inverseMass(corner.row) > 0) mover.inverseMass = 1 / mass;
        if (rows.inverseMass(corner.row) == 0) corner.weight *= 1e-7;
        moverOfCorner_[corner.row] = index;
        solver.ballInverseMass[corner.row] = 0;
    }
    sample(body, rows);
    const Fit fit = fitOf(samples_, shape.isFlat);
    body.fitCentre = fit.restCentre;
    mover.rotation = fit.rotation;
    mover.centre = fit.placeOf(mover.restCentre);
    const Matrix inverse =
        mover.inverseMass > 0 ? inverseOfInertia(inertia, shape.isFlat) : Matrix{};
    mover.inverseInertia = fit.rotation * inverse * transposed(fit.rotation);
    world_.inertias.push_back({inertia, inverse, shape.isFlat});
    rigid_.push_back(body);
    colliders_.all.push_back({&shape, nullptr, corners_.back().row, shape.isFlat, shape.girth,
                              shape.restitution, shape.friction, pushLimitFor(shape.girth, solver),
                              index});
    return true;
}

template <class T>
void SolidStage<T>::listJoints(const Solver<T>& solver) {
    const double h = solver.h();
    for (const auto& [ends, settings] : joints_) {
        SolidJoint joint;
        joint.ends = ends;
        joint.settings = settings;
        joint.girth = HUGE_VAL;
        double strength = 0;
        bool areThere = true;
        for (std::size_t k = 0; k < 2; ++k) {
            const JointEnd& end = (*ends)[k];
            joint.pivots[k] = end.pivot;
            if (!end.body) continue;
            const std::uint32_t row = rowOf(solver, end.body->particles.back());
            const std::uint32_t index = moverOfCorner_[row];
            joint.movers[k] = index;
            areThere = areThere && index != 0;
            if (index == 0) break;
            joint.key = {{joint.girth == HUGE_VAL ? row : joint.key.rows[0], row, row, row},
                         jointFeature};
            joint.girth = std::min(joint.girth, end.body->girth);
            // By default a motor can lift a hundred times what its bodies weigh.
            const Mover& mover = world_.movers[index];
            const double limit = colliders_.all[index - 1].pushLimit,
                         lever = length(end.pivot - mover.restCentre);
            if (mover.inverseMass > 0)
                strength += 200 * limit * limit / mover.inverseMass * (1 + lever / end.body->girth);
        }
        if (settings.speed) joint.settings.speed = *settings.speed * h;
        joint.settings.torque = settings.torque ? *settings.torque * h * h : strength;
        if (areThere) world_.joints.push_back(joint);
    }
}

/// Each pin of a body that can move holds it as a joint would.
template <class T>
void SolidStage<T>::listPins() {
    for (std::uint32_t i = 0; i < rigid_.size(); ++i) {
        for (std::size_t k = rigid_[i].begin;
             k < rigid_[i].end && world_.movers[i + 1].inverseMass > 0; ++k) {
            const std::uint32_t row = corners_[k].row;
            if (colliders_.balls[row].inverseMass > 0) continue;
            SolidJoint pin;
            pin.movers = {colliders_.moverOf(row, world_), i + 1};
            pin.pivots[1] = corners_[k].rest;
            pin.girth = colliders_.all[i].girth;
            pin.key = {{row, row, row, row}, jointFeature + 3};
            world_.joints.push_back(pin);
        }
    }
}

template <class T>
void SolidStage<T>::listObstacles(Solver<T>& solver) {
    std::size_t index = 0;
    solver.forEachStage(Stage<T>::Phase::confine, [&](Stage<T>& stage) {
        if (stage.onQuestion == nullptr) return;
        const auto& all = static_cast<const ObstacleStage<T>*>(stage.state)->obstacles();
        for (std::size_t k = 0; k < all.size(); ++k) {
            const SeenObstacle seen = {all[k].solid(), index++, solver.share, solver.h(),
                                       all[k].stage.rule};
            for (std::size_t i = 0; i < rigid_.size() && all[k].stage.isInSystem(); ++i) {
                const Collider& body = colliders_.all[i];
                if (world_.movers[body.mover].inverseMass > 0 && all[k].hasRow(body.row))
                    obstacles_.run(body, seen, colliders_, world_);
            }
        }
    });
}

template <class T>
void SolidStage<T>::list(Solver<T>& solver, const MovingRows<T>& rows) {
    const double time = solver.substepsLeft() * rows.h();
    world_.clear();
    corners_.clear();
    rigid_.clear();
    colliders_.all.clear();
    colliders_.moverRows.clear();
    colliders_.substeps = solver.substepsLeft();
    colliders_.fall = length(solver.gravity()) * time * time / 2;
    moverOfCorner_.assign(solver.particles.size(), 0);
    listBalls(solver, rows);
    for (const RigidShape* const shape : shapes_) listRigid(*shape, solver, rows);
    for (const bool ifRigid : {true, false}) {
        for (std::vector<SoftSolid>* const pieces : soft_) {
            for (SoftSolid& piece : *pieces) listSoft(piece, ifRigid, solver, rows);
        }
    }
    readRigid(rows);
    listJoints(solver);
    listPins();
    search_.run(colliders_, world_);
    listObstacles(solver);
    recall(solver);
    world_.begin(stiffAs_ / std::abs(rows.h()));
}

/// Shorter substeps make contacts stiffer, which would multiply the energy in the overlaps that
/// longer ones have left. So they stiffen slowly.
template <class T>
void SolidStage<T>::recall(const Solver<T>& solver) {
    constexpr double substepsToStiffen = 150;
    const double h = std::abs(solver.h());
    stiffAs_ = h;
    solver.history.latest().forEach(
        ContactImpulses::Kind::solids, 0, solver.particles.order,
        [&](const ContactImpulses::Rows& rows, const std::array<float, 4>& values) {
            if (!(std::abs(values[3]) < 2 * jointFeature && length(Xyz::of(values)) < HUGE_VAL))
                return;
            if (values[3] < 0) {
                stiffAs_ = std::max(h, values[0] - h * solver.substepsLeft() / substepsToStiffen);
            } else {
                world_.recalled.emplace_back(
                    ImpulseKey{rows, static_cast<std::uint32_t>(values[3])},
                    Xyz::of(values) * (h * h));
            }
        });
}

template void SolidStage<float>::list(Solver<float>&, const MovingRows<float>&);
template void SolidStage<double>::list(Solver<double>&, const MovingRows<double>&);

}  // namespace traer::detail
