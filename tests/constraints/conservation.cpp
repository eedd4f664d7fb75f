// No constraint, alone or mixed, adds energy or momentum at any strength under any stepper.

#include <algorithm>

#include "tests/support/testing.hpp"
#include "tests/support/volume.hpp"

namespace conservation_tests {

using namespace traer;

/// What a body is made of, a bit for each.
enum Part : unsigned {
    rods = 1,
    ropes = 2,
    bending = 4,
    pressure = 8,
    volumes = 16,
    limit = 32,
    everything = 63
};

/// A ring of uneven masses, with each of its constraints at rest.
std::vector<ParticleHandle> makeBody(ParticleSystem& physics, support::Random& random,
                                     unsigned parts) {
    const auto strength = [&] { return std::pow(10.0, random.between(0, 15)); };
    const std::size_t count = 6 + random.below(20);
    std::vector<ParticleHandle> ring;
    for (std::size_t i = 0; i < count; ++i) {
        const double angle = 2 * support::pi * static_cast<double>(i) / static_cast<double>(count);
        ring.push_back(physics.makeParticle(random.between(0.3, 3), 50 * std::cos(angle),
                                            50 * std::sin(angle)));
    }
    ConstraintBatch<support::Volume> batch(1 / strength());
    const auto apex = physics.makeParticle(2, 0, 0, 40), centre = physics.makeParticle(1, 1, 2, 0);
    for (std::size_t i = 0; i < count; ++i) {
        const auto &a = ring[i], &b = ring[(i + 1) % count], &far = ring[(i + 2) % count];
        if ((parts & rods) != 0) physics.makeRod(a, b);
        if ((parts & ropes) != 0)
            physics.makeRope(a, far, glm::distance(a->position, far->position));
        const std::vector corners = {a, b, centre, apex};
        if ((parts & volumes) != 0) batch.add(corners, {support::volumeOf(corners)});
    }
    physics.add(batch);
    if ((parts & bending) != 0) physics.add(Bending{ring, strength(), random.below(4) != 0});
    if ((parts & pressure) != 0) physics.add(Pressure{ring, strength()});
    if ((parts & limit) != 0) physics.add(SpeedLimit{100});
    return ring;
}

TEST_STEPPERS("constraints add no energy and no momentum" * doctest::test_suite("long"),
              EVERY_STEPPER) {
    for (unsigned parts = 1; parts <= everything; ++parts) {
        CAPTURE(parts);
        support::Random random(parts);
        ParticleSystem physics(0, 0);
        stepper.setOn(physics);
        makeBody(physics, random, parts);
        for (auto& p : physics.particles()) p->velocity = random.vector(0.3);
        const double energy = kineticEnergy(physics);
        const Vec3 linear = momentum(physics), angular = angularMomentum(physics);
        double partsOfSpin = 0;
        for (auto& p : physics.particles())
            partsOfSpin += p->mass * glm::length(glm::cross(p->position, p->velocity));
        double most = 0;
        for (int i = 0; i < 60; ++i) {
            physics.advance(1.0 / 60);
            most = std::max(most, kineticEnergy(physics));
        }
        CHECK(most <= energy * (1 + 1e-12));
        CHECK(glm::distance(momentum(physics), linear) < 1e-9);
        // Pressure keeps the area in the xy plane, so it rightly turns a body about x and y.
        const Vec3 axes = (parts & pressure) != 0 ? Vec3(0, 0, 1) : Vec3(1);
        // A first-order step keeps it only to first order. The particles' parts nearly cancel, so
        // the measure is their size and not their sum.
        CHECK(glm::length((angularMomentum(physics) - angular) * axes) < 1e-3 * partsOfSpin);
    }
}

TEST_STEPPERS("walls and collisions add no energy to constrained bodies", EVERY_STEPPER) {
    for (unsigned seed = 0; seed < 8; ++seed) {
        CAPTURE(seed);
        support::Random random(seed);
        ParticleSystem physics(0, 0);
        stepper.setOn(physics);
        for (const auto& p : makeBody(physics, random, rods | bending | pressure)) {
            p->velocity = {20, 9, 0};
            p->radius = 4;
        }
        const auto ball = physics.makeParticle(3, -80, random.between(-20, 20));
        ball->radius = 12;
        ball->velocity.x = 60;
        const Surface surface = {random.between(0, 0.9), random.between(0, 1)};
        physics.add(Collisions{surface});
        physics.add(Bounds{{-100, -70, 0}, {70, 70, 0}, surface});
        physics.add(Sphere{{75, 0, 0}, 15, surface});
        const double energy = kineticEnergy(physics);
        double most = 0;
        for (int i = 0; i < 150; ++i) {
            physics.advance(1.0 / 60);
            most = std::max(most, kineticEnergy(physics));
        }
        CHECK(most <= energy * (1 + 1e-12));
        CHECK(kineticEnergy(physics) < 0.9 * energy);  // They did meet.
    }
}

TEST_STEPPERS("a closed ring of 16 rods with stiff bending stays calm", EVERY_STEPPER) {
    support::Random random(1);
    ParticleSystem physics(0, 0);
    stepper.setOn(physics);
    const auto ring = makeRing(physics, {0, 0, 0}, 50, 16, Material::rods()).particles;
    physics.add(Bending{ring, 1e6, true});
    for (const auto& p : ring) p->velocity = random.vector(0.3) * Vec3(1, 1, 0);
    const double energy = kineticEnergy(physics);
    for (int i = 0; i < 600; ++i) physics.advance(1.0 / 60);
    CHECK(kineticEnergy(physics) < energy);
}

TEST_STEPPERS("constraints that cannot all be met do not set a body spinning", BOTH_KINDS) {
    for (const bool pinned : {false, true}) {
        ParticleSystem physics(0, 0);
        stepper.setOn(physics);
        const auto ring = makeRing(physics, {0, 0, 0}, 50, 16, Material::rods()).particles;
        SUBCASE("inflated beyond its rods") {
            physics.add(Bending{ring, 1e9, true});
            physics.add(Pressure{ring, 1e9, 1.2});
        }
        SUBCASE("inflated, and if it is free not quite flat") {
            ring[3]->position.z = pinned ? 0 : 0.5;
            physics.add(Pressure{ring, 1e9, 1.2});
            physics.drag = 5;
        }
        SUBCASE("with braces that are too long") {
            for (std::size_t i = 0; i < 16; ++i) physics.makeRod(ring[i], ring[(i + 3) % 16], 65);
        }
        ring[0]->fixed = pinned;
        for (int i = 0; i < 600; ++i) physics.advance(1.0 / 60);
        CHECK(kineticEnergy(physics) < 1e-6);
    }
}

TEST_STEPPERS("a ring with pressure and bending does not roll along level ground", EVERY_STEPPER) {
    for (const bool reversed : {false, true}) {
        ParticleSystem physics(700, 0.3);
        stepper.setOn(physics);
        auto ring = makeRing(physics, {0, -74, 0}, 73, 32, Material::rods()).particles;
        if (reversed) std::reverse(ring.begin(), ring.end());
        physics.add(Pressure{ring, 2e4});
        physics.add(Bending{ring, 1e6, true});
        physics.add(Plane{{0, 0, 0}, {0, -1, 0}, {0, 0.6}});
        for (int i = 0; i < 600; ++i) physics.advance(1.0 / 60);
        double centre = 0;
        for (const auto& p : ring) centre += p->position.x / 32;
        CHECK(std::abs(centre) < 14.3);  // It may settle onto a side, which is that long.
    }
}

}  // namespace conservation_tests
