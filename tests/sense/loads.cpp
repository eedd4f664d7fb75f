// What a Gauge reads.

#include <traer/rigid.hpp>
#include <traer/sense.hpp>
#include <traer/soft.hpp>

#include "tests/support/every_kind.hpp"
#include "tests/support/refusals.hpp"

namespace gauge_tests {

using namespace traer;
using namespace support;

void run(ParticleSystem& physics, int ticks) {
    for (int i = 0; i < ticks; ++i) physics.advance(1.0 / 60);
}

double freeWeightOf(const ParticleSystem& physics) {
    double mass = 0;
    for (const auto& p : physics.particles()) mass += p->fixed ? 0 : p->mass;
    return mass * physics.gravity.y;
}

/// Takes away most of all motion a few times, so that it soon comes to rest.
void settle(ParticleSystem& physics, int rounds = 60) {
    for (int i = 0; i < rounds; ++i) {
        run(physics, 5);
        for (const auto& p : physics.particles()) p->velocity *= 0.5;
    }
    run(physics, 5);
}

TEST_CASE("a hanging chain's tension is its weight at any strength") {
    for (const double strength : {3e3, 1e5, 1e7, 1e12, 0.0}) {
        CAPTURE(strength);
        ParticleSystem physics(1000, 0.001);
        const Shape chain = makeChain(physics, {0, 0, 0}, {0, 300, 0}, 30,
                                      strength > 0 ? Material{strength, 30} : Material::rods());
        chain.particles[0]->fixed = true;
        const auto gauge = physics.add(Gauge{});
        settle(physics, 150);
        for (const std::size_t i : {0U, 1U, 15U, 29U}) {
            CHECK(
                (strength > 0 ? gauge->tension(chain.springs[i]) : gauge->tension(chain.rods[i])) ==
                about(1000 * (30 - static_cast<double>(i)), 0.01));
        }
        CHECK(gauge->loadOn(chain.particles[0]).force.y == about(30'000, 0.01));
    }
}

TEST_STEPPERS("springs, rods and ropes have a tension under any stepper", automatic,
              EVERY_STEPPER) {
    ParticleSystem physics(100, 4);
    stepper.setOn(physics);
    const auto pin = physics.makeParticle(1, 10, 0);
    pin->fixed = true;
    const auto gauge = physics.add(Gauge{});
    const auto spring = physics.makeSpring(pin, physics.makeParticle(2, 10, 50), 40, 6);
    run(physics, 300);
    CHECK(gauge->tension(spring) == about(200, 0.01));
    const Shape chain = makeChain(physics, pin, Vec3(10, 80, 0), 4, Material::rods());
    const auto prop = physics.makeRod(pin, physics.makeParticle(3, 10, -20));
    const auto slack = physics.makeRope(pin, chain.particles[4], 100);
    run(physics, 60);
    // A stepper by forces moves a particle before a rod holds it, and drag then takes its share.
    CHECK(gauge->tension(chain.rods[0]) == about(400, stepper.isPositionBased() ? 0.01 : 0.04));
    CHECK(gauge->tension(prop) == about(-300, 0.02));
    CHECK(gauge->tension(slack) == 0);
    const Load load = gauge->loadOn(pin);
    CHECK(load.force.y == about(900, 0.02));
    CHECK(load.torqueAbout({0, 0, 0}).z == about(9000, 0.02));
    CHECK(std::abs(load.torqueAbout(pin->position).z) < 1e-6);
}

TEST_CASE("a rod that whirls pulls by m·v²/r") {
    ParticleSystem physics(0, 0);
    const auto pin = physics.makeParticle(), bob = physics.makeParticle(2, 50, 0);
    pin->fixed = true;
    bob->velocity.y = 100;
    const auto rod = physics.makeRod(pin, bob);
    const auto gauge = physics.add(Gauge{});
    run(physics, 30);
    CHECK(gauge->tension(rod) == about(2 * 100 * 100 / 50.0, 0.01));
}

/// One of eight things that hang from pins.
Shape hangKind(ParticleSystem& physics, int kind) {
    const Sheet sheet = {{0, 0, 0}, {90, 0, 0}, {0, 60, 0}, 10, 7};
    Shape shape;
    if (kind < 2)
        shape = kind == 0 ? makeCloth(physics, sheet) : makeCloth(physics, sheet, {1e4, 5});
    if (kind == 1) physics.add(Tethers{shape});
    if (kind == 2)
        shape = makeBody(physics, {{{0, 0}, {60, 0}, {60, 40}, {0, 40}}}, 10, Stuff::jelly());
    if (kind == 3) shape = makeRigid(physics, Form::box({30, 20, 0}, {60, 40, 0}));
    if (kind >= 4) shape = makeChain(physics, {0, 0, 0}, {60, 0, 0}, 6, Material::rods());
    if (kind == 4) physics.add(Bending{shape.particles, Tuning{20, 0.5}});
    if (kind == 5) physics.add(ShapeMatching{shape, Tuning{5, 0.5}});
    if (kind == 6) {
        shape.particles[6]->fixed = true;
        shape.particles[6]->position.x = 50;
    }
    shape.particles[0]->fixed = true;
    shape.particles[kind < 2 ? 9 : kind == 6 ? 0 : 1]->fixed = true;
    if (kind == 7) {
        shape.particles[1]->fixed = false;
        physics.add(Strand{shape, Tuning{3, 0.5}});
    }
    return shape;
}

TEST_CASE("pins bear the weight of whatever hangs from them, and its torque") {
    for (int kind = 0; kind < 8; ++kind) {
        CAPTURE(kind);
        ParticleSystem physics(500, 0.001);
        const Shape shape = hangKind(physics, kind);
        const auto gauge = physics.add(Gauge{});
        settle(physics, 100);
        double weight = 0, torque = 0;
        for (const auto& p : shape.particles) {
            // A rigid body's pins are part of it.
            const double own = p->fixed && kind != 3 ? 0 : p->mass * 500;
            weight += own;
            torque += own * p->position.x;
        }
        const Load load = gauge->loadOn(shape);
        CHECK(load.force.y == about(weight, 0.02));
        CHECK(std::abs(load.force.x) < 0.02 * weight);
        CHECK(load.torqueAbout({0, 0, 0}).z == about(torque, 0.03));
    }
}

TEST_CASE("a bend that has been made slack puts no load on its pins") {
    ParticleSystem physics(500, 2);
    const Shape beam = makeChain(physics, {0, 0, 0}, {60, 0, 0}, 6, Material::rods());
    beam.particles[0]->fixed = beam.particles[1]->fixed = true;
    const auto bending = physics.add(Bending{beam.particles, 1e7});
    const auto gauge = physics.add(Gauge{});
    run(physics, 60);
    bending->strength = 0;
    run(physics, 900);
    CHECK(gauge->loadOn(beam).force.y == about(5 * 500, 0.01));
}

TEST_CASE("an obstacle bears what rests on it, where that rests") {
    for (int kind = 0; kind < 4; ++kind) {
        CAPTURE(kind);
        ParticleSystem physics(500, 0.001);
        physics.add(Collisions{{0, 0.5}});
        const auto gauge = physics.add(Gauge{});
        ForceHandle shelf;
        Shape fixed;
        if (kind == 0) shelf = physics.add(Box{{-100, 0, 0}, {100, 10, 0}});
        if (kind == 1) shelf = physics.add(PolylineObstacle{{{-100, 0}, {100, 0}}});
        if (kind == 2)
            shelf =
                physics.add(MeshObstacle{{{-900, 0, -90}, {900, 0, -90}, {0, 0, 90}}, {0, 1, 2}});
        if (kind == 3) fixed = makeRigid(physics, Form::box({0, 5, 0}, {200, 10, 0}));
        for (const auto& p : fixed.particles) p->fixed = true;
        physics.makeParticle(3, 70, -6)->radius = 5;
        makeRigid(physics, Form::box({-40, -11, 0}, {20, 20, 0})).setMass(2);
        run(physics, 90);
        const Load load = shelf ? gauge->loadOn(shelf) : gauge->loadOn(fixed);
        CHECK(load.force.y == about(5 * 500, 0.01));
        CHECK(load.torqueAbout({10, 0, 0}).z == about(500 * (3 * 60 - 2 * 50), 0.02));
    }
}

TEST_CASE("a pool's pressure is ρ·g·depth, and its floor bears its weight" *
          doctest::test_suite("long")) {
    struct Pool {
        double unit, spacing, depth, mass;
    };
    for (const Pool& pool : {Pool{1, 5, 0, 1}, {0.01, 2.5, 0, 0.3}, {1, 8, 64, 2}}) {
        CAPTURE(pool.spacing);
        const auto [unit, spacing, depth, mass] = pool;
        ParticleSystem physics(600 * unit, 0.001);
        const double step = spacing * unit, width = 80 * unit, inset = step / 2;
        const Shape water =
            makeBlock(physics, {inset, -120 * unit + inset, depth > 0 ? inset : 0},
                      {width - inset, -inset, depth > 0 ? depth * unit - inset : 0}, step);
        for (const auto& p : water.particles) p->mass = mass;
        physics.add(Liquid{step});
        const auto floor = physics.add(Plane{{0, 0, 0}, {0, -1, 0}});
        const auto walls =
            physics.add(Bounds{{0, -1e3 * unit, 0}, {width, 100 * unit, depth * unit}});
        const auto gauge = physics.add(Gauge{});
        settle(physics, 30);
        run(physics, 60);
        const double weight = freeWeightOf(physics),
                     atFloor = weight / width / (depth > 0 ? depth * unit : 1);
        CHECK(gauge->loadOn(floor).force.y == about(weight, 0.01));
        CHECK(std::abs(gauge->loadOn(walls).force.y) < 0.01 * weight);
        const double density = mass / (step * step * (depth > 0 ? step : 1));
        double level = 0, squares = 0, count = 0;
        for (const auto& p : water.particles)
            level += 2 * p->position.y / static_cast<double>(water.particles.size());
        for (const auto& p : water.particles) {
            const double wanted = density * physics.gravity.y * (p->position.y - level);
            if (wanted < 0.25 * atFloor) continue;
            squares += std::pow(gauge->pressure(p) / wanted - 1, 2);
            ++count;
        }
        CHECK(std::sqrt(squares / count) < 0.05);
    }
}

TEST_CASE("an obstacle under water is buoyed by the weight of what it displaces") {
    ParticleSystem physics(600, 0.001);
    const auto buoy = physics.add(Sphere{{60, -60, 0}, 20});
    physics.add(Bounds{{0, -1000, 0}, {120, 0, 0}});
    for (const auto& p : makeBlock(physics, {2, -122, 0}, {118, -2, 0}, 4).particles) {
        if (buoy->clearance(p->position).distance < 2) physics.remove(p);
    }
    physics.add(Liquid{4});
    const auto gauge = physics.add(Gauge{});
    settle(physics, 30);
    double lift = 0;
    for (int i = 0; i < 60; ++i) {
        run(physics, 1);
        lift -= gauge->loadOn(buoy).force.y / 60;
    }
    CHECK(lift == about(600 * pi * 20 * 20 / 16, 0.1));
}

TEST_CASE("a gauge reads the mean over a clock's frame, and keeps it through one with no tick") {
    ParticleSystem physics(0, 0);
    const auto wall = physics.add(Plane{{10, 0, 0}, {-1, 0, 0}, {1, 0}});
    physics.makeParticle(2, 0, 0)->velocity.x = 300;
    const auto gauge = physics.add(Gauge{});
    CHECK(gauge->loadOn(wall).force == Vec3(0));
    FixedClock clock(0.01, 0.2);
    clock.advance(physics, 0.1);
    CHECK(gauge->loadOn(wall).force.x == about(2 * 600 / 0.1, 1e-6));
    clock.advance(physics, 0.001);
    CHECK(gauge->loadOn(wall).force.x == about(2 * 600 / 0.1, 1e-6));
    clock.advance(physics, 0.02);
    CHECK(gauge->loadOn(wall).force.x == 0);
}

TEST_CASE("a gauge refuses a null handle, and reads 0 for what is new or of another system") {
    ParticleSystem physics(100, 1), other;
    const Shape chain = makeChain(physics, {0, 0, 0}, {0, 30, 0}, 3, Material::rods());
    chain.particles[0]->fixed = true;
    const auto gauge = physics.add(Gauge{});
    run(physics, 2);
    CHECK_NAMES("spring is a null handle", gauge->tension(SpringHandle{}));
    CHECK_NAMES("obstacle is a null handle", gauge->loadOn(ForceHandle{}));
    CHECK(gauge->tension(other.makeRod(other.makeParticle(), other.makeParticle(1, 1, 0))) == 0);
    physics.remove(chain.rods[0]);
    CHECK(gauge->tension(chain.rods[0]) == about(300, 0.01));
    CHECK(gauge->tension(physics.makeRod(chain.particles[0], chain.particles[1])) == 0);
    CHECK(gauge->pressure(chain.particles[1]) == 0);
}

TEST_STEPPERS("a sensor and a gauge change no bit of any result", automatic, EVERY_STEPPER) {
    const auto numbers = [&](int scene, bool listens) {
        ParticleSystem physics(300, 0.01);
        Keepsakes<double> kept;
        if (scene == 0)
            makeGrid(physics, {{0, 0, 0}, {300, 0, 0}, {0, 200, 9}, 40, 30}, {50, 0})
                .at(0, 0)
                ->fixed = true;
        if (scene > 0) buildEveryKind(physics, kept, scene == 2);
        for (const auto& sensor : findForces<ContactSensor>(physics)) physics.remove(sensor);
        for (const auto& gauge : findForces<Gauge>(physics)) physics.remove(gauge);
        stepper.setOn(physics);
        const ForceHandle added[2] = {listens ? physics.add(ContactSensor{}) : nullptr,
                                      listens ? physics.add(Gauge{}) : nullptr};
        FixedClock clock(1.0 / 120);
        for (int i = 0; i < 10; ++i) clock.advance(physics, 1.0 / 60);
        for (std::size_t i = 0; i < 2 && listens; ++i) physics.remove(added[i]);
        return allNumbersOf(physics);
    };
    for (int scene = 0; scene < 3; ++scene) CHECK((numbers(scene, true) == numbers(scene, false)));
}

}  // namespace gauge_tests
