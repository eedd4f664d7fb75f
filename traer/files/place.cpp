#include "traer/files/place.hpp"

#include <cerrno>
#include <filesystem>
#include <fstream>
#include <system_error>

#include "traer/base/file_error.hpp"
#include "traer/files/replacement.hpp"
#include "traer/files/unread_files.hpp"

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

std::string textOf(const std::filesystem::path& path) {
    const auto text = path.u8string();
    return {text.begin(), text.end()};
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
auto orFail(const char* call, const std::string& what, Call attempt) {
    try {
        return attempt();
    } catch (const std::system_error& error) {
        throw FileError(FileError::Cause::system, std::string("traer: ") + call + ": cannot " +
                                                      what + ": " + error.code().message());
    }
}

void readFile(const std::string& name, const std::function<bool(const Source&)>& read) {
    const std::string what = "read \"" + name + '"';
    const std::filesystem::path path = orFail("load", what, [&] { return pathOf(name); });
    std::ifstream file;
    try {
        orFail("load", what, [&] {
            if (std::filesystem::is_directory(path))
                throw std::system_error(std::make_error_code(std::errc::is_a_directory));
            file.open(path, std::ios::binary);
            if (!file) throw std::system_error(errno, std::generic_category());
        });
        setUnread(path, !read(sourceOf(file)));
    } catch (const FileError& error) {
        setUnread(path, true);
        std::string message = error.what();
        if (file.is_open()) message += " (\"" + name + "\")";
        if (const std::filesystem::path place = placeToKeep(path); !place.empty())
            message += ". A save to that path will keep the file as " + textOf(place.filename());
        throw FileError(error.cause(), message);
    } catch (...) {
        setUnread(path, true);
        throw;
    }
}

}  // namespace

Output outputTo(const char* call, const std::string& path, Survives survives) {
    return [=](const auto& write) {
        return orFail(call, "write \"" + path + '"', [&] {
            Replacement file(pathOf(path));
            write([&file](std::string_view bytes) { file.append(bytes); });
            return textOf(file.commit(survives == Survives::powerCut));
        });
    };
}

Output outputTo(const char* call, std::ostream& stream) {
    const auto use = [call, &stream](auto action) {
        quietly(action);
        if (!stream)
            throw FileError(
                FileError::Cause::system,
                std::string("traer: ") + call + ": the stream is not open, or has failed");
    };
    return [use, &stream](const auto& write) {
        write([&](std::string_view bytes) {
            use([&] { stream.write(bytes.data(), static_cast<std::streamsize>(bytes.size())); });
        });
        use([&] { stream.flush(); });
        return std::string();
    };
}

Input inputFrom(const std::string& path) {
    return {[path](const auto& read) { readFile(path, read); }, false};
}

Input inputFrom(std::istream& stream) {
    return {[&stream](const auto& read) { read(sourceOf(stream)); }, true};
}

}  // namespace traer::detail
