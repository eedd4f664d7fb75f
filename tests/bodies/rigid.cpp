// Rigid bodies.

#include <functional>

#include "tests/support/same_bits.hpp"
#include "tests/support/solids.hpp"

namespace rigid_tests {

using namespace traer;
using namespace support;

template <class T>
void checkStack(double depth) {
    BasicParticleSystem<T> physics(1000, 0);
    addFloor(physics, 0.5);
    std::vector<BasicRigidBody<T>> boxes;
    boxes.reserve(10);
    for (int i = 0; i < 10; ++i)
        boxes.push_back(
            makeRigid(physics, Form::box({i % 3 * 0.5, -20.5 - 41 * i, 0}, {40, 40, depth})));
    playFrames(physics, 3600);
    CHECK(glm::distance(boxes.back().position(), {0, -380, 0}) < 2);
    CHECK(topSpeed(physics) < 0.1);
}

TEST_CASE("ten boxes stand for a minute, in 2D and in 3D") {
    checkStack<double>(0);
    checkStack<float>(40);
}

TEST_CASE("a stack stands whatever the lengths of the ticks") {
    ParticleSystem physics(1000, 0);
    addFloor(physics, 0.5);
    RigidBody top;
    for (int i = 0; i < 10; ++i)
        top = makeRigid(physics, Form::box({0, -20 - 40 * i, 0}, {40, 40, 0}));
    Random random(1);
    for (int i = 0; i < 1200; ++i)
        physics.advance(i % 60 == 59 ? 1e-5 : random.between(0.008, 0.033));
    CHECK(glm::distance(top.position(), {0, -380, 0}) < 8);
}

TEST_CASE("a light box holds up one that is ten thousand times as heavy, soft or rigid") {
    for (const bool isSoft : {false, true}) {
        ParticleSystem physics(1000, 1);
        addFloor(physics, 0.5);
        const RigidBody light = makeRigid(physics, Form::box({0, -20, 0}, {60, 40, 0}));
        const Shape heavy = isSoft ? Shape(makeBody(physics, rectangle(-25, -120, 25, -70), 10))
                                   : makeRigid(physics, Form::box({0, -95, 0}, {50, 50, 0}));
        light.setMass(massOf(heavy) / 1e4);
        playFrames(physics, 90);
        CHECK(light.position().y == about(-20, 0.05));
        CHECK(centreOfMass(heavy).y == about(-65, 0.05));
    }
}

TEST_CASE("a box that tumbles and bounces gains no energy") {
    for (const double friction : {0.0, 0.5}) {
        ParticleSystem physics(1000, 0);
        physics.add(Bounds{{0, -2000, 0}, {640, 0, 0}});
        makeRigid(physics, Form::box({300, -220, 0}, {40, 40, 0}), {1, friction}).setAngle(0.3);
        const double energy = totalEnergy(physics);
        for (int i = 0; i < 30; ++i) {
            playFrames(physics, 60);
            REQUIRE(totalEnergy(physics) < 1.02 * energy);
        }
    }
}

TEST_CASE("in any units, a disc and a ball roll down a slope") {
    for (const Scale& scale : scales) {
        ParticleSystem physics = scale.system();
        const Vec3 up(0.5, -std::sqrt(0.75), 0);
        const double radius = 20 * scale.pixel;
        physics.add(Plane{{0, 0, 0}, up});
        const RigidBody disc = makeRigid(physics, Form::disc(up * radius, radius));
        const RigidBody ball =
            makeRigid(physics, Form::ball(up * radius + Vec3(0, 0, 3 * radius), radius));
        scale.play(physics, 60);
        const double perSpeed = scale.second / scale.pixel;
        CHECK(glm::length(disc.velocity()) * perSpeed == about(500 * 2.0 / 3, 0.005));
        CHECK(glm::length(ball.velocity()) * perSpeed == about(500 * 5.0 / 7, 0.005));
        CHECK(disc.spin().z * radius == about(glm::length(disc.velocity()), 0.005));
    }
}

TEST_CASE(
    "a box stays on a slope within its friction, and slides on a steeper one as Coulomb says") {
    for (const double slope : {0.4, 0.7}) {
        ParticleSystem physics({1000 * slope, 1000, 0}, 0);
        addFloor(physics, 0.5);
        const RigidBody box = makeRigid(physics, Form::box({0, -5, 0}, {40, 10, 40}));
        playFrames(physics, 60);
        CHECK(std::abs(box.velocity().x - 1000 * std::max(slope - 0.5, 0.0)) < 2);
    }
}

TEST_CASE("a free body keeps its spin and its energy") {
    for (const double depth : {0.0, 15.0}) {
        ParticleSystem physics(0, 0);
        const RigidBody box = makeRigid(physics, Form::box({0, 0, 0}, {60, 30, depth}));
        box.setSpin({1, 6, depth == 0 ? 6 : 0.5});
        const double energy = kineticEnergy(physics);
        const Vec3 before = angularMomentum(physics, {0, 0, 0});
        playFrames(physics, 600);
        CHECK(kineticEnergy(physics) == about(energy, 1e-3));
        CHECK(glm::distance(angularMomentum(physics, {0, 0, 0}), before) <
              1e-6 * glm::length(before));
        if (depth == 0) CHECK(box.angle() == about(std::remainder(60, 2 * pi), 1e-4));
    }
}

TEST_CASE("a body has the mass, the centre and the inertia of its form") {
    ParticleSystem physics;
    const auto inertiaOf = [&](const Form& form) {
        physics.clear();
        const RigidBody body = makeRigid(physics, form);
        body.setSpin({0, 0, 1});
        return 2 * kineticEnergy(physics) / body.mass();
    };
    CHECK(inertiaOf(Form::box({5, 6, 7}, {60, 30, 10})) == about((3600 + 900) / 12.0, 1e-9));
    CHECK(inertiaOf(Form::disc({5, 6, 0}, 10)) == about(50, 1e-9));
    CHECK(inertiaOf(Form::outlines({{{0, 0}, {30, 0}, {0, 40}}})) ==
          about((900 + 1600 + 2500) / 36.0, 1e-9));
    // An L is a stem of 15 by 70 and a foot of 35 by 15.
    const RigidBody letter = makeRigid(physics, Form::outlines(letterAt(0, {0, 0})));
    CHECK(letter.mass() == about((1050 + 525) / 100.0, 1e-9));
    CHECK(glm::distance(letter.position(), (Vec3(7.5, 35, 0) * 2.0 + Vec3(32.5, 62.5, 0)) / 3.0) <
          1e-9);
    CHECK(letter.particles.size() == 7);
}

TEST_CASE("what is written to a body can be read back") {
    ParticleSystem physics;
    const RigidBody box = makeRigid(physics, Form::box({1, 2, 3}, {6, 4, 2}));
    const glm::dquat turn = glm::angleAxis(2.9, glm::normalize(Vec3(1, -2, 3)));
    box.setVelocity({4, 5, 6});
    box.setSpin({-1, 2, 0.5});
    box.setOrientation(turn);
    box.setPosition({10, 20, 30});
    box.setMass(9);
    CHECK(glm::distance(box.velocity(), {4, 5, 6}) + glm::distance(box.spin(), {-1, 2, 0.5}) <
          1e-7);
    CHECK(glm::dot(box.orientation(), turn) == about(1));
    CHECK(glm::distance(box.placeOf({4, 2, 3}), Vec3(10, 20, 30) + turn * Vec3(3, 0, 0)) < 1e-9);
    CHECK(massOf(box) == about(9));
    for (const double angle : {-3.0, -1.0, 1e-6, 2.0}) {
        box.setAngle(angle);
        CHECK(box.angle() == about(angle, 1e-8));
    }
}

TEST_CASE(
    "a box that lands flat bounces by its restitution, and one that is fast passes through "
    "nothing") {
    for (const double restitution : {0.0, 0.5, 1.0}) {
        ParticleSystem physics(0, 0);
        addFloor(physics, 0.5);
        const RigidBody box =
            makeRigid(physics, Form::box({0, -47, 0}, {40, 40, 40}), {restitution, 0.5});
        box.setVelocity({0, 300, 0});
        playFrames(physics, 20);
        CHECK(glm::distance(box.velocity(), {0, -300 * restitution, 0}) < 1);
    }
    ParticleSystem physics(0, 0);
    physics.add(PolylineObstacle{{{-100, 0}, {100, 0}}});
    makeRigid(physics, Form::box({500, 2, 0}, {100, 4, 0})).setFixed(true);
    for (const double x : {0, 500})
        makeRigid(physics, Form::box({x, -147, 0}, {10, 10, 0})).setVelocity({0, 6000, 0});
    playFrames(physics, 10);
    for (const auto& p : physics.particles()) CHECK((p->fixed || p->position.y < 0.5));
}

TEST_CASE("a plank rests on any obstacle, however small beside it") {
    const Model table = boxModel({-99, 0, -99}, {99, 50, 99});
    const std::function<void(ParticleSystem&)> adds[] = {
        [](ParticleSystem& physics) {
            physics.add(Sphere{{0, 10, 0}, 10});
        },
        [](ParticleSystem& physics) {
            physics.add(Box{{-10, 0, -10}, {10, 50, 10}});
        },
        [](ParticleSystem& physics) {
            physics.add(Box{{-200, 0, -99}, {20, 50, 99}});
        },
        [](ParticleSystem& physics) {
            physics.add(PolylineObstacle{{{-200, 0}, {-10, 0}, {200, 0}}});
        },
        [&](ParticleSystem& physics) {
            physics.add(MeshObstacle{table.vertices, table.indices});
        },
        [](ParticleSystem& physics) {
            for (const double x : {-30, 30}) physics.add(Capsule{{x, 3, -99}, {x, 3, 99}, 3});
        }};
    for (const double depth : {0.0, 30.0}) {
        for (const auto& add : adds) {
            ParticleSystem physics(1000, 0);
            add(physics);
            const RigidBody plank = makeRigid(physics, Form::box({0, -30, 0}, {100, 20, depth}));
            playFrames(physics, 40);
            INFO("depth " << depth << ", obstacle " << &add - adds);
            CHECK(glm::distance(plank.position(), {0, -10, 0}) < 0.3);
        }
    }
}

TEST_CASE("a box slides over seams, and rides what the sketch moves") {
    for (int kind = 0; kind < 3; ++kind) {
        ParticleSystem physics(1000, 0);
        std::vector<Vec2> line;
        for (int x = -50; x < 300; x += 50) {
            line.emplace_back(x, 0);
            if (kind == 0) physics.add(Box{{x, 0, -9}, {x + 50, 50, 9}});
            if (kind == 1)
                makeRigid(physics, Form::box({x + 25, 25, 0}, {50, 50, 0})).setFixed(true);
        }
        if (kind == 2) physics.add(PolylineObstacle{line});
        const RigidBody box = makeRigid(physics, Form::box({0, -10, 0}, {20, 20, 0}), {0, 0});
        box.setVelocity({200, 0, 0});
        playFrames(physics, 60);
        CHECK(box.velocity().x == about(200, 0.01));
    }
    ParticleSystem physics(1000, 0);
    const RigidBody lift = makeRigid(physics, Form::box({0, 5, 0}, {200, 10, 0}));
    const RigidBody box = makeRigid(physics, Form::box({0, -10, 0}, {20, 20, 0}));
    lift.setFixed(true);
    for (int i = 0; i < 60; ++i) {
        lift.setPosition(Vec3(0, 5, 0) + Vec3(0.02, -0.01, 0) * (1.0 * i * i));
        playFrames(physics, 1);
    }
    CHECK(glm::distance(box.position() - lift.position(), {0, -15, 0}) < 0.3);
}

TEST_CASE("concave bodies hold things, and those that are made inside each other part") {
    ParticleSystem physics(1000, 1);
    addFloor(physics, 0.5);
    const Model ring = ringModel({0, -20, 0}, 60, 20);
    makeRigid(physics, Form::model(ring.vertices, ring.indices));
    const RigidBody ball = makeRigid(physics, Form::ball({0, -90, 0}, 25));
    std::vector<RigidBody> letters;
    letters.reserve(8);
    for (int i = 0; i < 8; ++i)
        letters.push_back(makeRigid(physics, Form::outlines(letterAt(i, {1000, -200}))));
    makeRigid(physics, Form::outlines(letterAt(1, {3000, -70})));
    const RigidBody inside = makeRigid(physics, Form::disc({3027, -45, 0}, 5));
    playFrames(physics, 200);
    CHECK(ball.position().y == about(-25, 0.01));
    CHECK(inside.position().y == about(-20, 0.01));
    for (const RigidBody& letter : letters) {
        for (const RigidBody* other = letters.data(); other != &letter; ++other)
            CHECK(overlapOf(letter, *other, 2) < 40);
    }
}

TEST_CASE("a body hangs from a hand or a chain, stops loose particles, and floats") {
    ParticleSystem physics(1000, 4);
    const RigidBody held = makeRigid(physics, Form::box({0, 0, 0}, {40, 40, 0}));
    const RigidBody hung = makeRigid(physics, Form::box({500, 140, 0}, {40, 40, 0}));
    makeChain(physics, {480, 20, 0}, hung.particles[0], 8).particles[0]->fixed = true;
    makeRigid(physics, Form::box({900, 50, 0}, {100, 20, 0})).setFixed(true);
    const auto ball = makeBall(physics, 900, 0, 5);
    const auto hand = physics.add(Grab{5});
    hand->update(20, -20, true);
    playFrames(physics, 180);
    CHECK(glm::distance(held.position(), {20, -20 + std::sqrt(800), 0}) < 0.5);
    CHECK(glm::distance(hung.position(), {480, 120 + std::sqrt(800), 0}) < 1);
    CHECK(ball->position.y == about(35, 0.005));

    ParticleSystemF pool(1000, 0.5);
    pool.add(Bounds{{0, -500, 0}, {120, 0, 0}});
    pool.add(Liquid{5, makeBlock(pool, {0, -60, 0}, {120, 0, 0}, 5)});
    const RigidBodyF raft = makeRigid(pool, Form::box({60, -75, 0}, {60, 20, 0}));
    // It is half as dense, so its middle is at the level, which it raises by 5.
    raft.setDensity(0.5 / 25);
    CHECK(raft.mass() == about(24, 1e-6));
    CHECK(raft.density() == about(0.02, 1e-6));
    playFrames(pool, 90);
    CHECK(raft.position().y == about(-65, 0.08));
}

/// Bodies of every kind, on their way to meet.
void throwTogether(ParticleSystem& physics, unsigned seed) {
    Random random(seed);
    const double depth = seed % 2 == 0 ? 0 : 25;
    for (int i = 0; i < 6; ++i) {
        const Vec3 at(90 * std::cos(i), 90 * std::sin(i), 0);
        const Model box = boxModel(at - 15.0, at + 15.0);
        Shape shape;
        if (i % 3 == 0)
            shape = makeRigid(physics, Form::box(at, {40, 25, depth}), {random.between(0, 1), 0.5});
        if (i % 3 == 1)
            shape = makeRigid(physics, depth == 0 ? Form::disc(at, 18) : Form::ball(at, 18));
        if (i % 3 == 2 && depth == 0)
            shape = makeBody(physics, rectangle(at.x - 15, at.y - 15, at.x + 15, at.y + 15), 10);
        if (i % 3 == 2 && depth != 0)
            shape = makeJelly(physics, box.vertices, box.indices, Stuff::jelly(), 15);
        const Vec3 velocity = at * -3.0 + random.vector(60) * Vec3(1, 1, depth / 25);
        for (const auto& p : shape.particles) p->velocity = velocity;
    }
}

TEST_CASE("solids that collide keep their momentum, and gain no energy") {
    for (unsigned seed = 0; seed < 10; ++seed) {
        CAPTURE(seed);
        ParticleSystem physics(0, 0);
        throwTogether(physics, seed);
        const double energy = kineticEnergy(physics);
        const Vec3 before = momentum(physics);
        for (int i = 0; i < 40; ++i) {
            playFrames(physics, 1);
            REQUIRE(kineticEnergy(physics) < 1.001 * energy);
        }
        CHECK(kineticEnergy(physics) < 0.95 * energy);
        CHECK(glm::distance(momentum(physics), before) < 1e-6 * glm::length(before));
    }
}

TEST_CASE("solids have the same bits on every target, on threads and after a restore") {
    checkSameBits(20, [](ParticleSystem& physics) {
        throwTogether(physics, 2);
        throwTogether(physics, 3);
        physics.add(Plane{{0, 120, 0}, {0, -1, 0}});
    });
}

TEST_CASE("degenerate forms and impossible joints are refused") {
    CHECK_NAMES("width", Form::box({0, 0, 0}, {0, 1, 1}));
    CHECK_NAMES("centre", Form::ball({support::nan, 0, 0}, 1));
    CHECK_NAMES("radius", Form::disc({0, 0, 0}, 0));
    CHECK_NAMES("enclose nothing", Form::outlines({{{0, 0}, {1, 1}, {2, 2}}}));
    CHECK_NAMES("enclose nothing", Form::outlines({}));
    const Model flat = boxModel({0, 0, 0}, {9, 0, 9});
    CHECK_NAMES("flat", Form::model(flat.vertices, flat.indices));
    CHECK_NAMES("flat", Form::disc({0, 0, 0}, 1) + Form::ball({0, 0, 0}, 1));

    ParticleSystem physics(1000, 0), other;
    CHECK_NAMES("too thin", makeRigid(physics, Form::box({0, 0, 0}, {1, 1e-9, 1})));
    CHECK_NAMES("friction", makeRigid(physics, Form::disc({0, 0, 0}, 1), {0, -1}));
    CHECK(physics.particles().empty());
    const RigidBody disc = makeRigid(physics, Form::disc({0, 0, 0}, 1));
    const Vec3 before = disc.position();
    CHECK_NAMES("position", disc.setPosition(Vec3(infinity)));
    CHECK_NAMES("mass", disc.setMass(0));
    CHECK_NAMES("itself", Hinge(disc, disc, {0, 0, 0}));
    CHECK_NAMES("axis", Hinge(disc, {0, 0, 0}, {0, 0, 0}));
    CHECK_NAMES("only about z", Hinge(disc, {0, 0, 0}, {1, 0, 0}));
    CHECK_NAMES("makeRigid", Hinge(RigidBody{}, {0, 0, 0}));
    CHECK_NAMES("another system", other.add(Hinge(disc, {0, 0, 0})));
    const auto hinge = physics.add(Hinge(disc, {0, 0, 0}));
    hinge->minimumAngle = 1;
    hinge->maximumAngle = 0.5;
    CHECK_NAMES("maximumAngle", physics.tick());
    CHECK(disc.position() == before);
}

}  // namespace rigid_tests
