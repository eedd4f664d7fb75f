#include "tests/support/allocations.hpp"
#include "tests/support/targets.hpp"
#include "tests/support/testing.hpp"

using traer::ManyBody;
using traer::Vec3;

namespace {

template <class T>
traer::BasicParticleSystem<T> crowd(int count, double depth) {
    support::Random random(5);
    traer::BasicParticleSystem<T> physics(0, 0);
    for (int i = 0; i < count; ++i) {
        const T mass = random.between<T>(0.5, 2);
        physics.makeParticle(mass, traer::BasicVec3<T>(random.vector(100) * Vec3(1, 1, depth)));
    }
    return physics;
}

template <class System>
std::vector<Vec3> forces(System& physics) {
    physics.applyForces();
    std::vector<Vec3> result;
    for (auto& p : physics.particles()) result.emplace_back(p->force);
    return result;
}

/// The mean size of the difference, over the mean size of the force.
double error(const std::vector<Vec3>& found, const std::vector<Vec3>& exact) {
    double difference = 0;
    double size = 0;
    for (std::size_t i = 0; i < exact.size(); ++i) {
        difference += glm::distance(found[i], exact[i]);
        size += glm::length(exact[i]);
    }
    return difference / size;
}

}  // namespace

TEST_CASE_TEMPLATE("theta 0 agrees with pairwise attractions to rounding", T, double, float) {
    for (const int count : {2, 17, 1100}) {
        auto pairs = crowd<T>(count, 1);
        const auto all = pairs.particles();
        for (std::size_t i = 0; i < all.size(); ++i) {
            for (std::size_t j = 0; j < i; ++j) pairs.makeAttraction(all[i], all[j], -30, 12);
        }
        auto physics = crowd<T>(count, 1);
        physics.addForce(ManyBody{-30, 12, 0});
        CHECK(error(forces(physics), forces(pairs)) < 16 * std::numeric_limits<T>::epsilon());
    }
}

TEST_CASE("Barnes–Hut's error falls with theta, in 2D and 3D") {
    for (const double depth : {0, 1}) {
        auto physics = crowd<double>(4000, depth);
        const auto force = physics.addForce(ManyBody{1, 1, 0});
        const auto exact = forces(physics);
        // A monopole's error is of the order of theta², less what cancels between nodes.
        for (const double theta : {1e-3, 0.3, 0.6, 0.9}) {
            force->theta = theta;
            CHECK(error(forces(physics), exact) < 0.05 * theta * theta);
        }
    }
}

TEST_CASE_TEMPLATE("many-body forces have the same bits on every target", T, double, float) {
    for (const double theta : {0.0, 0.7}) {
        std::vector<std::vector<Vec3>> runs;
        support::onEachTarget([&] {
            auto physics = crowd<T>(500, 1);
            physics.addForce(ManyBody{1, 0, theta});
            runs.push_back(forces(physics));
            CHECK(runs.back() == runs.front());
        });
    }
}

TEST_CASE("coincident, clustered, massless and spoilt points are safe") {
    for (const double theta : {0.0, 0.9, 50.0}) {
        traer::ParticleSystemF physics(0, 0);
        physics.addForce(ManyBody{2, 0, theta});
        physics.tick();
        for (int i = 0; i < 1000; ++i) physics.makeParticle(1, 0.1F, 0.7F, 0);
        const auto lone = physics.makeParticle(1, 0.1F, 10.7F, 0);
        physics.makeParticle()->position.x = std::numeric_limits<float>::quiet_NaN();
        for (int i = 0; i < 120; ++i) physics.makeParticle(0, -std::ldexp(1.0F, i - 60), 50, 0);
        physics.applyForces();
        CHECK(lone->force.y == support::about(-20, 1e-4));
        CHECK(physics.particles()[7]->force.y == support::about(0.02, 1e-4));
    }
}

TEST_CASE("a group pulls only on itself") {
    traer::ParticleSystem physics(0, 0);
    const auto row = makeChain(physics, {0, 0, 0}, {4, 0, 0}, 2, {}).particles;
    physics.addForce(ManyBody{16, 0, 0, {row[0], row[2], row[2]}});
    physics.applyForces();
    CHECK(row[0]->force.x == 1);
    CHECK(row[1]->force.x == 0);
    CHECK_THROWS_AS(ManyBody(1, 1, -0.5), std::invalid_argument);
}

TEST_CASE("its memory is linear in the bodies") {
    const auto bytes = [](int count) {
        auto physics = crowd<float>(count, 0);
        const std::size_t before = support::liveBytes();
        physics.addForce(ManyBody{1, 1, 0.9});
        physics.applyForces();
        return static_cast<double>(support::liveBytes() - before) / count;
    };
    CHECK(bytes(32'000) < 1.25 * bytes(2000));
}
