// Stands in for obj.cpp where tinyobjloader 2 is missing.

#include <stdexcept>

#include "demos/app/obj.hpp"

namespace demo {

Model loadObj(const std::string& /*path*/) {
    throw std::runtime_error(
        "--model needs tinyobjloader 2, which was not found when the demos were built. Install it "
        "where CMake finds it, from apt, vcpkg or its source, and run this again");
}

}  // namespace demo
