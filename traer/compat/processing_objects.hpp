// The particles, springs and attractions of the Processing dialect: references used with dots.
#pragma once

#include <cstddef>
#include <functional>
#include <utility>

#include "traer/compat/classic_links.hpp"
#include "traer/compat/vector3d.hpp"

namespace traer::detail {

/// Gives a class with `native()` the comparisons of a Java reference.
template <class Self>
struct Reference {
    /// Whether it is not null.
    explicit operator bool() const {
        return static_cast<bool>(static_cast<const Self&>(*this).native());
    }
    friend bool operator==(const Self& a, const Self& b) { return a.native() == b.native(); }
    friend bool operator!=(const Self& a, const Self& b) { return a.native() != b.native(); }
    friend bool operator<(const Self& a, const Self& b) { return a.native() < b.native(); }
};

struct HashReference {
    template <class Self>
    std::size_t operator()(const Self& self) const noexcept {
        return std::hash<const void*>()(self.native().get());
    }
};

}  // namespace traer::detail

namespace traer::processing {

/// A reference to a particle. It is null until assigned, and using it then throws.
class Particle : public detail::Reference<Particle> {
public:
    /// A null reference.
    Particle(std::nullptr_t = nullptr) {}
    /// Refers to a particle of the engine.
    explicit Particle(ParticleHandleF particle) : particle_(std::move(particle)) {}

    /// Where it is. Changing the result moves the particle.
    [[nodiscard]] LiveVector3D position() const { return {particle_, &ParticleF::position}; }
    /// Its velocity, likewise live.
    [[nodiscard]] LiveVector3D velocity() const { return {particle_, &ParticleF::velocity}; }
    /// The force on it, likewise live. Only a custom force can add to it: a tick starts afresh.
    [[nodiscard]] LiveVector3D force() const { return {particle_, &ParticleF::force}; }
    /// Its mass.
    [[nodiscard]] float mass() const { return particle_->mass; }
    /// Sets its mass, which must not be negative.
    void setMass(double mass) const { detail::Classic::setMass(*particle_, mass); }
    /// How long it has been free under the Runge–Kutta integrator.
    [[nodiscard]] float age() const { return detail::Classic::age(*particle_); }
    /// Stops it from moving, and zeroes its velocity.
    void makeFixed() const { detail::Classic::makeFixed(*particle_); }
    /// Lets it move.
    void makeFree() const { particle_->fixed = false; }
    /// Whether it is fixed.
    [[nodiscard]] bool isFixed() const { return particle_->fixed; }
    /// Whether it is free.
    [[nodiscard]] bool isFree() const { return !isFixed(); }
    /// The distance to another particle.
    [[nodiscard]] float distanceTo(const Particle& other) const {
        return position().distanceTo(other.position());
    }

    /// Sets its position. From 2.x.
    void moveTo(double x, double y, double z) const { position().set(x, y, z); }
    /// Adds to its position. From 2.x.
    void moveBy(double x, double y, double z) const { position().add(x, y, z); }
    /// Sets its velocity. From 2.x.
    void setVelocity(double x, double y, double z) const { velocity().set(x, y, z); }
    /// Adds to its velocity. From 2.x.
    void addVelocity(double x, double y, double z) const { velocity().add(x, y, z); }
    /// Sets its force, which lasts until forces are next evaluated. From 2.x.
    void setForce(double x, double y, double z) const { force().set(x, y, z); }
    /// Has the next tick first remove it, with its springs and attractions. From 2.x.
    void kill() const { detail::Classic::kill(*particle_); }
    /// Whether it has been killed. From 2.x.
    [[nodiscard]] bool isDead() const { return detail::Classic::isKilled(*particle_); }

    /// The engine's own handle, for use with the native API.
    [[nodiscard]] const ParticleHandleF& native() const { return particle_; }
    /// Lets an `Archive` take it.
    void describeState(Archive& archive) { archive("handle", particle_); }

private:
    ParticleHandleF particle_;
};

/// A reference to a spring. It is null until assigned.
class Spring final : public detail::ClassicSpring, public detail::Reference<Spring> {
public:
    /// A null reference.
    Spring(std::nullptr_t = nullptr) {}
    /// Refers to a spring of the engine.
    explicit Spring(SpringHandleF spring) : ClassicSpring(std::move(spring)) {}
    /// Lets an `Archive` take it.
    void describeState(Archive& archive) { describeHandle(archive); }

    /// The first particle that it was made with.
    [[nodiscard]] Particle getOneEnd() const { return Particle(native()->a); }
    /// The second.
    [[nodiscard]] Particle getTheOtherEnd() const { return Particle(native()->b); }
    /// The force per unit of stretch.
    [[nodiscard]] float strength() const { return native()->strength; }
    /// The force per unit of speed along it.
    [[nodiscard]] float damping() const { return native()->damping; }
    /// The length at which it neither pulls nor pushes.
    [[nodiscard]] float restLength() const { return native()->restLength; }
};

/// A reference to an attraction. It is null until assigned.
class Attraction final : public detail::ClassicAttraction, public detail::Reference<Attraction> {
public:
    /// A null reference.
    Attraction(std::nullptr_t = nullptr) {}
    /// Refers to an attraction of the engine.
    explicit Attraction(AttractionHandleF pull) : ClassicAttraction(std::move(pull)) {}
    /// Lets an `Archive` take it.
    void describeState(Archive& archive) { describeHandle(archive); }

    /// The first particle that it was made with.
    [[nodiscard]] Particle getOneEnd() const { return Particle(native()->a); }
    /// The second.
    [[nodiscard]] Particle getTheOtherEnd() const { return Particle(native()->b); }
};

}  // namespace traer::processing

/// Lets particles be the keys of unordered containers.
template <>
struct std::hash<traer::processing::Particle> : traer::detail::HashReference {};
/// Likewise springs.
template <>
struct std::hash<traer::processing::Spring> : traer::detail::HashReference {};
/// Likewise attractions.
template <>
struct std::hash<traer::processing::Attraction> : traer::detail::HashReference {};
