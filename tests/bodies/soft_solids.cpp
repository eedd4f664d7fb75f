// Soft bodies that have an inside.

#include <functional>

#include "tests/support/solids.hpp"

namespace soft_solid_tests {

using namespace traer;
using namespace support;

double worstStrain(const Shape& shape) {
    double worst = 0;
    for (const auto& spring : shape.springs)
        worst = std::max(worst, std::abs(spring->currentLength() / spring->restLength - 1));
    return worst;
}

TEST_CASE("in any units and at two resolutions, a jelly sags and wobbles by its modulus") {
    Stuff jelly = Stuff::jelly();
    // The closed forms are for small strains, and for a foot that is free to spread.
    jelly.size /= 4;
    jelly.friction = 0;
    // Its middle sinks by ρgL²/3E, and it rings as a bar that is held at one end.
    const double sag = 100 * jelly.density * 9.81 * jelly.size / (3 * jelly.stretch);
    const double period =
        400 / std::sqrt(jelly.stretch / jelly.density / (9.81 * jelly.size) * 1000 * 100);
    for (const Scale& scale : scales) {
        for (const double spacing : {10.0, 5.0}) {
            if (spacing == 5 && &scale != scales) continue;
            INFO(std::string(scale.name) << ", spacing " << spacing);
            ParticleSystem physics = scale.system();
            const double pixel = scale.pixel;
            const Body block = makeBody(physics, rectangle(0, -101 * pixel, 100 * pixel, -pixel),
                                        spacing * pixel, jelly);
            addFloor(physics, 0);
            const double start = centreOfMass(block).y;
            int steps = 0;
            double before = 0;
            for (; steps == 0 || momentum(physics).y > 0; ++steps) {
                before = momentum(physics).y;
                physics.advance(scale.second / 240);
            }
            CHECK(2 * (steps + momentum(physics).y / (before - momentum(physics).y)) / 240 ==
                  about(period, 0.05));
            physics.drag = 20 / scale.second;
            scale.play(physics, 50);
            CHECK((centreOfMass(block).y - start) / pixel == about(sag, 0.05));
            CHECK(areaOf(block, 0) / (pixel * pixel) == about(10'000, 0.02));
        }
    }
}

TEST_CASE("a strip that is far thinner than its spacing comes to rest") {
    for (const Stuff& stuff : {Stuff::jelly(), Stuff::rubber()}) {
        for (const double thickness : {1, 3}) {
            ParticleSystem physics(1000, 0);
            const Body strip = makeBody(physics, rectangle(0, -2 - thickness, 60, -2), 10, stuff);
            addFloor(physics, 0);
            playFrames(physics, 90);
            for (const auto& p : strip.particles) REQUIRE(glm::length(p->velocity) < 1);
        }
    }
}

TEST_CASE("a bar droops as its Young's modulus says" * doctest::test_suite("long")) {
    Stuff stuff = Stuff::jelly();
    stuff.metre = 1000;
    stuff.stretch = 2.6e5;
    stuff.shear = 1e5;
    stuff.damping = 0;
    // Timoshenko's beam: bending and then shear.
    const double weight = stuff.density * 9.81, length = 0.096, depth = 0.024;
    const double droop =
        1000 * weight * length * length *
        (1.5 * length * length / (stuff.stretch * depth * depth) + 0.6 / stuff.shear);
    const auto check = [&](const std::function<Shape(ParticleSystem&)>& make) {
        ParticleSystem physics(1000, 22);
        const Shape bar = make(physics);
        for (const auto& p : bar.particles) p->fixed = p->position.x < 0.01;
        playFrames(physics, 40);
        CHECK(boundsOf(bar).second.y - 24 == about(droop, 0.1));
    };
    for (const double spacing : {4.0, 2.0})
        check([&](ParticleSystem& physics) {
            return makeBody(physics, rectangle(0, 0, 96, 24), spacing, stuff);
        });
    const Model box = boxModel({0, 0, 0}, {96, 24, 6});
    check([&](ParticleSystem& physics) {
        return makeJelly(physics, box.vertices, box.indices, stuff, 3);
    });
}

TEST_CASE("a body comes back from any crush") {
    Random random(1);
    const std::function<Vec3(Vec3)> crushes[] = {
        [](Vec3 at) { return at * Vec3(1, 0, 1); }, [](Vec3 /*at*/) { return Vec3(0); },
        [](Vec3 at) { return at * Vec3(1, -1, 1); },
        [&](Vec3 at) { return random.vector(50) * Vec3(1, 1, at.z / 40); }};
    const Model box = boxModel({0, 0, 0}, {80, 40, 40});
    for (const auto& crush : crushes) {
        for (const Stuff& stuff : {Stuff::foam(), Stuff::jelly()}) {
            ParticleSystem plane(0, 0), space(0, 0);
            const Body flat = makeBody(plane, rectangle(0, 0, 80, 40), 10, stuff);
            const Jelly solid = makeJelly(space, box.vertices, box.indices, stuff, 20);
            for (ParticleSystem* const physics : {&plane, &space}) {
                for (const auto& p : physics->particles()) p->position = crush(p->position);
                playFrames(*physics, 150);
            }
            INFO("crush " << &crush - crushes << ", memory " << stuff.memory);
            CHECK(areaOf(flat, 0) == about(3200, 0.02));
            CHECK(volumeOf(solid) == about(128'000, 0.02));
            CHECK(std::max(worstStrain(flat), worstStrain(solid)) < 0.05);
        }
    }
}

TEST_CASE("a block that is poked deep comes back whole, but clay keeps the dent and its area") {
    for (const Material& material : {Material(Stuff::foam()), Material(Stuff::jelly()),
                                     Material{5e3, 15}, Material(Stuff::clay())}) {
        ParticleSystem physics(0, 6);
        const Body block = makeBody(physics, rectangle(0, -120, 200, 0), 12, material);
        for (const auto& p : block.particles)
            p->fixed = p->position.y == 0 && std::abs(p->position.x - 100) < 30;
        const auto ball = physics.add(Sphere{{100, -165, 0}, 35, {0, 0.5}});
        for (int i = 0; i < 40; ++i) {
            ball->position.y += (75 - block.particles[0]->radius) / 40;
            playFrames(physics, 1);
        }
        physics.remove(ball);
        playFrames(physics, 90);
        const bool isClay = material.stuff && material.stuff->yield;
        CHECK(areaOf(block, 0) == about(24'000, 0.01));
        CAPTURE(worstStrain(block));
        CHECK((isClay ? worstStrain(block) > 0.4 : worstStrain(block) < 0.03));
    }
}

TEST_CASE("bodies of springs meet only if they share a Collisions, however many there are") {
    for (const bool isShared : {false, true}) {
        ParticleSystem physics(0, 0);
        const Body left = makeBody(physics, rectangle(0, 0, 40, 40), 10, Material{5e3, 15}),
                   right = makeBody(physics, rectangle(60, 0, 100, 40), 10, Material{5e3, 15});
        physics.add(Collisions{{}, left});
        for (int i = 0; i < 31; ++i) physics.add(Collisions{{}, left});
        physics.add(Collisions{{}, right});
        if (isShared) physics.add(Collisions{});
        for (const auto& p : left.particles) p->velocity.x = 100;
        playFrames(physics, 30);
        CHECK((centreOf(right).x > 85) == isShared);
    }
}

TEST_CASE("a model becomes a jelly of its own volume, holes and all, which carries its vertices") {
    for (const std::ptrdiff_t missing : {0, 12}) {
        ParticleSystem physics(1000, 3);
        Model ring = ringModel({0, -40, 0}, 50, 30);
        ring.indices.erase(ring.indices.begin(), ring.indices.begin() + missing);
        const Jelly jelly = makeJelly(physics, ring.vertices, ring.indices);
        const double volume = volumeOf(jelly);
        CHECK(volume == about(2 * pi * pi * 50 * 30 * 30, 0.1));
        for (std::size_t i = 0; i < ring.vertices.size(); i += 17)
            CHECK(glm::distance(jelly.vertices()[i], ring.vertices[i]) < 1e-9);
        addFloor(physics, 0.5);
        playFrames(physics, 40);
        CHECK(volumeOf(jelly) == about(volume, 0.02));
        double lowest = -infinity;
        for (const Vec3& vertex : jelly.vertices()) lowest = std::max(lowest, vertex.y);
        CHECK(std::abs(lowest) < 4);
    }
}

TEST_CASE("with no material, in any units, letters lie in a heap, whole and apart") {
    for (const Scale& scale : scales) {
        INFO(std::string(scale.name));
        ParticleSystem physics = scale.system(1);
        const double pixel = scale.pixel;
        physics.add(Bounds{Vec3(0, -900, 0) * pixel, Vec3(150, 0, 0) * pixel, {0, 0.5}});
        std::vector<Body> letters;
        letters.reserve(5);
        for (int i = 0; i < 5; ++i)
            letters.push_back(
                makeBody(physics, letterAt(i, {5 + i * 47 % 80, -75 - 75 * i}, pixel), 12 * pixel));
        scale.play(physics, 110);
        for (const Body& letter : letters) {
            CHECK(worstStrain(letter) < 0.15);
            for (const Body* other = letters.data(); other != &letter; ++other)
                CHECK(overlapOf(letter, *other, 2 * pixel) == 0);
        }
    }
}

TEST_CASE("boxes that are made inside each other come apart calmly") {
    using Make = std::function<Body(ParticleSystem&)>;
    const auto square = rectangle(130, -200, 170, -160);
    const auto matched = [&](std::optional<Tuning> tuning) -> Make {
        return [=](ParticleSystem& physics) {
            Body body = makeBody(physics, square, 14, {5e3, 15});
            physics.add(ShapeMatching{body, tuning});
            return body;
        };
    };
    const Make makes[] = {[&](ParticleSystem& physics) { return makeBody(physics, square, 14); },
                          matched(Tuning{12, 0.2}), matched({})};
    for (const Make& make : makes) {
        CAPTURE(&make - makes);
        ParticleSystem physics(1000, 0.5);
        physics.add(Bounds{{0, -2000, 0}, {300, 0, 0}, {0, 0.5}});
        physics.add(Collisions{{0, 0.3}});
        std::vector<Body> boxes;
        for (int i = 0; i < 10; ++i) {
            boxes.push_back(make(physics));
            playFrames(physics, 1);
        }
        for (int i = 0; i < 150; ++i) {
            playFrames(physics, 1);
            for (const Body& box : boxes)
                REQUIRE(centreOf(box).y > -600);  // As high as they would stack.
        }
        for (const Body& box : boxes) {
            for (const Body* other = boxes.data(); other != &box; ++other)
                CHECK(overlapOf(box, *other, 2) == 0);
        }
    }
}

TEST_CASE("a body of springs is solid only under Collisions, and a notch in it stays as it is") {
    for (const bool collide : {false, true}) {
        ParticleSystem physics(0, 0);
        const Body still = makeBody(physics, letterAt(2, {0, 0}), 10, {5e3, 15});
        const Body thrown = makeBody(physics, letterAt(2, {100, 0}), 10, {5e3, 15});
        if (collide) physics.add(Collisions{});
        playFrames(physics, 10);
        CHECK(worstStrain(still) < 1e-6);
        for (const auto& p : thrown.particles) p->velocity.x = -200;
        playFrames(physics, 50);
        CHECK((centreOf(thrown).x > centreOf(still).x) == collide);
    }
}

TEST_CASE("soft and rigid solids stack by their faces, in 2D and 3D, whatever the mesh") {
    for (const double depth : {0.0, 60.0}) {
        for (int mix = 0; mix < 3; ++mix) {
            ParticleSystem physics(1000, 2);
            addFloor(physics, 0.5);
            const auto make = [&](bool isRigid, double bottom, double spacing) -> Shape {
                if (isRigid)
                    return makeRigid(physics, Form::box({0, bottom - 30, 0}, {60, 60, depth}));
                if (depth == 0)
                    return makeBody(physics, rectangle(-30, bottom - 60, 30, bottom), spacing);
                const Model box = boxModel({-30, bottom - 60, -30}, {30, bottom, 30});
                return makeJelly(physics, box.vertices, box.indices, Stuff::foam(), spacing);
            };
            make(mix == 0, -1, 20);
            const Shape top = make(mix == 1, -66, 15);
            playFrames(physics, 50);
            INFO("depth " << depth << ", mix " << mix);
            CHECK(glm::distance(centreOfMass(top), {0, -91, 0}) < 1.5);
        }
    }
}

TEST_CASE("a press does not pass through a body") {
    for (const Stuff& stuff : {Stuff::foam(), Stuff::jelly()}) {
        ParticleSystem physics(1000, 2);
        addFloor(physics, 0.3);
        const Body block = makeBody(physics, rectangle(-50, -101, 50, -1), 14, stuff);
        const RigidBody press = makeRigid(physics, Form::box({0, -125, 0}, {640, 40, 0}));
        press.setFixed(true);
        for (int i = 0; i < 100; ++i) {
            press.setPosition({0, -40 - std::abs(1.7 * i - 85), 0});
            playFrames(physics, 1);
            REQUIRE(boundsOf(block).first.y > press.position().y + 15);
        }
    }
}

TEST_CASE("a body that is cut in two falls apart, and each half is solid") {
    ParticleSystem physics(1000, 1);
    const Body block = makeBody(physics, rectangle(0, -100, 100, -1), 10);
    addFloor(physics, 0.5);
    CHECK(cut(physics, {-9, -48, 0}, {109, -48, 0}) > 0);
    playFrames(physics, 50);
    // The row of cells that was cut is gone, and the top has come down on the rest.
    CHECK(boundsOf(block).first.y == about(-100 + 10 * std::sqrt(0.75) - 2, 0.04));
}

}  // namespace soft_solid_tests
