// Every scene of the demo app, with no display.

#include <algorithm>
#include <cstdlib>
#include <functional>
#include <iterator>
#include <set>
#include <string>

#include "demos/stage/player.hpp"
#include "demos/stage/timeline.hpp"
#include "tests/support/allocations.hpp"
#include "tests/support/testing.hpp"

using demo::Player;
using demo::Point;
using demo::Pointer;

namespace {

demo::Canvas drawing(const Player& player) {
    demo::Canvas canvas;
    player.draw(canvas, {960, 640});
    return canvas;
}

std::vector<Point> picture(const Player& player) {
    const demo::Canvas canvas = drawing(player);
    std::vector<Point> points;
    for (const demo::Vertex& vertex : canvas.vertices()) points.push_back(vertex.at);
    for (const demo::Vertex& vertex : canvas.sparks()) points.push_back(vertex.at);
    for (const std::uint8_t byte : canvas.image().rgba) points.emplace_back(byte);
    return points;
}

/// Where the corners of its shapes and its sparks are, as shares of the stage.
std::vector<Point> placesIn(const Player& player) {
    const demo::Canvas canvas = drawing(player);
    std::vector<Point> places;
    for (const auto* vertices : {&canvas.vertices(), &canvas.sparks()}) {
        for (const demo::Vertex& vertex : *vertices)
            places.push_back(vertex.at / player.scene().size);
    }
    return places;
}

bool isOnStage(Point place) { return place.x >= 0 && place.x < 1 && place.y >= 0 && place.y < 1; }

/// The longest side that is drawn, in diagonals of the stage. What is cut off or thrown may fly any
/// distance, but only what explodes is stretched.
double longestSideOf(const Player& player) {
    const demo::Canvas canvas = drawing(player);
    const std::vector<demo::Vertex>& corners = canvas.vertices();
    double longest = 0;
    for (std::size_t i = 0; i < corners.size(); ++i) {
        const double side = glm::distance(corners[i].at, corners[i - i % 3 + (i + 1) % 3].at);
        if (!std::isfinite(side)) return support::infinity;
        longest = std::max(longest, side);
    }
    return longest / glm::length(player.scene().size);
}
constexpr double longestSide = 2;

/// The share of what is drawn that is no further from the stage than that is wide and high.
double shareNearStage(const Player& player) {
    const std::vector<Point> places = placesIn(player);
    const auto isNear = [](Point place) { return isOnStage((place + 1.0F) / 3.0F); };
    return static_cast<double>(std::count_if(places.begin(), places.end(), isNear)) /
           static_cast<double>(places.size());
}

/// How many cells of 8 pixels have a corner in only one of two scenes, and how many cells of their
/// images differ plainly.
std::size_t visibleDifference(const Player& first, const Player& second) {
    const auto cellsOf = [](const Player& player) {
        std::set<std::pair<int, int>> cells;
        for (const Point place : placesIn(player)) {
            if (isOnStage(place))
                cells.emplace(static_cast<int>(120 * place.x), static_cast<int>(80 * place.y));
        }
        return cells;
    };
    const auto a = cellsOf(first), b = cellsOf(second);
    std::vector<std::pair<int, int>> inOne;
    std::set_symmetric_difference(a.begin(), a.end(), b.begin(), b.end(),
                                  std::back_inserter(inOne));
    const auto one = drawing(first).image().rgba, other = drawing(second).image().rgba;
    std::size_t bytes = 0;
    for (std::size_t i = 0; i < one.size(); ++i)
        bytes += std::abs(one[i] - other.at(i)) > 16 ? 1U : 0U;
    return inOne.size() + bytes / 4;
}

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

/// Presses on something that is drawn, drags it to the middle, and holds it there.
void dragSomething(Player& player, int frames) {
    std::vector<Point> places = placesIn(player);
    places.erase(std::remove_if(places.begin(), places.end(), std::not_fn(isOnStage)),
                 places.end());
    const Point from = places.at(places.size() * 2 / 3);
    for (int i = 0; i < frames; ++i) {
        const float share = std::min(1.0F, 3 * static_cast<float>(i) / static_cast<float>(frames));
        const Point at = glm::mix(from, Point(0.5F), share);
        player.play(Player::frameSeconds, {at * player.scene().size, {}, true, true, i == 0});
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
        player.seek(start);
        player.paused = false;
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

TEST_CASE("scenes answer the pointer with a change that can be seen, and that outlasts it" *
          doctest::test_suite("long")) {
    forEachScene([](std::size_t index) {
        Player left(index), touched(index);
        play(left, 61);
        fiddle(touched, 30, 2);
        dragSomething(touched, 30);
        play(touched, 1);
        CHECK(visibleDifference(left, touched) >= 20);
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
                CHECK(longestSideOf(player) < longestSide);
                // In a long run all of a cloth may be cut down.
                CHECK(shareNearStage(player) > (player.time() < 3 ? 0.9 : 0));
                if (turn % 10 == 1) {
                    player.seek(player.time() - 0.05);
                    player.paused = false;
                }
                std::size_t& peak = peaks[turn < 70 ? 0 : 1];
                peak = std::max(peak, support::liveBytes());
            }
            if (steps > 0) CHECK(peaks[1] <= peaks[0] + peaks[0] / 10);
            CHECK(bytesLeakedByRetakes(player) == 0);
        }
    }
}

TEST_CASE("a net that explodes is stretched past that bound within one turn") {
    traer::ParticleSystemF physics(1000, 0);
    physics.setStepper(traer::SemiImplicitEuler{});
    physics.onNonFinite([](const auto& /*report*/) {});
    // A tenth stiffer than this step allows.
    const auto net = makeGrid(physics, {{0, 0, 0}, {400, 0, 0}, {0, 400, 0}, 21, 21}, {63'400, 0});
    net.at(0, 0)->fixed = true;
    for (int i = 0; i < 48; ++i) physics.advance(1.0F / 240);
    float longest = 0;
    for (auto& spring : net.springs) longest = std::max(longest, spring->currentLength());
    CHECK(longest > longestSide * glm::length(Point(960, 640)));
}

TEST_CASE("every scene rewinds to what it showed, and plays on from there as it did" *
          doctest::test_suite("long")) {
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
