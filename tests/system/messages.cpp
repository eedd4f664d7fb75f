// Refusals that show a value beside a limit.

#include <traer/time.hpp>
#include <traer/water.hpp>

#include "tests/support/refusals.hpp"

TEST_CASE("a refusal has enough digits to tell the value from the limit") {
    CHECK_NAMES("from 2 to 1000000, but is 1000001", traer::WaterRow(0, 1, 0, 1'000'001, 1));
    CHECK_NAMES("to 1, but is 1.0000001", traer::Collisions{{1.0000001}});
    CHECK_NAMES("to 1, but is 1.5", traer::Collisions{{1.5}});
    CHECK_NAMES("0.2500001, is longer than longestFrame, 0.25", traer::FixedClock(0.2500001));
    CHECK_NAMES("4 to be stable, but is 4.000001",
                traer::Oscillator(traer::RestSpring{4.000001}, traer::Damper{}));
    const traer::Trajectory path(1.0, [](double& x, double h) { x += h; }, {0.5, 1000});
    support::checkRefusal<std::out_of_range>("at", "to 1000, but is 1000.001",
                                             [&] { static_cast<void>(path.at(1000.001)); });
}
