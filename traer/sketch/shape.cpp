#include "traer/sketch/shape.hpp"

namespace traer::detail {

std::vector<Corners> cornersOf(const std::vector<Triangle>& triangles) {
    std::vector<Corners> corners;
    corners.reserve(triangles.size());
    for (const Triangle& triangle : triangles) corners.push_back(triangle.corners);
    return corners;
}

std::vector<Corners> cornersOf(const std::vector<Triangle>& triangles,
                               const std::vector<std::uint32_t>& index) {
    std::vector<Corners> corners = cornersOf(triangles);
    for (Corners& three : corners) {
        for (std::uint32_t& corner : three) {
            requireBetween("Shape", "a triangle's corner", corner, 0,
                           static_cast<double>(index.size()) - 1);
            corner = index[corner];
        }
    }
    return corners;
}

}  // namespace traer::detail
