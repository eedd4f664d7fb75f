#include <sstream>

#include "tests/support/testing.hpp"

TEST_CASE("Fps follows the frame rate") {
    traer::Fps fps;
    traer::Fps::Clock::time_point now;
    const auto show = [&](int frames, int milliseconds) {
        for (int i = 0; i < frames; ++i) fps.tick(now += std::chrono::milliseconds(milliseconds));
    };
    show(1, 20);
    CHECK(fps.text() == "0.0 fps");
    show(1, 20);
    CHECK(fps.value == support::about(50));
    show(100, 30);
    CHECK(fps.value == support::about(1000.0 / 30));
    std::ostringstream out;
    out << fps;
    CHECK(out.str() == "33.3 fps");
}

TEST_CASE("Fps stays finite when no time passes") {
    traer::Fps fps;
    for (int i = 0; i < 3; ++i) fps.tick(traer::Fps::Clock::time_point());
    CHECK(fps.value == 0);
}
