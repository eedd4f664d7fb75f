#include "demos/stage/options.hpp"

#include <algorithm>
#include <charconv>
#include <stdexcept>

#include "demos/stage/scene.hpp"

namespace demo {
namespace {

constexpr int mostFrames = 1'000'000;
constexpr int defaultFrames = 180;

std::size_t sceneNamed(const std::string& name) {
    for (std::size_t i = 0; i < scenes().size(); ++i) {
        if (scenes()[i].name == name) return i;
    }
    throw std::invalid_argument("there is no scene '" + name + "'. The scenes are:\n" +
                                sceneList());
}

int frameCount(const std::string& text) {
    int frames = -1;
    const char* const end = text.data() + text.size();
    if (std::from_chars(text.data(), end, frames).ptr != end || frames < 0 || frames > mostFrames) {
        throw std::invalid_argument("--frames takes a whole number from 0 to " +
                                    std::to_string(mostFrames) + ", not '" + text + "'\n");
    }
    return frames;
}

std::string folderName(const std::string& option, const std::string& name) {
    if (!name.empty() && name[0] != '-') return name;
    throw std::invalid_argument(option + " takes a folder, not '" + name + "'\n");
}

std::string pngName(const std::string& name) {
    if (name.size() <= 4 || name.substr(name.size() - 4) != ".png") {
        throw std::invalid_argument("--screenshot takes a name ending in .png, not '" + name +
                                    "'\n");
    }
    return name;
}

}  // namespace

Options parseOptions(const std::vector<std::string>& arguments) {
    Options options;
    bool named = false;
    for (auto word = arguments.begin(); word != arguments.end(); ++word) {
        const auto value = [&] {
            if (word + 1 != arguments.end()) return *++word;
            throw std::invalid_argument(*word + " needs a value\n\n" + usage());
        };
        if (*word == "--frames") {
            options.frames = frameCount(value());
        } else if (*word == "--screenshot") {
            options.screenshot = pngName(value());
        } else if (*word == "--record") {
            options.record = folderName("--record", value());
        } else if (*word == "--export") {
            options.exports = folderName("--export", value());
        } else if (*word == "--model") {
            options.model = value();
        } else if (*word == "--list") {
            options.list = true;
        } else if (*word == "--help" || *word == "-h") {
            options.help = true;
        } else if (word->rfind('-', 0) == 0) {
            throw std::invalid_argument("there is no option '" + *word + "'\n\n" + usage());
        } else if (std::exchange(named, true)) {
            throw std::invalid_argument("name one scene, not also '" + *word + "'\n\n" + usage());
        } else {
            options.scene = sceneNamed(*word);
        }
    }
    if (options.model && !named) options.scene = sceneNamed("drape");
    if (options.films() && !options.frames) options.frames = defaultFrames;
    return options;
}

std::string usage() {
    return "Usage: demos/run [SCENE] [--frames N] [--screenshot FILE.png] [--record DIR]\n"
           "                 [--export DIR] [--model FILE.obj] [--list] [--help]\n"
           "       demos/run --web [PORT]\n"
           "  --frames N             run N frames of 1/60 s with no input, the same each time\n"
           "  --screenshot FILE.png  open no window, and save the last frame (by default, of " +
           std::to_string(defaultFrames) +
           ")\n"
           "  --record DIR           likewise, but save every frame: DIR/frame-0000001.png and on\n"
           "  --export DIR           likewise, but as OBJ for a renderer and SVG for a plotter\n"
           "  --model FILE.obj       drape the cloth over a model of your own\n"
           "  --web [PORT]           serve the scenes to a browser, at http://127.0.0.1:8000\n"
           "  --list                 list the scenes\n"
           "  --help                 show the options, scenes and keys\n";
}

std::string sceneList() {
    std::size_t width = 0;
    for (const SceneEntry& entry : scenes()) width = std::max(width, entry.name.size() + 2);
    std::string text;
    for (const SceneEntry& entry : scenes()) {
        text +=
            "  " + entry.name + std::string(width - entry.name.size(), ' ') + entry.about + "\n";
    }
    return text;
}

}  // namespace demo
