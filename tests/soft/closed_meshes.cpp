// Closed and coarse meshes in a ShapeCollisions meet by their real surfaces.

#include <glm/gtc/quaternion.hpp>

#include "tests/support/same_bits.hpp"
#include "tests/support/solids.hpp"

namespace closed_mesh_tests {

using namespace traer;
using namespace support;

/// It has eight corners. If it `isMatched`, it is of springs that a rule holds rigid.
Shape makeCube(ParticleSystem& physics, const Vec3& centre, double side, double turn,
               bool isMatched) {
    Model cube = boxModel(Vec3(-side / 2), Vec3(side / 2));
    for (Vec3& vertex : cube.vertices)
        vertex = centre + glm::angleAxis(turn, Vec3(0, 1, 0)) * vertex;
    if (!isMatched) return makeMesh(physics, cube.vertices, cube.indices);
    Shape shape = makeMesh(physics, cube.vertices, cube.indices, {});
    physics.add(ShapeMatching{shape});
    return shape;
}

TEST_CASE("a cube of eight corners lies on another, however it is turned, in any units" *
          doctest::test_suite("long")) {
    for (const Scale& scale : scales) {
        for (const bool isMatched : {false, true}) {
            for (const double turn : {0.0, 0.2, pi / 4}) {
                INFO(std::string(scale.name), " ", isMatched, " ", turn);
                const double side = 80 * scale.pixel;
                ParticleSystem physics = scale.system();
                addFloor(physics, 0.5);
                const Shape lower = makeCube(physics, {0, -0.55 * side, 0}, side, 0, isMatched),
                            upper = makeCube(physics, {0, -2.2 * side, 0}, side, turn, isMatched);
                physics.add(ShapeCollisions{lower, {0, 0.5}})->add(upper);
                scale.play(physics, 120);
                const double skin = 2 * lower.particles[0]->radius;
                CHECK(centreOf(lower).y - centreOf(upper).y == about(side + skin, 0.025));
                const Vec3 place = centreOf(upper);
                scale.play(physics, 30);
                CHECK(glm::distance(centreOf(upper), place) < 0.005 * side);
            }
        }
    }
}

TEST_CASE("closed meshes that are made inside each other come apart calmly") {
    for (const Vec3 offset : {Vec3(0), Vec3(30, 0, 0), Vec3(20, 35, 10), Vec3(0, 80, 0)}) {
        for (const bool isMatched : {false, true}) {
            INFO(offset.x, " ", offset.y, " ", isMatched);
            ParticleSystem physics(0, 0);
            const Shape a = makeCube(physics, {}, 80, 0, isMatched),
                        b = makeCube(physics, offset, 80, 0, isMatched);
            physics.add(ShapeCollisions{a})->add(b);
            playFrames(physics, 90);
            const Vec3 gaps = glm::max(boundsOf(a).first - boundsOf(b).second,
                                       boundsOf(b).first - boundsOf(a).second);
            CHECK(glm::distance(centreOf(a), centreOf(b)) > 80);
            CHECK(std::max({gaps.x, gaps.y, gaps.z}) > -8);
            CHECK(topSpeed(physics) < 10);
        }
    }
}

TEST_CASE(
    "a closed mesh holds one that is wholly inside it, and cloth and rope lie on a coarse one") {
    ParticleSystem physics(1000, 1);
    const Shape room = makeCube(physics, {}, 100, 0, false), ball = makeSphere(physics, {}, 20, 3);
    for (const auto& p : room.particles) {
        p->fixed = true;
        p->radius = 0;
    }
    const Shape cloth = makeCloth(physics, {{-70, -70, -30}, {140, 0, 0}, {0, 0, 70}, 15, 8}),
                rope = makeChain(physics, {-80, -70, -42}, {80, -70, -42}, 16);
    const auto solid = physics.add(ShapeCollisions{room, {0, 0.5}});
    for (const Shape& shape : {ball, cloth, rope}) solid->add(shape);
    playFrames(physics, 90);
    CHECK(boundsOf(ball).second.y == about(50, 0.04));
    CHECK(cloth.at(7, 4)->position.y == about(-50, 0.06));
    CHECK(rope.particles[8]->position.y == about(-50, 0.06));
    for (const Shape& shape : {cloth, rope}) {
        for (const auto& p : shape.particles)
            CHECK(std::max(std::abs(p->position.x), -p->position.y) > 49.9);
    }
}

TEST_CASE("a heap of cubes that are made one a frame comes to rest with none in another" *
          doctest::test_suite("long")) {
    for (const bool isMatched : {false, true}) {
        ParticleSystem physics(1000, 0.5);
        physics.add(Bounds{{-90, -2000, -90}, {90, 0, 90}, {0, 0.3}});
        const auto solid = physics.add(ShapeCollisions{{0, 0.3}});
        std::vector<Shape> cubes;
        for (int i = 0; i < 12; ++i) {
            cubes.push_back(
                makeCube(physics, {i * 37 % 50 - 25, -200, i * 23 % 50 - 25}, 50, i, isMatched));
            solid->add(cubes.back());
            playFrames(physics, 1);
        }
        playFrames(physics, 200);
        for (std::size_t i = 0; i < cubes.size(); ++i) {
            for (std::size_t k = 0; k < i; ++k)
                CHECK(glm::distance(centreOf(cubes[i]), centreOf(cubes[k])) > 48);
        }
        CHECK(rmsSpeed(physics) < 10);
    }
}

TEST_CASE("closed meshes have the same bits on every target, on threads and after a restore") {
    checkSameBits(12, [](ParticleSystem& physics) {
        addFloor(physics, 0.5);
        const auto solid = physics.add(ShapeCollisions{{0, 0.3}});
        for (int i = 0; i < 4; ++i)
            solid->add(makeCube(physics, {9 * i, -25 - 25 * i, 0}, 40, i, i % 2 == 0));
    });
}

}  // namespace closed_mesh_tests
