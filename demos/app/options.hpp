// The command line.
#pragma once

#include <cstddef>
#include <optional>
#include <string>

namespace demo {

/// What the command line asks for.
struct Options {
    std::size_t scene = 0;  ///< A row of `scenes()`.
    std::optional<int> frames;
    std::string screenshot;
    std::string record, exports;  ///< Folders.
    std::optional<std::string> model;
    bool list = false;
    /// The usage line and the options, if they were asked for.
    std::optional<std::string> help;

    /// Whether it writes files, and opens no window.
    [[nodiscard]] bool films() const {
        return !screenshot.empty() || !record.empty() || !exports.empty();
    }
};

/// Throws `std::invalid_argument` with a message that lists what would be right.
[[nodiscard]] Options parseOptions(int count, const char* const* words);

}  // namespace demo
