#include "demos/app/options.hpp"

#include <CLI/CLI.hpp>
#include <stdexcept>

#include "demos/stage/scene.hpp"

namespace demo {
namespace {

constexpr int mostFrames = 1'000'000;
constexpr int defaultFrames = 180;

std::string unlessFolder(const std::string& name) {
    return !name.empty() && name[0] != '-' ? "" : "it takes a folder, not '" + name + "'";
}

std::string unlessPng(const std::string& name) {
    const bool isPng = name.size() > 4 && name.substr(name.size() - 4) == ".png";
    return isPng ? "" : "it takes a name ending in .png, not '" + name + "'";
}

void declare(CLI::App& app, Options& options, std::string& scene) {
    app.add_option("SCENE", scene, "The scene to open")->type_name("");
    app.add_option("--frames", options.frames,
                   "Run N frames of 1/60 s with no input, the same each time")
        ->option_text("N")
        ->check(CLI::Range(0, mostFrames));
    app.add_option("--screenshot", options.screenshot,
                   "Open no window, and save the last frame (by default, of " +
                       std::to_string(defaultFrames) + ")")
        ->option_text("FILE.png")
        ->check(unlessPng);
    app.add_option("--record", options.record,
                   "Likewise, but save every frame: DIR/frame-0000001.png and on")
        ->option_text("DIR")
        ->check(unlessFolder);
    app.add_option("--export", options.exports,
                   "Likewise, but as OBJ for a renderer and SVG for a plotter")
        ->option_text("DIR")
        ->check(unlessFolder);
    app.add_option("--model", options.model, "Drape the cloth over a model of your own")
        ->option_text("FILE.obj");
    app.add_flag("--list", options.list, "List the scenes");
    app.footer("demos/run --web [PORT] serves the scenes to a browser, at http://127.0.0.1:8000");
}

}  // namespace

Options parseOptions(int count, const char* const* words) {
    Options options;
    std::string scene;
    CLI::App app("", "demos/run");
    app.allow_windows_style_options(false);
    declare(app, options, scene);
    try {
        app.parse(count, words);
    } catch (const CLI::CallForHelp&) {
        options.help = app.help();
        return options;
    } catch (const CLI::ParseError& error) {
        throw std::invalid_argument(error.what() + ("\n\n" + app.help()));
    }
    if (scene.empty() && options.model) scene = "drape";
    if (!scene.empty()) options.scene = sceneNamed(scene);
    if (options.films() && !options.frames) options.frames = defaultFrames;
    return options;
}

}  // namespace demo
