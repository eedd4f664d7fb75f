// The classic rules of TRAER.PHYSICS 3.0, on the one engine. Both dialects are faces on this.
#pragma once

#include <algorithm>
#include <cstddef>

#include "traer/steppers/runge_kutta4.hpp"
#include "traer/system/particle_system.hpp"

namespace traer::detail {

/// Checks an index as Java would.
[[nodiscard]] inline std::size_t checkedIndex(const char* call, int index, std::size_t size) {
    requireIndex(call, "index", index, size);
    return static_cast<std::size_t>(index);
}

/// The original's second integrator. Its law is `Move::modifiedEuler`.
class ModifiedEuler final : public BuiltInStepper<ModifiedEuler> {
public:
    static constexpr const char* savedAs = "traer::ModifiedEuler";

private:
    friend struct Access;
    [[nodiscard]] static Method method(double t) {
        if (t == 0) refuse("tick", "t must not be 0 under the modified Euler integrator");
        return Method::of({Move::modifiedEuler});
    }
};

/// The C++ ports' plainest integrator: v += F/(m·t), then x += v/t.
struct ClassicEuler {
    static constexpr const char* savedAs = "traer::ClassicEuler";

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

/// Where the classic rules differ from the native ones, apart from the kernels' arithmetic.
struct Classic {
    [[nodiscard]] static ParticleSystemF makeSystem(double x, double y, double z, double drag) {
        ParticleSystemF physics(Vec3F(Vec3(x, y, z)), static_cast<float>(drag));
        physics.engine_.dynamics.rules = Rules::classic;
        physics.setStepper(RungeKutta4{});
        return physics;
    }

    /// Advances by t itself, which may be zero or negative: sketches rewind that way.
    static void tick(ParticleSystemF& physics, double t) {
        const KeepSubnormals subnormals;
        const float h = finiteFloat("tick", "t", t);
        physics.step(h, quotient(1.0F, h));
    }

    /// Leaves the particle's links in place, so that it becomes a motionless anchor.
    static void removeParticle(ParticleSystemF& physics, const ParticleHandleF& particle) {
        physics.drop(physics.graph().particles, "particle", particle);
    }

    /// Removes the particles that 2.x's `kill` marked, with their links.
    static void removeKilled(ParticleSystemF& physics) {
        const Records all = physics.graph().particles.records();
        if (std::none_of(all.begin(), all.end(), [](Record* p) {
                return (particleData<float>(p).marks & Marks::killed) != 0;
            }))
            return;
        for (auto& particle : physics.particles()) {
            if (isKilled(*particle)) physics.remove(particle);
        }
    }

    static void setGravity(ParticleSystemF& physics, double x, double y, double z) {
        const Vec3F gravity(Vec3(x, y, z));
        requireFinite("setGravity", "gravity", gravity);
        physics.gravity = gravity;
    }

    static void setMass(ParticleF& particle, double mass) {
        requireNotNegative("setMass", "mass", static_cast<float>(mass));
        particle.mass = static_cast<float>(mass);
    }

    static void makeFixed(ParticleF& particle) {
        particle.fixed = true;
        particle.velocity = Vec3F(0);
    }

    [[nodiscard]] static float& age(ParticleF& particle) { return particle.tag.value_; }
    static void kill(ParticleF& particle) { particle.marks_ |= Marks::killed; }
    [[nodiscard]] static bool isKilled(const ParticleF& particle) {
        return (particle.marks_ & Marks::killed) != 0;
    }
    [[nodiscard]] static float& minimumDistance(AttractionF& pull) { return pull.minimumDistance_; }

    /// Adds one link's force to its ends, now.
    template <class Link>
    static void apply(const Handle<Link>& link) {
        Record* const record = Access::record(link);
        if (record == nullptr) refuseNullHandle();
        const ForceKernels<float>& run = dynamicsKernels<float>().classic;
        (std::is_same_v<Link, SpringF> ? run.addSprings : run.addAttractions)({{&record, 1}});
    }
};

}  // namespace traer::detail
