// Every scene of the demo app, with no display.

#include <algorithm>
#include <cstdlib>
#include <string>

#include "demos/stage/player.hpp"
#include "demos/stage/timeline.hpp"
#include "tests/support/allocations.hpp"
#include "tests/support/testing.hpp"

using demo::Player;
using demo::Point;
using demo::Pointer;

namespace {

std::vector<Point> picture(const Player& player) {
    demo::Canvas canvas;
    player.draw(canvas, {960, 640});
    std::vector<Point> points;
    for (const demo::Vertex& vertex : canvas.vertices()) points.push_back(vertex.at);
    for (const demo::Vertex& vertex : canvas.sparks()) points.push_back(vertex.at);
    for (const std::uint8_t byte : canvas.image().rgba) points.emplace_back(byte);
    return points;
}

/// How far from the stage's corner anything is drawn. That is infinite if a place is not finite.
double reachOf(const Player& player) {
    double reach = 0;
    for (const Point p : picture(player)) {
        if (std::isnan(p.x + p.y)) return support::infinity;
        reach = std::max<double>(reach, glm::length(p));
    }
    return reach;
}

/// How far anything can be after some seconds: thrown from the stage's far corner as hard as a
/// scene's speed limit allows, and falling under the strongest gravity.
double furthestThrow(double seconds) { return 1500 + 3000 * seconds + 1000 * seconds * seconds; }

void play(Player& player, int frames, double rate = 60) {
    for (int i = 0; i < frames; ++i) player.play(1 / rate, {});
}

/// Drags, cuts and clicks all over the stage.
void fiddle(Player& player, int frames, unsigned seed) {
    support::Random random(seed);
    Pointer pointer;
    pointer.present = true;
    for (int i = 0; i < frames; ++i) {
        pointer.pressed = i % 6 == 0 && random.below(4) != 0;
        if (i % 6 == 0) {
            pointer.at = player.scene().size * (Point(random.vector<float>(0.4)) + 0.5F);
            pointer.down = pointer.pressed;
            pointer.cutting = !pointer.pressed;
        }
        pointer.at += Point(random.vector<float>(30));
        player.play(Player::frameSeconds, pointer);
    }
}

/// Puts each slider and switch at an end: all high, then all low, then at random.
void goToExtremes(Player& player, unsigned turn) {
    support::Random random(turn);
    const auto high = [&] { return turn < 2 ? turn == 0 : random.below(2) == 0; };
    player.useStepper(turn);
    for (const demo::Slider& slider : player.scene().sliders)
        *slider.value = high() ? slider.high : slider.low;
    for (const demo::Toggle& toggle : player.scene().toggles) *toggle.value = high();
}

/// Rewinds, and plays the same input again. Once its buffers have grown, that must take no more.
std::size_t bytesLeakedByRetakes(Player& player) {
    const double start = player.time() - 0.05;
    std::size_t bytes[5] = {};
    for (std::size_t& after : bytes) {
        player.seek(start), player.paused = false;
        fiddle(player, 3, 1);
        after = support::liveBytes();
    }
    return bytes[4] - std::min(bytes[4], *std::max_element(bytes, bytes + 4));
}

template <class Test>
void forEachScene(Test test) {
    for (std::size_t i = 0; i < demo::scenes().size(); ++i) {
        CAPTURE(demo::scenes()[i].name);
        test(i);
    }
}

}  // namespace

TEST_SUITE_BEGIN("demos");

TEST_CASE("scenes move without input, the same way each time and at any frame rate") {
    forEachScene([](std::size_t index) {
        Player at60(index);
        const auto start = picture(at60);
        play(at60, 30);
        Player at144(index);
        play(at144, 72, 144);
        CHECK(picture(at60) != start);
        CHECK(picture(at60) == picture(at144));
        at60.reset();
        CHECK(picture(at60) == start);
    });
}

TEST_CASE("scenes answer the pointer") {
    forEachScene([](std::size_t index) {
        Player left(index);
        play(left, 60);
        Player touched(index);
        fiddle(touched, 60, 2);
        CHECK(picture(left) != picture(touched));
    });
}

// tests/demos/stress sets the steps to 20,000, by when the timeline is full and memory must be
// flat.
TEST_CASE("scenes survive rough handling, with each stepper and the sliders at both ends") {
    const char* const wanted = std::getenv("TRAER_STRESS_STEPS");  // NOLINT(concurrency-mt-unsafe)
    const int steps = wanted != nullptr ? std::stoi(wanted) : 0;
    for (std::size_t index = 0; index < demo::scenes().size(); ++index) {
        SUBCASE(demo::scenes()[index].name.c_str()) {
            Player player(index);
            const std::size_t steppers = std::max<std::size_t>(2, player.scene().steppers.size());
            const int turns = steps > 0 ? 100 : static_cast<int>(steppers);
            const int frames = std::max(12, steps * 60 / player.scene().stepsPerSecond / turns);
            std::size_t peaks[2] = {};
            for (int turn = 0; turn < turns; ++turn) {
                // The input comes round again, so that a scene that it makes larger is no leak.
                const auto seed = static_cast<unsigned>(turn % 50);
                goToExtremes(player, seed);
                fiddle(player, frames, seed);
                CHECK(reachOf(player) < furthestThrow(player.time()));
                if (turn % 10 == 1) player.seek(player.time() - 0.05), player.paused = false;
                std::size_t& peak = peaks[turn < 70 ? 0 : 1];
                peak = std::max(peak, support::liveBytes());
            }
            if (steps > 0) CHECK(peaks[1] <= peaks[0] + peaks[0] / 10);
            CHECK(bytesLeakedByRetakes(player) == 0);
        }
    }
}

TEST_CASE("a net that explodes passes that bound within one turn") {
    traer::ParticleSystemF physics(1000, 0);
    physics.setStepper(traer::SemiImplicitEuler{});
    physics.onNonFinite([](const auto& /*report*/) {});
    // A tenth stiffer than this step allows.
    const auto net = makeGrid(physics, {{0, 0, 0}, {400, 0, 0}, {0, 400, 0}, 21, 21}, {63'400, 0});
    net.at(0, 0)->fixed = true;
    for (int i = 0; i < 48; ++i) physics.advance(1.0F / 240);
    float reach = 0;
    for (auto& p : net.particles) reach = std::max(reach, glm::length(p->position));
    CHECK(reach > furthestThrow(physics.time()));
}

TEST_CASE("every scene rewinds to what it showed, and plays on from there as it did") {
    forEachScene([](std::size_t index) {
        Player player(index);
        fiddle(player, 34, 1);
        const double time = player.time();
        const auto then = picture(player);
        fiddle(player, 8, 2);
        const auto later = picture(player);
        player.seek(0.1);
        CHECK(picture(player) != then);
        player.seek(99);
        CHECK(picture(player) == later);
        player.seek(time);
        CHECK(picture(player) == then);

        player.paused = false;
        fiddle(player, 8, 2);
        CHECK(picture(player) == later);
    });
}

TEST_CASE(
    "the timeline replays old settings, keeps the present ones, and forgets what is long past") {
    Player player(demo::sceneNamed("bouncy-balls"));
    float& pull = *player.scene().sliders[0].value;
    play(player, 1300);
    const std::size_t full = support::liveBytes();
    play(player, 3600);
    CHECK(support::liveBytes() < full + 2000);
    pull = 500;
    player.useStepper(1);
    play(player, 10);
    const auto shown = picture(player);
    CHECK(player.earliest() == support::about(62));
    pull = 20'000;
    player.useStepper(0);

    demo::Canvas canvas;
    demo::Timeline timeline;
    player.draw(canvas, {800, 800});
    CHECK(timeline.handle(player, {{200, 200}, {}, true, true, true}, canvas).down);
    CHECK_FALSE(timeline.handle(player, {{184, 395}, {}, true, true, true}, canvas).down);
    CHECK(player.time() == support::about(72));
    player.seek(player.latest() - Player::frameSeconds);
    player.singleStep({});
    CHECK(picture(player) == shown);
    CHECK(pull == 20'000);
    CHECK(player.stepperIndex() == 0);
}

TEST_CASE("pause holds a scene, a single step is one frame, and reset keeps the settings") {
    Player player(0);
    const auto start = picture(player);
    player.paused = true;
    play(player, 5);
    CHECK(picture(player) == start);
    player.singleStep({});
    Player running(0);
    play(running, 1);
    CHECK(picture(player) == picture(running));

    const float high = *player.scene().sliders[0].value = player.scene().sliders[0].high;
    player.useStepper(2);
    player.reset();
    CHECK(*player.scene().sliders[0].value == high);
    CHECK(player.stepperIndex() == 2);
}

TEST_CASE("a scene that is opened after a rewind plays") {
    Player player(0);
    play(player, 5);
    player.seek(0);
    player.reset();
    CHECK(player.paused);
    player.open(1);
    play(player, 3);
    CHECK(player.time() == support::about(3 * Player::frameSeconds));
}

TEST_CASE("a scene that has thrown plays again once it is reset") {
    Player player(demo::sceneNamed("chains"));
    CHECK_THROWS(player.play(Player::frameSeconds, {Point(std::nanf(""))}));
    player.reset();
    play(player, 3);
    Player fresh(player.sceneIndex());
    play(fresh, 3);
    CHECK(picture(player) == picture(fresh));
}

TEST_CASE("a finger picks up what is under any part of it") {
    // A place beside something to drag, out of a mouse's reach.
    const std::pair<const char*, Point> misses[] = {{"cloth", {110, 300}},
                                                    {"flag", {500, 40}},
                                                    {"wake", {400, 365}},
                                                    {"water", {790, 310}},
                                                    {"letters", {150, 280}}};
    for (const auto& [name, at] : misses) {
        const auto dragged = [name = name, at = at](float radius) {
            Player player(demo::sceneNamed(name));
            for (int i = 0; i < 3; ++i)
                player.play(Player::frameSeconds, {at, at, true, true, i == 0, false, radius});
            return picture(player);
        };
        const std::string scene = name;
        CAPTURE(scene);
        CHECK(dragged(1) == dragged(0));
        CHECK(dragged(54) != dragged(0));  // 22 pixels of a phone's 390.
    }
}

TEST_CASE("a pointer that was lifted does not stir the way to where it lands") {
    const auto stirred = [](Point second, bool lifts) {
        Player player(demo::sceneNamed("smoke"));
        player.play(Player::frameSeconds, {{200, 560}, {}, true});
        if (lifts) player.liftPointer();
        player.play(Player::frameSeconds, {second, {}, true});
        return picture(player);
    };
    const auto still = stirred({200, 560}, false);
    CHECK(stirred({480, 560}, true) == still);
    CHECK(stirred({480, 560}, false) != still);
}

TEST_CASE("a finger is told of no mouse, and has a tool for each scene's right button") {
    for (const demo::SceneEntry& entry : demo::scenes()) {
        CAPTURE(entry.name);
        std::string help = entry.tools.empty() ? entry.help : "";
        bool hasRight = false;
        for (const demo::Tool& tool : entry.tools) {
            help += tool.help;
            hasRight = hasRight || tool.button == demo::Tool::right;
        }
        for (const char* word : {"lick", "button", "ight-", "Shift", "pointer", "mouse"})
            CHECK_FALSE(support::contains(help, word));
        CHECK(hasRight == (support::contains(entry.help, "ight-") ||
                           support::contains(entry.help, "right button")));
    }
}

TEST_SUITE_END();
