#include <algorithm>

#include "tests/support/testing.hpp"

using traer::Vec3;

namespace {

/// A volume, a sheet, a line, a lattice with ties, or a clump with a far stray.
Vec3 scatter(support::Random& random, unsigned kind, int i) {
    const Vec3 v = random.vector(50);
    const Vec3 kinds[] = {
        v, {v.x, v.y, 0}, {0, v.y, 0}, glm::round(v / 20.0) * 20.0, i == 7 ? v * 1e12 : v / 5.0};
    return kinds[kind % 5];
}

/// The particles within a radius, and the nearest of all.
auto bruteForce(const traer::ParticleSystem& physics, const Vec3& place, double radius) {
    const auto squared = [&](const auto& p) {
        return glm::dot(p->position - place, p->position - place);
    };
    std::vector<traer::ParticleHandle> inside;
    traer::ParticleHandle nearest;
    for (auto& p : physics.particles()) {
        if (squared(p) <= radius * radius) inside.push_back(p);
        if (squared(p) < (nearest ? squared(nearest) : support::infinity)) nearest = p;
    }
    return std::pair(inside, nearest);
}

}  // namespace

TEST_CASE("searches agree with brute force") {
    for (unsigned seed = 0; seed < 30; ++seed) {
        CAPTURE(seed);
        support::Random random(seed);
        traer::ParticleSystem physics;
        for (int i = 0; i < static_cast<int>(seed * seed / 2); ++i)
            physics.makeParticle(1, scatter(random, seed, i));
        if (seed > 10) physics.particles()[3]->position.x = support::nan;
        if (seed > 10) physics.remove(physics.particles()[5]);
        const traer::BasicSpatialHash hash(physics);
        for (int query = 0; query < 40; ++query) {
            const Vec3 place = scatter(random, seed, 0) * (query % 8 == 0 ? 30.0 : 1.0);
            const double radius = query % 3 == 0 ? 20 : random.between(0, 15);
            const auto found = bruteForce(physics, place, radius);
            REQUIRE(hash.within(place, radius) == found.first);
            REQUIRE(hash.nearest(place) == found.second);
            REQUIRE(hash.nearest(place, radius) == (found.first.empty() ? nullptr : found.second));
        }
    }
}

TEST_CASE("the grid's overlapping pairs are those of brute force") {
    using Pair = traer::detail::PointGrid::Pair;
    for (unsigned seed = 0; seed < 20; ++seed) {
        support::Random random(seed);
        traer::detail::PointGrid grid;
        std::vector<std::pair<Vec3, double>> balls;
        std::vector<Pair> expected;
        for (std::uint32_t i = 0; i < 300; ++i) {
            const Vec3 at = scatter(random, seed, static_cast<int>(i));
            const double radius = i % 100 == 0 ? 25 : std::floor(random.between(0, 4));
            for (std::uint32_t j = 0; j < i; ++j) {
                if (glm::distance(at, balls[j].first) < radius + balls[j].second)
                    expected.emplace_back(i, j);
            }
            balls.emplace_back(at, radius);
            grid.add({at.x, at.y, at.z}, radius);
        }
        grid.build(random.between(1, 10));
        std::vector<Pair> found;
        grid.overlaps(found);
        for (Pair& pair : found)
            pair = {std::max(pair.first, pair.second), std::min(pair.first, pair.second)};
        std::sort(found.begin(), found.end());
        CHECK(found == expected);
    }
}
