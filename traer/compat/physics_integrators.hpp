// The integrators of the C++ ports' dialect.
#pragma once

#include "traer/compat/physics_system.hpp"

namespace traer::detail {

/// An `Integrator` that stands for one of the engine's steppers.
template <class Stepper>
class BuiltInIntegrator final : public physics::Integrator {
public:
    /// For `system->setIntegrator(new ...(system))`.
    explicit BuiltInIntegrator(physics::ParticleSystem* system) : system_(system) {
        requireTarget("Integrator", "system", system);
    }
    /// Advances the system.
    void step(float t) override { stepper_.step(system_->native(), t); }

private:
    void install(ParticleSystemF& engine) override { engine.setStepper(Stepper{}); }

    physics::ParticleSystem* system_;
    Stepper stepper_;
};

/// v += F/(m·t), then x += v/t.
struct ClassicEuler {
    static void step(ParticleSystemF& physics, float t) {
        if (t == 0) refuse("tick", "t must not be 0 under the Euler integrator");
        physics.applyForces();
        for (auto& p : physics.particles()) {
            if (p->fixed) continue;
            p->velocity += p->force / (p->mass * t);
            p->position += p->velocity / t;
        }
    }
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
