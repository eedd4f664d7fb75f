// With WRONG defined as a method's name, this must not compile: the law gives a speed.

#include <traer/time.hpp>

#include "tests/support/units.hpp"

int main() {  // NOLINT(bugprone-exception-escape)
    traer::Phase state{support::Metres{1}, support::Speed{0}};
#ifdef WRONG
    const auto step =
        traer::integrate::WRONG([](support::Metres x) { return x * support::Quantity<0, -1>{-1}; });
#else
    const auto step = traer::integrate::leapfrog(
        [](support::Metres x) { return x * support::PerSecondSquared{-1}; });
#endif
    step(state, support::Seconds{0.1});
}
