#include <traer/smoothing.hpp>

#include "tests/support/testing.hpp"

using support::about;
using traer::Follower;
using traer::omegaFor;
using traer::SmoothingMethod;

namespace {

constexpr SmoothingMethod methods[] = {SmoothingMethod::exact, SmoothingMethod::backwardEuler,
                                       SmoothingMethod::forwardEuler};

/// What is left of the way from 1 to 0 after a second.
double left(double omega, SmoothingMethod method, int steps) {
    Follower follower(1.0, omega, method);
    for (int i = 0; i < steps; ++i) follower.follow(0, 1.0 / steps);
    return follower.value;
}

}  // namespace

TEST_CASE("omegaFor and the followers give the reference values") {
    const double table[][3] = {{0.5, 1.678346990017, 0.502932},
                               {0.2, 2.994308347002, 0.207339},
                               {0.1, 3.889720169867, 0.107384},
                               {0.01, 6.638352067994, 0.012862},
                               {0.001, 9.233413476452, 0.001677}};
    for (const auto& row : table) {
        CHECK(omegaFor(row[0], 2) * 2 == about(row[1]));
        for (const int steps : {1, 60, 144})
            CHECK(left(row[1], SmoothingMethod::exact, steps) == about(row[0], 1e-11));
        CHECK(std::abs(left(row[1], SmoothingMethod::backwardEuler, 60) - row[2]) < 5e-7);
    }
    // Forward Euler's closed form is (1 + n·ωh/(1 − ωh))·(1 − ωh)ⁿ.
    CHECK(left(3, SmoothingMethod::forwardEuler, 30) == about((1 + 3 / 0.9) * std::pow(0.9, 30)));
}

TEST_CASE("omegaFor is good to 1e-10 at both ends of its range") {
    for (const double u : {0.01, 0.09, 0.11, 1.0, 30.0, 700.0}) {
        CHECK(omegaFor((1 + u) * std::exp(-u), 1) == about(u, 1e-10));
    }
    for (const int bits : {30, 40, 53}) {  // Near 1 it is q + q²/3 + 11q³/72, with q = √(2(1 − p)).
        const double q = std::sqrt(2 * std::ldexp(1.0, -bits));
        CHECK(omegaFor(1 - std::ldexp(1.0, -bits), 1) ==
              about(q + q * q / 3 + 11 * q * q * q / 72, 1e-10));
    }
    for (const double bad : {0.0, 1.0, -1.0, support::nan})
        CHECK_THROWS_AS(static_cast<void>(omegaFor(bad, 1)), std::invalid_argument);
}

TEST_CASE("a time of 0 snaps, a NaN goal is refused, and a long frame does no harm") {
    for (const SmoothingMethod method : methods) {
        Follower snap(glm::vec2(1, 2), omegaFor(0.01, 0), method);
        CHECK(snap.follow({5, 6}, 0.016) == glm::vec2(5, 6));

        Follower follower(glm::vec3(1), 20, method);
        const glm::vec3 before = follower.follow({0, 0, 0}, 0.01);
        CHECK_THROWS_AS(follower.follow({0, support::nan, 0}, 0.01), std::invalid_argument);
        CHECK_THROWS_AS(follower.follow({0, 0, 0}, -1), std::invalid_argument);
        CHECK(follower.value == before);
        CHECK(std::abs(follower.follow({0, 0, 0}, 2).x) < 0.05);
    }
}

TEST_CASE("mirrored starts give mirrored paths") {
    support::Random random(1);
    for (const SmoothingMethod method : methods) {
        Follower a(3.0F, 7, method), b(-3.0F, 7, method);
        traer::AngleFollower c(3, 7, method), d(-3, 7, method);
        for (int i = 0; i < 100; ++i) {
            const auto goal = random.between<float>(-9, 9);
            const double dt = random.between(0, 0.1);
            REQUIRE(a.follow(goal, dt) == -b.follow(-goal, dt));
            REQUIRE(c.follow(goal, dt) == -d.follow(-goal, dt));
        }
    }
}

TEST_CASE("an angle turns the short way round") {
    traer::AngleFollower angle(3, omegaFor(0.5, 1));
    CHECK(angle.follow(-3, 1) == about(support::pi));
}

TEST_CASE("a camera comes to fit a group, smoothly") {
    traer::ParticleSystemF physics;
    const auto row = makeChain(physics, {10, 5, 0}, {46, 9, 0}, 2, {}).particles;
    row[0]->radius = row[2]->radius = 2;
    physics.makeParticle(1, 999, 999, 0);
    traer::Camera camera({200, 100}, omegaFor(0.5, 1));
    camera.margin = 20;
    camera.fit(physics, 1, row);
    CHECK(camera.zoom() == about(2));
    CHECK(camera.centre().x == about(14));
    camera.fit(physics, 100, row);
    CHECK(camera.toView({8, 7}).x == about(20));
    CHECK(camera.toScene({180, 50}).x == about(48));
    camera.fit(physics, 100, {row[1]});
    CHECK(camera.zoom() == about(10));
}

TEST_CASE("the camera leaves room for a particle's radius") {
    traer::ParticleSystem physics;
    physics.makeParticle(1, 7, -3)->radius = 5;
    traer::Camera camera({400, 30}, support::infinity);
    camera.fit(physics, 1);
    CHECK(camera.zoom() == support::about(3));
    CHECK(camera.centre() == traer::Vec2(7, -3));
}
