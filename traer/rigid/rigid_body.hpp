// Bodies that never change their shape.
#pragma once

#include <memory>
#include <utility>
#include <vector>

#include <glm/gtc/quaternion.hpp>

#include "traer/bodies/rest_shape.hpp"
#include "traer/constraints/solver.hpp"
#include "traer/rigid/form.hpp"

namespace traer {

namespace detail {

/// That of wood on wood, about.
inline constexpr double bodyFriction = 0.5;

/// The rule that `makeRigid` adds.
class Rigid : public SolverRule, BuiltIn<Rigid>, GoesWithItsParticles<Rigid>, NeedsTheSolver {
public:
    explicit Rigid(std::shared_ptr<const RigidShape> shape) : shape_(std::move(shape)) {}

    template <class T>
    void join(BasicSolver<T>& solver) const {
        joinRigid(Access::solver(solver), *shape_);
    }
    template <class T>
    [[nodiscard]] static int leastSubsteps(const BasicParticleSystem<T>& /*physics*/, double /*h*/,
                                           bool /*isPositionBased*/) {
        return 4;
    }

    static constexpr const char* savedAs = "traer::Rigid";
    explicit Rigid(Blank /*blank*/) {}
    template <class A>
    void describeState(A& archive) {
        archive("shape", shape_);
        archive.require(shape_ != nullptr, "it has a shape");
    }

private:
    friend struct Access;
    void tellInfluence(Influences& influences) const {
        influences.onWhole(shape_->particles,
                           Fingerprint::of(shape_->restitution, shape_->friction));
        influences.onOne(shape_->particles.back(), {}, shape_->radius());
        influences.ignoresDepth = influences.ignoresDepth || shape_->isFlat;
    }
    [[nodiscard]] bool isSpent() const { return areGone(shape_->particles); }
    void showShapeTo(Survey& survey) const { survey.add(*shape_); }

    std::shared_ptr<const RigidShape> shape_;
};

}  // namespace detail

/// What `makeRigid` made: a particle at each corner, and a last one in the middle. They are its
/// whole state, so forces, springs and the hand act on it through them. Copies are the same body.
///
/// Its methods throw `std::invalid_argument` for a number that is not finite, or once it is
/// removed.
template <class T>
struct BasicRigidBody : BasicShape<T> {
    /// For each loop round a flat one, the indices of its particles in order. A disc is in none: it
    /// is a particle with a radius.
    std::vector<std::vector<std::uint32_t>> outlines{};
    /// What it was made as.
    std::shared_ptr<const detail::RigidShape> rigid{};

    /// Where its centre of mass is.
    [[nodiscard]] Vec3 position() const { return state().centre.template as<Vec3>(); }
    /// How far it has turned about z since it was made, from −π to π.
    [[nodiscard]] double angle() const { return state().angle(); }
    /// How it has turned since it was made.
    [[nodiscard]] glm::dquat orientation() const {
        const auto [x, y, z, w] = state().quaternion();
        glm::dquat turn;  // The order of a constructor's arguments depends on GLM's settings.
        turn.x = x;
        turn.y = y;
        turn.z = z;
        turn.w = w;
        return turn;
    }
    /// That of its centre of mass.
    [[nodiscard]] Vec3 velocity() const { return state().velocity.template as<Vec3>(); }
    /// Its axis, times how fast it turns about that in radians. A flat one has only z.
    [[nodiscard]] Vec3 spin() const { return state().spin.template as<Vec3>(); }
    /// At first it is 1 for each square or cube of side 10.
    [[nodiscard]] double mass() const { return state().mass; }
    /// Its mass over its area, or in 3D over its volume.
    [[nodiscard]] double density() const { return mass() / shape().measure; }
    /// Where a point of it is now, given where that was when it was made.
    [[nodiscard]] Vec3 placeOf(const Vec3& point) const {
        return state().placeOf(detail::Xyz::of(point)).template as<Vec3>();
    }

    /// Moves it there.
    void setPosition(const Vec3& place) const {
        set(&detail::RigidState::centre, "position", place);
    }
    /// Turns it to that angle about z.
    void setAngle(double radians) const {
        detail::requireBetween("RigidBody", "angle", radians, -1e9, 1e9);
        turnTo({0, 0, detail::sine(radians / 2)}, detail::cosine(radians / 2));
    }
    /// Turns it that way. A flat one takes only the turn about z.
    void setOrientation(const glm::dquat& turn) const {
        const bool isFlat = shape().isFlat;
        turnTo({isFlat ? 0 : turn.x, isFlat ? 0 : turn.y, turn.z}, turn.w);
    }
    /// Sets that of its centre of mass.
    void setVelocity(const Vec3& speed) const {
        set(&detail::RigidState::velocity, "velocity", speed);
    }
    /// Sets how it turns. A flat one takes only z.
    void setSpin(const Vec3& turning) const {
        set(&detail::RigidState::spin, "spin", shape().isFlat ? turning * Vec3(0, 0, 1) : turning);
    }
    /// Makes all its particles heavier or lighter alike.
    void setMass(double total) const {
        detail::requireBetween("RigidBody", "mass", total, 1e-20, 1e20);
        detail::RigidState now = state();
        now.mass = total;
        detail::setState<T>(shape(), now);
    }
    /// Sets its mass by its area, or in 3D by its volume. It floats in a liquid that is denser.
    void setDensity(double value) const {
        detail::requirePositive("RigidBody", "density", value);
        setMass(value * shape().measure);
    }
    /// Fixes or frees all its particles. One that is fixed travels to where you put it.
    void setFixed(bool isFixed) const {
        for (const auto& particle : this->particles) particle->fixed = isFixed;
    }

    /// Tells an `Archive` its state.
    template <class A>
    void describeState(A& archive) {
        BasicShape<T>::describeState(archive);
        archive("outlines", outlines)("rigid", rigid);
        detail::requireOutlines(archive, outlines, this->particles.size());
    }

private:
    [[nodiscard]] const detail::RigidShape& shape() const {
        if (!rigid)
            detail::refuse("RigidBody", "it has been removed, or makeRigid did not make it");
        return *rigid;
    }
    [[nodiscard]] detail::RigidState state() const { return detail::stateOf<T>(shape()); }
    void set(detail::Xyz detail::RigidState::*part, const char* name, const Vec3& value) const {
        detail::requireFinite("RigidBody", name, value);
        detail::RigidState now = state();
        now.*part = detail::Xyz::of(value);
        detail::setState<T>(shape(), now);
    }
    void turnTo(const detail::Xyz& axis, double w) const {
        detail::requirePositive("RigidBody", "the orientation's length",
                                glm::length(axis.as<Vec3>()) + std::abs(w));
        detail::RigidState now = state();
        now.setQuaternion(axis, w);
        detail::setState<T>(shape(), now);
    }
};

/// A rigid body in a `ParticleSystem`.
using RigidBody = BasicRigidBody<double>;
/// A rigid body in a `ParticleSystemF`.
using RigidBodyF = BasicRigidBody<float>;

/// Makes a rigid body of a form. It meets walls, obstacles, other solids, liquid and particles that
/// have a radius, with no rule to add. It has at most 1,000 convex parts.
template <class T>
BasicRigidBody<T> makeRigid(BasicParticleSystem<T>& physics, const Form& form,
                            Surface surface = {0, detail::bodyFriction}) {
    detail::checked("makeRigid", surface);
    detail::RigidLayout layout = detail::layOut(form.data());
    detail::Builder<T> builder("makeRigid", physics, {}, static_cast<double>(layout.masses.size()));
    for (std::size_t i = 0; i < layout.masses.size(); ++i) {
        builder.addParticle(layout.shape.places[i].as<Vec3>());
        builder.shape.particles[i]->mass = static_cast<T>(layout.masses[i]);
        builder.shape.particles[i]->radius = static_cast<T>(layout.radii[i]);
    }
    for (const auto& [a, b, c] : layout.triangles) builder.shape.triangles.emplace_back(a, b, c);
    layout.shape.particles = detail::untyped(builder.shape.particles);
    layout.shape.restitution = surface.restitution;
    layout.shape.friction = surface.friction;
    auto shape = std::make_shared<const detail::RigidShape>(std::move(layout.shape));
    physics.add(detail::Rigid(shape));
    return {builder.finish(), std::move(layout.outlines), std::move(shape)};
}

}  // namespace traer
