// The particles, springs and attractions of the C++ ports' dialect, reached by plain pointers.
//
// Each is a face whose fields refer into the engine's record. It lives until its system ends, even
// if removed, since nothing can tell whether a plain pointer to it is left. `delete` frees it
// sooner.
#pragma once

#include <cstdint>
#include <utility>
#include <vector>

#include "traer/compat/classic_links.hpp"

namespace traer::detail {
template <class Face, class Object>
class Faces;
}

namespace traer::physics {

class ParticleSystem;

/// The base of custom forces, springs and attractions.
using Force = processing::Force;
/// What the ports call their vectors.
using Vec3f = glm::vec3;

/// A point mass.
class Particle final {
public:
    /// Where it is.
    Vec3F& position;
    /// How far it goes in a unit of time.
    Vec3F& velocity;
    /// The force on it. Only a custom force can add to it: a tick starts afresh.
    Vec3F& force;
    /// Its mass.
    float& mass;
    /// How long it has been free under the Runge–Kutta integrator.
    float& age;
    /// Whether it is held still.
    bool& fixed;

    Particle(const Particle&) = delete;
    Particle& operator=(const Particle&) = delete;
    /// Removes it from its system, if it is still there.
    ~Particle();

    /// Stops it from moving, and zeroes its velocity.
    void makeFixed() { detail::Classic::makeFixed(*particle_); }
    /// Lets it move.
    void makeFree() { fixed = false; }
    /// `makeFixed` or `makeFree`.
    void setFixed(bool value) { value ? makeFixed() : makeFree(); }
    /// Whether it is fixed.
    [[nodiscard]] bool isFixed() const { return fixed; }
    /// Whether it is free.
    [[nodiscard]] bool isFree() const { return !fixed; }
    /// Sets its mass, which must not be negative.
    void setMass(double value) { detail::Classic::setMass(*particle_, value); }
    /// The distance to another particle.
    [[nodiscard]] float distanceTo(const Particle* other) const {
        detail::requireTarget("distanceTo", "other", other);
        return glm::distance(position, other->position);
    }
    /// The engine's own handle.
    [[nodiscard]] const ParticleHandleF& native() const { return particle_; }

private:
    friend class detail::Faces<Particle, ParticleF>;
    Particle(ParticleSystem& system, ParticleHandleF p)
        : position(p->position),
          velocity(p->velocity),
          force(p->force),
          mass(p->mass),
          age(detail::Classic::age(*p)),
          fixed(p->fixed),
          system_(&system),
          particle_(std::move(p)) {}

    ParticleSystem* system_;
    ParticleHandleF particle_;
};

/// A damped spring.
class Spring final : public detail::ClassicSpring {
public:
    /// The length at which it neither pulls nor pushes.
    float& restLength;
    /// The force per unit of speed along it.
    float& damping;

    Spring(const Spring&) = delete;
    Spring& operator=(const Spring&) = delete;
    /// Removes it from its system, if it is still there.
    ~Spring() override;

    /// The first particle that it was made with.
    [[nodiscard]] Particle* getOneEnd() const;
    /// The second.
    [[nodiscard]] Particle* getTheOtherEnd() const;
    /// The force per unit of stretch.
    [[nodiscard]] float strength() const { return native()->strength; }

private:
    friend class detail::Faces<Spring, SpringF>;
    Spring(ParticleSystem& system, const SpringHandleF& s)
        : ClassicSpring(s), restLength(s->restLength), damping(s->damping), system_(&system) {}

    ParticleSystem* system_;
};

/// An inverse-square pull.
class Attraction final : public detail::ClassicAttraction {
public:
    Attraction(const Attraction&) = delete;
    Attraction& operator=(const Attraction&) = delete;
    /// Removes it from its system, if it is still there.
    ~Attraction() override;

    /// The first particle that it was made with.
    [[nodiscard]] Particle* getOneEnd() const;
    /// The second.
    [[nodiscard]] Particle* getTheOtherEnd() const;

private:
    friend class detail::Faces<Attraction, AttractionF>;
    Attraction(ParticleSystem& system, const AttractionHandleF& pull)
        : ClassicAttraction(pull), system_(&system) {}

    ParticleSystem* system_;
};

}  // namespace traer::physics

namespace traer::detail {

/// Owns the one face of each record that has been given out.
template <class Face, class Object>
class Faces {
public:
    Faces() = default;
    Faces(const Faces&) = delete;
    Faces& operator=(const Faces&) = delete;
    ~Faces() {
        for (Face* const face : byId_) {
            if (face != nullptr) face->system_ = nullptr;  // So that it does not call back.
            delete face;
        }
    }

    [[nodiscard]] Face* of(physics::ParticleSystem& system, const Handle<Object>& object) {
        const std::size_t id = Pool::idOf(Access::record(object));
        if (id >= byId_.size()) byId_.resize(id + 1);
        if (byId_[id] == nullptr) byId_[id] = new Face(system, object);
        return byId_[id];
    }
    /// The face of a new object that goes into the system's container.
    [[nodiscard]] Face* list(physics::ParticleSystem& system, const Handle<Object>& object) {
        Face* const face = of(system, object);
        listed_.resize(byId_.size());
        listed_[idOf(*face)] = true;
        return face;
    }
    /// Gives up a face that the program is deleting.
    void forget(const Face& face) {
        byId_[idOf(face)] = nullptr;
        if (idOf(face) < listed_.size()) listed_[idOf(face)] = false;
    }

    /// Whether the container's size or the engine's list differs from when this was last asked.
    [[nodiscard]] bool changed(std::size_t size, std::uint64_t version) {
        return std::exchange(seen_, {size, version}) != std::pair(size, version);
    }
    /// Visits each object that went into the container, is not there now, and is still in the
    /// engine.
    template <class Visit>
    void forEachErased(const std::vector<Face*>& container, Visit visit) const {
        std::vector<bool> erased = listed_;
        erased.resize(byId_.size());
        for (const Face* const face : container) erased[idOf(*face)] = false;
        for (std::size_t id = 0; id < erased.size(); ++id) {
            if (erased[id] && !byId_[id]->native()->isRemoved()) visit(byId_[id]->native());
        }
    }

private:
    static std::size_t idOf(const Face& face) { return Pool::idOf(Access::record(face.native())); }

    std::vector<Face*> byId_;
    std::vector<bool> listed_;
    std::pair<std::size_t, std::uint64_t> seen_;
};

}  // namespace traer::detail
