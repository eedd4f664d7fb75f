// Changing a scene file so that its checksums still hold, as only malice or a fault of ours could.
#pragma once

#include <cstdint>
#include <string>

#include "traer/files/checksum.hpp"
#include "traer/store/columns.hpp"

namespace support {

/// It follows docs/file-format.md, as far as the lengths fit.
inline std::string resealed(std::string file) {
    using traer::detail::checksum;
    const auto part = [&](std::size_t at, std::size_t size) {
        return std::string_view(file).substr(at, size);
    };
    const auto put = [&](std::size_t at, auto number) {
        traer::detail::copyLittleEndian<sizeof number>(&file[at], &number);
    };
    if (file.size() < 24) return file;
    std::uint64_t chain = checksum(part(0, 16), 0);
    put(16, chain);
    for (std::size_t at = 24; at + 20 <= file.size();) {
        const auto length = traer::detail::numberAt<std::uint64_t>(&file[at]);
        put(at + 8, static_cast<std::uint32_t>(checksum(part(at, 8), chain)));
        if (length > file.size() - at - 20) break;
        const auto size = static_cast<std::size_t>(length);
        put(at + 12 + size, chain = checksum(part(at + 12, size), chain));
        at += size + 20;
    }
    return file;
}

}  // namespace support
