#include "traer/files/unread_files.hpp"

#include <mutex>
#include <set>
#include <string>
#include <system_error>

namespace traer::detail {
namespace {

struct UnreadFiles {
    std::mutex mutex;
    /// Canonical, as a sketch may spell one path in two ways.
    std::set<std::filesystem::path> paths;
};

/// It never ends, as a sketch may save from the destructor of a static object.
UnreadFiles& unreadFiles() {
    static auto* const files = new UnreadFiles;
    return *files;
}

}  // namespace

void setUnread(const std::filesystem::path& path, bool isUnread) {
    std::error_code error;
    const std::filesystem::path file = std::filesystem::canonical(path, error);
    if (error || !std::filesystem::is_regular_file(file, error)) return;
    const std::lock_guard lock(unreadFiles().mutex);
    if (isUnread) {
        unreadFiles().paths.insert(file);
    } else {
        unreadFiles().paths.erase(file);
    }
}

std::filesystem::path placeToKeep(const std::filesystem::path& path) {
    std::error_code error;
    const std::filesystem::path file = std::filesystem::canonical(path, error);
    const std::lock_guard lock(unreadFiles().mutex);
    if (error || unreadFiles().paths.count(file) == 0) return {};
    for (int number = 1;; ++number) {
        std::filesystem::path place = file;
        place += ".kept-" + std::to_string(number);
        if (!std::filesystem::exists(std::filesystem::symlink_status(place, error))) return place;
    }
}

}  // namespace traer::detail
