#include "tests/support/testing.hpp"

using support::about;
using traer::ParticleSystem;
using traer::Vec3;

TEST_CASE("an attractor pulls as attractions to a fixed unit mass do") {
    support::Random random(8);
    ParticleSystem crowd;
    ParticleSystem pairs;
    const auto centre = pairs.makeParticle(1, 1, 2, 3);
    crowd.addForce(traer::Attractor{centre->position, 50, 10});
    for (int i = 0; i < 30; ++i) {
        const auto p = crowd.makeParticle(1 + i, random.vector(15));
        pairs.makeAttraction(centre, pairs.makeParticle(p->mass, p->position), 50, 10);
    }
    crowd.applyForces();
    pairs.applyForces();
    for (std::size_t i = 0; i < 30; ++i) {
        CHECK(glm::distance(crowd.particles()[i]->force, pairs.particles()[i + 1]->force) < 1e-13);
    }
}

TEST_CASE("a force on a group leaves the others alone") {
    traer::ParticleSystemF physics(0, 0);
    const auto chosen = physics.makeParticle(2, 5, 0, 7);
    const auto later = physics.makeParticle(1, 0, 15, 0);
    const auto other = physics.makeParticle(1, 5, 0, 0);
    traer::Group group{chosen};
    physics.addForce(traer::Vortex{{0, 0, 0}, 3, 5, group});
    group.add(later);
    physics.applyForces();
    CHECK(chosen->force == glm::vec3(0, 6, 0));
    CHECK(later->force.x == about(-3 * 0.6, 1e-6));
    CHECK(other->force == glm::vec3(0));
    CHECK_THROWS_AS(ParticleSystem().addForce(traer::Vortex{{0, 0, 0}, 3, 5, group}),
                    std::invalid_argument);
}

TEST_CASE("wind pushes whole triangles by their area and the air's speed into them") {
    ParticleSystem physics(0, 0);
    const auto sail = makeCloth(physics, {{0, 0, 0}, {4, 0, 0}, {0, 3, 0}, 3, 2}, {});
    physics.addForce(traer::Wind{sail, {100, 0, 5}, 0.5});
    const auto total = [&] {
        physics.applyForces();
        Vec3 sum(0);
        for (auto& p : physics.particles()) sum += p->force;
        return sum;
    };
    CHECK(total() == Vec3(0, 0, 0.5 * 12 * 5));
    for (const auto& p : sail.particles) p->velocity.z = 3;
    CHECK(total() == Vec3(0, 0, 0.5 * 12 * 2));
    physics.remove(sail.springs[0]);
    CHECK(total() == Vec3(0, 0, 0.5 * 9 * 2));
}

TEST_CASE("a gale cannot blow light cloth faster than the air") {
    ParticleSystem physics(0, 0);
    physics.setStepper(traer::PositionBased{});
    const auto sail = makeCloth(physics, {{0, 0, 0}, {40, 0, 0}, {0, 40, 0}, 5, 5}, {1e6, 1, 1e-4});
    physics.addForce(traer::Wind{sail, {0, 0, 2}, 1000});
    for (int i = 0; i < 100; ++i) physics.tick();
    for (const auto& p : sail.particles) CHECK(p->velocity.z == about(2, 0.05));
}

TEST_CASE("noise flow has no divergence, and is as strong as asked") {
    traer::NoiseFlow flow{3, 10, 0.2};
    SUBCASE("flat") {}
    SUBCASE("in space") { flow.flat = false; }
    support::Random random(3);
    double mean = 0;
    for (int i = 0; i < 500; ++i) {
        const Vec3 place = random.vector(500);
        const double time = random.between(0, 50);
        double divergence = 0;
        for (int axis = 0; axis < 3; ++axis) {
            Vec3 step(0);
            step[axis] = 1e-5;
            divergence += (flow.accelerationAt(place + step, time) -
                           flow.accelerationAt(place - step, time))[axis] /
                          2e-5;
        }
        REQUIRE(std::abs(divergence) < 1e-5);
        REQUIRE((flow.accelerationAt(place, time).z == 0) == flow.flat);
        mean += glm::length(flow.accelerationAt(place, time)) / 500;
    }
    CHECK(mean == about(3, 0.25));

    ParticleSystem physics(0, 0);
    const auto p = physics.makeParticle(2, 1, 2, 3);
    physics.addForce(flow);
    physics.applyForces();
    CHECK(p->force == 2.0 * flow.accelerationAt({1, 2, 3}, 0));
}
