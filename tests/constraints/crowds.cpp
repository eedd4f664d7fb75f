// Collisions among balls of very different sizes, and in jams.

#include <algorithm>

#include "tests/support/allocations.hpp"
#include "tests/support/testing.hpp"
#include "traer/collision/ball_pairs.hpp"

namespace crowd_tests {

using namespace traer;
using Pair = detail::BallPairs::Pair;

struct Ball {
    Vec3 centre;
    double radius;
    bool fixed = false;
};

std::vector<Pair> listedPairs(const std::vector<Ball>& balls) {
    detail::BallPairs search;
    search.clear();
    for (const auto& [at, radius, fixed] : balls) search.add({at.x, at.y, at.z}, radius, fixed);
    std::vector<Pair> pairs;
    search.find(pairs, {});
    for (Pair& pair : pairs)
        pair = {std::max(pair.first, pair.second), std::min(pair.first, pair.second)};
    std::sort(pairs.begin(), pairs.end());
    return pairs;
}

std::vector<Pair> truePairs(const std::vector<Ball>& balls) {
    std::vector<Pair> pairs;
    for (std::uint32_t i = 0; i < balls.size(); ++i) {
        for (std::uint32_t j = 0; j < i; ++j) {
            if (glm::distance(balls[i].centre, balls[j].centre) < balls[i].radius + balls[j].radius)
                pairs.emplace_back(i, j);
        }
    }
    return pairs;
}

TEST_CASE("the pairs among balls of any sizes are those of brute force") {
    for (unsigned seed = 0; seed < 20; ++seed) {
        support::Random random(seed);
        std::vector<Ball> balls;
        for (int i = 0; i < 400; ++i) {
            const double radius = i % 9 == 0 ? 0 : std::pow(10, random.between(-3, seed / 8.0));
            balls.push_back({random.vector(4.0 + seed * seed) * Vec3(1, 1, seed % 2), radius});
        }
        if (seed % 3 == 0) balls.push_back({{0, 1e6, 0}, 1e6});
        REQUIRE(listedPairs(balls) == truePairs(balls));
    }
}

TEST_CASE("the tightest solid packing, with the widest margins, is no jam") {
    std::vector<Ball> balls;
    for (int i = 0; i < 16 * 16 * 16; ++i) {
        const glm::ivec3 cell(i % 16, i / 16 % 16, i / 256);
        // Face-centred cubic: cores of radius 0.7 nearly touch.
        if ((cell.x + cell.y + cell.z) % 2 == 0) balls.push_back({Vec3(cell), 1.4});
    }
    CHECK(listedPairs(balls) == truePairs(balls));
}

TEST_CASE("a jam lists a few pairs for each free ball, and leaves none out") {
    for (const double spread : {0.0, 1.0, 10.0, 25.0}) {
        CAPTURE(spread);
        support::Random random(1);
        std::vector<Ball> balls(10'000);
        for (Ball& ball : balls) ball = {random.vector(spread) * Vec3(1, 1, 0), 3};
        const auto pairs = listedPairs(balls);
        CHECK(pairs.size() < 4 * balls.size());
        std::vector<bool> paired(balls.size());
        for (const auto& [a, b] : pairs) paired[a] = paired[b] = true;
        CHECK(std::count(paired.begin(), paired.end(), false) == 0);
    }
    const std::vector<Ball> wall(300, {Vec3(0), 3, true});
    CHECK(listedPairs(wall).size() == 300 * 299 / 2);
}

TEST_STEPPERS("a burst from one point parts, in memory that is linear in its size", velocityVerlet,
              positionBased) {
    ParticleSystemF physics;
    const auto bytesFor = [&](int count) {
        physics = ParticleSystemF(0, 0);
        const std::size_t before = support::liveBytes();
        stepper.setOn(physics);
        physics.add(Collisions{});
        const auto emitter = physics.add(Emitter{Vec3(0), 0, 99, Vec3(0), {90, 90, 0}});
        emitter->radius = 1;
        emitter->burst(count);
        for (int frame = 0; frame < 90; ++frame) physics.advance(1.0F / 60);
        return support::liveBytes() - before;
    };
    // Lists grow by doubling. All the pairs would take 16 times as much.
    const std::size_t few = bytesFor(400);
    CHECK(bytesFor(1600) < 6 * few);
    const SpatialHashF hash(physics);
    for (auto& p : physics.particles()) REQUIRE(hash.within(Vec3(p->position), 1.8).size() == 1);
}

}  // namespace crowd_tests
