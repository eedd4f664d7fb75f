// The notes that a scene hands to whoever plays it.

#include <set>

#include "demos/stage/player.hpp"
#include "tests/support/testing.hpp"

namespace chimes_tests {

using demo::Player;

/// Plays on, and returns each note's pitch.
std::vector<float> listen(Player& player, int frames) {
    std::vector<float> pitches;
    for (int i = 0; i < frames; ++i) {
        player.play(Player::frameSeconds, {});
        for (const demo::Note& note : player.notes()) {
            CHECK((note.loudness > 0 && note.loudness <= 1 && std::abs(note.pan) <= 1));
            pitches.push_back(note.pitch);
        }
    }
    return pitches;
}

TEST_CASE("the chimes ring as they play, but not on the timeline or when muted" *
          doctest::test_suite("demos")) {
    Player player(demo::sceneNamed("chimes"));
    listen(player, 205);
    const double middle = player.time();
    const std::vector<float> rest = listen(player, 200);
    CHECK(std::set(rest.begin(), rest.end()).size() > 3);

    player.seek(1);
    for (int i = 0; i < 100; ++i) {
        player.singleStep({});
        CHECK(player.notes().empty());
    }
    player.seek(middle);
    player.paused = false;
    CHECK(listen(player, 200) == rest);

    player.press('1', {});
    CHECK(listen(player, 200).empty());
}

}  // namespace chimes_tests
