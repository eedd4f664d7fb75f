// Counts what the program takes from operator new, which allocations.cpp replaces.
#pragma once

#include <cstddef>

namespace support {

/// How many times operator new has been called.
[[nodiscard]] std::size_t allocationCount();

/// How many bytes it has handed out that are not yet deleted.
[[nodiscard]] std::size_t liveBytes();

}  // namespace support
