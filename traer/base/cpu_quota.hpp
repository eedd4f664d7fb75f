// How many processors' worth of time a container allows.
#pragma once

#include <cstddef>
#include <optional>
#include <string>

namespace traer::detail {

/// Reads Linux's control groups, of either version, under a file system's root. It is rounded down,
/// as threads that wait for each other stall together once the quota is spent, and is at least 1.
[[nodiscard]] std::optional<std::size_t> cpuQuota(const std::string& root = "");

}  // namespace traer::detail
