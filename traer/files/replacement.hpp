// Replacing a file in one move. Only compiled files include this.
#pragma once

#include <cstdio>
#include <filesystem>
#include <memory>
#include <string_view>

namespace traer::detail {

/// Writes to NAME.saving, which then takes the name. One left by a kill is used again, so they do
/// not pile up. All throw `std::system_error`.
class Replacement {
public:
    /// It follows a link, and keeps the permissions of the file that is there.
    explicit Replacement(std::filesystem::path path);
    Replacement(const Replacement&) = delete;
    Replacement& operator=(const Replacement&) = delete;
    ~Replacement();

    /// It holds nothing back, so a full disk shows before any of several files is committed.
    void append(std::string_view bytes);
    /// Returns where it kept the old file, if a load had left that unread.
    std::filesystem::path commit(bool waitsForDisk);

private:
    struct Close {
        void operator()(std::FILE* file) const noexcept { static_cast<void>(std::fclose(file)); }
    };

    std::filesystem::path target_, draft_;
    std::unique_ptr<std::FILE, Close> file_;
    bool isCommitted_ = false;
};

}  // namespace traer::detail
