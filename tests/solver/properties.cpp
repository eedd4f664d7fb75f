// What holds for any mix of things under the default stepper.

#include <algorithm>

#include "tests/support/same_bits.hpp"
#include "tests/support/soft_scenes.hpp"
#include "tests/support/state.hpp"

namespace property_tests {

using namespace traer;
using namespace support;

/// Something about 50 pixels across.
struct Thing {
    std::size_t kind;
    Vec3 place, velocity;
    double mass;
};

/// How many of a scene's units a pixel and a second are.
struct Units {
    double pixel = 1, second = 1;
};

/// They stand apart, in rows of `columns`.
std::vector<Thing> drawThings(Random& random, int columns, double spacing, double speed) {
    std::vector<Thing> things;
    for (int i = 0; i < 6; ++i) {
        const int row = i / columns;
        const Vec3 place(spacing * (i % columns + 0.5), -spacing * row - random.between(35, 45), 0);
        things.push_back(
            {random.below(6), place, random.vector(speed) * Vec3(1, 1, 0), random.between(0.5, 2)});
    }
    return things;
}

Shape build(ParticleSystem& physics, const Thing& thing, Units units = {}) {
    const double pixel = units.pixel, second = units.second;
    const Vec3 at = thing.place * pixel, half = Vec3(20, 20, 0) * pixel;
    const Material rods = Material::rods(thing.mass, 4 * pixel);
    const Material springs = {2e4 / (second * second), 20 / second, thing.mass, 4 * pixel};
    Shape shape;
    if (thing.kind == 0)
        shape = makeBlock(physics, at - half, at + half, 40 * pixel, {0, 0, thing.mass});
    if (thing.kind == 1) shape = makeChain(physics, at - half, at + half, 7, rods);
    if (thing.kind == 2) shape = makeChain(physics, at - half, at + half, 7, springs);
    if (thing.kind == 3) {
        const Sheet sheet = {at - half, {40 * pixel, 0, 0}, {0, 40 * pixel, 0}, 5, 5};
        shape = makeCloth(physics, sheet, springs, {springs.strength});
    }
    if (thing.kind == 4) {
        shape = makeBlock(physics, at - half, at + half, 10 * pixel, {0, 0, thing.mass});
        physics.add(ShapeMatching{shape});
    }
    if (thing.kind == 5) {
        shape = makeRing(physics, at, 22 * pixel, 16, rods);
        physics.add(Bending{shape.particles, 1e5 / (second * second), true});
    }
    for (const auto& p : shape.particles) p->velocity = thing.velocity * (pixel / second);
    return shape;
}

TEST_CASE("things that collide gain no energy, and in empty space keep their momentum") {
    for (unsigned seed = 0; seed < 12; ++seed) {
        CAPTURE(seed);
        Random random(seed);
        const bool isInBox = seed % 2 == 0;
        ParticleSystem physics(isInBox ? 1000 : 0, 0);
        for (Thing& thing : drawThings(random, 3, 80, 150)) {
            thing.velocity += (Vec3(120, -80, 0) - thing.place) * 3.0;
            build(physics, thing);
        }
        const Surface surface = {random.between(0, 1), random.between(0, 1)};
        physics.add(Collisions{surface});
        if (isInBox) physics.add(Bounds{{0, -1000, 0}, {240, 0, 0}, surface});
        const double energy = totalEnergy(physics);
        const Vec3 before = momentum(physics);
        for (int i = 0; i < 60; ++i) {
            physics.advance(frame);
            REQUIRE(totalEnergy(physics) < 1.01 * energy);
        }
        if (!isInBox) CHECK(glm::distance(momentum(physics), before) < 1e-3);
    }
}

struct Variant {
    Units units{};
    int rate = 60;
    bool isReversed = false, hasFarHeap = false;
};

/// Where each thing is after a second, in pixels. Some swing from a pin, and the rest land and
/// slide.
std::vector<Vec3> centresOf(std::vector<Thing> things, const Variant& variant) {
    const auto [pixel, second] = variant.units;
    ParticleSystem physics(1000 * pixel / (second * second), 2 / second);
    if (variant.isReversed) std::reverse(things.begin(), things.end());
    std::vector<Shape> shapes;
    for (const Thing& thing : things) {
        const auto first = shapes.emplace_back(build(physics, thing, variant.units)).particles[0];
        if (thing.kind == 1 || thing.kind == 2) {
            first->fixed = true;
            first->velocity = Vec3(0);
        }
    }
    for (int i = 0; i < 60 && variant.hasFarHeap; ++i) makeBall(physics, -5000, -2 - 4 * i, 2);
    physics.add(Collisions{});
    addFloor(physics, 0.3);
    for (int i = 0; i < variant.rate; ++i) physics.advance(second / variant.rate);
    if (variant.isReversed) std::reverse(shapes.begin(), shapes.end());
    std::vector<Vec3> centres;
    centres.reserve(shapes.size());
    for (const Shape& shape : shapes) centres.push_back(centreOf(shape) / pixel);
    return centres;
}

TEST_CASE(
    "a distant heap, the order of making, the units and the frame rate move nothing by 3 pixels") {
    const Variant variants[] = {{{0.01, 1}}, {{1, 60}},      {{}, 30},
                                {{}, 144},   {{}, 60, true}, {{}, 60, false, true}};
    for (unsigned seed = 0; seed < 4; ++seed) {
        Random random(seed);
        const std::vector<Thing> things = drawThings(random, 6, 300, 100);
        const std::vector<Vec3> usual = centresOf(things, {});
        for (const Variant& variant : variants) {
            const std::vector<Vec3> centres = centresOf(things, variant);
            for (std::size_t i = 0; i < things.size(); ++i) {
                INFO("seed " << seed << ", variant " << &variant - variants << ", kind "
                             << things[i].kind);
                CHECK(glm::distance(centres[i], usual[i]) < 3);
            }
        }
    }
}

TEST_CASE("a mix has the same bits on every target, on threads and after a restore") {
    checkSameBits(25, [](ParticleSystem& physics) {
        Random random(3);
        for (Thing& thing : drawThings(random, 2, 70, 200)) {
            thing.kind = physics.particles().size() % 5 + 1;
            build(physics, thing);
        }
        for (int i = 0; i < 60; ++i) {
            const int row = i / 6;
            makeBall(physics, 145 + 6.1 * (i % 6) + row % 2, -3 - 6 * row, 3);
        }
        physics.add(Collisions{{0.3, 0.3}});
        physics.add(Sphere{{70, -8, 0}, 2});
        physics.add(Bounds{{0, -1000, 0}, {180, 0, 0}, {0, 0.3}});
    });
}

}  // namespace property_tests
