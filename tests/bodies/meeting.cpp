// Solids meet each other whether they are flat or not, and across the sides of a `Wrap`.

#include "tests/support/solids.hpp"

namespace meeting_tests {

using namespace traer;
using namespace support;

enum class Kind { square, disc, flatJelly, cube, ball, jelly };
constexpr Kind kinds[] = {Kind::square, Kind::disc, Kind::flatJelly,
                          Kind::cube,   Kind::ball, Kind::jelly};

/// It is 40 across.
Shape make(ParticleSystem& physics, Kind kind, const Vec3& centre) {
    const Vec3 low = centre - 20.0, high = centre + 20.0;
    const Model cube = boxModel(low, high);
    Shape shape;
    if (kind == Kind::square) shape = makeRigid(physics, Form::box(centre, {40, 40, 0}));
    if (kind == Kind::disc) shape = makeRigid(physics, Form::disc(centre, 20));
    if (kind == Kind::cube) shape = makeRigid(physics, Form::box(centre, {40, 40, 40}));
    if (kind == Kind::ball) shape = makeRigid(physics, Form::ball(centre, 20));
    if (kind == Kind::flatJelly)
        shape = makeBody(physics, rectangle(low.x, low.y, high.x, high.y), 10);
    if (kind == Kind::jelly)
        shape = makeJelly(physics, cube.vertices, cube.indices, Stuff::foam(), 14);
    return shape;
}

double momentumOf(const Shape& shape) {
    double sum = 0;
    for (const auto& p : shape.particles) sum += p->mass * p->velocity.x;
    return sum;
}

/// Throws one at another that is 80 further along x, and checks that they share its momentum.
void checkKnock(Kind first, Kind second, bool wraps) {
    ParticleSystem physics(0, 0);
    if (wraps) physics.add(Wrap{{0, -200, 0}, {400, 200, 0}});
    const Shape a = make(physics, first, {335, 0, 0});
    const Shape b = make(physics, second, {wraps ? 15 : 415, 0, 0});
    for (const auto& p : a.particles) p->velocity.x = 120;
    const double momentum = momentumOf(a), together = momentum / (massOf(a) + massOf(b));
    playFrames(physics, 28);
    CHECK(momentumOf(a) + momentumOf(b) == about(momentum, 1e-6));
    CHECK(momentumOf(b) / massOf(b) > 0.95 * together);
    CHECK(momentumOf(b) / massOf(b) < 2 * together);
}

TEST_CASE("each kind of solid knocks each other on, also across the side of a Wrap") {
    for (const Kind first : kinds) {
        for (const Kind second : kinds) {
            for (const bool wraps : {false, true}) {
                INFO(static_cast<int>(first), " on ", static_cast<int>(second), ", wraps: ", wraps);
                checkKnock(first, second, wraps);
            }
        }
    }
}

TEST_CASE("a solid passes a flat one whose plane it does not reach") {
    for (const Kind kind : {Kind::cube, Kind::ball, Kind::jelly}) {
        ParticleSystem physics(0, 0);
        const Shape flat = make(physics, Kind::square, {50, 0, 0});
        for (const auto& p : make(physics, kind, {0, 0, 60}).particles) p->velocity.x = 120;
        playFrames(physics, 30);
        CHECK(momentumOf(flat) == 0);
    }
}

TEST_CASE("a solid that comes along z at a flat one adds no energy") {
    for (const Kind flat : {Kind::square, Kind::disc, Kind::flatJelly}) {
        for (const Kind deep : {Kind::cube, Kind::ball, Kind::jelly}) {
            INFO(static_cast<int>(deep), " on ", static_cast<int>(flat));
            ParticleSystem physics(0, 0);
            const Shape target = make(physics, flat, {5, 3, 0});
            for (const auto& p : make(physics, deep, {0, 0, -45}).particles) p->velocity.z = 40;
            const double energy = kineticEnergy(physics);
            playFrames(physics, 60);
            CHECK(kineticEnergy(physics) < energy);
            CHECK(centreOfMass(target).z > 0);
        }
    }
}

TEST_CASE("parts that overlap are weighed once") {
    ParticleSystem physics(0, 0);
    const Form cross = Form::box({0, 0, 0}, {100, 40, 0}) + Form::box({10, 0, 0}, {40, 100, 0});
    const RigidBody flat = makeRigid(physics, cross);
    CHECK(flat.mass() == about((2 * 4000 - 1600) / 100.0, 0.01));
    CHECK(flat.position().x == about(10 * 2400 / 6400.0, 0.05));
    const RigidBody pair =
        makeRigid(physics, Form::ball({0, 0, 500}, 20) + Form::ball({20, 0, 500}, 20));
    pair.setDensity(1);
    // Each ball has 5/16 of itself in the other.
    CHECK(pair.mass() == about((2 - 5.0 / 16) * 4 * pi * 8000 / 3, 0.01));
}

TEST_CASE("squares and cubes stand in one stack, with a ball on top") {
    ParticleSystem physics(1000, 0);
    physics.add(Plane{{0, 0, 0}, {0, -1, 0}});
    std::vector<Shape> stack;
    double height = 20;
    for (const Kind kind :
         {Kind::square, Kind::cube, Kind::square, Kind::cube, Kind::square, Kind::ball}) {
        stack.push_back(make(physics, kind, {0, -height, 0}));
        height += 41;
    }
    playFrames(physics, 180);
    height = 20;
    for (const Shape& each : stack) {
        CHECK(glm::distance(centreOfMass(each), {0, -height, 0}) < 2);
        height += 40;
    }
}

TEST_CASE("a particle and a liquid push a body from across the side of a Wrap") {
    for (const bool isLiquid : {false, true}) {
        CAPTURE(isLiquid);
        ParticleSystem physics(0, 0);
        physics.add(Wrap{{0, -200, 0}, {400, 200, 0}});
        const Shape wall = makeRigid(physics, Form::box({2, 0, 0}, {40, 200, 0}));
        const Shape thrown = makeBlock(physics, {340, -10, 0}, {360, 10, 0}, 5);
        if (isLiquid) physics.add(Liquid{5, thrown});
        for (const auto& p : thrown.particles) {
            p->velocity.x = 120;
            p->radius = isLiquid ? 0 : 2;
        }
        playFrames(physics, 25);
        CHECK(momentumOf(wall) + momentumOf(thrown) == about(16 * 120, 1e-6));
        for (const auto& p : thrown.particles) CHECK(p->position.x < 380 + centreOfMass(wall).x);
        CHECK(momentumOf(wall) > 0.7 * 16 * 120);
    }
}

}  // namespace meeting_tests
