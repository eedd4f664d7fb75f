#include <filesystem>

#include "tests/support/recording.hpp"
#include "tests/support/targets.hpp"
#include "tests/support/testing.hpp"

TEST_CASE("recordings of the Go port replay bit for bit") {
    int files = 0;
    for (const auto& file : std::filesystem::directory_iterator(TRAER_RECORDINGS "/go")) {
        ++files;
        support::onEachTarget(
            [&] { CHECK(support::NativePlayer().play(file.path().string()) > 0); });
    }
    CHECK(files >= 11);
}
