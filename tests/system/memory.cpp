// These count allocations and bytes, which are exact. Nothing here is timed.

#include "tests/support/allocations.hpp"
#include "tests/support/testing.hpp"

using support::allocationCount;
using support::liveBytes;

namespace {

struct UserStepper {
    template <class T>
    static void step(traer::BasicParticleSystem<T>& physics, T h) {
        physics.applyForces();
        for (auto& p : physics.particles()) p->position += p->velocity * h;
    }
};

}  // namespace

TEST_STEPPERS("a steady tick allocates nothing", FORCE_STEPPERS,
              support::Stepper::of<UserStepper>("a user's")) {
    traer::ParticleSystem physics(0.1, 0.1);
    stepper.setOn(physics);
    auto last = physics.makeParticle();
    for (int i = 1; i < 100; ++i) {
        const auto p = physics.makeParticle(1, i, 0, 0);
        physics.makeSpring(last, p, 0.1, 0.1, 1);
        physics.makeAttraction(last, p, -0.1, 1);
        last = p;
    }
    physics.addForce([&] {
        for (auto& p : physics.particles()) p->force.z += 0.1;
    });
    physics.remove(physics.particles()[50]);
    physics.tick();
    const std::size_t before = allocationCount();
    for (int i = 0; i < 20; ++i) physics.tick();
    CHECK(allocationCount() == before);
}

TEST_CASE("three million particles made and removed leave memory flat") {
    traer::ParticleSystemF physics;
    const auto hub = physics.makeParticle();
    std::vector<traer::ParticleHandleF> ring(1000, hub);
    for (auto& p : ring) p = physics.makeParticle();
    int tickEvery = 0;
    SUBCASE("ticking now and then") { tickEvery = 500; }
    SUBCASE("never ticking") {}
    std::size_t early = 0;
    for (int i = 1; i <= 3'000'000; ++i) {
        auto& p = ring[static_cast<std::size_t>(i) % ring.size()];
        physics.remove(p);
        p = physics.makeParticle();
        if (i % 4 == 0) physics.makeSpring(hub, p, 0, 0, 0);
        if (tickEvery != 0 && i % tickEvery == 0) physics.tick();
        if (i == 100'000) early = liveBytes();
    }
    const std::size_t late = liveBytes();
    CHECK(late == early);
}

TEST_CASE("all memory goes back with the system's last handle") {
    const std::size_t before = liveBytes();
    traer::SpringHandle spring;
    {
        traer::ParticleSystem physics;
        spring = physics.makeSpring(physics.makeParticle(), physics.makeParticle(), 1, 1, 1);
        physics.addForce([spring] { spring->a->force.x += 1; });
        physics.tick();
    }
    const std::size_t held = liveBytes();
    spring = nullptr;
    const std::size_t after = liveBytes();
    CHECK(held > before);
    CHECK(after == before);
}
