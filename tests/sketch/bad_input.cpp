// Each refusal of the toolkit names its argument, and changes nothing.

#include "tests/support/refusals.hpp"

namespace toolkit_tests {

using namespace traer;

using support::nan;

TEST_CASE("builders refuse bad sizes") {
    ParticleSystem physics;
    const Vec3 o(0), x(1, 0, 0), y(0, 1, 0);
    CHECK_NAMES("makeChain: links must be positive and finite, but is 0",
                makeChain(physics, o, x, 0, {}));
    CHECK_NAMES("makeChain: strength", makeChain(physics, o, x, 2, {nan}));
    CHECK_NAMES("makeChain: damping", makeChain(physics, o, x, 2, {1, nan}));
    CHECK_NAMES("makeChain: mass", makeChain(physics, o, x, 2, {1, 1, -1}));
    CHECK_NAMES("radius", makeChain(physics, o, x, 2, Material::rods(1, -1)));
    CHECK_NAMES("restLength", makeChain(physics, o, x, 2, {1, 1, 1, 0, -1}));
    CHECK_NAMES("from", makeChain(physics, Vec3(nan), x, 2, {}));
    CHECK_NAMES("to must", makeChain(physics, o, Vec3(nan), 2, {}));
    CHECK_NAMES("centre", makeRing(physics, Vec3(nan), 1, 8, {}));
    CHECK_NAMES("corner", makeGrid(physics, {Vec3(nan), x, y, 5, 5}, {}));
    CHECK_NAMES("across", makeGrid(physics, {o, o, y, 5, 5}, {}));
    CHECK_NAMES("bend", makeCloth(physics, {o, x, y, 5, 5}, {}, {0, -1}));
    CHECK_NAMES("vertices", makeMesh(physics, {}, {}, {}));
    CHECK_NAMES("null", makeChain(physics, ParticleHandle(), x, 2, {}));
    CHECK_NAMES("radius", makeRing(physics, o, -1, 8, {}));
    CHECK_NAMES("count must be from 3", makeRing(physics, o, 1, 2, {}));
    CHECK_NAMES("columns", makeGrid(physics, {o, x, y, 0, 5}, {}));
    CHECK_NAMES("rows", makeGrid(physics, {o, x, y, 5, -3}, {}));
    CHECK_NAMES("down", makeCloth(physics, {o, x, o, 5, 5}, {}));
    CHECK_NAMES("shear", makeCloth(physics, {o, x, y, 5, 5}, {}, {-1}));
    CHECK_NAMES("number of particles must be from 0 to 5e+07",
                makeCloth(physics, {o, x, y, 100'000, 100'000}, {}));
    CHECK_NAMES("multiple of 3", makeMesh(physics, {o, x, y}, {0, 1}, {}));
    CHECK_NAMES("index must be from 0 to 2, but is 3", makeMesh(physics, {o, x, y}, {0, 1, 3}, {}));
    CHECK(physics.particles().empty());
}

TEST_CASE("links, rules and forces refuse bad settings") {
    ParticleSystem physics;
    const auto pair = makeChain(physics, {0, 0, 0}, {1, 0, 0}, 1, {});
    const auto a = pair.particles[0], b = pair.particles[1];
    const Vec3 o(0), one(1);
    CHECK_NAMES("makeRod: length", physics.makeRod(a, b, -1));
    CHECK_NAMES("minimumLength must be from 0 to 1, but is 2", physics.makeRope(a, b, 2, 1));
    CHECK_NAMES("frequency", physics.makeSpring(a, b, Tuning{-1}));
    CHECK_NAMES("substeps", PositionBased{-1});
    CHECK_NAMES("Bounds: the width", Bounds{one, o});
    CHECK_NAMES("restitution", Bounds{o, one, {1.5}});
    CHECK_NAMES("friction", Collisions{{0, -1}});
    CHECK_NAMES("Wrap: the height", Wrap{o, {1, 0, 0}});
    CHECK_NAMES("Sphere: radius", Sphere{o, -2});
    CHECK_NAMES("Capsule: radius", Capsule{o, one, 0});
    CHECK_NAMES("Box: the depth", Box{o, {1, 1, -1}});
    CHECK_NAMES("normal's length", Plane{o, o});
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
    CHECK_NAMES("step must be positive", FixedClock{0});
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

TEST_CASE("groups, tunings, clocks and queries refuse bad input") {
    ParticleSystem physics, other;
    const auto a = physics.makeParticle(), b = physics.makeParticle(0, 1, 0),
               stranger = other.makeParticle();
    CHECK_NAMES("null", Group::none().add(ParticleHandle()));
    CHECK_NAMES("different systems", Group{a, stranger});
    CHECK_NAMES("lists no members", Group().member(physics, 0));
    CHECK_NAMES("null", ForceHandleOf<Grab>()->reach);
    CHECK_NAMES("particle a", physics.makeRope(stranger, b, 1));
    CHECK_NAMES("particle b", physics.makeRope(a, stranger, 1));
    CHECK_NAMES("maximumLength", physics.makeRope(a, b, -1));
    CHECK_NAMES("dampingRatio", physics.makeSpring(a, b, Tuning{1, -1}));
    CHECK_NAMES("free end", physics.makeSpring(a, b, Tuning{1}));
    b->fixed = true;
    CHECK_NAMES("for that frequency", physics.makeSpring(a, b, Tuning{1e200}));
    CHECK_NAMES("for that ratio", physics.makeSpring(a, b, Tuning{1e100, 1e300}));
    CHECK_NAMES("both are fixed", physics.makeSpring(b, b, Tuning{1}));
    CHECK_NAMES("longestFrame must", FixedClock(1, nan));
    CHECK_NAMES("steps in the longest frame", FixedClock(1e-9));
    CHECK_NAMES("not a rate", FixedClock(60));
    CHECK_NAMES("place", SpatialHash(physics).nearest(Vec3(nan)));
    CHECK_NAMES("reach", SpatialHash(physics).nearest(Vec3(0), -1));
    CHECK_NAMES("place", SpatialHash(physics).within(Vec3(nan), 1));
    CHECK_NAMES("cut: from", cut(physics, Vec3(nan), Vec3(0)));
    CHECK_NAMES("pointer", Grab{1}.update(nan, 0, true));
    CHECK_NAMES("pointer", Blade{}.update(0, nan, true));
}

TEST_CASE("forces check their settings when made, and again when used") {
    ParticleSystem physics;
    auto cloth = makeCloth(physics, {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, 2, 2}, {});
    const auto apply = [&](auto& force) { force.apply(physics); };
    const Vec3 o(0), bad(nan);
    CHECK_FIELD(apply, Attractor(o, 1, 1), position, bad);
    CHECK_FIELD(apply, Attractor(o, 1, 1), strength, nan);
    CHECK_FIELD(apply, ManyBody(1, 1), strength, nan);
    CHECK_FIELD(apply, ManyBody(1, 1), minimumDistance, -1);
    CHECK_FIELD(apply, NoiseFlow(1, 1), strength, nan);
    CHECK_FIELD(apply, NoiseFlow(1, 1), change, nan);
    CHECK_FIELD(apply, Vortex(o, 1, 1), position, bad);
    CHECK_FIELD(apply, Vortex(o, 1, 1), strength, nan);
    CHECK_FIELD(apply, Vortex(o, 1, 1), axis, Vec3(1));
    CHECK_FIELD(apply, Wind(cloth, o, 1), velocity, bad);
    CHECK_FIELD(apply, Wind(cloth, o, 1), gusts, nan);
    CHECK_FIELD(apply, Wind(cloth, o, 1), gustSize, 0);
    CHECK_NAMES("strength", Wind(cloth, o, -1));
    CHECK_NAMES("corner", cloth.triangles.emplace_back(0, 1, 4), Wind(cloth, o, 1));
}

TEST_CASE("so do rules") {
    ParticleSystem physics;
    auto loop = makeRing(physics, {0, 0, 0}, 1, 4, {}).particles;
    const auto tick = [&, start = physics.snapshot()](auto& rule) {
        physics.restore(start);
        physics.add(rule);
        physics.tick();
    };
    const Vec3 o(0), one(1), bad(nan);
    CHECK_FIELD(tick, Bending(loop, 1), strength, -1);
    CHECK_FIELD(tick, Pressure(loop, 1), inflation, 0);
    CHECK_FIELD(tick, SpeedLimit(1), speed, 0);
    CHECK_FIELD(tick, RestThreshold(1), speed, 0);
    CHECK_FIELD(tick, Tear(1), strain, 0);
    CHECK_FIELD(tick, Grab(1), maximumForce, -1);
    CHECK_FIELD(tick, Bounds(o, one), low, bad);
    CHECK_FIELD(tick, Bounds(o, one), high, bad);
    CHECK_FIELD(tick, Plane(o, one), normal, one);
    CHECK_FIELD(tick, Sphere(o, 1), position, bad);
    CHECK_FIELD(tick, Sphere(o, 1), velocity, bad);
    for (const auto field : {&Emitter::position, &Emitter::velocity, &Emitter::velocitySpread,
                             &Emitter::positionSpread}) {
        Emitter emitter(o, 0, 1);
        CHECK_NAMES("Emitter", emitter.*field = bad, tick(emitter));
    }
    CHECK_FIELD(tick, Emitter(o, 0, 1), mass, 0);
    CHECK_FIELD(tick, Emitter(o, 0, 1), radius, -1);
    CHECK_NAMES("rate must", Emitter(o, -1, 1));
    CHECK_NAMES("count", Emitter(o, 1, 1).burst(-1));
    const auto spoilSurface = [&](auto rule) {
        CHECK_NAMES("friction", rule.surface.friction = -1, tick(rule));
    };
    spoilSurface(Bounds(o, one));
    spoilSurface(Collisions());
    spoilSurface(Sphere(o, 1));
    CHECK_NAMES("position", Plane(bad, one));
    CHECK_NAMES("Capsule: a", Capsule(bad, o, 1));
    CHECK_NAMES("Capsule: b", Capsule(o, bad, 1));
    CHECK_NAMES("strength", Bending(loop, -1));
    CHECK_NAMES("strength", Pressure(loop, -1));
    loop.push_back(loop[0]);
    CHECK_NAMES("twice", Bending(loop, 1));
    CHECK_NAMES("twice", Pressure(loop, 1));
}

}  // namespace toolkit_tests
