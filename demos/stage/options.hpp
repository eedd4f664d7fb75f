// The command line.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

namespace demo {

/// What the command line asks for.
struct Options {
    std::size_t scene = 0;  ///< A row of `scenes()`.
    std::optional<int> frames;
    std::string screenshot;
    std::string record, exports;  ///< Folders.
    std::optional<std::string> model;
    bool list = false;
    bool help = false;

    /// Whether it writes files, and opens no window.
    [[nodiscard]] bool films() const {
        return !screenshot.empty() || !record.empty() || !exports.empty();
    }
};

/// Throws `std::invalid_argument` with a message that lists what would be right.
[[nodiscard]] Options parseOptions(const std::vector<std::string>& arguments);

/// The usage line and the options.
[[nodiscard]] std::string usage();
/// A line per scene.
[[nodiscard]] std::string sceneList();

/// A key and what it does.
struct KeyHelp {
    const char* key;
    const char* action;
};

inline constexpr KeyHelp keyHelp[] = {
    {"Space", "pause"},
    {", .", "a frame back, on"},
    {"[ ]", "a second back, on"},
    {"R", "reset"},
    {"N B", "next scene, back"},
    {"S", "switch stepper"},
    {"1 to 9", "flip a switch"},
    {"P", "screenshot"},
    {"E", "export OBJ, SVG"},
    {"H", "hide panel"},
    {"Esc", "quit"},
};

}  // namespace demo
