#include "demos/app/film.hpp"

#include <filesystem>
#include <iostream>
#include <optional>
#include <set>
#include <stdexcept>

#include "demos/app/window.hpp"

namespace demo {
namespace {

namespace fs = std::filesystem;

/// Frames left from another run would be overwritten, or end up in this one's video.
void prepareFolder(const fs::path& folder) {
    std::error_code error;
    fs::create_directories(folder, error);
    if (error)
        throw std::runtime_error("cannot make the folder " + folder.string() + ": " +
                                 error.message());
    for (const auto& file : fs::directory_iterator(folder)) {
        if (file.path().filename().string().rfind("frame-", 0) != 0) continue;
        throw std::runtime_error(folder.string() +
                                 " has frames already: remove them, or name another folder");
    }
}

void showProgress(int done, int all) {
    constexpr int width = 30;
    if (done > 1 && 100 * done / all == 100 * (done - 1) / all) return;
    const auto filled = static_cast<std::size_t>(width * done / all);
    std::cerr << "\r[" << std::string(filled, '#') << std::string(width - filled, '.') << "] "
              << done << '/' << all << (done == all ? "\n" : "");
}

}  // namespace

void saveScreenshot(const Player& player, Point size, const std::string& path) {
    Canvas canvas;
    player.draw(canvas, size);
    Darkroom(size).save(canvas, path);
    std::cout << "Wrote " << fs::absolute(path).string() << std::endl;
}

void film(const Options& options) {
    const int frames = options.frames.value_or(0);
    const HiddenContext context;
    std::optional<Darkroom> darkroom;
    if (!options.exports.empty()) prepareFolder(options.exports);
    if (!options.record.empty()) {
        darkroom.emplace(stagePixels);
        prepareFolder(options.record);
    }
    if (!options.screenshot.empty()) Darkroom::checkPath(options.screenshot);
    Player player(options.scene);
    Canvas canvas;
    for (int frame = 1; frame <= frames; ++frame) {
        player.play(Player::frameSeconds, {});
        const std::string name = format("frame-%07.0f", frame);
        if (darkroom) {
            player.draw(canvas, stagePixels);
            darkroom->save(canvas, (fs::path(options.record) / (name + ".png")).string());
        }
        if (!options.exports.empty())
            player.exportFrame((fs::path(options.exports) / name).string());
        if (darkroom || !options.exports.empty()) showProgress(frame, frames);
    }
    for (const std::string& folder : std::set{options.record, options.exports}) {
        if (!folder.empty())
            std::cout << "Wrote " << frames << " frames in " << fs::absolute(folder).string()
                      << '\n';
    }
    if (!options.screenshot.empty()) saveScreenshot(player, stagePixels, options.screenshot);
}

}  // namespace demo
