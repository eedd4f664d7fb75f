// Every scene of the demo app, through a file and exported.

#include <set>

#include "demos/stage/player.hpp"
#include "tests/support/every_kind.hpp"
#include "tests/support/files.hpp"
#include "tests/support/testing.hpp"

namespace {

/// Drags across the stage, and has not let go.
void dragAcross(demo::Player& player) {
    for (int i = 0; i < 40; ++i) {
        const demo::Point at =
            player.scene().size * demo::Point(0.4F + 0.004F * static_cast<float>(i), 0.4F);
        player.play(demo::Player::frameSeconds, {at, at, true, i >= 25, i == 25});
    }
}

/// Returns whether it is all built in. If not, the rest must resume.
template <class T>
bool checkSceneResumes(traer::BasicParticleSystem<T>& original, const std::string& path) {
    const std::vector<std::string> unsaved = save(original, path).unsaved;
    for (auto line = unsaved.rbegin(); line != unsaved.rend(); ++line)
        original.remove(original.forces()[std::stoul(line->substr(6))]);
    traer::BasicParticleSystem<T> resumed;
    CHECK(support::loadPath(resumed, path).missing.size() == unsaved.size());
    for (int i = 0; i < 20; ++i) {
        original.advance(T(1) / 240);
        resumed.advance(T(1) / 240);
    }
    CHECK(support::allNumbersOf(resumed) == support::allNumbersOf(original));
    CHECK((support::bytesOf(resumed) == support::bytesOf(original)));
    return unsaved.empty();
}

}  // namespace

TEST_CASE("each scene exports a drawing, and its systems resume from a file to the bit" *
          doctest::test_suite("demos")) {
    const support::Scratch folder;
    std::set<std::string> withOwnCode;
    std::size_t withSystems = 0;
    for (std::size_t i = 0; i < demo::scenes().size(); ++i) {
        const std::string name = demo::scenes()[i].name;
        CAPTURE(name);
        demo::Player player(i);
        dragAcross(player);
        player.exportFrame(folder / "frame");
        CHECK(support::contains(support::readWhole(folder / "frame.obj"), "\nv "));
        const std::string svg = support::readWhole(folder / "frame.svg");
        CHECK((support::contains(svg, "<polyline") || support::contains(svg, "<circle")));

        withSystems += player.scene().systems().empty() ? 0U : 1U;
        for (const demo::Scene::System& system : player.scene().systems()) {
            if (!std::visit(
                    [&](auto* physics) { return checkSceneResumes(*physics, folder / "scene"); },
                    system))
                withOwnCode.insert(name);
        }
    }
    CHECK(withSystems == 30);
    CHECK(withOwnCode == std::set<std::string>{"balloon", "flag", "growth", "life"});
}
