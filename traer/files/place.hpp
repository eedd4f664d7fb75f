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

/// A stream, or if that is null a path in UTF-8.
template <class Stream>
struct Place {
    Stream* stream = nullptr;
    std::string path{};
};

/// What a file must survive. Waiting for the disk would slow an export of many frames.
enum class Survives { kill, powerCut };

/// A path keeps what it had until all has been written.
void writeTo(const char* call, const Place<std::ostream>& place, Survives survives,
             const std::function<void(const Sink&)>& write);
/// Adds the path to the message of any `FileError`.
void readFrom(const Place<std::istream>& place, const std::function<void(const Source&)>& read);

}  // namespace traer::detail
