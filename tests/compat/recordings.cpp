#include <filesystem>

#include "tests/support/classic_recording.hpp"
#include "tests/support/targets.hpp"
#include "tests/support/testing.hpp"

TYPE_TO_STRING(support::ProcessingPlayer);
TYPE_TO_STRING(support::PhysicsPlayer);

TEST_CASE_TEMPLATE("recordings of TRAER.PHYSICS 3.0 replay bit for bit", Player,
                   support::ProcessingPlayer, support::PhysicsPlayer) {
    int files = 0;
    for (const auto& file : std::filesystem::directory_iterator(TRAER_RECORDINGS "/processing")) {
        ++files;
        support::onEachTarget([&] { CHECK(Player().play(file.path().string()) > 0); });
    }
    CHECK(files >= 9);
}
