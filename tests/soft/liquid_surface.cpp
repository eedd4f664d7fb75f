// The mesh round a liquid.

#include <map>

#include "tests/support/soft_scenes.hpp"

namespace liquid_surface_tests {

using namespace traer;
using namespace support;

/// Checks that it is closed, and that its normals agree with its faces.
double volumeWithin(const LiquidSurface& mesh) {
    std::map<std::pair<std::uint32_t, std::uint32_t>, int> edges;
    double volume = 0, area = 0, facing = 0;
    for (std::size_t i = 0; i < mesh.indices.size(); i += 3) {
        const std::uint32_t* const corner = &mesh.indices[i];
        const auto at = [&](int k) { return mesh.vertices[corner[k]] - mesh.vertices[0]; };
        const Vec3 across = glm::cross(at(1) - at(0), at(2) - at(0));
        volume += glm::dot(at(0), across) / 6;
        area += glm::length(across);
        facing +=
            glm::dot(across, glm::normalize(mesh.normals[corner[0]] + mesh.normals[corner[1]] +
                                            mesh.normals[corner[2]]));
        for (int k = 0; k < 3; ++k) ++edges[{corner[k], corner[(k + 1) % 3]}];
    }
    CHECK(std::all_of(edges.begin(), edges.end(), [&](const auto& edge) {
        return edge.second == 1 && edges.count({edge.first.second, edge.first.first}) == 1;
    }));
    CHECK(facing > 0.85 * area);
    CHECK(std::all_of(mesh.normals.begin(), mesh.normals.end(),
                      [](const Vec3& n) { return std::abs(glm::length(n) - 1) < 1e-9; }));
    return volume;
}

TEST_CASE("a liquid's surface encloses its volume, less its bubbles, in any units") {
    for (const double s : {4.0, 0.01}) {
        ParticleSystem physics;
        makeBlock(physics, Vec3(-7, -7, -7) * s, Vec3(7, 7, 7) * s, s);
        CHECK(volumeWithin(Liquid{s}.surface(physics)) == about(14 * 14 * 14 * s * s * s, 0.06));
        for (const auto& p : SpatialHash(physics).within({0, 0, 0}, 4 * s)) physics.remove(p);
        const auto count = static_cast<double>(physics.particles().size());
        CHECK(volumeWithin(Liquid{s}.surface(physics)) == about(count * s * s * s, 0.06));
    }
    CHECK(Liquid{4}.surface(ParticleSystem{}).indices.empty());
}

TEST_CASE("the surface of any spray is closed, however far it has flown") {
    for (unsigned seed = 0; seed < 6; ++seed) {
        CAPTURE(seed);
        Random random(seed);
        ParticleSystem physics;
        for (int i = 0; i < 60; ++i) physics.makeParticle(1, random.vector(4 + 6 * seed));
        physics.makeParticle(1, {1e5, -1e5, 3e4});
        CHECK(volumeWithin(Liquid{4}.surface(physics)) > 0);
    }
}

}  // namespace liquid_surface_tests
