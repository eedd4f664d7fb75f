// The integrators of the C++ ports' dialect.
#pragma once

#include <memory>
#include <stdexcept>
#include <vector>

#include "traer/compat/classic.hpp"
#include "traer/compat/host_vector.hpp"

namespace traer::physics {
class ParticleSystem;
}

#ifdef __GNUC__
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Woverloaded-virtual"
#endif

namespace traer::detail {

class Integrators;

/// The ports' own form of `step`. In one class with the other, calls would be ambiguous.
class StepByReference {
public:
    virtual ~StepByReference() = default;
    virtual void step(const float& /*t*/) {
        throw std::logic_error(
            "traer: an Integrator must override step(float) or step(const float&)");
    }
};

}  // namespace traer::detail

namespace traer::physics {

/// The base of integrators. One of your own calls `applyForces`, then moves the free particles.
class Integrator : public detail::StepByReference {
public:
    /// Advances by what `tick` was given. Override this, or `step(const float&)`.
    virtual void step(float t) { static_cast<StepByReference&>(*this).step(t); }

private:
    friend class detail::Integrators;

    /// Tells a system when the program has deleted its integrator. A copy has its own.
    struct Life {
        std::shared_ptr<char> token = std::make_shared<char>();

        Life() = default;
        Life(const Life& /*other*/) {}
        // NOLINTNEXTLINE(cert-oop54-cpp,bugprone-unhandled-self-assignment): it takes nothing.
        Life& operator=(const Life& /*other*/) { return *this; }
        ~Life() = default;
    };

    virtual void install(ParticleSystemF& engine) {
        engine.setStepper(
            [this, life = std::weak_ptr(life_.token)](ParticleSystemF& /*system*/, float t) {
                if (life.expired())
                    throw std::logic_error("traer: tick: the integrator has been deleted");
                step(t);
            });
    }

    Life life_;
};

}  // namespace traer::physics

#ifdef __GNUC__
#pragma GCC diagnostic pop
#endif

namespace traer::detail {

/// An `Integrator` that stands for one of the engine's steppers.
template <class Stepper, class System = physics::ParticleSystem>
class BuiltInIntegrator final : public physics::Integrator {
public:
    /// The system that it steps.
    System* const s;

    /// For `system->setIntegrator(new ...(system))`.
    explicit BuiltInIntegrator(System* system) : s(system) {
        requireTarget("Integrator", "system", system);
    }
    /// Advances the system.
    void step(float t) override {
        const EngineView view;
        stepper_.step(s->native(), t);
    }

private:
    void install(ParticleSystemF& engine) override { engine.setStepper(Stepper{}); }

    Stepper stepper_;
};

/// A system's integrators. Programs on the ports also delete them, and assign them directly.
class Integrators {
public:
    /// One that is known until it is deleted.
    struct Known {
        physics::Integrator* pointer = nullptr;
        std::weak_ptr<char> life;

        [[nodiscard]] physics::Integrator* get() const {
            return life.expired() ? nullptr : pointer;
        }
    };

    Known installed;

    Integrators() = default;
    Integrators(const Integrators&) = delete;
    Integrators& operator=(const Integrators&) = delete;
    ~Integrators() {
        for (const Known& owned : owned_) delete owned.get();
    }

    void install(physics::Integrator& integrator, ParticleSystemF& engine) {
        integrator.install(engine);
        installed = {&integrator, integrator.life_.token};
    }
    /// It lives on when it is replaced, as a snapshot may bring it back.
    void own(physics::Integrator& integrator) {
        for (const Known& owned : owned_) {
            if (owned.get() == &integrator) return;
        }
        owned_.push_back({&integrator, integrator.life_.token});
    }
    /// One of a built-in kind, which is made only if there is none.
    template <class Kind>
    [[nodiscard]] Kind* builtIn(physics::ParticleSystem* system, std::size_t slot) {
        if (builtIn_[slot].get() == nullptr) {
            auto* const made = new Kind(system);
            builtIn_[slot] = {made, static_cast<physics::Integrator*>(made)->life_.token};
        }
        return static_cast<Kind*>(builtIn_[slot].pointer);
    }

private:
    std::vector<Known> owned_;
    Known builtIn_[3];
};

}  // namespace traer::detail

namespace traer::physics {

/// The default integrator.
using RungeKuttaIntegrator = detail::BuiltInIntegrator<RungeKutta4>;
/// The faster and less stable integrator.
using ModifiedEulerIntegrator = detail::BuiltInIntegrator<detail::ModifiedEuler>;
/// The plainest integrator. Like the ports', it advances by 1/t.
using EulerIntegrator = detail::BuiltInIntegrator<detail::ClassicEuler>;

}  // namespace traer::physics
