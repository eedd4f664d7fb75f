// Reading a Wavefront OBJ file.
#pragma once

#include <string>

#include "demos/stage/model.hpp"

namespace demo {

/// Throws `std::runtime_error`, with the cause, unless the file has a surface that can be used.
[[nodiscard]] Model loadObj(const std::string& path);

}  // namespace demo
