// The dancer's skirt, against the body that is drawn.

#include "demos/stage/dance.hpp"
#include "demos/stage/player.hpp"
#include "tests/support/crossings.hpp"
#include "tests/support/testing.hpp"

namespace dancer_tests {

TEST_CASE("the dancer's legs stay under her skirt" * doctest::test_suite("demos")) {
    demo::Player player(demo::sceneNamed("dancer"));
    const float tempo = *player.scene().sliders[0].value = player.scene().sliders[0].high;
    auto& physics = *std::get<traer::ParticleSystemF*>(player.scene().systems()[0]);
    traer::ShapeF skirt;
    for (const auto& spring : physics.springs()) skirt.springs.push_back(spring);
    REQUIRE(skirt.springs.size() > 1000);
    // That is through the twirls and both kicks.
    for (double beats = 0; beats < 14;) {
        player.play(0.1, {});
        beats = player.time() * tempo / 60;
        const demo::Skin skin = wholeFigure(demo::danceAt(beats), {});
        CAPTURE(beats);
        CHECK(support::springsThrough(skirt, {skin.vertices.begin(), skin.vertices.end()},
                                      skin.indices) == 0);
    }
}

}  // namespace dancer_tests
