// Pairs within a radius, forces between them, and the space that wraps round.

#include <map>

#include "tests/support/allocations.hpp"
#include "tests/support/soft_scenes.hpp"

namespace neighbour_tests {

using namespace traer;
using namespace support;

using Pairs = std::map<std::pair<int, int>, Vec3>;

/// `side` is that of a `Wrap`, or 0.
template <class T>
Pairs byBruteForce(const BasicParticleSystem<T>& physics, double radius, const Vec3& side) {
    Pairs pairs;
    for (const auto& a : physics.particles()) {
        for (const auto& b : physics.particles()) {
            Vec3 way = Vec3(b->position) - Vec3(a->position);
            for (int k = 0; k < 3; ++k)
                way[k] -= side[k] > 0 ? side[k] * std::round(way[k] / side[k]) : 0;
            if (a->tag < b->tag && glm::length(way) <= radius) pairs[{a->tag, b->tag}] = way;
        }
    }
    return pairs;
}

/// Takes each pair that is found out of `wanted`.
template <class T>
int countWrong(Neighbours& search, BasicParticleSystem<T>& physics, Pairs& wanted) {
    int wrong = 0;
    search.forEachPair(physics, [&](auto& a, auto& b, const BasicVec3<T>& offset) {
        const auto found = wanted.find(std::minmax<int>(a.tag, b.tag));
        const Vec3 way(a.tag < b.tag ? offset : -offset);
        wrong += found == wanted.end() || glm::distance(found->second, way) > 1e-4 ? 1 : 0;
        if (found != wanted.end()) wanted.erase(found);
    });
    return wrong;
}

TEST_CASE_TEMPLATE("Neighbours finds the pairs that brute force does", T, float, double) {
    for (unsigned seed = 0; seed < 60; ++seed) {
        CAPTURE(seed);
        Random random(seed);
        const Vec3 side(random.between(20, 90), random.between(20, 90), seed % 2 == 0 ? 0 : 30);
        const bool wraps = seed % 3 == 0;
        BasicParticleSystem<T> physics;
        if (wraps) physics.add(Wrap{-side / 2.0, side / 2.0});
        for (int i = 0; i < 5 * static_cast<int>(seed); ++i) {
            const double spread = wraps ? 0.5 : i % 50 == 7 ? 1e5 : i % 4 == 0 ? 0.02 : 0.5;
            physics.makeParticle(1, BasicVec3<T>(random.vector(spread) * side))->tag = i;
        }
        Neighbours search(random.between(0.5, 9.9));
        Pairs wanted = byBruteForce(physics, search.radius, wraps ? side : Vec3(0));
        CHECK(countWrong(search, physics, wanted) == 0);
        CHECK(wanted.empty());
    }
}

TEST_CASE("Neighbours allocates nothing once it has run, and survives removal") {
    ParticleSystem physics;
    makeBlock(physics, {0, 0, 0}, {30, 30, 0}, 1);
    Neighbours search(1.2);
    int pairs = 0;
    const auto count = [&](Particle&, Particle&, const Vec3&) { ++pairs; };
    search.forEachPair(physics, count);
    const std::size_t before = allocationCount();
    search.forEachPair(std::as_const(physics), count);
    CHECK(allocationCount() == before);
    CHECK(pairs == 2 * 2 * 30 * 29);

    search.forEachPair(physics, [&](Particle& a, Particle& b, const Vec3&) {
        pairs = a.isRemoved() || b.isRemoved() ? -1 : pairs;
        physics.remove(handleOf(b));
    });
    search.forEachPair(physics, count);
    CHECK(pairs == 2 * 2 * 30 * 29);
}

TEST_STEPPERS("a PairForce by Hooke's law swings as a spring does", EVERY_STEPPER) {
    ParticleSystem physics = worldOf(stepper, 0);
    const auto a = makeBall(physics, 0, 0, 0), b = makeBall(physics, 12, 0, 0);
    const auto far = makeBall(physics, 40, 0, 0);
    physics.addForce(PairForce{15, [](double distance) { return pi * pi / 2 * (distance - 10); }});
    for (int i = 0; i < 1000; ++i) physics.advance(0.001);  // Half a period.
    CHECK(b->position.x - a->position.x == about(8, 0.002));
    CHECK(a->position.x + b->position.x == about(12, 1e-9));
    CHECK(far->position.x == 40);
}

TEST_CASE("one species chases another across the side of a Wrap") {
    ParticleSystemF physics(0, 0);
    physics.add(Wrap{{0, 0, 0}, {100, 100, 0}});
    const auto fox = makeBall(physics, 2, 50, 0), hare = makeBall(physics, 96, 50, 0);
    fox->tag = 1;
    physics.addForce(PairForce{10, [](const ParticleF& own, const ParticleF&, float distance) {
                                   return own.tag == 1 ? distance : -distance;
                               }});
    physics.advance(0.01F);
    CHECK(fox->velocity.x == about(-0.06, 1e-4));
    CHECK(hare->velocity.x == about(-0.06, 1e-4));
}

TEST_STEPPERS("balls collide across the side of a Wrap", EVERY_STEPPER) {
    ParticleSystem physics = worldOf(stepper, 0);
    physics.add(Wrap{{0, 0, 0}, {100, 100, 0}});
    physics.add(Collisions{{1, 0}});
    const auto left = makeBall(physics, 3, 50, 5), right = makeBall(physics, 80, 50, 5);
    right->velocity.x = 60;
    playFrames(physics, 30);
    CHECK(left->velocity.x == about(60, 1e-6));
    CHECK(right->position.x == about(93, 0.012));
}

TEST_CASE("two collide only if each is on a layer that the other collides with") {
    for (unsigned choice = 0; choice < 16; ++choice) {
        ParticleSystem physics = worldOf(steppers::positionBased, 0);
        physics.add(Collisions{});
        const auto a = makeBall(physics, 0, 0, 5), b = makeBall(physics, 6, 0, 5);
        a->layers = 1;
        b->layers = 2;
        a->collidesWith = static_cast<std::uint8_t>(choice % 4);
        b->collidesWith = static_cast<std::uint8_t>(choice / 4);
        playFrames(physics, 5);
        const bool meets = (a->collidesWith & 2U) != 0 && (b->collidesWith & 1U) != 0;
        CHECK(b->position.x - a->position.x == about(meets ? 10 : 6, 1e-6));
    }
}

TEST_CASE("a tag counts and holds flags as an int does") {
    ParticleSystemF physics;
    auto& tag = physics.makeParticle()->tag;
    CHECK(tag-- == 0);
    CHECK(--tag == -2);
    tag = 5;
    tag |= 2;
    tag &= 6;
    CHECK(tag == 6);
}

TEST_STEPPERS("a tag lasts through ticks and snapshots", EVERY_STEPPER) {
    ParticleSystemF physics = worldOf<float>(stepper, 10);
    const auto chain = makeChain(physics, {0, 0, 0}, {90, 0, 0}, 40, {});
    for (std::size_t i = 0; i <= 40; ++i) chain.particles[i]->tag = (1U << 24U) - i;
    const auto saved = physics.snapshot();
    chain.particles[3]->tag = -1;
    physics.restore(saved);
    playFrames(physics, 3);
    for (std::size_t i = 0; i <= 40; ++i) CHECK(chain.particles[i]->tag == (1U << 24U) - i);
    CHECK(chain.particles[1]->tag++ == (1 << 24) - 1);
    CHECK_NAMES("tag", chain.particles[1]->tag += 1);
}

}  // namespace neighbour_tests
