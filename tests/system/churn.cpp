// What is left behind when particles come and go.

#include "tests/support/allocations.hpp"
#include "tests/support/state.hpp"
#include "tests/support/testing.hpp"

namespace churn_tests {

using namespace traer;

Shape makeBlob(ParticleSystem& physics) { return makeRing(physics, Vec3(0), 20, 8, {50, 5}); }

void removeAll(ParticleSystem& physics, const Shape& shape) {
    for (const auto& p : shape.particles) physics.remove(p);
}

TEST_STEPPERS("rules for a shape go with its particles", EVERY_STEPPER) {
    ParticleSystem physics;
    stepper.setOn(physics);
    std::size_t early = 0;
    for (int i = 0; i < 100; ++i) {
        const Shape blob = makeBlob(physics);
        const Shape flag = makeCloth(physics, {{0, 0, 0}, {9, 0, 0}, {0, 9, 0}, 2, 2}, {});
        physics.add(Pressure{blob.particles, 100});
        physics.add(Bending{blob.particles, 100, true});
        physics.addForce(Wind{flag, {0, 0, 1}, 0.1});
        physics.advance(0.01);
        REQUIRE(physics.forces().size() == 3);
        removeAll(physics, blob);
        removeAll(physics, flag);
        if (i == 20) early = support::liveBytes();
    }
    CHECK(support::liveBytes() <= early);
    physics.advance(0.01);
    CHECK(physics.forces().empty());
}

TEST_CASE("a rule stays while it has work or a handle, and a restore brings it back") {
    ParticleSystem physics(0, 1);
    const Shape blob = makeBlob(physics);
    const ForceHandle bending = physics.add(Bending{blob.particles, 10, true});
    const ForceHandle pressure = physics.add(Pressure{blob.particles, 10, 1.5});
    const auto reachable = physics.add(Pressure{blob.particles, 10});
    const Snapshot whole = physics.snapshot();
    physics.advance(0.01);
    const auto expected = support::numbersOf(physics);

    physics.remove(blob.particles[0]);
    physics.advance(0.01);
    CHECK((pressure->isRemoved() && !bending->isRemoved()));
    removeAll(physics, blob);
    physics.advance(0.01);
    CHECK(physics.forces().size() == 1);
    CHECK(physics.forces()[0] == reachable);

    physics.restore(whole);
    physics.advance(0.01);
    CHECK(support::numbersOf(physics) == expected);
}

std::size_t livingIn(const Group& group, const ParticleSystem& physics) {
    std::size_t count = 0;
    group.forEach(physics, [&](const Particle& /*p*/) { ++count; });
    return count;
}

TEST_CASE("groups stay small under churn, and lose no member that a restore brings back") {
    ParticleSystem physics;
    Group first = Group::none(), second = Group::none();
    const auto churn = [&](int count) {
        for (int i = 0; i < count; ++i) {
            const auto p = physics.makeParticle();
            first.add(p);
            second.add(p);
            if (physics.particles().size() > 50) physics.remove(physics.particles()[0]);
        }
    };
    churn(5000);
    CHECK(first.memberCount() < 300);
    CHECK(second.memberCount() < 300);
    CHECK(livingIn(first, physics) == 50);

    physics.addForce(Attractor{Vec3(0), 1, 1, first});
    const Snapshot saved = physics.snapshot();
    churn(10'000);
    CHECK(first.memberCount() < 300);
    // A group is at most four times what it must keep: here what the first has, and had then.
    CHECK(second.memberCount() < 4 * (300 + 300));
    physics.restore(saved);
    CHECK(livingIn(first, physics) == 50);
    CHECK(livingIn(second, physics) == 50);
}

TEST_CASE("a group that grows while it is walked visits each member once") {
    ParticleSystem physics;
    const auto all = makeChain(physics, Vec3(0), Vec3(9), 299, {}).particles;
    Group reached = std::vector(all.begin(), all.begin() + 200);
    for (std::size_t i = 0; i < 199; ++i) physics.remove(all[i]);
    std::size_t next = 199;
    reached.forEach(physics, [&](Particle& p) {
        REQUIRE(handleOf(p) == all[next]);
        if (++next < all.size()) reached.add(all[next]);
    });
    CHECK(next == all.size());
}

}  // namespace churn_tests
