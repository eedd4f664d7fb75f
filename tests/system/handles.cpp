// Handles, lists, removal and the life of a system.

#include <algorithm>
#include <map>
#include <unordered_set>

#include "tests/support/testing.hpp"

using traer::ParticleHandle;
using traer::ParticleSystem;
using traer::Vec3;

namespace {

/// Particles of mass 1 to `count`, each tied to the one before.
ParticleSystem chain(int count) {
    ParticleSystem physics(1, 0);
    ParticleHandle last;
    for (int i = 1; i <= count; ++i) {
        const auto p = physics.makeParticle(i, i, 0, 0);
        if (last) physics.makeSpring(last, p, 0.1, 0.1, 1);
        last = p;
    }
    return physics;
}

std::vector<double> masses(const ParticleSystem& physics) {
    std::vector<double> result;
    for (auto& p : physics.particles()) result.push_back(p->mass);
    return result;
}

}  // namespace

static_assert(std::is_nothrow_move_constructible_v<ParticleSystem>);
static_assert(!std::is_copy_constructible_v<ParticleSystem>);
static_assert(!std::is_copy_assignable_v<traer::Particle>);
static_assert(std::is_const_v<decltype(traer::Spring::a)>);

TEST_CASE("handles can be null, compared and hashed") {
    ParticleSystem physics;
    ParticleHandle handle;
    CHECK_FALSE(handle);
    CHECK(handle == nullptr);
    const auto a = physics.makeParticle();
    const auto b = physics.makeParticle();
    handle = a;
    CHECK(handle == a);
    CHECK(handle != b);
    CHECK(nullptr != handle);
    handle->mass = 7;
    CHECK(a->mass == 7);
    CHECK(physics.makeSpring(a, b, 1, 1, 1)->b == b);
    CHECK(std::unordered_set<ParticleHandle>{a, b, handle}.size() == 2);
    CHECK(std::map<ParticleHandle, int>{{a, 1}, {b, 2}}.at(handle) == 1);
    handle = nullptr;
    CHECK(handle.get() == nullptr);
}

TEST_CASE("a particle keeps its address while the system grows") {
    ParticleSystem physics;
    const Vec3* const position = &physics.makeParticle(1, 1, 2, 3)->position;
    for (int i = 0; i < 5000; ++i) physics.makeParticle();
    CHECK(position == &physics.particles().front()->position);
}

TEST_CASE("removing a particle removes its links, and keeps the order of the rest") {
    ParticleSystem physics = chain(5);
    const auto third = physics.particles()[2];
    const auto spring = physics.springs()[1];
    physics.makeAttraction(physics.particles()[0], third, 1, 1);
    physics.remove(third);
    physics.remove(third);
    CHECK(masses(physics) == std::vector<double>{1, 2, 4, 5});
    REQUIRE(physics.springs().size() == 2);
    CHECK(physics.springs()[1]->a->mass == 4);
    CHECK(physics.attractions().empty());
    CHECK(third->isRemoved());
    CHECK(spring->isRemoved());
    CHECK(spring->b == third);
    CHECK_FALSE(physics.particles().back()->isRemoved());
}

TEST_CASE("a removed particle stays where it is put, and can anchor a new spring") {
    ParticleSystem physics(1, 0.5);
    const auto anchor = physics.makeParticle();
    SUBCASE("removed") { physics.remove(anchor); }
    SUBCASE("cleared") { physics.clear(); }
    const auto weight = physics.makeParticle();
    physics.makeSpring(anchor, weight, 0.25, 0.5, 0);
    anchor->position = {0, 10, 0};
    for (int i = 0; i < 200; ++i) physics.tick();
    CHECK(anchor->position == Vec3(0, 10, 0));
    CHECK(weight->position.y == support::about(14));
    physics.remove(anchor);
    CHECK(physics.springs().empty());
}

TEST_CASE("clear keeps custom forces and settings") {
    ParticleSystem physics = chain(3);
    physics.addForce([] {});
    physics.clear();
    CHECK(physics.particles().empty());
    CHECK(physics.springs().empty());
    CHECK(physics.forces().size() == 1);
    CHECK(physics.gravity.y == 1);
}

TEST_CASE("handles outlive their system") {
    traer::SpringHandle spring;
    {
        const ParticleSystem physics = chain(3);
        spring = physics.springs().back();
    }
    CHECK(spring->isRemoved());
    spring->b->position.x = 12;
    CHECK(spring->currentLength() == 10);
}

TEST_CASE("handles follow a system that moves, and leave an empty one that works") {
    ParticleSystem first = chain(2);
    const auto p = first.particles().front();
    ParticleSystem second = chain(4);
    const auto replaced = second.particles().front();
    second = std::move(first);
    CHECK(replaced->isRemoved());
    second.tick();
    CHECK(p->position.y == 0.5);
    second.remove(p);
    // NOLINTNEXTLINE(bugprone-use-after-move,clang-analyzer-cplusplus.Move): the point of the test.
    first.makeParticle();
    CHECK(first.tick() == 1);
    CHECK(first.particles().size() == 1);
}

TEST_CASE("a loop over a list survives changes to it") {
    ParticleSystem physics = chain(300);
    int visits = 0;
    SUBCASE("removing the current item") {
        for (auto& p : physics.particles()) {
            physics.remove(p);
            CHECK(p->mass == ++visits);
        }
        CHECK(visits == 300);
        CHECK(physics.springs().empty());
    }
    SUBCASE("removing items ahead, which are then skipped") {
        for (auto& s : physics.springs()) {
            physics.remove(s->b);
            ++visits;
        }
        CHECK(visits == 150);
    }
    SUBCASE("making items, which are not visited") {
        for (auto& p : physics.particles()) {
            physics.makeSpring(physics.makeParticle(), p, 1, 1, 1);
            ++visits;
        }
        CHECK(visits == 300);
        CHECK(physics.particles().size() == 600);
    }
    SUBCASE("removing and ticking") {
        for (auto& p : physics.particles()) {
            if (++visits % 2 == 0) physics.remove(p);
            physics.tick();
        }
        CHECK(visits == 300);
        CHECK(physics.particles()[149]->mass == 299);
    }
    SUBCASE("clearing") {
        for (auto& p : physics.particles()) {
            physics.clear();
            CHECK(p->mass == ++visits);
        }
        CHECK(visits == 1);
    }
}

TEST_CASE("indices stay right while items are removed and made between ticks") {
    support::Random random(5);
    ParticleSystem physics = chain(1000);
    std::vector<double> expected = masses(physics);
    for (int i = 0; i < 2500; ++i) {
        const std::size_t index = random.below(expected.size());
        REQUIRE(physics.particles()[index]->mass == expected[index]);
        if (random.below(3) != 0) {
            physics.remove(physics.particles()[index]);
            expected.erase(expected.begin() + static_cast<std::ptrdiff_t>(index));
        } else {
            expected.push_back(physics.makeParticle(2000 + i, 0, 0, 0)->mass);
        }
    }
    CHECK(masses(physics) == expected);
}

TEST_CASE("lists are live, and work with the standard algorithms") {
    ParticleSystem physics = chain(4);
    const auto particles = physics.particles();
    physics.makeParticle(9, 0, 0, 0);
    CHECK(std::vector<ParticleHandle>(particles.begin(), particles.end()).size() == 5);
    const auto heaviest = std::max_element(particles.begin(), particles.end(),
                                           [](auto& a, auto& b) { return a->mass < b->mass; });
    CHECK(*heaviest == particles.back());
}
