// Numbers as Java prints them.
#pragma once

#include <string>

namespace traer::detail {

/// The fewest digits that read back as the same float, such as "1.0", "0.25" or "1.5E10".
[[nodiscard]] std::string javaText(float value);

}  // namespace traer::detail
