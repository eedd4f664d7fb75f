// Obstacles that could rise through the middle of a cloth's triangle.

#include <random>

#include <traer/sense.hpp>

#include "tests/support/crossings.hpp"
#include "tests/support/solids.hpp"

namespace spike_tests {

using namespace traer;
using namespace support;

/// How many of a shape's triangles a segment passes through.
template <class T>
int trianglesOn(const BasicShape<T>& shape, const Vec3& from, const Vec3& to) {
    int count = 0;
    for (const Triangle& triangle : shape.triangles) {
        std::array<Vec3, 3> corners{};
        for (std::size_t k = 0; k < 3; ++k)
            corners[k] = shape.particles[triangle.corners[k]]->position;
        count += pierces(from, to, corners) ? 1 : 0;
    }
    return count;
}

enum class Spike { needle, pyramid, pole };

/// Its tip is at the origin, and it goes down by `length`.
template <class T>
void addSpike(BasicParticleSystem<T>& physics, Spike spike, double length) {
    const double width = length * (spike == Spike::pyramid ? 0.5 : 0.02);
    if (spike == Spike::pole)
        return void(physics.add(Capsule{{0, width, 0}, {0, length, 0}, width}));
    const std::vector<Vec3> vertices = {
        {0, 0, 0}, {width, length, 0}, {-width, length, width}, {-width, length, -width}};
    physics.add(MeshObstacle{vertices, std::vector<unsigned>{0, 1, 2, 0, 2, 3, 0, 3, 1}});
}

TEST_CASE("a cloth that falls on a spike is not pierced, wherever that is under it") {
    std::mt19937 random(5);
    for (const Scale& scale : scales) {
        for (const Spike spike : {Spike::needle, Spike::pyramid, Spike::pole}) {
            const double pixel = scale.pixel, x = static_cast<double>(random() % 100) / 10 - 5,
                         z = static_cast<double>(random() % 100) / 10 - 5;
            INFO(std::string(scale.name) << ", spike " << static_cast<int>(spike));
            ParticleSystem physics = scale.system(2);
            addSpike(physics, spike, 100 * pixel);
            const Shape cloth = makeCloth(physics, {Vec3(x - 100, -20, z - 100) * pixel,
                                                    {200 * pixel, 0, 0},
                                                    {0, 0, 200 * pixel},
                                                    10,
                                                    10});
            int pierced = 0;
            for (int frame = 0; frame < 40; ++frame) {
                scale.play(physics, 1);
                pierced += trianglesOn(cloth, {0, 0, 0}, {0, 30 * pixel, 0});
            }
            CHECK(pierced == 0);
            CHECK(trianglesOn(cloth, {0, 0, 0}, {0, -6 * pixel, 0}) == 1);
        }
    }
}

TEST_CASE("a cloth that hangs from a spike stops turning" * doctest::test_suite("long")) {
    for (const Spike spike : {Spike::needle, Spike::pole}) {
        CAPTURE(spike);
        ParticleSystem physics(1000, 2);
        addSpike(physics, spike, 150);
        const Shape cloth =
            makeCloth(physics, {{-97, -20, -104}, {200, 0, 0}, {0, 0, 200}, 10, 10});
        playFrames(physics, 600);
        CHECK(trianglesOn(cloth, {0, 0, 0}, {0, -6, 0}) == 1);
        CHECK(rmsSpeed(physics) < 1);
    }
}

TEST_CASE("a cloth comes to rest where it is pinned to its pole, by the tip or the side" *
          doctest::test_suite("long")) {
    for (const bool isFlag : {false, true}) {
        CAPTURE(isFlag);
        ParticleSystem physics(1000, 2);
        physics.add(Capsule{{0, 1, 0}, {0, 300, 0}, 1});
        const Shape cloth =
            makeCloth(physics, isFlag ? Sheet{{1, 20, 0}, {150, 0, 10}, {0, 100, 0}, 11, 8}
                                      : Sheet{{-100, 0, -100}, {200, 0, 0}, {0, 0, 200}, 11, 11});
        (isFlag ? cloth.at(0, 0) : cloth.at(5, 5))->fixed = true;
        if (isFlag) cloth.at(0, 7)->fixed = true;
        playFrames(physics, 720);
        CHECK(rmsSpeed(physics) < 3);
    }
}

TEST_CASE("a cloth comes to rest where its pin is inside a pole, or the pole goes through it" *
          doctest::test_suite("long")) {
    for (const Vec3& top : {Vec3(0, -20, 0), {0.5, -1, 0}, {3, -20, 2}, {8, -5, 6}, {14, -20, 3}}) {
        CAPTURE(top);
        ParticleSystem physics(1000, 2);
        physics.add(Capsule{top, {top.x, 300, top.z}, 1});
        makeCloth(physics, {{-100, 0, -100}, {200, 0, 0}, {0, 0, 200}, 11, 11}).at(5, 5)->fixed =
            true;
        playFrames(physics, 360);
        CHECK(rmsSpeed(physics) < 1);
    }
}

TEST_CASE("a cloth comes to rest where its pin is inside a post, or a mesh of one") {
    for (const auto& [isMesh, depth] : {std::pair(false, 0.25), {true, 0.01}, {true, 8.0}}) {
        ParticleSystem physics(1000, 2);
        const Vec3 low(-8, -depth, -8), high(8, 300, 8);
        const Model model = boxModel(low, high);
        if (isMesh) physics.add(MeshObstacle{model.vertices, model.indices});
        if (!isMesh) physics.add(Box{low, high});
        makeCloth(physics, {{-100, 0, -100}, {200, 0, 0}, {0, 0, 200}, 11, 11}).at(5, 5)->fixed =
            true;
        playFrames(physics, 480);
        CHECK(rmsSpeed(physics) < 1);
    }
}

TEST_CASE("a rope that is pinned just short of a peg lies over it, and comes to rest") {
    for (const double along : {0.5, 2.0, 4.0}) {
        CAPTURE(along);
        ParticleSystem physics(1000, 2);
        const Shape rope = makeChain(physics, {0, 0, 0}, {200, 0, 0}, 7);
        rope.particles[0]->fixed = true;
        const double y = rope.particles[0]->radius + 2;
        physics.add(Capsule{{along, y, -200}, {along, y, 200}, 2});
        playFrames(physics, 480);
        CHECK(rope.particles[1]->position.x > 10);
        CHECK(rmsSpeed(physics) < 3);
    }
}

enum class Rail { round, box, mesh };

/// It runs along z, with its top at the origin.
void addRail(ParticleSystem& physics, Rail rail, double halfWidth) {
    const Vec3 low(-halfWidth, 0, -200), high(halfWidth, 2 * halfWidth, 200);
    const Model model = boxModel(low, high);
    if (rail == Rail::box) physics.add(Box{low, high});
    if (rail == Rail::mesh) physics.add(MeshObstacle{model.vertices, model.indices});
    if (rail == Rail::round)
        physics.add(Capsule{{0, halfWidth, -200}, {0, halfWidth, 200}, halfWidth});
}

TEST_CASE("a cloth that hangs over a rail by the middles of its links rests, and hits it no more" *
          doctest::test_suite("long")) {
    for (const Rail rail : {Rail::round, Rail::box, Rail::mesh}) {
        for (const double halfWidth : {0.5, 2.0, 5.0}) {
            CAPTURE(rail);
            CAPTURE(halfWidth);
            ParticleSystem physics(1000, 4);
            addRail(physics, rail, halfWidth);
            makeCloth(physics, {{-90, -8, 0}, {180, 0, 0}, {0, 0, 100}, 10, 6});
            const auto sensor = physics.add(ContactSensor{});
            playFrames(physics, 240);
            std::size_t hits = 0;
            for (int frame = 0; frame < 10; ++frame) {
                playFrames(physics, 1);
                hits += sensor->hits(physics).size();
            }
            CHECK(hits == 0);
            CHECK(rmsSpeed(physics) < 0.5);
        }
    }
}

TEST_CASE("a cloth with no friction slides along a rail as a free body would") {
    for (const Rail rail : {Rail::round, Rail::box, Rail::mesh}) {
        CAPTURE(rail);
        ParticleSystem physics(1000, 2);
        addRail(physics, rail, 2);
        Stuff stuff = Stuff::cotton();
        stuff.friction = 0;
        makeCloth(physics, {{-90, -8, -180}, {180, 0, 0}, {0, 0, 100}, 10, 6}, stuff);
        playFrames(physics, 120);
        physics.drag = 0;
        physics.gravity.z = 100;
        const double before = momentum(physics).z;
        playFrames(physics, 60);
        double mass = 0;
        for (const auto& p : physics.particles()) mass += p->mass;
        CHECK((momentum(physics).z - before) / mass == about(100, 0.03));
    }
}

TEST_STEPPERS("a bead lifts a triangle by its middle, until a side is cut", automatic, BOTH_KINDS) {
    ParticleSystem physics(0, 0);
    stepper.setOn(physics);
    const std::vector<Vec3> corners = {{20, -10, 0}, {-10, -10, 17}, {-10, -10, -17}};
    const Shape plate =
        makeMesh(physics, corners, std::vector<unsigned>{0, 1, 2}, Material::rods());
    const auto bead = physics.add(Sphere{{0, 1, 0}, 1});
    const auto rise = [&] {
        for (int frame = 0; frame < 20; ++frame) {
            bead->position.y -= 1;
            physics.advance(1.0 / 60);
        }
    };
    rise();
    CHECK(centreOf(plate).y < -19.5);
    for (const auto& p : plate.particles) p->velocity = {};
    const double height = centreOf(plate).y;
    plate.rods[0]->solid = false;
    rise();
    CHECK(centreOf(plate).y == about(height, 1e-3));
}

TEST_CASE("a coarse cloth lies over a table's edges and corners, and comes to rest" *
          doctest::test_suite("long")) {
    const Vec3 low(-50, 20, -45), high(47, 300, 52);
    for (const bool isMesh : {false, true}) {
        CAPTURE(isMesh);
        ParticleSystem physics(1000, 2);
        const Model table = boxModel(low, high);
        if (isMesh) physics.add(MeshObstacle{table.vertices, table.indices});
        if (!isMesh) physics.add(Box{low, high});
        const Shape cloth = makeCloth(physics, {{-100, 0, -100}, {200, 0, 0}, {0, 0, 200}, 10, 10});
        playFrames(physics, 600);
        CHECK(topSpeed(physics) == 0);
        for (const double x : {low.x, high.x}) {
            for (const double z : {low.z, high.z})
                CHECK(trianglesOn(cloth, {x, low.y, z}, {0.9 * x, low.y + 5, 0.9 * z}) == 0);
        }
    }
}

TEST_CASE("a flat body that is made across a line's end stays flat") {
    ParticleSystem physics(1000, 0);
    physics.add(PolylineObstacle{{{3, 2}, {3, 200}}});
    const Shape body = makeBody(physics, Outlines{rectangle(-30, -30, 30, 30)}, 12);
    playFrames(physics, 20);
    for (const auto& p : body.particles) CHECK(p->position.z == 0);
}

}  // namespace spike_tests
