// The scenes, for the gallery's page. engine.d.ts declares these functions.

#include <emscripten/bind.h>
#include <emscripten/html5.h>

#include <optional>

#include "demos/stage/keys.hpp"
#include "demos/stage/player.hpp"
#include "demos/web/painter.hpp"

namespace demo {
namespace {

using emscripten::val;

struct Show {
    WebPainter painter;
    Player player;
    Canvas canvas;
    Pointer pointer;

    explicit Show(std::size_t scene) : player(scene) {}
};
std::optional<Show> show;

val objectOf(std::initializer_list<std::pair<const char*, val>> fields) {
    val object = val::object();
    for (const auto& [name, value] : fields) object.set(name, value);
    return object;
}
template <class List, class Describe>
val listOf(const List& items, Describe describe) {
    val list = val::array();
    for (const auto& item : items) list.call<void>("push", describe(item));
    return list;
}
val textOf(const char* text) { return val(std::string(text)); }

val describeTool(const Tool& tool) {
    const char* const buttons[] = {"none", "left", "right"};
    return objectOf({{"button", textOf(buttons[static_cast<int>(tool.button)])},
                     {"name", textOf(tool.name)},
                     {"help", textOf(tool.help)}});
}

val sceneTable() {
    return listOf(scenes(), [](const SceneEntry& entry) {
        return objectOf({{"name", val(entry.name)},
                         {"about", val(entry.about)},
                         {"help", val(entry.help)},
                         {"tools", listOf(entry.tools, describeTool)},
                         {"group", val(entry.group)}});
    });
}

val keyTable() {
    return listOf(keyHelp, [](const KeyHelp& help) {
        return objectOf({{"key", textOf(help.key)}, {"action", textOf(help.action)}});
    });
}

bool open(std::size_t scene) {
    if (show) return show->player.open(scene), true;
    EmscriptenWebGLContextAttributes wanted;
    emscripten_webgl_init_context_attributes(&wanted);
    wanted.majorVersion = 2;
    wanted.alpha = wanted.depth = EM_FALSE;
    const auto context = emscripten_webgl_create_context("#shapes", &wanted);
    if (context <= 0) return false;
    emscripten_webgl_make_context_current(context);
    show.emplace(scene);
    return true;
}

val state() {
    const Player& player = show->player;
    const auto slider = [](const Slider& it) {
        return objectOf({{"name", textOf(it.name)},
                         {"value", val(*it.value)},
                         {"low", val(it.low)},
                         {"high", val(it.high)},
                         {"choice", textOf(it.choice())}});
    };
    const auto toggle = [](const Toggle& it) {
        return objectOf({{"name", textOf(it.name)}, {"value", val(*it.value)}});
    };
    const auto stepper = [](const StepperChoice& it) { return textOf(it.name); };
    return objectOf({{"sliders", listOf(player.scene().sliders, slider)},
                     {"toggles", listOf(player.scene().toggles, toggle)},
                     {"steppers", listOf(player.scene().steppers, stepper)},
                     {"stepper", val(player.stepperIndex())},
                     {"paused", val(player.paused)},
                     {"time", val(player.time())},
                     {"earliest", val(player.earliest())},
                     {"latest", val(player.latest())}});
}

void play(double seconds, const val& hand) {
    const Rect view = show->canvas.view();
    Pointer& pointer = show->pointer;
    pointer.at = glm::mix(view.low, view.high, Point(hand["x"].as<float>(), hand["y"].as<float>()));
    pointer.radius = hand["radius"].as<float>() * (view.high.x - view.low.x);
    pointer.present = hand["present"].as<bool>();
    pointer.down = hand["down"].as<bool>();
    pointer.pressed = hand["pressed"].as<bool>();
    pointer.cutting = hand["cutting"].as<bool>();
    if (hand["landed"].as<bool>()) show->player.liftPointer();
    show->player.play(seconds, pointer);
}

val draw(float width, float height, float leastText) {
    Canvas& canvas = show->canvas;
    canvas.leastTextPixels = leastText;
    show->player.draw(canvas, {width, height});
    show->painter.paint(canvas, {width, height});
    return listOf(canvas.labels(), [&](const Label& label) {
        const Point at = (label.at - canvas.view().low) / canvas.pixel();
        const auto c = toBytes(label.color);
        return objectOf({{"text", val(label.text)},
                         {"x", val(at.x)},
                         {"y", val(at.y)},
                         {"width", val(label.width / canvas.pixel())},
                         {"enlarged", val(label.isEnlarged)},
                         {"height", val(label.height / canvas.pixel())},
                         {"color", listOf(std::initializer_list<int>{c.r, c.g, c.b, c.a},
                                          [](int each) { return each; })}});
    });
}

void setSlider(std::size_t i, float value) { *show->player.scene().sliders.at(i).value = value; }
void setToggle(std::size_t i, bool value) { *show->player.scene().toggles.at(i).value = value; }
void useStepper(std::size_t i) { show->player.useStepper(i); }
void seek(double seconds) { show->player.seek(seconds); }
void press(const std::string& key) { show->player.press(key.at(0), show->pointer); }
void exportFrame(const std::string& stem) { show->player.exportFrame(stem); }

/// A C++ exception would reach the page without its message.
template <auto function, class Result, class... Parameters>
void offer(const char* name, Result (* /*signature*/)(Parameters...)) {
    emscripten::function(
        name, +[](Parameters... arguments) -> Result {
            try {
                return function(arguments...);
            } catch (const std::exception& error) {
                val::global("Error").new_(textOf(error.what())).throw_();
            }
        });
}

}  // namespace
}  // namespace demo

#define TRAER_OFFER(name) demo::offer<demo::name>(#name, demo::name)

EMSCRIPTEN_BINDINGS(gallery) {
    TRAER_OFFER(sceneTable), TRAER_OFFER(keyTable), TRAER_OFFER(open), TRAER_OFFER(state);
    TRAER_OFFER(play), TRAER_OFFER(draw), TRAER_OFFER(press), TRAER_OFFER(exportFrame);
    TRAER_OFFER(setSlider), TRAER_OFFER(setToggle), TRAER_OFFER(useStepper), TRAER_OFFER(seek);
}
