// Going back in both dialects, and replacing a system in mid-step.

#include <traer/physics.hpp>
#include <traer/processing.hpp>

#include "tests/support/state.hpp"
#include "tests/support/testing.hpp"

namespace dialect_snapshot_tests {

namespace ports = traer::physics;
namespace java = traer::processing;
using support::numbersOf;

/// Pushes harder at each call.
struct Growing : java::Force {
    traer::ParticleHandleF particle;
    float push = 0;

    explicit Growing(traer::ParticleHandleF p) : particle(std::move(p)) {}
    void apply() override { particle->force.x += ++push; }
};
struct Copied final : Growing {
    using Growing::Growing;
};
struct SavesItself : Growing {
    using Growing::Growing;
    [[nodiscard]] float snapshot() const { return push; }
    void restore(float saved) { push = saved; }
};
struct KnowsItsSystem final : java::Force {
    const java::ParticleSystem& physics;
    float push = 0;

    explicit KnowsItsSystem(const java::ParticleSystem& system) : physics(system) {}
    void apply() override { physics.getParticle(0).force().add(0, ++push, 0); }
};

TEST_CASE("a Processing sketch's snapshot has its custom forces") {
    const java::ParticleSystem physics;
    const auto p = physics.makeParticle().native();
    Copied borrowed(p);
    auto brief = std::make_unique<Copied>(p);
    physics.addCustomForce(borrowed);
    physics.addCustomForce(KnowsItsSystem(physics));
    physics.addCustomForce(std::make_shared<SavesItself>(p));
    physics.addCustomForce(*brief);
    physics.tick();
    const auto saved = physics.native().snapshot();
    physics.tick();
    const auto expected = numbersOf(physics.native());

    physics.getCustomForce(2).turnOff();
    physics.removeCustomForce(0);
    physics.removeCustomForce(0);
    physics.addCustomForce(Copied(p));
    brief = nullptr;
    physics.tick();
    physics.native().restore(saved);
    CHECK(borrowed.push == 4);  // Runge–Kutta has four stages.
    CHECK(physics.numberOfCustomForces() == 4);
    CHECK(&physics.getCustomForce(0) == &borrowed);
    physics.tick();
    CHECK(numbersOf(physics.native()) == expected);
}

TEST_CASE("the ports' snapshot has custom forces, and deleting one still stops it") {
    ports::ParticleSystem physics(0, 0);
    ports::Particle* const p = physics.makeParticle();
    auto borrowed = std::make_unique<Copied>(p->native());
    const auto shared = std::make_shared<SavesItself>(p->native());
    physics.addCustomForce(borrowed.get());
    physics.addCustomForce(shared);
    const auto saved = physics.native().snapshot();
    physics.tick();
    physics.removeCustomForce(borrowed.get());
    physics.native().restore(saved);
    CHECK((borrowed->push == 0 && shared->push == 0));
    CHECK(physics.getCustomForce(0) == borrowed.get());

    borrowed = nullptr;
    physics.native().restore(saved);
    physics.applyForces();
    CHECK(p->force.x == 1);
}

/// Makes, and removes in each way that the ports allow.
void meddle(ports::ParticleSystem& physics, unsigned seed) {
    support::Random random(seed);
    const auto any = [&](const auto& list) { return static_cast<int>(random.below(list.size())); };
    for (int i = 0; i < 30; ++i) {
        ports::Particle* const made = physics.makeParticle(1, random.between(0, 50), i);
        ports::Particle* const other = physics.getParticle(any(physics.particles));
        physics.makeSpring(made, other, 0.05, 0.05, 5);
        if (i % 3 == 0) physics.makeAttraction(made, other, -1, 2);
        const std::size_t act = random.below(12);
        if (act == 0) physics.removeParticle(other);
        if (act == 1) delete physics.removeSpring(any(physics.springs));
        if (act == 2) {
            delete other;
            physics.tick();
        }
        if (act == 3) physics.springs.erase(physics.springs.begin() + any(physics.springs));
        if (act == 4) physics.particles.erase(physics.particles.begin() + any(physics.particles));
        if (act == 5) physics.native().makeParticle();
        if (act == 6 && i < 5) physics.clear();
        if (act > 9) physics.tick();
    }
}

std::vector<const void*> contentsOf(const ports::ParticleSystem& physics) {
    std::vector<const void*> all;
    for (const auto* each : physics.particles) all.push_back(each->native().get());
    for (const auto* each : physics.springs) all.push_back(each->native().get());
    for (const auto* each : physics.attractions) all.push_back(each->native().get());
    return all;
}

TEST_CASE("a restore puts the ports' containers back, and what it brings back stays") {
    for (unsigned seed = 0; seed < 20; ++seed) {
        CAPTURE(seed);
        ports::ParticleSystem straight(0.1), physics(0.1);
        meddle(straight, seed);
        meddle(physics, seed);
        const auto saved = physics.native().snapshot();
        const auto contents = contentsOf(physics);
        meddle(physics, seed + 100);
        physics.native().restore(saved);
        REQUIRE(contentsOf(physics) == contents);
        straight.tick();
        physics.tick();
        meddle(straight, seed + 200);
        meddle(physics, seed + 200);
        straight.tick();
        physics.tick();
        REQUIRE(numbersOf(physics.native()) == numbersOf(straight.native()));
        REQUIRE(physics.particles.size() == straight.particles.size());
    }
}

TEST_CASE("a particle made through native() stays, while one erased beside it goes") {
    ports::ParticleSystem physics;
    const auto own = physics.native().makeParticle();
    const auto erased = physics.makeParticle()->native();
    physics.tick();
    physics.makeParticle();
    physics.particles.erase(physics.particles.begin());
    physics.tick();
    CHECK(erased->isRemoved());
    CHECK_FALSE(own->isRemoved());
    CHECK(physics.native().particles().size() == 2);
}

TEST_CASE("a force may replace the sketch's system, which lasts to the end of its step") {
    struct Resets : java::Force {
        std::function<void()> reset;
        void apply() override { reset(); }
    };
    java::ParticleSystem physics(2, 0);
    const java::Particle p = physics.makeParticle();
    Resets force;
    bool lasted = true;
    force.reset = [&] {
        physics = java::ParticleSystem();
        lasted = lasted && !p.native()->isRemoved();
    };
    physics.addCustomForce(force);
    float fallen = 1;
    SUBCASE("tick") { physics.tick(); }
    SUBCASE("the native advance") { physics.native().advance(1); }
    SUBCASE("a stepper's own step") { traer::RungeKutta4{}.step(physics.native(), 1); }
    SUBCASE("a clock") {
        fallen = 4;
        traer::FixedClock(1, 9).advance(physics.native(), 2);
    }
    SUBCASE("applyForces") {
        fallen = 0;
        physics.native().applyForces();
    }
    CHECK(lasted);
    CHECK(p.position().y() == fallen);
    CHECK(p.native()->isRemoved());
    CHECK(physics.numberOfParticles() == 0);
}

}  // namespace dialect_snapshot_tests
