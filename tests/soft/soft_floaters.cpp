// Soft solids in a liquid, which meets them as samples of their volume.

#include "tests/support/pools.hpp"
#include "traer/bodies/soft_solid.hpp"

namespace soft_floater_tests {

using namespace traer;
using namespace support;

TEST_CASE("the samples of any tetrahedron have its volume, its surface and its centre") {
    Random random(5);
    for (int parts = 1; parts <= 8; ++parts) {
        const Vec3 size = Vec3(2) + random.vector(1);
        detail::SoftSolid solid = {false, {{0, 1, 2, 3}}, {0, 1, 2, 3}};
        solid.faces = detail::facesOf(solid.cells, false);
        solid.places = {{}, {size.x, 0, 0}, {0, size.y, 0}, {0, 0, size.z}};
        double volume = 0, surface = 0, moment = 0;
        for (const detail::VolumeSample& sample : solid.sampledIn(parts)) {
            volume += sample.volume;
            surface += sample.surface;
            for (std::size_t k = 0; k < 4; ++k)
                moment += sample.volume * sample.weights[k] * solid.placeOf(sample.rows[k]).x;
        }
        const Vec3 sides = Vec3(size.y * size.z, size.z * size.x, size.x * size.y) / 2.0;
        CHECK(solid.sampledIn(parts).size() == (parts + 1) * (parts + 2) * (parts + 3) / 6);
        CHECK(volume == about(size.x * size.y * size.z / 6, 1e-12));
        CHECK(surface == about(sides.x + sides.y + sides.z + glm::length(sides), 1e-12));
        CHECK(moment / volume == about(size.x / 4, 1e-12));
    }
}

/// A slab that is 20 thick, with its base at a height. It takes the place of the drops there.
struct Slab {
    double width, base, density, spacing;
    Stuff stuff;
    double viscosity = 0;

    ShapeF makeIn(ParticleSystemF& physics, const ShapeF& pool) const {
        for (const auto& p : pool.particles) {
            if (std::abs(p->position.x - 60) < width / 2 &&
                std::abs(p->position.y + base + 10) < 10)
                physics.remove(p);
        }
        ShapeF slab = makeBody(
            physics, rectangle(60 - width / 2, -base - 20, 60 + width / 2, -base), spacing, stuff);
        weighAs(slab, width * 20, density);
        physics.add(Liquid{5, pool})->viscosity = viscosity;
        return slab;
    }
};

TEST_CASE("a soft raft floats as deep as Archimedes says, at any resolution, and the pool rests" *
          doctest::test_suite("long")) {
    for (const Slab& raft :
         {Slab{40, 45, 0.4, 5, Stuff::foam()}, Slab{40, 45, 0.8, 2.5, Stuff::jelly()},
          Slab{40, 45, 0.6, 20, Stuff::rubber()}}) {
        ParticleSystemF physics(1000, 1);
        const ShapeF slab = raft.makeIn(physics, makePool(physics, {120, 45, 0}));
        playFrames(physics, 360);
        const double draught = 20 * raft.density, level = 45 + draught * raft.width / 120;
        CAPTURE(raft.spacing);
        CHECK(std::abs(-centreOfMass(slab).y - (level - draught + 10)) < 3);
        CHECK(rmsSpeed(physics) < 1);
    }
}

TEST_CASE("a jelly that only just sinks lies flat on the floor, and the pool rests") {
    ParticleSystemF physics(1000, 1);
    const ShapeF slab =
        Slab{90, 0, 1.2, 5, Stuff::jelly()}.makeIn(physics, makePool(physics, {120, 60, 0}));
    playFrames(physics, 300);
    for (const auto& p : slab.particles) REQUIRE(-p->position.y < 20 + 5);
    CHECK(rmsSpeed(physics) < 1);
}

TEST_CASE("a soft body that sinks on to the last drops is at rest there") {
    ParticleSystemF physics(1000, 1);
    const ShapeF slab =
        Slab{40, 30, 2.5, 5, Stuff::jelly()}.makeIn(physics, makePool(physics, {120, 40, 0}));
    playFrames(physics, 300);
    CHECK(-centreOfMass(slab).y < 10 + 10);
    for (const auto& p : slab.particles) REQUIRE(glm::length(p->velocity) < 2);
}

TEST_CASE("drops get out of a coarse jelly that is made round them") {
    ParticleSystemF physics(1000, 1);
    const ShapeF pool = makePool(physics, {100, 70, 0});
    const BodyF jelly = makeBody(physics, rectangle(30, -55, 70, -15), 10, Stuff::jelly());
    physics.add(Liquid{5, pool});
    playFrames(physics, 240);
    std::vector<Vec2> outline;
    for (const auto i : jelly.outlines[0]) outline.emplace_back(jelly.particles[i]->position);
    outline.push_back(outline.front());
    for (const auto& p : pool.particles) REQUIRE(!isInside(outline, Vec2(p->position)));
}

TEST_CASE("a soft raft floats still in honey, however heavy a drop is elsewhere") {
    ParticleSystemF physics(1000, 1);
    const ShapeF pool = makePool(physics, {120, 45, 0});
    pool.particles.back()->mass = 50;
    const ShapeF raft = Slab{40, 35, 0.5, 5, Stuff::foam(), 3000}.makeIn(physics, pool);
    playFrames(physics, 180);
    CHECK(std::abs(-centreOfMass(raft).y - 45) < 3);
    for (const auto& p : raft.particles) REQUIRE(glm::length(p->velocity) < 2);
}

}  // namespace soft_floater_tests
