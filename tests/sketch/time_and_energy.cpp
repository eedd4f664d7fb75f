#include "tests/support/testing.hpp"

using support::about;
using traer::ParticleSystem;
using traer::Vec3;

TEST_CASE("one second gives the same state as 60 frames or 144") {
    const auto run = [](int frames) {
        ParticleSystem physics(9, 0.1);
        const auto chain = makeChain(physics, {0, 0, 0}, {3, 0, 0}, 3, {40, 1});
        chain.particles[0]->fixed = true;
        traer::FixedClock clock(1.0 / 240);
        int steps = 0;
        for (int i = 0; i < frames; ++i)
            steps += clock.advance(physics, 1.0F / static_cast<float>(frames));
        CHECK(steps == 240);
        return chain.particles[3]->position;
    };
    CHECK(run(60) == run(144));
    CHECK(run(60) == run(1000));
}

TEST_CASE("a long pause costs no more than the longest frame") {
    ParticleSystem physics;
    traer::FixedClock clock(0.125, 0.5);
    CHECK(clock.advance(physics, 3600) == 4);
    CHECK(clock.advance(physics, 0.125) == 1);
    CHECK(physics.time() == 0.625);
}

TEST_CASE("the clock draws between steps, but not across a jump") {
    ParticleSystem physics(0, 0);
    const auto p = physics.makeParticle();
    p->velocity.x = 8;
    traer::FixedClock clock(1, 10);
    clock.advance(physics, 2.25);
    CHECK(clock.position(p).x == 10);
    clock.advance(physics, 0.5);
    CHECK(clock.position(p).x == 14);
    p->position.x = -500;
    CHECK(clock.position(p).x == -500);
    CHECK(clock.position(physics.makeParticle(1, 7, 0, 0)).x == 7);
}

TEST_CASE("energies match their closed forms") {
    ParticleSystem physics(10, 0);
    const auto a = physics.makeParticle(2, 0, -3, 0);
    const auto b = physics.makeParticle(5, 4, 0, 0);
    a->velocity = {3, 4, 0};
    CHECK(kineticEnergy(physics) == 25);
    physics.makeSpring(a, b, 6, 1, 3);
    physics.makeAttraction(a, b, 7, 1);
    CHECK(potentialEnergy(physics) == about(60 + 12 - 14));
}

TEST_CASE("their sum is kept through springs and the inside of attractions") {
    support::Random random(6);
    ParticleSystem physics(0.3, 0);
    physics.setStepper(traer::RungeKutta4{});
    const auto chain = makeChain(physics, {0, 0, 0}, {20, 0, 0}, 5, {1, 0, 2});
    chain.particles[0]->fixed = true;
    for (const auto& p : chain.particles)
        physics.makeAttraction(p, chain.particles[random.below(6)], 9, 6);
    const auto energy = [&] { return kineticEnergy(physics) + potentialEnergy(physics); };
    const double start = energy();
    for (int i = 0; i < 3000; ++i) physics.advance(0.005);
    CHECK(kineticEnergy(physics) > 1);
    CHECK(energy() == about(start, 1e-5));
}
