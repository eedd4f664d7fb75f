#include "tests/support/testing.hpp"

using support::errorOf;
using support::infinity;
using traer::Vec3;

namespace {

/// Checks, when it ends, that nothing the test did changed the scene.
struct Unchanged {
    traer::ParticleSystem physics{1, 0.1};
    traer::ParticleHandle a = physics.makeParticle();
    traer::ParticleHandle b = physics.makeParticle(1, 5, 0, 0);
    traer::SpringHandle spring = physics.makeSpring(a, b, 1, 1, 1);
    traer::AttractionHandle pull = physics.makeAttraction(a, b, 1, 3);
    const double nan = support::nan;

    ~Unchanged() {
        CHECK(physics.particles().size() == 2);
        CHECK(physics.springs().size() == 1);
        CHECK(physics.attractions().size() == 1);
        CHECK(physics.forces().empty());
        CHECK(pull->minimumDistanceSquared == 9);
        CHECK(b->position == Vec3(5, 0, 0));
        CHECK(b->velocity == Vec3(0));
    }
};

}  // namespace

#define CHECK_REFUSED(call, message) CHECK(errorOf([&] { call; }) == "traer: " message)

TEST_CASE_FIXTURE(Unchanged, "null handles are refused") {
    CHECK_REFUSED(physics.makeSpring(nullptr, b, 1, 1, 1),
                  "makeSpring: particle a is a null handle");
    CHECK_REFUSED(physics.makeAttraction(a, {}, 1, 1),
                  "makeAttraction: particle b is a null handle");
    CHECK_REFUSED(physics.remove(traer::ParticleHandle()), "remove: particle is a null handle");
    CHECK_REFUSED(physics.remove(traer::SpringHandle()), "remove: spring is a null handle");
    CHECK_REFUSED(physics.remove(traer::AttractionHandle()), "remove: attraction is a null handle");
    CHECK_REFUSED(physics.remove(traer::ForceHandle()), "remove: force is a null handle");
    CHECK_REFUSED(traer::ParticleHandle()->mass = 2, "a null handle was used");
    CHECK_REFUSED(physics.addForce(std::function<void()>()), "addForce: force is null");
    CHECK_REFUSED(physics.setStepper(std::unique_ptr<traer::Verlet>()),
                  "setStepper: stepper is null");
}

TEST_CASE_FIXTURE(Unchanged, "another system's objects are refused") {
    traer::ParticleSystem other;
    const auto stranger = other.makeParticle();
    CHECK_REFUSED(physics.makeSpring(a, stranger, 1, 1, 1),
                  "makeSpring: particle b belongs to another system");
    CHECK_REFUSED(physics.makeAttraction(stranger, a, 1, 1),
                  "makeAttraction: particle a belongs to another system");
    CHECK_REFUSED(physics.remove(stranger), "remove: particle belongs to another system");
    CHECK_REFUSED(other.remove(spring), "remove: spring belongs to another system");
    CHECK_REFUSED(other.remove(pull), "remove: attraction belongs to another system");
    CHECK_REFUSED(physics.remove(other.addForce([] {})), "remove: force belongs to another system");
    const auto orphan = traer::ParticleSystem().makeParticle();
    CHECK_REFUSED(physics.remove(orphan), "remove: particle belongs to another system");
}

TEST_CASE_FIXTURE(Unchanged, "non-finite arguments are refused") {
    CHECK_REFUSED(traer::ParticleSystem(nan, 0),
                  "ParticleSystem: gravity must be finite, but is (0, nan, 0)");
    CHECK_REFUSED(traer::ParticleSystem(0, infinity),
                  "ParticleSystem: drag must be finite, but is inf");
    CHECK_REFUSED(physics.makeParticle(nan, 0, 0, 0),
                  "makeParticle: mass must be finite and not negative, but is nan");
    CHECK_REFUSED(physics.makeParticle(1, nan, 0, 0), "makeParticle: x must be finite, but is nan");
    CHECK_REFUSED(physics.makeParticle(1, 0, -infinity, 0),
                  "makeParticle: y must be finite, but is -inf");
    CHECK_REFUSED(physics.makeParticle(1, 0, 0, nan), "makeParticle: z must be finite, but is nan");
    CHECK_REFUSED(physics.makeParticle(1, {1, 2, nan}),
                  "makeParticle: position must be finite, but is (1, 2, nan)");
    CHECK_REFUSED(physics.makeSpring(a, b, nan, 1, 1),
                  "makeSpring: strength must be finite, but is nan");
    CHECK_REFUSED(physics.makeSpring(a, b, 1, nan, 1),
                  "makeSpring: damping must be finite, but is nan");
    CHECK_REFUSED(physics.makeSpring(a, b, 1, 1, nan),
                  "makeSpring: restLength must be finite, but is nan");
    CHECK_REFUSED(physics.makeAttraction(a, b, nan, 1),
                  "makeAttraction: strength must be finite, but is nan");
    CHECK_REFUSED(physics.makeAttraction(a, b, 1, infinity),
                  "makeAttraction: minimumDistance must be finite, but is inf");
    CHECK_REFUSED(pull->setMinimumDistance(nan),
                  "setMinimumDistance: distance must be finite, but is nan");
}

TEST_CASE_FIXTURE(Unchanged, "a negative mass is refused") {
    CHECK_REFUSED(physics.makeParticle(-2.5, 0, 0, 0),
                  "makeParticle: mass must be finite and not negative, but is -2.5");
}

TEST_CASE_FIXTURE(Unchanged, "a step must be positive and finite") {
    CHECK_REFUSED(physics.tick(0), "tick: t must be positive and finite, but is 0");
    CHECK_REFUSED(physics.tick(-1), "tick: t must be positive and finite, but is -1");
    CHECK_REFUSED(physics.tick(infinity), "tick: t must be positive and finite, but is inf");
    CHECK_REFUSED(physics.tick(nan), "tick: t must be positive and finite, but is nan");
    CHECK_REFUSED(physics.tick(1e-320),
                  "tick: the step 1/t must be positive and finite, but is inf");
    CHECK_REFUSED(physics.advance(-0.5),
                  "advance: dt must be finite and not negative, but is -0.5");
    CHECK_REFUSED(physics.advance(nan), "advance: dt must be finite and not negative, but is nan");
    CHECK_REFUSED(physics.advance(infinity),
                  "advance: dt must be finite and not negative, but is inf");
}

TEST_CASE_FIXTURE(Unchanged, "advance(0) moves nothing and runs no force") {
    a->velocity = {3, 4, 0};
    int calls = 0;
    const auto force = physics.addForce([&] { ++calls; });
    CHECK(physics.advance(0) == 5);
    CHECK(calls == 0);
    CHECK(a->position == Vec3(0));
    physics.remove(force);
}

TEST_CASE_FIXTURE(Unchanged, "an index out of range is refused") {
    CHECK(errorOf<std::out_of_range>([&] { static_cast<void>(physics.particles()[2]); }) ==
          "traer: List: index 2 is out of range for a list of 2");
    CHECK_THROWS_AS(static_cast<void>(physics.forces().back()), std::out_of_range);
}

TEST_CASE("what real sketches do is accepted") {
    traer::ParticleSystem physics(0.1, 0.1);
    physics.onNonFinite([](const auto& report) { FAIL(report.message); });
    const auto a = physics.makeParticle();
    const auto twin = physics.makeParticle();
    const auto b = physics.makeParticle(0, 9, 0, 0);
    b->mass = 2;
    physics.makeSpring(a, a, 0.1, 0.1, 5);
    physics.makeAttraction(a, a, 1, 1);
    physics.makeSpring(a, twin, 0.1, 0.1, 5);
    physics.makeSpring(a, b, 0.01, 0.1, 0);
    physics.makeSpring(a, b, 0.01, 0.1, -3);
    physics.makeAttraction(a, b, -1, 0);
    physics.makeAttraction(a, b, -1, 0);
    for (int i = 0; i < 50; ++i) physics.tick();
    for (auto& p : physics.particles()) CHECK(p->position.y > 10);
}
