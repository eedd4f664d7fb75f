// Each refusal of the toolkit names its argument, and changes nothing.

#include "tests/support/testing.hpp"

namespace toolkit_tests {

using namespace traer;

#define CHECK_NAMES(words, ...) \
    CHECK(support::contains(support::errorOf([&] { static_cast<void>(__VA_ARGS__); }), words))

TEST_CASE("builders refuse bad sizes") {
    ParticleSystem physics;
    const Vec3 o(0), x(1, 0, 0), y(0, 1, 0);
    CHECK_NAMES("makeChain: links must be positive and finite, but is 0",
                makeChain(physics, o, x, 0));
    CHECK_NAMES("mass", makeChain(physics, o, x, 2, {1, 1, -1}));
    CHECK_NAMES("null", makeChain(physics, ParticleHandle(), x, 2));
    CHECK_NAMES("radius", makeRing(physics, o, -1, 8));
    CHECK_NAMES("count must be from 3", makeRing(physics, o, 1, 2));
    CHECK_NAMES("columns", makeGrid(physics, {o, x, y, 0, 5}));
    CHECK_NAMES("rows", makeGrid(physics, {o, x, y, 5, -3}));
    CHECK_NAMES("down", makeCloth(physics, {o, x, o, 5, 5}));
    CHECK_NAMES("shear", makeCloth(physics, {o, x, y, 5, 5}, {}, {-1}));
    CHECK_NAMES("number of particles must be from 0 to 5e+07",
                makeCloth(physics, {o, x, y, 100'000, 100'000}));
    CHECK_NAMES("multiple of 3", makeMesh(physics, {o, x, y}, {0, 1}));
    CHECK_NAMES("index must be from 0 to 2, but is 3", makeMesh(physics, {o, x, y}, {0, 1, 3}));
    CHECK(physics.particles().empty());
}

TEST_CASE("links, rules and forces refuse bad settings") {
    ParticleSystem physics;
    const auto pair = makeChain(physics, {0, 0, 0}, {1, 0, 0}, 1);
    const auto a = pair.particles[0], b = pair.particles[1];
    const Vec3 o(0), one(1);
    CHECK_NAMES("makeRod: length", physics.makeRod(a, b, -1));
    CHECK_NAMES("minimumLength must be from 0 to 1, but is 2", physics.makeRope(a, b, 2, 1));
    CHECK_NAMES("frequency", physics.makeSpring(a, b, Tuning{-1}));
    CHECK_NAMES("substeps", PositionBased{0});
    CHECK_NAMES("Bounds: the width", Bounds{one, o});
    CHECK_NAMES("restitution", Bounds{o, one, {1.5}});
    CHECK_NAMES("friction", Collisions{{0, -1}});
    CHECK_NAMES("Wrap: the height", Wrap{o, {1, 0, 0}});
    CHECK_NAMES("Sphere: radius", Sphere{o, -2});
    CHECK_NAMES("Capsule: radius", Capsule{o, one, 0});
    CHECK_NAMES("Box: the depth", Box{o, {1, 1, -1}});
    CHECK_NAMES("normal", Plane{o, o});
    CHECK_NAMES("at least 3", Bending{pair.particles, 1});
    CHECK_NAMES("area", Pressure{pair.particles, 1});
    CHECK_NAMES("no triangles", Wind{pair, one, 1});
    CHECK_NAMES("minimumDistance", Attractor{o, 1, 0});
    CHECK_NAMES("Vortex: radius", Vortex{o, 1, -1});
    CHECK_NAMES("swirlSize", NoiseFlow{1, 0});
    CHECK_NAMES("strain", Tear{0});
    CHECK_NAMES("reach", Grab{-1});
    CHECK_NAMES("speed", SpeedLimit{0});
    CHECK_NAMES("speed", RestThreshold{-1});
    CHECK_NAMES("lifetime", Emitter{o, 1, 0});
    CHECK_NAMES("rate times lifetime", Emitter{o, 1e9, 1});
    CHECK_NAMES("step", FixedClock{0});
    CHECK_NAMES("frame", FixedClock{}.advance(physics, -1));
    CHECK_NAMES("radius", SpatialHash(physics).within(o, -1));
    CHECK_NAMES("cut: to", cut(physics, o, Vec3(support::nan)));

    physics.add(Collisions{});
    a->radius = -1;
    a->velocity.x = 1;
    CHECK_NAMES("radius must be finite and not negative, but is -1", physics.tick());
    CHECK(a->position == o);
    CHECK(physics.distanceConstraints().empty());
}

}  // namespace toolkit_tests
