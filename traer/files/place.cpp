#include "traer/files/place.hpp"

#include <cerrno>
#include <filesystem>
#include <fstream>
#include <system_error>

#include "traer/base/file_error.hpp"
#include "traer/files/replacement.hpp"

namespace traer::detail {
namespace {

std::filesystem::path pathOf(const std::string& text) {
    if (text.find('\0') != std::string::npos)
        throw std::system_error(std::make_error_code(std::errc::invalid_argument));
#ifdef __cpp_char8_t
    return std::u8string(text.begin(), text.end());
#else
    return std::filesystem::u8path(text);
#endif
}

/// Whether it throws at a failure is the caller's setting, so the state alone is to tell.
template <class Use>
void quietly(Use use) {
    try {
        use();
    } catch (const std::ios_base::failure&) {
        return;
    }
}

Source sourceOf(std::istream& stream) {
    if (!stream) failToLoad(FileError::Cause::system, "the stream is not open, or has failed");
    return [&stream](char* bytes, std::size_t count) {
        quietly([&] { stream.read(bytes, static_cast<std::streamsize>(count)); });
        if (stream.bad()) failToLoad(FileError::Cause::system, "reading failed");
        return static_cast<std::size_t>(stream.gcount());
    };
}

/// Runs a call to the operating system, and gives its refusal as a `FileError`.
template <class Call>
void orFail(const char* call, const std::string& what, Call attempt) {
    try {
        attempt();
    } catch (const std::system_error& error) {
        throw FileError(FileError::Cause::system, std::string("traer: ") + call + ": cannot " +
                                                      what + ": " + error.code().message());
    }
}

}  // namespace

void writeTo(const char* call, const Place<std::ostream>& place, Survives survives,
             const std::function<void(const Sink&)>& write) {
    if (place.stream == nullptr) {
        return orFail(call, "write \"" + place.path + '"', [&] {
            Replacement file(pathOf(place.path));
            write([&file](std::string_view bytes) { file.append(bytes); });
            file.commit(survives == Survives::powerCut);
        });
    }
    std::ostream& stream = *place.stream;
    const auto use = [&](auto action) {
        quietly(action);
        if (!stream)
            throw FileError(
                FileError::Cause::system,
                std::string("traer: ") + call + ": the stream is not open, or has failed");
    };
    write([&](std::string_view bytes) {
        use([&] { stream.write(bytes.data(), static_cast<std::streamsize>(bytes.size())); });
    });
    use([&] { stream.flush(); });
}

void readFrom(const Place<std::istream>& place, const std::function<void(const Source&)>& read) {
    if (place.stream != nullptr) return read(sourceOf(*place.stream));
    std::ifstream file;
    orFail("load", "read \"" + place.path + '"', [&] {
        const std::filesystem::path path = pathOf(place.path);
        if (std::filesystem::is_directory(path))
            throw std::system_error(std::make_error_code(std::errc::is_a_directory));
        file.open(path, std::ios::binary);
        if (!file) throw std::system_error(errno, std::generic_category());
    });
    try {
        read(sourceOf(file));
    } catch (const FileError& error) {
        throw FileError(error.cause(), error.what() + (" (\"" + place.path + "\")"));
    }
}

}  // namespace traer::detail
