// The checksum of a scene file.
#pragma once

#include <cstdint>
#include <string_view>

namespace traer::detail {

/// XXH64, as Yann Collet specified it. It keeps up with memory, which a CRC by tables does not.
[[nodiscard]] std::uint64_t checksum(std::string_view bytes, std::uint64_t seed);

}  // namespace traer::detail
