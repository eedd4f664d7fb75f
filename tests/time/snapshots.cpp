// Saving a whole system, and going back to it.

#include <memory>

#include <traer/time.hpp>

#include "tests/support/allocations.hpp"
#include "tests/support/state.hpp"
#include "tests/support/testing.hpp"

using support::contains;
using support::errorOf;
using support::numbersOf;

namespace {

/// Makes, edits and removes at random, and ticks.
void meddle(traer::ParticleSystem& physics, unsigned seed) {
    support::Random random(seed);
    const auto any = [&](const auto& list) { return list[random.below(list.size())]; };
    for (int i = 0; i < 40; ++i) {
        const auto made = physics.makeParticle(random.between(1, 2), random.vector(20));
        const auto other = any(physics.particles());
        const std::size_t act = random.below(9);
        if (act < 3) physics.makeSpring(made, other, 2, 0.5, 5);
        if (act == 3) physics.makeRope(made, other, 0, 30);
        if (act == 4) physics.makeAttraction(made, other, -9, 1);
        if (act == 5) physics.remove(other);
        if (act == 6) {
            physics.remove(other);
            physics.makeSpring(made, other, 1, 0, 3);
            other->position.x += 1;
        }
        if (act == 7 && !physics.springs().empty()) physics.remove(any(physics.springs()));
        if (act == 8) {
            physics.gravity.y = random.between(0, 9);
            other->fixed = true;
        }
        if (i % 3 == 1) physics.advance(0.05);
    }
}

struct Ramp {
    double push = 0;
    void apply(traer::ParticleSystem& physics) { physics.particles()[0]->force.x += ++push; }
};

struct Wells {
    struct Well {
        const double depth;
    };
    std::vector<Well> all = {{1}};
    void apply(traer::ParticleSystem& physics) {
        all.push_back({all.back().depth + 1});
        physics.particles()[0]->force.x += all.back().depth;
    }
};

struct OwnsItsCount {
    std::unique_ptr<int> count = std::make_unique<int>(0);
    void apply(traer::ParticleSystem& physics) const {
        physics.particles()[0]->force.y += ++*count;
    }
};

struct SavesItsCount : OwnsItsCount {
    [[nodiscard]] int snapshot() const { return *count; }
    void restore(int saved) const { *count = saved; }
};

}  // namespace

TEST_CASE_TEMPLATE(
    "a run from a snapshot is the same to the bit, with every built-in force and rule", T, double,
    float) {
    traer::BasicParticleSystem<T> straight, physics;
    support::buildBusyScene(straight);
    support::buildBusyScene(physics);
    std::vector<std::vector<double>> expected;
    std::vector<traer::BasicSnapshot<T>> saved;
    const std::size_t springs = physics.springs().size();
    for (int i = 0; i < 90; ++i) {
        expected.push_back(numbersOf(straight));
        saved.push_back(physics.snapshot());
        straight.advance(T(0.02));
        physics.advance(T(0.02));
    }
    REQUIRE(physics.springs().size() < springs);
    for (const std::size_t from : {50U, 3U, 70U, 0U, 31U, 31U}) {
        physics.restore(saved[from]);
        for (std::size_t i = from; i < expected.size(); ++i) {
            REQUIRE(numbersOf(physics) == expected[i]);
            physics.advance(T(0.02));
        }
    }
}

TEST_STEPPERS("any edits can be undone and done again", BOTH_KINDS) {
    for (unsigned seed = 0; seed < 25; ++seed) {
        traer::ParticleSystem physics;
        stepper.setOn(physics);
        meddle(physics, seed);
        const auto then = numbersOf(physics);
        const traer::Snapshot before = physics.snapshot();
        meddle(physics, seed + 100);
        const auto later = numbersOf(physics);
        const traer::Snapshot after = physics.snapshot();

        physics.clear();
        physics.setStepper(traer::Verlet{});
        physics.restore(before);
        CHECK(numbersOf(physics) == then);
        meddle(physics, seed + 100);
        CHECK(numbersOf(physics) == later);
        physics.restore(after);
        CHECK(numbersOf(physics) == later);
    }
}

TEST_CASE("handles mean the same after a restore") {
    traer::ParticleSystem physics;
    const auto a = physics.makeParticle(1, 1, 2, 3);
    const auto b = physics.makeParticle();
    const auto spring = physics.makeSpring(a, b, 0.1, 0.1, 1);
    traer::Group chosen = {b};
    const auto pull = physics.addForce(traer::Attractor{{0, 0, 0}, 5, 1, chosen});
    const traer::Snapshot saved = physics.snapshot();

    physics.tick();
    chosen.add(a);
    pull->strength = 7;
    physics.remove(a);
    physics.remove(pull);
    const auto late = physics.makeParticle();
    for ([[maybe_unused]] auto& p : physics.particles()) physics.restore(saved);

    CHECK(a->position == traer::Vec3(1, 2, 3));
    CHECK(physics.particles()[0] == a);
    CHECK(physics.springs()[0] == spring);
    CHECK(physics.forces()[0] == pull);
    CHECK(pull->strength == 5);
    CHECK(chosen.memberCount() == 1);
    CHECK(late->isRemoved());
    CHECK(saved.time() == 0);
    physics.remove(b);
    CHECK(spring->isRemoved());
}

TEST_CASE("a user's force takes part by a copy, or by its own snapshot and restore") {
    traer::ParticleSystem physics;
    const auto p = physics.makeParticle();
    Ramp shared;
    physics.addForce(Ramp{});
    physics.addForce(Wells{});
    physics.addForce(std::ref(shared));
    physics.addForce(SavesItsCount{});
    physics.addForce([p, calls = 0]() mutable { p->force.z += ++calls; });
    physics.addForce([p, owned = std::make_unique<int>(2)] { p->force.z += *owned; });
    physics.setStepper([turn = 0](traer::ParticleSystem& system, double h) mutable {
        traer::Verlet{}.step(system, h * ++turn);
    });
    physics.tick();
    const traer::Snapshot saved = physics.snapshot();
    physics.tick();
    const auto expected = numbersOf(physics);
    physics.restore(saved);
    CHECK(shared.push == 1);
    physics.tick();
    CHECK(numbersOf(physics) == expected);

    physics.addForce(OwnsItsCount{});
    CHECK(contains(errorOf([&] { static_cast<void>(physics.snapshot()); }),
                   "force 6 cannot be copied"));
}

TEST_CASE("a snapshot restores only its own system, and only between steps") {
    traer::ParticleSystem physics, other;
    const traer::Snapshot empty = physics.snapshot();
    other.makeParticle();
    CHECK(contains(errorOf([&] { other.restore(empty); }), "another system"));
    CHECK(contains(errorOf([&] { other.restore({}); }), "empty"));
    CHECK(other.particles().size() == 1);

    traer::ParticleSystem moved = std::move(physics);
    moved.makeParticle();
    moved.addForce([&] { moved.restore(empty); });
    CHECK(contains(errorOf<std::logic_error>([&] { moved.tick(); }), "cannot call restore"));
    moved.restore(empty);
    CHECK(moved.particles().empty());
    CHECK(moved.tick() == 0);
}

TEST_CASE("snapshots have the stated size, outlive their system, and give their memory back") {
    traer::SnapshotF kept;
    {
        traer::ParticleSystemF physics;
        makeChain(physics, traer::Vec3(0), traer::Vec3(9, 0, 0), 1000, {1, 1});
        kept = physics.snapshot();
        CHECK(kept.bytes() == 1001 * 64 + 1000 * 24);
        const auto churn = [&] {
            for (int i = 0; i < 100; ++i) physics.makeParticle();
            const auto passing = physics.snapshot();
            physics.restore(kept);
        };
        churn();
        const auto bytes = support::liveBytes();
        for (int i = 0; i < 200; ++i) churn();
        CHECK(support::liveBytes() == bytes);
    }
    CHECK(kept.time() == 0);
}
