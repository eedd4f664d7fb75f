// What programs written for the C++ ports do, beyond what the original had.

#include <traer/physics.hpp>

#include "tests/support/testing.hpp"

namespace port_idiom_tests {

using namespace traer::physics;

struct Scene {
    ParticleSystem physics{0, 0};
    Particle* a = physics.makeParticle();
    Particle* b = physics.makeParticle(1, Vec3f(10, 0, 0));
};

/// As the ports' interface makes one write it.
struct Push : Force {
    Particle* target;
    bool on = true;

    explicit Push(Particle* particle) : target(particle) {}
    void turnOn() override { on = true; }
    void turnOff() override { on = false; }
    [[nodiscard]] bool isOn() const override { return on; }
    [[nodiscard]] bool isOff() const override { return !on; }
    void apply() override { target->force.y += on ? 2.0F : 0.0F; }
};

#ifdef __GNUC__
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Woverloaded-virtual"
#endif
struct Drift : Integrator {
    ParticleSystem* s;

    explicit Drift(ParticleSystem* system) : s(system) {}
    void step(const float& t) override {
        for (Particle* p : s->particles) p->position.z += t;
    }
};
#ifdef __GNUC__
#pragma GCC diagnostic pop
#endif

TEST_CASE_FIXTURE(Scene, "a link's fields are the engine's own") {
    Spring* const s = physics.makeSpring(a, b, 1, 0.5, 8);
    CHECK((s->a == a && s->b == b && s->on));
    s->springConstant = 3;
    CHECK((s->getStrength() == 3 && s->getDamping() == 0.5F && s->getRestLength() == 8));
    physics.applyForces();
    CHECK(a->force.x == 6);

    s->on = false;
    Attraction* const pull = physics.makeAttraction(b, a, 1, 4);
    CHECK(
        (pull->a == b && pull->b == a && pull->distanceMin == 4 && pull->distanceMinSquared == 16));
    pull->k = 500;
    physics.applyForces();
    CHECK(a->force.x == 5);
    CHECK(s->isOff());
}

TEST_CASE_FIXTURE(Scene, "a link's ends outlive a particle that is deleted") {
    const Spring* const s = physics.makeSpring(a, b, 0, 0, 0);
    delete b;
    physics.tick();
    CHECK(s->b->position.x == 10);
}

TEST_CASE_FIXTURE(Scene, "a locked particle stays fixed until it is reset") {
    b->setFixed(true);
    b->setLocked(true);
    b->setFixed(false);
    CHECK((b->fixed && b->locked));
    b->mass = 4;
    b->reset();
    CHECK((!b->fixed && !b->locked && b->mass == 1 && b->position == Vec3f(0)));
    CHECK(ParticleSystem().drag == DEFAULT_DRAG);
}

TEST_CASE_FIXTURE(Scene, "a const isOn overrides") {
    Push push(a);
    Force& force = push;
    force.turnOff();
    CHECK((!force.isOn() && force.isOff() && !std::as_const(force).isOn()));
}

TEST_CASE_FIXTURE(Scene, "customForces may be edited directly") {
    Push first(a);
    auto* const second = new Push(b);
    physics.addCustomForce(&first);
    physics.customForces.push_back(second);
    CHECK(physics.numberOfCustomForces() == 2);
    physics.tick();
    CHECK((a->velocity.y == 2 && b->velocity.y == 2));

    delete physics.customForces.back();
    physics.customForces.pop_back();
    physics.tick();
    CHECK((a->velocity.y == 4 && b->velocity.y == 2));
    CHECK(physics.customForces == std::vector<Force*>{&first});
    CHECK(physics.getCustomForce(0) == &first);
    physics.removeCustomForce(0);
    CHECK(physics.customForces.empty());
    physics.addCustomForce(&first);
    physics.clear();
    CHECK(physics.numberOfCustomForces() == 0);
}

TEST_CASE_FIXTURE(Scene, "the integrator may be called, deleted and assigned") {
    a->velocity.x = 1;
    physics.integrator->step(2);
    CHECK(a->position.x == 2);

    delete physics.integrator;
    Drift own(&physics);
    physics.integrator = &own;
    physics.tick(3);
    CHECK(a->position == Vec3f(2, 0, 3));

    const auto saved = physics.native().snapshot();
    const ParticleSystem::IntegratorType kind = ParticleSystem::IntegratorType::RUNGE_KUTTA;
    physics.setIntegrator(kind);
    physics.tick();
    CHECK(a->position == Vec3f(3, 0, 3));
    physics.native().restore(saved);
    physics.tick();
    CHECK(physics.integrator == &own);
    CHECK(a->position == Vec3f(2, 0, 4));

    physics.setIntegrator(new Integrator);
    CHECK(
        support::contains(support::errorOf<std::logic_error>([&] { physics.tick(); }), "override"));
}

}  // namespace port_idiom_tests
