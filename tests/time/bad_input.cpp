// The refusals of the time module that its other tests do not meet.

#include <traer/time.hpp>

#include "tests/support/refusals.hpp"

namespace time_tests {

using namespace traer;
using support::nan;

TEST_CASE("integrators, trajectories, runs and invariants refuse bad settings") {
    const auto still = [](auto state) { return state; };
    const auto step = integrate::forwardEuler(still);
    double y = 1;
    std::vector<double> pair(2);
    CHECK_NAMES("the time", step(y, nan, 1.0));
    CHECK_NAMES("the step", step(y, 0.0, nan));
    CHECK_NAMES("tryLimit", integrate::dormandPrince(still, 1.0, 0));
    CHECK_NAMES("the tolerance has 1", integrate::dormandPrince(still, std::vector{1.0})(pair, 1));
    CHECK_NAMES("step must be positive", Trajectory(y, step, {-1, -2}));
    CHECK_NAMES("checkpointInterval", Trajectory(y, step, {1, 2, -1}));
    CHECK_NAMES("null", Trajectory(y, std::function<void(double&)>(), {1, 2}));

    Run run(y, step);
    const std::function<double(double)> none;
    CHECK_NAMES("step must be positive", run.advanceTo(1, 0));
    CHECK_NAMES("value is null", run.on(none, Crossing::either, still));
    CHECK_NAMES("response is null", run.on(still, Crossing::either, none));
    CHECK_NAMES("samples in a step",
                run.stroboscopicSection(1e-12, [](double) { throw std::runtime_error("sampled"); }),
                run.advance(1));

    CHECK_NAMES("first value", Invariant("x", nan, still));
    CHECK_FIELD([](auto& each) { each.sample(1); }, Invariant("x", y, still), scale, 0);

    HardDiscs table({0, 0}, {9, 9});
    CHECK_NAMES("height", HardDiscs({0, 0}, {1, 0}));
    CHECK_NAMES("dt", table.advance(-1));
    CHECK_NAMES("a position", table.discs.push_back({{nan, 1}, {0, 0}, 1}), table.advance(1));

    ParticleSystem physics;
    const auto stepWith = [&](auto& stepper) { stepper.step(physics, 1); };
    CHECK_FIELD(stepWith, DormandPrince(), positionTolerance, 0);
    CHECK_FIELD(stepWith, DormandPrince(), tryLimit, 0);
    CHECK_FIELD(stepWith, PositionBased(), substeps, -1);
    physics.addForce([&] { static_cast<void>(physics.snapshot()); });
    CHECK_THROWS_AS(physics.tick(), std::logic_error);
}

}  // namespace time_tests
