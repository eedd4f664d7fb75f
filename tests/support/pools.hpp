// Pools of liquid for the tests to put things in.
#pragma once

#include <traer/rigid.hpp>

#include "tests/support/solids.hpp"

namespace support {

/// Drops of mass 1 and spacing 5, in a tank that they fit.
inline traer::ShapeF makePool(traer::ParticleSystemF& physics, const traer::Vec3& size) {
    physics.add(traer::Bounds{{0, -2000, 0}, {size.x, 0, size.z}});
    return makeBlock(physics, {0, -size.y, 0}, {size.x, 0, size.z}, 5);
}

/// Scales a shape's masses so that they sum to that of so much area of such a pool, times a
/// density.
inline void weighAs(const traer::ShapeF& shape, double area, double density) {
    const double scale = density * area / 25 / massOf(shape);
    for (const auto& p : shape.particles) p->mass *= static_cast<float>(scale);
}

}  // namespace support
