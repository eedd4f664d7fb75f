// Counts what the program takes from operator new, which allocations.cpp replaces.
#pragma once

#include <cstddef>

namespace support {

/// How many times operator new has been called.
[[nodiscard]] std::size_t allocationCount();

/// How many bytes it has handed out that are not yet deleted.
[[nodiscard]] std::size_t liveBytes();

/// How many bytes it has handed out in all.
[[nodiscard]] std::size_t allocatedBytes();

/// Lets this many more allocations succeed while it lives, and makes all after them fail.
class ScarceMemory {
public:
    explicit ScarceMemory(std::size_t allocations);
    ScarceMemory(const ScarceMemory&) = delete;
    ScarceMemory& operator=(const ScarceMemory&) = delete;
    ~ScarceMemory();
};

}  // namespace support
