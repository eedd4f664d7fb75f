// Runs a test on every instruction set that the library has for this machine.
#pragma once

#include <functional>

namespace support {

/// Calls `test` once per Highway target, or just once in a build without Highway.
void onEachTarget(const std::function<void()>& test);

}  // namespace support
