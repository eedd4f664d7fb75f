// What can go wrong with a file.
#pragma once

#include <stdexcept>
#include <string>

namespace traer {

/// A file or a stream could not be written, or could not be loaded. Nothing has changed.
class FileError : public std::runtime_error {
public:
    /// Why not.
    enum class Cause {
        system,          ///< The operating system refused: no such file, or a full disk.
        cutShort,        ///< It ends too soon.
        damaged,         ///< A checksum fails, or what it says cannot be.
        otherKind,       ///< It is no scene file.
        otherPrecision,  ///< It is of floats and the system of doubles, or the other way round.
        newerVersion,    ///< A later release wrote it.
        mismatch,        ///< It is sound, but has something that this program cannot take.
    };

    /// `what()` is the message.
    FileError(Cause why, const std::string& message) : std::runtime_error(message), cause_(why) {}

    /// Why not.
    [[nodiscard]] Cause cause() const noexcept { return cause_; }

private:
    Cause cause_;
};

namespace detail {

[[noreturn]] inline void failToLoad(FileError::Cause cause, const std::string& problem) {
    throw FileError(cause, "traer: load: " + problem);
}
[[noreturn]] inline void failAsDamaged(const std::string& problem) {
    failToLoad(FileError::Cause::damaged, "the file is damaged: " + problem);
}

}  // namespace detail
}  // namespace traer
