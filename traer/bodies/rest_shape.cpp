// clang-format off
#include "traer/base/exact.hpp"
// clang-format on

#include "traer/bodies/rest_shape.hpp"

#include "traer/collision/box_tree.hpp"

namespace traer::detail {

double RestShape::extent() const {
    Aabb box;
    for (const Xyz& place : places) box.add(place);
    const Xyz sides = box.high - box.low;
    return std::max({sides.x, sides.y, sides.z});
}

double RestShape::area() const {
    double twice = 0;
    for (const Triangle& triangle : triangles) {
        const auto [a, b, c] = triangle.corners;
        twice += length(cross(places[b] - places[a], places[c] - places[a]));
    }
    return twice / 2;
}

bool areDistinct(std::vector<Handle<Owned>> particles) {
    std::sort(particles.begin(), particles.end());
    return !particles.empty() && noneIsNull(particles) &&
           std::adjacent_find(particles.begin(), particles.end()) == particles.end();
}

bool areGone(const std::vector<Handle<Owned>>& particles) {
    return std::all_of(particles.begin(), particles.end(),
                       [](const Handle<Owned>& particle) { return particle->isRemoved(); });
}

}  // namespace traer::detail
