// Each refusal of the water and of smoothing names its argument.

#include <traer/smoothing.hpp>
#include <traer/water.hpp>

#include "tests/support/refusals.hpp"

namespace water_tests {

using namespace traer;
using support::nan;

TEST_CASE("oscillators, rows and ripples refuse bad settings") {
    const auto pull = [](const auto& force) {
        ParticleSystem physics;
        physics.addForce(force);
        physics.tick();
    };
    CHECK_NAMES("strength", RestSpring{nan});
    CHECK_NAMES("damping", Damper{-1});
    CHECK_FIELD(pull, RestSpring{1}, rest, nan);
    CHECK_FIELD(pull, Damper{1}, damping, -1);
    traer::Oscillator bob(RestSpring{0.1});
    CHECK_NAMES("distance", bob.release(nan));
    CHECK_NAMES("mass must be positive", traer::Oscillator(RestSpring{0.1}, Damper{}, 0));
    CHECK_FIELD([](auto& each) { return each.period(); }, bob, strength, 5);
    CHECK_NAMES("columns must be positive", OffsetRow(bob, 0));
    CHECK_NAMES("offset", OffsetRow(bob, 2, 0));
    CHECK_NAMES("longest delay", OffsetRow(bob, 100'000, 100'000));
    CHECK_NAMES("struck column", Ripple(bob, 4, 4, 4, 0));
    CHECK_NAMES("struck row", Ripple(bob, 4, 4, 0, -1));
    CHECK_THROWS_AS(static_cast<void>(OffsetRow(bob, 2).height(2)), std::out_of_range);
    CHECK_THROWS_AS(static_cast<void>(Ripple(bob, 4, 4, 0, 0).height(4, 0)), std::out_of_range);
    CHECK_THROWS_AS(static_cast<void>(Ripple(bob, 4, 4, 0, 0).height(0, 4)), std::out_of_range);
    bob.strength = 5;
    CHECK_NAMES("stable", OffsetRow(bob, 2));
}

TEST_CASE("a row of water refuses bad settings") {
    WaterRow water(0, 100, 0, 11, 10);
    const auto advance = [](auto& each) { each.advance(0.1); };
    CHECK_NAMES("columns", WaterRow(0, 1, 0, 1, 1));
    CHECK_NAMES("waveSpeed", WaterRow(0, 1, 0, 2, 0));
    CHECK_NAMES("level", WaterRow(0, 1, nan, 2, 1));
    CHECK_NAMES("speed", water.splash(1, nan, 1));
    CHECK_NAMES("radius", water.splash(1, 1, -1));
    CHECK_NAMES("dt must", water.advance(-1));
    CHECK_NAMES("parts", water.advance(1e9));
    CHECK_FIELD(advance, water, waveSpeed, 0);
    CHECK_FIELD(advance, water, level, nan);
    CHECK_FIELD(advance, water, strength, 0);
    CHECK_FIELD(advance, water, damping, -1);
    CHECK_FIELD(advance, water, density, -1);
    ParticleSystem physics;
    CHECK_FIELD([&](auto& each) { each.apply(physics); }, water, drag, -1);
}

TEST_CASE("a pond refuses bad settings") {
    Pond pond(1, 1, 0);
    Grid<float> heights(2, 2);
    const auto advance = [](auto& each) { each.advance(0.1); };
    CHECK_NAMES("waveSpeed", Pond(0, 1, 1));
    CHECK_NAMES("position", pond.drip({nan, 0}));
    CHECK_NAMES("strength", pond.drip({0, 0}, nan));
    CHECK_NAMES("dt", pond.advance(-1));
    CHECK_FIELD(advance, pond, omega, 0);
    CHECK_FIELD(advance, pond, fade, -1);
    CHECK_FIELD(advance, pond, spentBelow, 2);
    CHECK_FIELD(advance, pond, current, Vec2(nan));
    CHECK_FIELD(advance, pond, rain.rate, -1);
    CHECK_FIELD([&](auto& each) { each.copyHeights(heights); }, pond, boat.rate, -1);
    CHECK_FIELD([&](auto& each) { pond.copyHeights(each); }, heights, cellSize, 0);
    while (pond.drips().size() < Pond::dripLimit) pond.drip({0, 0});
    CHECK_NAMES("number of drips", pond.drip({0, 0}));
}

TEST_CASE("followers and the camera refuse bad settings") {
    CHECK_NAMES("the start", Follower(nan, 1));
    CHECK_NAMES("omega", Follower(0.0, -1));
    CHECK_NAMES("time", omegaFor(0.5, -1));
    CHECK_NAMES("but is inf", AngleFollower(0, 1).follow(support::infinity, 1));
    CHECK_NAMES("width", Camera({0, 1}, 1));
    CHECK_NAMES("height", Camera({1, 0}, 1));
    CHECK_NAMES("omega", Camera({1, 1}, -1));
    const ParticleSystem physics;
    const Camera camera({1, 1}, 1);
    CHECK_FIELD([&](auto& each) { each.fit(physics, 1); }, camera, maximumZoom, 0);
}

}  // namespace water_tests
