// Rods, ropes, bending, pressure and limits, under force-based and position-based steppers.

#include "tests/support/testing.hpp"

using support::about;
using traer::ParticleSystem;
using traer::Vec3;

TEST_STEPPERS("a pendulum on a rod keeps its length and its period", BOTH_KINDS) {
    ParticleSystem physics(9.81, 0);
    stepper.setOn(physics);
    const auto bob = physics.makeParticle(3, std::sin(0.02), std::cos(0.02), 0);
    const auto rod = physics.makeRod(physics.makeParticle(), bob);
    rod->a->fixed = true;
    while (bob->position.x > 0) physics.advance(1e-3);
    CHECK(rod->currentLength() == about(1));
    CHECK(4 * physics.time() == about(2 * support::pi / std::sqrt(9.81), 3e-3));
    physics.remove(bob);
    CHECK(physics.distanceConstraints().empty());
}

TEST_STEPPERS("a rope is slack between its lengths, and holds at both", BOTH_KINDS) {
    ParticleSystem physics(0, 0);
    stepper.setOn(physics);
    const auto a = physics.makeParticle(3, 0, 0, 0);
    const auto b = physics.makeParticle(1, 5, 0, 0);
    const auto rope = physics.makeRope(a, b, 2, 10);
    double speed = 1;
    SUBCASE("parting") {}
    SUBCASE("closing") { speed = -1; }
    b->velocity.x = speed;
    physics.tick();
    CHECK(b->position.x == about(5 + speed));
    CHECK(a->position.x == 0);
    for (int i = 0; i < 20; ++i) physics.tick();
    CHECK(rope->currentLength() == about(speed > 0 ? 10 : 2));
    CHECK(a->velocity.x == about(speed / 4, 1e-9));  // They share the momentum.
    rope->turnOff();
    b->velocity.x = 20;
    physics.tick();
    CHECK(rope->currentLength() > 20);
}

TEST_STEPPERS("a bent joint carries a load as a spring would", BOTH_KINDS) {
    ParticleSystem physics(2, 1);
    stepper.setOn(physics);
    const auto beam = makeChain(physics, {-1, 0, 0}, {1, 0, 0}, 2, {0, 0});
    beam.particles[0]->fixed = beam.particles[2]->fixed = true;
    const auto bending = physics.add(traer::Bending{beam.particles, 8});
    for (int i = 0; i < 4000; ++i) physics.advance(0.01);
    CHECK(beam.particles[1]->position.y == about(0.25, 1e-3));
    bending->strength = 1e15;
    for (int i = 0; i < 10; ++i) physics.tick();
    CHECK(std::abs(beam.particles[1]->position.y) < 1e-9);
}

TEST_CASE("bending restores a squashed ring, and keeps momentum") {
    ParticleSystem physics(0, 0.5);
    physics.setStepper(traer::PositionBased{});
    const auto ring = makeRing(physics, {0, 0, 0}, 10, 12, traer::Material::rods());
    physics.add(traer::Bending{ring.particles, 5, true});
    for (const auto& p : ring.particles) p->position *= Vec3(1.1, 0.9, 1);
    for (int i = 0; i < 500; ++i) physics.tick();
    Vec3 centre(0);
    for (const auto& p : ring.particles) centre += p->position;
    CHECK(glm::length(centre) < 1e-9);
    for (const auto& p : ring.particles) CHECK(glm::length(p->position) == about(10, 1e-3));
}

TEST_STEPPERS("pressure keeps a loop's area, and bursts with it", BOTH_KINDS) {
    ParticleSystem physics(0, 1);
    stepper.setOn(physics);
    auto ring = makeRing(physics, {50, 50, 0}, 10, 16, {0, 0});
    SUBCASE("one way round") {}
    SUBCASE("the other") { std::reverse(ring.particles.begin(), ring.particles.end()); }
    const auto pressure = physics.add(traer::Pressure{ring.particles, 1e9, 1.21});
    for (int i = 0; i < 200; ++i) physics.advance(0.1);
    CHECK(glm::distance(ring.particles[3]->position, {50, 50, 0}) == about(11, 1e-6));
    physics.remove(ring.particles[0]);
    pressure->inflation = 9;
    physics.advance(0.1);
    CHECK(glm::distance(ring.particles[3]->position, {50, 50, 0}) == about(11, 1e-6));
}

TEST_STEPPERS("a speed limit caps both speed and distance", BOTH_KINDS) {
    ParticleSystem physics(1000, 0);
    stepper.setOn(physics);
    const auto p = physics.makeParticle();
    physics.add(traer::SpeedLimit{3});
    CHECK(physics.advance(2) == about(3));
    CHECK(p->position.y == about(6));
}

TEST_STEPPERS("under a rest threshold a scene stops dead, and wakes when pushed", BOTH_KINDS) {
    ParticleSystem physics(0.1, 0.1);
    stepper.setOn(physics);
    const auto chain = makeChain(physics, {0, 0, 0}, {20, 0, 0}, 2, {});
    chain.particles[0]->fixed = true;
    physics.add(traer::RestThreshold{1e-3});
    for (int i = 0; i < 1000; ++i) physics.tick();
    const Vec3 rest = chain.particles[2]->position;
    CHECK(physics.tick() == 0);
    CHECK(chain.particles[2]->position == rest);
    CHECK(rest.y == about(23, 1e-2));
    physics.gravity.x = 0.1;
    CHECK(physics.tick() > 0.1);
}

TEST_CASE("a rule's hooks run in order, see the step, and are guarded") {
    struct Watch {
        std::string log;
        void beforeStep(ParticleSystem& /*physics*/, const traer::Step& step) {
            log += step.h == 6 ? "(" : "?";
        }
        void constrain(ParticleSystem& physics, const traer::Step& step) {
            auto& p = *physics.particles()[0];
            log += p.position.x - step.startPosition(p).x == 2 && step.startVelocity(p).x == 1
                       ? "c"
                       : "?";
        }
        void afterStep(ParticleSystem& physics, const traer::Step& /*step*/) {
            log += ")";
            physics.particles()[0]->position.y = support::nan;
        }
    };
    ParticleSystem physics(0, 0);
    physics.setStepper(traer::PositionBased{3});
    physics.onNonFinite([](const auto& /*report*/) {});
    const auto p = physics.makeParticle();
    p->velocity.x = 1;
    const auto watch = physics.add(Watch{});
    physics.advance(6);
    CHECK(watch->log == "(ccc)");
    CHECK(p->position == Vec3(0));
}

TEST_STEPPERS("a weight that hangs on a rod or a rope has no velocity", FORCE_STEPPERS) {
    ParticleSystem physics(1, 0.05);
    stepper.setOn(physics);
    const auto anchor = physics.makeParticle();
    anchor->fixed = true;
    physics.makeRod(anchor, physics.makeParticle(1, 0, 75, 0));
    physics.makeRope(anchor, physics.makeParticle(1, 0, 20, 0), 0, 50);
    for (int i = 0; i < 30; ++i) physics.tick();
    CHECK(physics.tick() < 1e-12);
}

TEST_CASE("a very stiff bend is undone in one step, about its centre of mass") {
    ParticleSystem physics(0, 0);
    const std::vector row = {physics.makeParticle(1, 0, 0), physics.makeParticle(2, 1, 0),
                             physics.makeParticle(3, 4, 0)};
    physics.add(traer::Bending{row, 1e12});
    row[1]->position.y = 1;
    physics.tick();
    CHECK(glm::distance(row[1]->position, glm::mix(row[0]->position, row[2]->position, 0.25)) <
          1e-9);
    CHECK(glm::length(momentum(physics)) < 1e-9);
    CHECK(row[1]->position.x == support::about(1));
}

TEST_STEPPERS("a rod holds to a fixed end that has a velocity, and does not slow a swing",
              BOTH_KINDS) {
    ParticleSystem physics(0, 0);
    stepper.setOn(physics);
    const auto pin = physics.makeParticle(), bob = physics.makeParticle(1, 1, 0);
    pin->fixed = true;
    bob->velocity.y = 1;
    physics.makeRod(pin, bob);
    for (int i = 0; i < 100; ++i) physics.advance(0.01);
    CHECK(glm::distance(bob->position, {std::cos(1), std::sin(1), 0}) < 0.01);
    pin->velocity.x = 5;
    physics.advance(0.01);
    CHECK(glm::length(bob->position) == support::about(1, 1e-6));
}
