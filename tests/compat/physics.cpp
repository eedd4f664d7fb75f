// The C++ ports' dialect: what the recordings do not reach.

#include <traer/physics.hpp>

#include "tests/support/allocations.hpp"
#include "tests/support/testing.hpp"

namespace ports_tests {

using namespace traer::physics;

static_assert(std::is_same_v<decltype(Particle::position), glm::vec3&>);

namespace {

struct Pair {
    std::unique_ptr<ParticleSystem> owner = std::make_unique<ParticleSystem>(2, 0);
    ParticleSystem* physics = owner.get();
    Particle* a = physics->makeParticle();
    Particle* b = physics->makeParticle(1, 10, 0, 0);
    Spring* s = physics->makeSpring(a, b, 0.1, 0, 10);
};

}  // namespace

TEST_CASE_FIXTURE(Pair, "fields are the engine's own numbers") {
    a->velocity.x = 3;
    a->setFixed(true);
    CHECK((a->fixed && a->velocity.x == 3));
    a->velocity.x = 0;
    a->fixed = false;
    b->mass = 2;
    s->restLength = 20;
    s->damping = 0.5F;
    physics->gravity.y = 4;
    physics->applyForces();
    CHECK(b->force == glm::vec3(1, 4, 0));
    physics->tick(0.5);
    CHECK(b->age == 0.5);
    CHECK(b->position.x > 10);
    CHECK(s->currentLength() == a->distanceTo(b));
    CHECK(s->native()->damping == 0.5);
}

TEST_CASE_FIXTURE(Pair, "the containers and the getters agree") {
    Attraction* const pull = physics->makeAttraction(b, a, 1, 1);
    CHECK(physics->particles == std::vector<Particle*>{a, b});
    CHECK((physics->springs[0] == s && physics->getSpring(0) == s &&
           physics->attractions[0] == pull));
    CHECK((s->getOneEnd() == a && pull->getOneEnd() == b && pull->getTheOtherEnd() == a));
    CHECK(physics->removeParticle(0) == a);
    CHECK(physics->getParticle(0) == b);
    CHECK(physics->removeAttraction(0) == pull);
    CHECK_THROWS_AS(physics->removeSpring(1), std::out_of_range);
    CHECK_THROWS_AS(physics->makeSpring(a, nullptr, 1, 1, 1), std::invalid_argument);
    CHECK_THROWS_AS(ParticleSystem().removeParticle(b), std::invalid_argument);
}

TEST_CASE_FIXTURE(Pair, "a particle may go before its springs") {
    SUBCASE("removed") { physics->removeParticle(a); }
    SUBCASE("removed and deleted") { delete physics->removeParticle(0); }
    SUBCASE("only deleted") { delete a; }
    SUBCASE("erased from the container") { physics->particles.erase(physics->particles.begin()); }
    for (int i = 0; i < 5; ++i) physics->tick();
    CHECK(physics->numberOfParticles() == 1);
    CHECK(s->getOneEnd()->position == glm::vec3(0));
    CHECK(b->position.x < 10);
    physics->removeSpring(s);
    physics->removeSpring(s);
    CHECK(physics->springs.empty());
}

TEST_CASE_FIXTURE(Pair, "pointers stay safe after clear") {
    physics->clear();
    for (int i = 0; i < 100; ++i) physics->makeParticle();
    physics->tick();
    CHECK(s->getTheOtherEnd() == b);
    CHECK(b->position.x == 10);
}

TEST_CASE_FIXTURE(Pair, "deleting what was removed keeps memory flat") {
    std::size_t early = 0;
    for (int i = 0; i < 20'000; ++i) {
        physics->makeParticle();
        delete physics->removeParticle(2);
        if (i == 1000) early = support::liveBytes();
    }
    const std::size_t late = support::liveBytes();
    CHECK(late == early);
}

TEST_CASE_FIXTURE(Pair, "integrators can be swapped and reused") {
    Integrator* const euler = new EulerIntegrator(physics);
    physics->setIntegrator(euler);
    physics->tick(2);
    CHECK((a->velocity.y == 1 && a->position.y == 0.5));
    physics->setIntegrator(new RungeKuttaIntegrator(physics));
    physics->tick(3);
    CHECK(a->position.y == 0.5 + 3 + 9);
    physics->setIntegrator(euler);
    physics->tick();
    CHECK(a->velocity.y == 9);
    physics->setIntegrator(ParticleSystem::RUNGE_KUTTA);
    physics->tick(3);
    CHECK(a->velocity.y == 15);
}

TEST_CASE_FIXTURE(Pair, "a program's own integrator and force") {
    struct Slide : Integrator {
        ParticleSystem* system;
        explicit Slide(ParticleSystem* s) : system(s) {}
        void step(float t) override {
            system->clearForces();
            system->applyForces();
            for (Particle* p : system->particles) p->position += p->force * t;
        }
    };
    struct Lift : Force {
        Particle* p = nullptr;
        void apply() override { p->force.y -= 5; }
    };
    auto lift = std::make_unique<Lift>();
    lift->p = a;
    s->turnOff();
    physics->addCustomForce(lift.get());
    physics->setIntegrator(new Slide(physics));
    physics->tick(2);
    CHECK(a->position.y == -6);
    CHECK(physics->getCustomForce(0) == lift.get());
    SUBCASE("removed") { physics->removeCustomForce(lift.get()); }
    SUBCASE("deleted") { lift.reset(); }
    physics->tick();
    CHECK(a->position.y == -4);
}

TEST_CASE_FIXTURE(Pair, "a program may delete and erase as it walks a container") {
    for (int i = 0; i < 20; ++i) physics->makeParticle();
    delete physics->particles[3];
    physics->particles.erase(physics->particles.begin() + 3);
    physics->tick();
    CHECK(physics->native().particles().size() == 21);
    for (Particle* p : physics->particles) delete p;
    physics->particles.clear();
    physics->tick();
    CHECK(physics->native().particles().empty());
}

TEST_CASE_FIXTURE(Pair, "the native toolkit works beside the containers") {
    physics->native().add(traer::Emitter{{0, 0, 0}, 1, 99});
    CHECK(traer::cut(physics->native(), {5, -1, 0}, {5, 1, 0}) == 1);
    for (int i = 0; i < 5; ++i) physics->tick();
    CHECK(physics->springs.empty());
    CHECK(physics->numberOfParticles() == 2);
    CHECK(physics->native().particles().size() == 7);
}

}  // namespace ports_tests
