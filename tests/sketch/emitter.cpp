// An emitter's limits, and its trail.

#include "tests/support/refusals.hpp"

namespace emitter_tests {

using namespace traer;
using support::about;

TEST_CASE("bursts cannot take an emitter past its limit") {
    ParticleSystem physics;
    const auto emitter = physics.add(Emitter{Vec3(0), 0, 9});
    emitter->burst(1000);
    physics.tick();
    const int room = static_cast<int>(Emitter::particleLimit) - 1000;
    CHECK_NAMES("count must be from 0 to 9999000, but is 9999001", emitter->burst(room + 1));
    emitter->burst(room);
    CHECK_NAMES("count", emitter->burst(1));
}

TEST_CASE("settings that are too large for a float system are refused") {
    ParticleSystemF physics;
    const auto tick = [&](const auto& rule) {
        physics = ParticleSystemF();
        physics.add(rule);
        physics.tick();
    };
    const Emitter emitter(Vec3(0), 5, 1);
    CHECK_FIELD(tick, emitter, velocity, Vec3(1e39, 0, 0));
    CHECK_FIELD(tick, emitter, velocitySpread, Vec3(0, -1e39, 0));
    CHECK_FIELD(tick, emitter, position, Vec3(0, 0, 1e39));
    CHECK_FIELD(tick, emitter, positionSpread, Vec3(1e39));
    CHECK_FIELD(tick, emitter, mass, 1e39);
    CHECK_FIELD(tick, emitter, radius, 1e39);
    CHECK_NAMES("velocity", tick(Emitter(Vec3(0), 50, 1, Vec3(3e38), Vec3(3e38))));
    CHECK(physics.particles().empty());
    CHECK_NAMES("radius", makeRing(physics, Vec3(0), 1, 3, Material::rods(1, 1e39)));

    physics = ParticleSystemF();
    const auto pin = physics.makeParticle();
    pin->fixed = true;
    const auto hand = physics.add(Grab{1});
    hand->takesFixed = true;
    hand->update(0, 0, true);
    physics.tick();
    hand->update(1e39, 0, true);
    CHECK_NAMES("the pointer", physics.tick());
    CHECK(pin->position == Vec3F(0));
}

TEST_STEPPERS("a moving emitter leaves an even trail", EVERY_STEPPER) {
    support::Random random(1);
    for (int trial = 0; trial < 8; ++trial) {
        const double rate = trial == 0 ? 600 : random.between(20, 900);
        const Vec3 way = trial == 0 ? Vec3(1200, 0, 0) : random.vector(2000);
        const Vec3 jet = trial == 0 ? Vec3(0) : random.vector(300);
        ParticleSystem physics(0, 0);
        stepper.setOn(physics);
        const auto emitter = physics.add(Emitter{Vec3(0), rate, 9, jet});
        physics.advance(1.0 / 60);
        const std::size_t whileStill = physics.particles().size();
        for (int frame = 0; frame < 20; ++frame) {
            const double h = trial == 0 ? 1.0 / 60 : random.between(0.002, 0.05);
            emitter->position += way * h;
            physics.advance(h);
        }
        const auto all = physics.particles();
        REQUIRE(all.size() > whileStill + 5);
        for (std::size_t i = whileStill + 1; i < all.size(); ++i) {
            const Vec3 gap = all[i]->position - all[i - 1]->position;
            REQUIRE(glm::distance(gap, (way - jet) / rate) < 1e-9);
        }
    }
}

TEST_CASE("a burst, or an emitter that was off, leaves no trail from where it was") {
    ParticleSystem physics(0, 0);
    const auto emitter = physics.add(Emitter{Vec3(0), 0, 9});
    physics.tick();
    emitter->position.x = 50;
    emitter->rate = 4;
    physics.tick();
    for (auto& p : physics.particles()) CHECK(p->position.x == 50);
    emitter->position.x = 90;
    emitter->burst(2);
    physics.tick();
    CHECK(physics.particles()[4]->position.x == about(60));
    CHECK(physics.particles()[8]->position.x == 90);
}

}  // namespace emitter_tests
