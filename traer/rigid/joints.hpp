// Joints between rigid bodies.
#pragma once

#include <algorithm>
#include <array>
#include <optional>

#include "traer/rigid/rigid_body.hpp"

namespace traer {

namespace detail {

/// The base of joints. Two bodies that one joins do not collide. Once either is gone and no handle
/// reaches the joint, it leaves its system.
template <class Rule>
class Joint : public SolverRule, BuiltIn<Rule>, GoesWithItsParticles<Rule> {
public:
    /// A system calls this when it is added.
    template <class T>
    void validate(const BasicParticleSystem<T>& physics) const {
        for (const JointEnd& end : ends_) {
            if (end.body) static_cast<void>(ownParticle(name_, physics, end.body->particles[0]));
        }
    }

    /// Tells an `Archive` its state.
    template <class A>
    void describeState(A& archive) {
        archive("ends", ends_);
        archive.require(ends_[1].body && ends_[0].body != ends_[1].body, "it joins two bodies");
    }

protected:
    explicit Joint(const char* name) : name_(name) {}
    /// `a` is null for the world.
    template <class T>
    Joint(const char* name, const BasicRigidBody<T>* a, const BasicRigidBody<T>& b,
          const Vec3& pivot, const Vec3& axis)
        : name_(name) {
        if ((a != nullptr && !a->rigid) || !b.rigid)
            refuse(name, "it takes bodies that makeRigid made");
        if (a != nullptr && a->rigid == b.rigid) refuse(name, "it cannot join a body to itself");
        requireFinite(name, "pivot", pivot);
        requirePositive(name, "the length of axis", glm::length(axis));
        if ((b.rigid->isFlat || (a != nullptr && a->rigid->isFlat)) && (axis.x != 0 || axis.y != 0))
            refuse(name, "a flat body turns only about z, so that must be the axis");
        ends_ =
            jointEnds<T>(a != nullptr ? a->rigid : nullptr, b.rigid, Xyz::of(pivot), Xyz::of(axis));
    }

    [[nodiscard]] const std::array<JointEnd, 2>& ends() const { return ends_; }
    template <class... Settings>
    void actOnEnds(Influences& influences, const Settings&... settings) const {
        for (const JointEnd& end : ends_) {
            if (!end.body) continue;
            influences.onOne(end.body->particles.back(),
                             Fingerprint::of(end.pivot, end.axis, end.across, settings...));
        }
    }

private:
    friend struct Access;
    [[nodiscard]] bool isSpent() const {
        return std::any_of(ends_.begin(), ends_.end(), [](const JointEnd& end) {
            return end.body && end.body->particles.back()->isRemoved();
        });
    }

    const char* name_;
    std::array<JointEnd, 2> ends_{};
};

}  // namespace detail

/// Lets a rigid body turn about an axis that is fixed in another, or in the world. Its angles are
/// in radians, from where the bodies are when it is made.
class Hinge : public detail::Joint<Hinge> {
public:
    /// The least angle, from −π. With neither limit it turns freely.
    std::optional<double> minimumAngle;
    /// The greatest angle, up to π.
    std::optional<double> maximumAngle;
    /// The speed at which a motor turns it. At 0 that is a brake, and with none there is no motor.
    std::optional<double> motorSpeed;
    /// The most that the motor can do. By default it could lift a hundred times the bodies' weight.
    std::optional<double> maximumTorque;

    /// Hinges `b` to `a`, at a place and about an axis as they are now.
    template <class T>
    Hinge(const BasicRigidBody<T>& a, const BasicRigidBody<T>& b, const Vec3& pivot,
          const Vec3& axis = {0, 0, 1})
        : Joint("Hinge", &a, b, pivot, axis) {}
    /// Hinges a body to the world.
    template <class T>
    Hinge(const BasicRigidBody<T>& body, const Vec3& pivot, const Vec3& axis = {0, 0, 1})
        : Joint("Hinge", static_cast<const BasicRigidBody<T>*>(nullptr), body, pivot, axis) {}

    /// How far the second body has turned against the first, from −π to π.
    template <class T>
    [[nodiscard]] double angle(const BasicParticleSystem<T>& physics) const {
        validate(physics);
        return detail::angleOf<T>(ends());
    }

    /// Hands the hinge to the solver.
    template <class T>
    void join(BasicSolver<T>& solver) const {
        using detail::halfTurn;
        detail::requireBetween("Hinge", "minimumAngle", minimumAngle.value_or(0), -halfTurn,
                               halfTurn);
        detail::requireBetween("Hinge", "maximumAngle", maximumAngle.value_or(halfTurn),
                               minimumAngle.value_or(-halfTurn), halfTurn);
        detail::requireFinite("Hinge", "motorSpeed", motorSpeed.value_or(0));
        detail::requireNotNegative("Hinge", "maximumTorque", maximumTorque.value_or(0));
        detail::joinJoint(detail::Access::solver(solver), ends(),
                          {minimumAngle, maximumAngle, motorSpeed, maximumTorque});
    }

    /// Its name in a file.
    static constexpr const char* savedAs = "traer::Hinge";
    /// For `load` to fill.
    explicit Hinge(detail::Blank /*blank*/) : Joint("Hinge") {}
    /// Tells an `Archive` its state.
    template <class A>
    void describeState(A& archive) {
        Joint::describeState(archive);
        archive("minimumAngle", minimumAngle)("maximumAngle", maximumAngle);
        archive("motorSpeed", motorSpeed)("maximumTorque", maximumTorque);
    }

private:
    friend struct detail::Access;
    void tellInfluence(detail::Influences& influences) const {
        actOnEnds(influences, minimumAngle, maximumAngle, motorSpeed, maximumTorque);
    }
};

/// Holds two rigid bodies together as they are now, until it is removed.
class Weld : public detail::Joint<Weld> {
public:
    /// They need not touch.
    template <class T>
    Weld(const BasicRigidBody<T>& a, const BasicRigidBody<T>& b)
        : Joint("Weld", &a, b,
                glm::mix(a.position(), b.position(), b.mass() / (a.mass() + b.mass())), {0, 0, 1}) {
    }

    /// Hands the weld to the solver.
    template <class T>
    void join(BasicSolver<T>& solver) const {
        detail::joinJoint(detail::Access::solver(solver), ends(), {0.0, 0.0});
    }

    /// Its name in a file.
    static constexpr const char* savedAs = "traer::Weld";
    /// For `load` to fill.
    explicit Weld(detail::Blank /*blank*/) : Joint("Weld") {}
    /// Tells an `Archive` its state.
    template <class A>
    void describeState(A& archive) {
        Joint::describeState(archive);
    }

private:
    friend struct detail::Access;
    void tellInfluence(detail::Influences& influences) const { actOnEnds(influences); }
};

}  // namespace traer
