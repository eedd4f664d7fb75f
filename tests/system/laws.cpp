// Each force against its closed form.

#include "tests/support/testing.hpp"

using support::about;
using traer::Vec3;

TEST_CASE("a new system and a new particle have the defaults") {
    traer::ParticleSystem physics;
    CHECK(physics.gravity == Vec3(0));
    CHECK(physics.drag == 0.001);
    const auto p = physics.makeParticle();
    CHECK(p->mass == 1);
    CHECK(p->position == Vec3(0));
    CHECK(p->velocity == Vec3(0));
    CHECK_FALSE(p->fixed);
    CHECK(traer::defaultMass == 1);
    CHECK(traer::defaultGravity == 0);
    CHECK(traer::defaultDrag == 0.001);
    CHECK(traer::ParticleSystem(3, 0).gravity == Vec3(0, 3, 0));
    CHECK(traer::ParticleSystemF(glm::vec3(1, 2, 3), 0).gravity == glm::vec3(1, 2, 3));
}

TEST_CASE("gravity is an acceleration and drag a force") {
    traer::ParticleSystem physics(Vec3(1, 2, 3), 0.5);
    const auto p = physics.makeParticle(4, 0, 0, 0);
    p->velocity = {2, -2, 8};
    physics.applyForces();
    CHECK(p->force == Vec3(3, 9, 8));
}

TEST_CASE("light and heavy particles fall g·t²/2") {
    traer::ParticleSystem physics(2, 0);
    const auto light = physics.makeParticle(0.25, 0, 0, 0);
    const auto heavy = physics.makeParticle(64, 0, 0, 0);
    for (int i = 0; i < 40; ++i) physics.tick(4);
    CHECK(light->position.y == 100);
    CHECK(heavy->position.y == 100);
}

TEST_CASE("drag brings a falling particle to the speed m·g/drag") {
    traer::ParticleSystem physics(2, 0.5);
    const auto p = physics.makeParticle(3, 0, 0, 0);
    for (int i = 0; i < 400; ++i) physics.tick();
    CHECK(p->velocity.y == about(12));
}

TEST_CASE("a spring follows Hooke's law and damps only along its length") {
    traer::ParticleSystem physics(0, 0);
    const auto a = physics.makeParticle(1, 3, 4, 0);
    const auto b = physics.makeParticle();
    const auto spring = physics.makeSpring(a, b, 2, 0.5, 3);
    CHECK(spring->currentLength() == 5);

    double tension = 0;
    SUBCASE("stretched") { tension = 2 * (5 - 3); }
    SUBCASE("squeezed") {
        spring->restLength = 9;
        tension = 2 * (5 - 9);
    }
    SUBCASE("growing") {
        a->velocity = {6, 8, 0};
        tension = 4 + 0.5 * 10;
    }
    SUBCASE("turning") {
        a->velocity = {-4, 3, 7};
        tension = 4;
    }
    SUBCASE("pulled by a fixed particle's velocity") {
        b->fixed = true;
        b->velocity = {-3, -4, 0};
        tension = 4 + 0.5 * 5;
    }
    physics.applyForces();
    CHECK(a->force.x == about(-0.6 * tension));
    CHECK(a->force.y == about(-0.8 * tension));
    CHECK(b->force == -a->force);
}

TEST_CASE("a hanging weight settles m·g/k below the rest length") {
    traer::ParticleSystem physics(0.5, 0.1);
    const auto anchor = physics.makeParticle();
    anchor->fixed = true;
    const auto weight = physics.makeParticle(2, 0, 30, 0);
    physics.makeSpring(anchor, weight, 0.25, 0.8, 30);
    for (int i = 0; i < 500; ++i) physics.tick();
    CHECK(weight->position.y == about(34));
    CHECK(anchor->position == Vec3(0));
}

TEST_CASE("an attraction is inverse square, and fades linearly inside its minimum distance") {
    traer::ParticleSystem physics(0, 0);
    const auto a = physics.makeParticle(2, 0, 0, 0);
    const auto b = physics.makeParticle(3, 0, 0, 0);
    const auto pull = physics.makeAttraction(a, b, 50, 10);
    CHECK(pull->minimumDistanceSquared == 100);
    const auto forceAt = [&](double distance) {
        b->position.z = distance;
        physics.applyForces();
        CHECK(b->force == -a->force);
        return a->force.z;
    };
    CHECK(forceAt(20) == about(300.0 / 400));
    CHECK(forceAt(10) == about(3));
    CHECK(forceAt(5) == about(1.5));
    CHECK(forceAt(0) == 0);
    pull->strength = -50;
    pull->setMinimumDistance(2);
    CHECK(forceAt(5) == about(-12));
}

TEST_CASE("a link that is off does nothing, even if its numbers are not finite") {
    traer::ParticleSystem physics(0, 0);
    const auto a = physics.makeParticle();
    const auto b = physics.makeParticle(1, 2, 0, 0);
    const auto spring = physics.makeSpring(a, b, 1, 0, 1);
    const auto pull = physics.makeAttraction(a, b, 8, 1);
    spring->turnOff();
    pull->turnOff();
    pull->strength = support::nan;
    physics.applyForces();
    CHECK(a->force == Vec3(0));
    pull->strength = 8;
    spring->turnOn();
    pull->turnOn();
    physics.applyForces();
    CHECK(a->force == Vec3(3, 0, 0));
}

TEST_CASE("a force written between ticks is lost") {
    traer::ParticleSystem physics;
    const auto p = physics.makeParticle();
    p->force = {5, 5, 5};
    physics.tick();
    CHECK(p->position == Vec3(0));
}

TEST_CASE("tick(t) advances by 1/t, and returns the activity of the free particles") {
    traer::ParticleSystem physics(0, 0);
    const auto a = physics.makeParticle();
    const auto fixed = physics.makeParticle();
    physics.makeParticle(9, 0, 0, 0)->velocity = {0, 0, 12};
    a->velocity = {3, 4, 0};
    fixed->velocity = {100, 0, 0};
    fixed->fixed = true;
    CHECK(physics.tick(4) == 13);
    CHECK(a->position == Vec3(0.75, 1, 0));
    CHECK(physics.advance(2) == 13);
    CHECK(a->position == Vec3(6.75, 9, 0));
    CHECK(fixed->position == Vec3(0));
    CHECK(fixed->velocity == Vec3(100, 0, 0));
    CHECK(traer::ParticleSystem().tick() == 0);
}

TEST_STEPPERS("springs and attractions keep momentum", FORCE_STEPPERS) {
    support::Random random(3);
    traer::ParticleSystem physics(0, 0);
    stepper.setOn(physics);
    for (std::size_t i = 0; i < 40; ++i) {
        const auto p = physics.makeParticle(random.between(1, 5), random.vector(30));
        p->velocity = random.vector(1);
        physics.makeSpring(p, physics.particles()[random.below(i + 1)], 0.1, 0.2, 10);
        physics.makeAttraction(p, physics.particles()[random.below(i + 1)], -20, 5);
    }
    const auto momentum = [&] {
        Vec3 sum(0);
        for (auto& p : physics.particles()) sum += p->mass * p->velocity;
        return sum;
    };
    const Vec3 before = momentum();
    for (int i = 0; i < 300; ++i) physics.tick(4);
    CHECK(glm::distance(momentum(), before) < 1e-10 * glm::length(before));
}
