// Where bytes go to and come from: a path, or a stream.
#pragma once

#include <cstddef>
#include <functional>
#include <iosfwd>
#include <string>
#include <string_view>

namespace traer::detail {

/// Takes all the bytes, or throws `FileError`.
using Sink = std::function<void(std::string_view bytes)>;
/// Gives as many as are asked for, or fewer at the end.
using Source = std::function<std::size_t(char* bytes, std::size_t count)>;

/// Opens a place, and has `write` fill it. Returns the path at which it kept an old file, or "".
using Output = std::function<std::string(const std::function<void(const Sink&)>& write)>;
struct Input {
    /// `read` returns whether it took in all that was there.
    std::function<void(const std::function<bool(const Source&)>& read)> open;
    bool mayGoOn;  ///< Whether other things may follow a scene there.
};

/// What a file must survive. Waiting for the disk would slow an export of many frames.
enum class Survives { kill, powerCut };

/// A path is in UTF-8. It keeps what it had until all has been written.
[[nodiscard]] Output outputTo(const char* call, const std::string& path, Survives survives);
[[nodiscard]] Output outputTo(const char* call, std::ostream& stream);
/// It adds the path to the message of any `FileError`. If the file is not taken in whole, the next
/// output to that path keeps it under another name.
[[nodiscard]] Input inputFrom(const std::string& path);
[[nodiscard]] Input inputFrom(std::istream& stream);

}  // namespace traer::detail
