#include <memory>

#include "tests/support/testing.hpp"

using traer::ParticleSystem;
using traer::Vec3;

namespace {

struct Breeze {
    double strength = 1;

    void apply(ParticleSystem& physics) const {
        for (auto& p : physics.particles()) p->force.x += strength;
    }
};

}  // namespace

TEST_CASE("a force is an object, or a function of the system or of nothing") {
    ParticleSystem physics;
    const auto p = physics.makeParticle();
    physics.addForce(Breeze{1});
    physics.addForce([](ParticleSystem& system) { system.particles()[0]->force.x += 2; });
    physics.addForce([](auto& system) { system.particles()[0]->force.x += 4; });
    physics.addForce([p] { p->force.x += 8; });
    physics.addForce(std::make_unique<Breeze>(Breeze{16}));
    physics.addForce(+[](ParticleSystem& system) { system.particles()[0]->force.x += 32; });
    physics.applyForces();
    CHECK(p->force.x == 63);
}

TEST_CASE("a force can be changed through its handle, shared and removed") {
    ParticleSystem physics;
    const auto p = physics.makeParticle();
    Breeze mine;
    const auto shared = std::make_shared<Breeze>();
    const auto copy = physics.addForce(Breeze{});
    const traer::ForceHandle byReference = physics.addForce(std::ref(mine));
    physics.addForce(shared);
    copy->strength = 100;
    mine.strength = 20;
    shared->strength = 3;
    physics.applyForces();
    CHECK(p->force.x == 123);

    physics.remove(copy);
    physics.remove(byReference);
    physics.applyForces();
    CHECK(p->force.x == 3);
    CHECK(physics.forces().size() == 1);
    CHECK(copy->strength == 100);
}

TEST_CASE("custom forces run last, in the order added") {
    ParticleSystem physics(3, 0);
    const auto p = physics.makeParticle();
    physics.addForce([p] { p->force *= 2; });
    physics.addForce([p] { p->force.y += 1; });
    physics.makeSpring(p, physics.makeParticle(1, 0, 5, 0), 1, 0, 1);
    physics.applyForces();
    CHECK(p->force.y == (3 + 4) * 2 + 1);
}

TEST_STEPPERS("a force that throws leaves the particles where they were", FORCE_STEPPERS) {
    ParticleSystem physics(2, 0);
    stepper.setOn(physics);
    const auto p = physics.makeParticle();
    p->velocity.x = 1;
    int calls = 0;
    int failAt = 0;
    physics.addForce([&] {
        if (++calls == failAt) throw std::runtime_error("no");
    });
    physics.tick();
    const Vec3 position = p->position;
    const Vec3 velocity = p->velocity;
    failAt = 2 * calls;  // The last evaluation of the next step.
    CHECK_THROWS_AS(physics.tick(), std::runtime_error);
    CHECK(p->position == position);
    CHECK(p->velocity == velocity);
    physics.tick();
    CHECK(p->position.x == 2);
}

TEST_STEPPERS("a force may change the scene in the middle of a step", FORCE_STEPPERS) {
    ParticleSystem physics(0, 0);
    stepper.setOn(physics);
    for (int i = 0; i < 200; ++i) physics.makeParticle(1, i, 0, 0);
    const auto survivor = physics.makeParticle();
    survivor->velocity.x = 1;
    traer::ForceHandle once;
    once = physics.addForce([&] {
        for (auto& p : physics.particles()) {
            if (p == survivor) continue;
            physics.remove(p);
            physics.makeSpring(physics.makeParticle(), physics.makeParticle(), 1, 1, 0);
        }
        physics.remove(once);
        physics.setStepper(traer::Verlet{});
    });
    physics.tick();
    physics.tick();
    CHECK(physics.particles().size() == 401);
    CHECK(physics.particles().front() == survivor);
    CHECK(survivor->position.x == 2);
}

TEST_CASE("a force cannot tick") {
    ParticleSystem physics;
    const auto force = physics.addForce([&] { physics.tick(); });
    CHECK_THROWS_AS(physics.tick(), std::logic_error);
    CHECK_THROWS_AS(physics.applyForces(), std::logic_error);
    physics.remove(force);
    CHECK_NOTHROW(physics.tick());
}
