// The class that owns a scene and advances it.
#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <type_traits>
#include <utility>

#include "traer/core/diagnosis.hpp"
#include "traer/core/engine.hpp"
#include "traer/core/force.hpp"
#include "traer/core/links.hpp"
#include "traer/core/list.hpp"
#include "traer/core/particle.hpp"
#include "traer/core/plugins.hpp"
#include "traer/steppers/velocity_verlet.hpp"

namespace traer {

/// The mass of `makeParticle()`.
inline constexpr double defaultMass = 1;
/// The gravity of `ParticleSystem()`.
inline constexpr double defaultGravity = 0;
/// The drag of `ParticleSystem()`.
inline constexpr double defaultDrag = 0.001;

/// What a system reports after a step in which it held particles where they were, because moving
/// them would have written a NaN or an infinity.
template <class T>
struct BasicNonFiniteReport {
    /// The likely reason.
    NonFiniteCause cause;
    /// The particle that best shows it.
    Handle<BasicParticle<T>> particle;
    /// How many particles were held.
    std::size_t held;
    /// What `stableStep()` returns.
    std::optional<double> stableStep;
    /// All of that in one line, with what to do about it.
    std::string message;
};

/// Particles, the forces between them, and a stepper that moves them.
///
/// Bad arguments throw `std::invalid_argument`, which names them, and change nothing.
template <class T>
class BasicParticleSystem {
    static_assert(std::is_same_v<T, float> || std::is_same_v<T, double>);

public:
    /// `double` or `float`.
    using Scalar = T;
    /// A GLM vector in this precision.
    using Vec3 = BasicVec3<T>;
    /// What `makeParticle` returns.
    using ParticleHandle = Handle<BasicParticle<T>>;
    /// What `makeSpring` returns.
    using SpringHandle = Handle<BasicSpring<T>>;
    /// What `makeAttraction` returns.
    using AttractionHandle = Handle<BasicAttraction<T>>;
    /// What a handler of `onNonFinite` receives.
    using NonFiniteReport = BasicNonFiniteReport<T>;

    /// The acceleration of every free particle. On a screen, +y is down.
    Vec3 gravity;
    /// The force against each particle per unit of its speed.
    T drag;

    /// A system with the default gravity and drag.
    BasicParticleSystem() : BasicParticleSystem(T(defaultGravity), T(defaultDrag)) {}
    /// A system whose gravity is (0, `gravityY`, 0).
    BasicParticleSystem(T gravityY, T startDrag)
        : BasicParticleSystem(Vec3(0, gravityY, 0), startDrag) {}
    /// A system with gravity in any direction.
    BasicParticleSystem(const Vec3& startGravity, T startDrag);

    /// Makes a particle of the default mass at the origin.
    ParticleHandle makeParticle() { return makeParticle(T(defaultMass), Vec3(0)); }
    /// Makes a particle at rest.
    ParticleHandle makeParticle(T mass, T x, T y, T z);
    /// Makes a particle at rest.
    ParticleHandle makeParticle(T mass, const Vec3& position);

    /// Joins two particles of this system. Either may have been removed: it is then an anchor.
    SpringHandle makeSpring(const ParticleHandle& a, const ParticleHandle& b, T strength, T damping,
                            T restLength);
    /// Makes two particles of this system attract each other, or repel if `strength` is negative.
    AttractionHandle makeAttraction(const ParticleHandle& a, const ParticleHandle& b, T strength,
                                    T minimumDistance);

    /// Adds a custom force, which runs at every evaluation and adds to particles' `force`.
    ///
    /// It is an object with `apply(system)`, or a function of `(system)` or of nothing. The system
    /// keeps a copy, which the handle's `->` reaches. To share one instead, pass `std::ref(force)`
    /// or a pointer.
    template <class F>
    ForceHandleOf<detail::Target<F>> addForce(F force);

    /// Removes a particle with its springs and attractions. Removing twice is harmless.
    void remove(const ParticleHandle& particle);
    /// Removes a spring.
    void remove(const SpringHandle& spring) { drop(graph().springs.registry, "spring", spring); }
    /// Removes an attraction.
    void remove(const AttractionHandle& attraction) {
        drop(graph().attractions.registry, "attraction", attraction);
    }
    /// Removes a custom force.
    void remove(const ForceHandle& force) { drop(graph().forces, "force", force); }
    /// Removes all particles, springs and attractions. Custom forces and settings stay.
    void clear() { graph().clear(); }

    /// The particles, in creation order.
    [[nodiscard]] const List<BasicParticle<T>> particles() const {
        return List<BasicParticle<T>>(engine_.graph.particles);
    }
    /// The springs, in creation order.
    [[nodiscard]] const List<BasicSpring<T>> springs() const {
        return List<BasicSpring<T>>(engine_.graph.springs.registry);
    }
    /// The attractions, in creation order.
    [[nodiscard]] const List<BasicAttraction<T>> attractions() const {
        return List<BasicAttraction<T>>(engine_.graph.attractions.registry);
    }
    /// The custom forces, in the order added.
    [[nodiscard]] const List<Force> forces() const { return List<Force>(engine_.graph.forces); }

    /// Sets every particle's `force` from gravity, drag, springs, attractions and custom forces, in
    /// that order. Steppers call it; a sketch need not.
    void applyForces();

    /// Advances by 1/`t`, and returns the activity: √(Σ v·v) over the free particles.
    /// If a force or stepper throws, the particles stay where they were.
    T tick(T t = 1);
    /// Advances by `dt`, and returns the activity. `advance(0)` moves nothing.
    T advance(T dt);

    /// Changes the stepper, from the next step on. The default is `VelocityVerlet`.
    ///
    /// A stepper is an object with `step(system, h)`, or a function of the same, that calls
    /// `applyForces` and moves the free particles. It may be passed as `addForce` allows.
    template <class S>
    void setStepper(S stepper);

    /// A step length under which the springs and drag are stable: a cautious bound, often by
    /// half. It is 0 if none is, and empty if the stepper has no `stableStep(Stiffness)`.
    [[nodiscard]] std::optional<double> stableStep() const;

    /// Sets what is called after each step that held a particle. Null restores the default, which
    /// writes one line to stderr, once.
    void onNonFinite(std::function<void(const NonFiniteReport&)> handler) {
        onNonFinite_ = std::move(handler);
    }

private:
    friend struct detail::Access;
    friend struct detail::Classic;

    [[nodiscard]] detail::Graph& graph() { return engine_.graph; }
    [[nodiscard]] detail::Surroundings<T> surroundings() const {
        return {{gravity.x, gravity.y, gravity.z}, drag};
    }
    template <class Object>
    void drop(detail::Registry& registry, const char* name, const Handle<Object>& object);
    T step(T h, T t);
    void runStepper(T h);
    void report(detail::Record* firstHeld, T h);

    detail::Engine<T> engine_;
    std::shared_ptr<detail::AnyStepper<T>> stepper_;  // Null means the default.
    detail::Scratch guardScratch_;
    std::function<void(const NonFiniteReport&)> onNonFinite_;
    bool warned_ = false;
};

/// A particle system in double precision.
using ParticleSystem = BasicParticleSystem<double>;
/// A particle system in single precision: faster, and half the size.
using ParticleSystemF = BasicParticleSystem<float>;
/// What a `ParticleSystem` reports.
using NonFiniteReport = BasicNonFiniteReport<double>;
/// What a `ParticleSystemF` reports.
using NonFiniteReportF = BasicNonFiniteReport<float>;

}  // namespace traer

#include "traer/core/particle_system_impl.hpp"
