#include "tests/support/testing.hpp"

TEST_STEPPERS("with automatic substeps, a stiff cloth and a light one hang still" *
                  doctest::test_suite("long"),
              FORCE_STEPPERS) {
    traer::Material material;
    int ticks = 0;
    double drag = 0;
    SUBCASE("k = 50") {
        material.strength = 50;
        ticks = 200;
        drag = 0.2;
    }
    SUBCASE("mass 1e-4") {
        material.mass = 1e-4;
        ticks = 12;
        drag = 0.001;
    }
    traer::ParticleSystem physics(0.1, drag);
    stepper.setOn(physics);
    physics.setAutoSubsteps(true);
    physics.onNonFinite([](const auto& report) { FAIL(report.message); });
    const auto cloth = makeGrid(physics, {{0, 0, 0}, {180, 0, 0}, {0, 180, 0}, 10, 10}, material);
    for (std::size_t x = 0; x < 10; ++x) cloth.at(x, 0)->fixed = true;
    double activity = 0;
    for (int i = 0; i < ticks; ++i) activity = physics.tick();
    CHECK(activity < 1e-5);
    // A column's nine springs carry 9, 8, ... 1 particles.
    const double sag = 45 * material.mass * 0.1 / material.strength;
    CHECK(cloth.at(4, 9)->position.y - 180 == support::about(sag, 1e-2));
}

TEST_CASE("hung by its corners under the default stepper, the taut cloth does not shiver") {
    traer::ParticleSystem physics(0.1, 0.03);
    physics.setAutoSubsteps(true);
    const auto cloth = makeGrid(physics, {{0, 0, 0}, {180, 0, 0}, {0, 180, 0}, 10, 10}, {50, 0.1});
    cloth.at(0, 0)->fixed = cloth.at(9, 0)->fixed = true;
    for (int i = 0; i < 900; ++i) physics.tick();
    CHECK(physics.tick() < 1e-4);
}

TEST_CASE("automatic substeps stop at their limit, and leave an easy scene's bits alone") {
    const auto run = [](double k, int limit) {
        traer::ParticleSystem physics(0.1, 0.1);
        physics.setStepper(traer::Verlet{});
        physics.setAutoSubsteps(limit > 0, std::max(limit, 1));
        const auto chain = makeChain(physics, {0, 0, 0}, {3, 0, 0}, 3, {k, 0.1});
        chain.particles[0]->fixed = true;
        int evaluations = 0;
        physics.addForce([&] { ++evaluations; });
        physics.tick(3);
        CHECK(physics.time() == 1.0 / 3);
        return std::pair(evaluations, chain.particles[3]->velocity);
    };
    CHECK(run(0.1, 100) == run(0.1, 0));
    CHECK(run(1e9, 7).first == 7);
    CHECK_THROWS_AS(traer::ParticleSystem().setAutoSubsteps(true, 0), std::invalid_argument);
}

TEST_CASE("drag counts as damping in the stable step") {
    traer::ParticleSystem physics(0, 0.25);
    physics.makeParticle()->fixed = true;
    const auto spring =
        physics.makeSpring(physics.particles()[0], physics.makeParticle(1, 1, 0), 10, 0.75);
    CHECK(physics.stableStep().value() == support::about(2 * (0.75 + 0.25) / 10));
    spring->strength = 0.1;
    CHECK(physics.stableStep().value() == support::about(2 / (0.75 + 0.25)));
}
