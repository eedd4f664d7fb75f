// The ParticleSystem of the Processing dialect.
#pragma once

#include <cstddef>
#include <memory>
#include <string>
#include <utility>

#include "traer/compat/processing_objects.hpp"

namespace traer::processing {

/// A reference to a system under the classic rules. Copies refer to the same system, as in Java.
///
/// A bad index throws `std::out_of_range`, and other bad input `std::invalid_argument`.
class ParticleSystem {
public:
    /// The default integrator.
    static constexpr int RUNGE_KUTTA = 0;
    /// The faster and less stable integrator.
    static constexpr int MODIFIED_EULER = 1;

    /// A new system with no gravity and a drag of 0.001.
    ParticleSystem() : ParticleSystem(defaultGravity, defaultDrag) {}
    /// A new system whose gravity is the force (0, `g`, 0).
    ParticleSystem(double g, double drag) : ParticleSystem(0, g, 0, drag) {}
    /// A new system with gravity in any direction.
    ParticleSystem(double gx, double gy, double gz, double drag)
        : state_(std::make_shared<State>(
              State{{}, detail::Classic::makeSystem(gx, gy, gz, drag), {}})) {
        detail::Access::dialect(native()) = state_;
    }
    /// A null reference.
    ParticleSystem(std::nullptr_t) {}

    /// Chooses `RUNGE_KUTTA` or `MODIFIED_EULER`.
    void setIntegrator(int integrator) const {
        if (integrator == RUNGE_KUTTA) return native().setStepper(RungeKutta4{});
        if (integrator == MODIFIED_EULER) return native().setStepper(detail::ModifiedEuler{});
        detail::refuse("setIntegrator",
                       "integrator must be RUNGE_KUTTA or MODIFIED_EULER, but is " +
                           std::to_string(integrator));
    }
    /// Sets gravity to (0, `g`, 0).
    void setGravity(double g) const { setGravity(0, g, 0); }
    /// Sets gravity. It is a force, so heavy particles fall more slowly.
    void setGravity(double x, double y, double z) const {
        detail::Classic::setGravity(native(), x, y, z);
    }
    /// Sets the drag.
    void setDrag(double drag) const {
        native().drag = detail::finiteFloat("setDrag", "drag", drag);
    }

    /// Advances by `t`, not by 1/t as the native `tick` does.
    void tick(double t = 1) const {
        detail::Classic::removeKilled(native());
        detail::Classic::tick(native(), t);
    }
    /// The same as `tick`. From 2.x.
    void advanceTime(double t) const { tick(t); }
    /// Removes all particles, springs and attractions. Custom forces and settings stay.
    void clear() const { native().clear(); }

    // Sketches often drop what these return.
    // NOLINTBEGIN(modernize-use-nodiscard)

    /// Makes a particle of mass 1 at the origin.
    Particle makeParticle() const { return Particle(native().makeParticle()); }
    /// Makes a particle at rest.
    Particle makeParticle(double mass, double x, double y, double z) const {
        const Vec3F at(Vec3(x, y, z));
        return Particle(native().makeParticle(static_cast<float>(mass), at.x, at.y, at.z));
    }
    /// Makes a spring.
    Spring makeSpring(const Particle& a, const Particle& b, double strength, double damping,
                      double restLength) const {
        return Spring(native().makeSpring(a.native(), b.native(), static_cast<float>(strength),
                                          static_cast<float>(damping),
                                          static_cast<float>(restLength)));
    }
    /// Makes an attraction. A negative strength repels.
    Attraction makeAttraction(const Particle& a, const Particle& b, double strength,
                              double minimumDistance) const {
        return Attraction(native().makeAttraction(a.native(), b.native(),
                                                  static_cast<float>(strength),
                                                  static_cast<float>(minimumDistance)));
    }
    /// Adds a `Force`. The system owns a temporary or a smart pointer, and borrows a variable.
    /// If that variable dies first, the system goes on with a copy made now. A snapshot saves it
    /// if it has `snapshot()` and `restore(saved)`, or is `final` and can be copied.
    template <class F>
    void addCustomForce(F&& force) const {
        state().forces.add(native(), std::forward<F>(force));
    }

    /// Removes a particle but not its links, for which it becomes a motionless anchor.
    void removeParticle(const Particle& particle) const {
        detail::Classic::removeParticle(native(), particle.native());
    }
    /// Removes a spring.
    void removeSpring(const Spring& spring) const { native().remove(spring.native()); }
    /// Removes an attraction.
    void removeAttraction(const Attraction& attraction) const {
        native().remove(attraction.native());
    }
    /// Removes a custom force.
    void removeCustomForce(const Force& force) const { state().forces.remove(native(), force); }

    /// Removes a particle by index, and returns it.
    Particle removeParticle(int index) const {
        auto particle = at<Particle>("removeParticle", native().particles(), index);
        removeParticle(particle);
        return particle;
    }
    /// Removes a spring by index, and returns it.
    Spring removeSpring(int index) const {
        auto spring = at<Spring>("removeSpring", native().springs(), index);
        removeSpring(spring);
        return spring;
    }
    /// Removes an attraction by index, and returns it.
    Attraction removeAttraction(int index) const {
        auto attraction = at<Attraction>("removeAttraction", native().attractions(), index);
        removeAttraction(attraction);
        return attraction;
    }
    /// Removes a custom force by index, and returns it. It lives at least until the next is
    /// removed.
    Force& removeCustomForce(int index) const { return state().forces.remove(native(), index); }

    // NOLINTEND(modernize-use-nodiscard)

    /// How many particles there are.
    [[nodiscard]] int numberOfParticles() const {
        return static_cast<int>(native().particles().size());
    }
    /// How many springs there are.
    [[nodiscard]] int numberOfSprings() const {
        return static_cast<int>(native().springs().size());
    }
    /// How many attractions there are.
    [[nodiscard]] int numberOfAttractions() const {
        return static_cast<int>(native().attractions().size());
    }
    /// How many custom forces there are.
    [[nodiscard]] int numberOfCustomForces() const { return state().forces.size(native()); }

    /// A particle, counting in creation order.
    [[nodiscard]] Particle getParticle(int index) const {
        return at<Particle>("getParticle", native().particles(), index);
    }
    /// A spring, counting in creation order.
    [[nodiscard]] Spring getSpring(int index) const {
        return at<Spring>("getSpring", native().springs(), index);
    }
    /// An attraction, counting in creation order.
    [[nodiscard]] Attraction getAttraction(int index) const {
        return at<Attraction>("getAttraction", native().attractions(), index);
    }
    /// A custom force, counting in the order added.
    [[nodiscard]] Force& getCustomForce(int index) const {
        return state().forces.at(native(), index);
    }

    /// The engine's own system, for use with the native API. It keeps the classic forces.
    [[nodiscard]] ParticleSystemF& native() const { return state().physics; }

    /// Whether both refer to the same system.
    friend bool operator==(const ParticleSystem& a, const ParticleSystem& b) {
        return a.state_ == b.state_;
    }
    /// Whether they refer to different systems.
    friend bool operator!=(const ParticleSystem& a, const ParticleSystem& b) { return !(a == b); }

private:
    friend struct detail::Access;

    struct State : detail::Dialect {
        ParticleSystemF physics;
        detail::CustomForces forces;
    };

    template <class Face, class Object>
    static Face at(const char* call, const List<Object>& list, int index) {
        return Face(list[detail::checkedIndex(call, index, list.size())]);
    }
    [[nodiscard]] State& state() const {
        if (!state_) detail::refuseNullHandle();
        return *state_;
    }

    std::shared_ptr<State> state_;
};

}  // namespace traer::processing
