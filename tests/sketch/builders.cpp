#include "tests/support/testing.hpp"

using support::about;
using traer::ParticleSystem;
using traer::Vec3;

TEST_CASE("a chain makes or reuses its ends, and rests at its present length") {
    ParticleSystem physics;
    const auto hook = physics.makeParticle(5, 1, 0, 0);
    const auto chain = makeChain(physics, hook, {1, 8, 0}, 4, {2, 0.5, 3});
    REQUIRE(chain.particles.size() == 5);
    CHECK(physics.particles().size() == 5);
    CHECK(chain.particles[0] == hook);
    CHECK(chain.particles[3]->position == Vec3(1, 6, 0));
    CHECK(chain.particles[3]->mass == 3);
    const auto& s = chain.springs[2];
    CHECK((s->a == chain.particles[2] && s->strength == 2 && s->damping == 0.5 &&
           s->restLength == 2));
    const auto rods = makeChain(physics, glm::vec3(0), hook, 2, traer::Material::rods());
    CHECK((rods.springs.empty() && rods.rods.size() == 2 && rods.rods[1]->b == hook));
}

TEST_CASE("a ring is closed and regular") {
    traer::ParticleSystemF physics;
    const auto ring = makeRing(physics, {1, 2, 3}, 4, 6, {});
    REQUIRE(ring.springs.size() == 6);
    CHECK(ring.springs.back()->b == ring.particles[0]);
    for (const auto& s : ring.springs) CHECK(s->restLength == about(4, 1e-6));
}

TEST_CASE("grids and cloth have the right links, and start with no force") {
    ParticleSystem physics;
    const traer::Sheet sheet{{1, 1, 1}, {8, 0, 0}, {0, 6, 0}, 5, 4};
    const auto grid = makeGrid(physics, sheet, {});
    CHECK(grid.springs.size() == 4 * 4 + 5 * 3);
    CHECK(grid.at(4, 1)->position == Vec3(9, 3, 1));
    CHECK_THROWS_AS(static_cast<void>(grid.at(5, 0)), std::out_of_range);
    const auto cloth = makeCloth(physics, sheet, {1, 0.5}, {0.5, 0.25});
    CHECK(cloth.springs.size() == 31 + 2 * 12 + (3 * 4 + 5 * 2));
    CHECK(cloth.triangleIndices().size() == 3 * 24);
    for (const Vec3& normal : cloth.normals()) CHECK(normal == Vec3(0, 0, 1));
    CHECK(physics.tick() == 0);
    physics.remove(cloth.at(2, 2));
    CHECK(cloth.triangleIndices().size() == 3 * (24 - 6));
}

TEST_CASE("a mesh has one spring for each edge") {
    ParticleSystem physics;
    const auto tetrahedron = makeMesh(physics, {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}},
                                      {0, 2, 1, 0, 1, 3, 1, 2, 3, 2, 0, 3}, {});
    CHECK(tetrahedron.springs.size() == 6);
    physics.remove(tetrahedron.springs[0]);
    CHECK(tetrahedron.triangleIndices().size() == 3 * 2);
}

TEST_CASE("a builder that fails halfway leaves nothing behind") {
    ParticleSystem physics;
    ParticleSystem other;
    const auto hook = physics.makeParticle();
    CHECK_THROWS_AS(makeChain(physics, hook, other.makeParticle(), 5, {}), std::invalid_argument);
    CHECK(physics.particles().size() == 1);
    CHECK(physics.springs().empty());
}

TEST_CASE("a tuned spring swings at its frequency, and at ratio 1 does not overshoot") {
    ParticleSystem physics(0, 0);
    physics.setStepper(traer::RungeKutta4{});
    const auto a = physics.makeParticle(2, 0, 0, 0);
    const auto b = physics.makeParticle(6, 11, 0, 0);
    const auto spring = physics.makeSpring(a, b, traer::Tuning{2}, 10);
    for (int i = 0; i < 250; ++i) physics.advance(0.001);
    CHECK(spring->currentLength() == about(9, 1e-9));
    a->fixed = true;
    spring->tune({1, 1});
    for (int i = 0; i < 500; ++i) physics.advance(0.001);
    CHECK(spring->currentLength() == about(10 - (1 + support::pi) * std::exp(-support::pi), 1e-7));
    CHECK(physics.makeSpring(a, b, 1, 1)->restLength == spring->currentLength());
}

TEST_CASE("lines and positions are copied out with holes closed and anchors added") {
    ParticleSystem physics;
    const auto chain = makeChain(physics, {0, 0, 0}, {4, 0, 0}, 4, {});
    physics.remove(chain.particles[1]);
    physics.makeRod(chain.particles[4], chain.particles[1]);
    chain.springs[3]->turnOff();
    std::vector<glm::vec2> flat;
    copyPositions(physics, flat);
    CHECK((flat.size() == 4 && flat[1].x == 2));
    std::vector<glm::vec3> positions;
    std::vector<std::uint32_t> lines;
    copyLines(physics, positions, lines);
    CHECK(lines == std::vector<std::uint32_t>{1, 2, 3, 4});
    CHECK(positions ==
          std::vector<glm::vec3>{{0, 0, 0}, {2, 0, 0}, {3, 0, 0}, {4, 0, 0}, {1, 0, 0}});
}
