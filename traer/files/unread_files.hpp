// The files that a load could not take in whole, which a save must therefore not destroy.
// Only compiled files include this.
#pragma once

#include <filesystem>

namespace traer::detail {

/// Notes, for the whole process, whether the file at a path holds something that was not loaded.
void setUnread(const std::filesystem::path& path, bool isUnread);

/// Where the file at a path is to be kept before it is replaced: the first of NAME.kept-1,
/// NAME.kept-2 and so on that is free. It is empty if there is no need.
[[nodiscard]] std::filesystem::path placeToKeep(const std::filesystem::path& path);

}  // namespace traer::detail
