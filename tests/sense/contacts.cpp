// What a ContactSensor reports.

#include <algorithm>
#include <map>
#include <sstream>

#include <traer/rigid.hpp>
#include <traer/sense.hpp>
#include <traer/soft.hpp>

#include "tests/support/every_kind.hpp"
#include "tests/support/refusals.hpp"

namespace sensor_tests {

using namespace traer;
using namespace support;

constexpr double frame = 1.0 / 60;

ParticleHandle ballAt(ParticleSystem& physics, const Vec3& place, double radius, double mass = 1) {
    ParticleHandle ball = physics.makeParticle(mass, place);
    ball->radius = radius;
    return ball;
}

Vec3 momentumOf(const ParticleSystem& physics) {
    Vec3 sum(0);
    for (const auto& p : physics.particles()) sum += p->velocity * p->mass;
    return sum;
}

double massOf(const ParticleSystem& physics) {
    double sum = 0;
    for (const auto& p : physics.particles()) sum += p->mass;
    return sum;
}

struct Totals {
    int began = 0, ended = 0;
    /// What obstacles gave.
    Vec3 impulse{0};
    std::vector<Contact> hits;
};

Totals listen(ParticleSystem& physics, const ContactSensor& sensor, int ticks, double h = frame) {
    Totals totals;
    for (int i = 0; i < ticks; ++i) {
        physics.advance(h);
        for (const Contact& contact : sensor.contacts(physics)) {
            if (contact.began) totals.hits.push_back(contact);
            totals.began += contact.began ? 1 : 0;
            totals.ended += contact.ended ? 1 : 0;
            if (contact.obstacle) totals.impulse += contact.impulse;
        }
    }
    return totals;
}

void addFloor(ParticleSystem& physics, int kind, double unit, Surface surface) {
    const double far = 1000 * unit;
    if (kind == 0) physics.add(Plane{{0, 0, 0}, {0, -1, 0}, surface});
    if (kind == 1) physics.add(Bounds{{-far, -far, 0}, {far, 0, 0}, surface});
    if (kind == 2) physics.add(Box{{-far, 0, 0}, {far, far, 0}, surface});
    if (kind == 3) physics.add(PolylineObstacle{{{-far, 0}, {0, 0}, {far, 0}}, surface});
    if (kind == 4) physics.add(Sphere{{0, 50 * unit, 0}, 50 * unit, surface});
}

TEST_STEPPERS("100 of 100 bounces are reported once each", automatic, EVERY_STEPPER) {
    for (int kind = 0; kind < 5; ++kind) {
        CAPTURE(kind);
        const double unit = kind % 2 == 0 ? 1 : 0.01, g = 980 * unit;
        ParticleSystem physics(g, 0);
        stepper.setOn(physics);
        addFloor(physics, kind, unit, {1, 0});
        const auto ball = ballAt(physics, {0, -45 * unit, 0}, 5 * unit, 3);
        const auto sensor = physics.add(ContactSensor{});
        int bounces = 0, reported = 0;
        Vec3 impulse(0);
        for (int ticks = 0; ticks < 5000 && bounces < 100; ++ticks) {
            const double before = ball->velocity.y;
            const Totals tick = listen(physics, *sensor, 1);
            bounces += before > 0 && ball->velocity.y < 0 ? 1 : 0;
            reported += tick.began;
            impulse += tick.impulse;
        }
        CAPTURE(ball->position);
        CHECK(bounces == 100);
        CHECK(reported == 100);
        CHECK(impulse.y == about(3 * (ball->velocity.y - g * physics.time()), 1e-6));
    }
}

TEST_CASE("a hit tells where, along what normal, how fast and when") {
    ParticleSystem physics(1000, 0);
    const auto floor = physics.add(Plane{{0, 0, 0}, {0, -1, 0}, {0.5, 0}});
    const auto ball = ballAt(physics, {0, -205, 0}, 5, 2);
    ball->velocity.x = 30;
    const auto sensor = physics.add(ContactSensor{});
    const Totals totals = listen(physics, *sensor, 45);
    REQUIRE(totals.hits.size() == 1);
    const Contact& hit = totals.hits[0];
    const double speed = std::sqrt(2 * 1000 * 200.0);
    CHECK((hit.a == ball && !hit.b && hit.obstacle == floor));
    CHECK((hit.involves(ball) && hit.involves(floor) && !hit.involves(ParticleHandle{})));
    CHECK(hit.normal == Vec3(0, -1, 0));
    CHECK(std::abs(hit.position.y) < 1e-9);
    CHECK(hit.position.x == about(30 * speed / 1000, 0.03));
    CHECK(hit.speed == about(speed, 1e-6));
    CHECK(hit.slip == about(30));
    CHECK(hit.time == about(speed / 1000, 0.03));
    CHECK(hit.impulse.y == about(-2 * 1.5 * speed, 0.02));
    CHECK(totals.ended == 1);
}

TEST_CASE("bounces within one tick are each reported") {
    ParticleSystem physics(0, 0);
    physics.setStepper(PositionBased{200});
    physics.add(Bounds{{0, -100, 0}, {12, 100, 0}, {1, 0}});
    ballAt(physics, {6, 0, 0}, 1)->velocity.x = 60;
    const auto sensor = physics.add(ContactSensor{});
    const Totals totals = listen(physics, *sensor, 1, 1);
    REQUIRE(totals.began == 6);
    for (std::size_t i = 0; i < 6; ++i) {
        CHECK(totals.hits[i].normal.x == (i % 2 == 0 ? -1 : 1));
        CHECK(totals.hits[i].time == about((5.0 + 10.0 * static_cast<double>(i)) / 60, 0.04));
    }
}

TEST_STEPPERS("two balls exchange the impulse that is reported", automatic, BOTH_KINDS) {
    ParticleSystem physics(0, 0);
    stepper.setOn(physics);
    physics.add(Collisions{{0.5, 0}});
    const auto light = ballAt(physics, {0, 0, 0}, 4, 1), heavy = ballAt(physics, {50, 0, 0}, 8, 3);
    heavy->velocity.x = -100;
    const auto sensor = physics.add(ContactSensor{});
    const Totals totals = listen(physics, *sensor, 40);
    REQUIRE((totals.began == 1 && totals.ended == 1));
    const Contact& hit = totals.hits[0];
    CHECK((hit.a == light && hit.b == heavy && !hit.obstacle));
    CHECK(hit.normal.x == about(-1));
    CHECK(hit.speed == about(100));
    CHECK(hit.impulse.x == about(-1.5 * 100 * 3 / 4, 1e-6));
    CHECK(std::abs(hit.position.x - 4) < 1.5);
}

TEST_CASE("each particle of a gas gains what its contacts give it") {
    for (unsigned seed = 0; seed < 3; ++seed) {
        Random random(seed);
        ParticleSystem physics(0, 0);
        physics.add(Collisions{{1, 0.2 * seed}});
        physics.add(Bounds{{0, 0, 0}, {200, 200, 0}, {1, 0.2 * seed}});
        std::map<ParticleHandle, Vec3> momenta;
        for (int i = 0; i < 49; ++i) {
            const auto p =
                ballAt(physics, {20 + 26 * (i % 7), 20 + 26 * (i / 7), 0}, 5, random.between(1, 4));
            p->velocity = random.vector(300) * Vec3(1, 1, 0);
            momenta[p] = p->velocity * p->mass;
        }
        const auto sensor = physics.add(ContactSensor{});
        for (int tick = 0; tick < 60; ++tick) {
            physics.advance(frame);
            for (const Contact& contact : sensor->contacts(physics)) {
                momenta[contact.a] += contact.impulse;
                if (contact.b) momenta[contact.b] -= contact.impulse;
            }
        }
        for (const auto& [p, momentum] : momenta)
            CHECK(glm::distance(momentum, p->velocity * p->mass) < 0.01 * 300);
    }
}

void buildHeap(ParticleSystem& physics, int count, double friction) {
    Random random(1);
    physics.add(Collisions{{0.2, friction}});
    physics.add(Bounds{{0, -2000, 0}, {200, 0, 0}, {0.2, friction}});
    for (int i = 0; i < count; ++i)
        ballAt(physics,
               {7 + 12.7 * (i % 15) + 6 * (i / 15 % 2) + random.between(0, 0.5), -8 - 13 * (i / 15),
                0},
               random.between(4, 6));
}

TEST_CASE("a resting heap reports no new hits, and its floor bears its weight" *
          doctest::test_suite("long")) {
    for (const double friction : {0.0, 0.4}) {
        CAPTURE(friction);
        ParticleSystem physics(600, 0.2);
        buildHeap(physics, 225, friction);
        const auto sensor = physics.add(ContactSensor{});
        const Totals settling = listen(physics, *sensor, 900),
                     resting = listen(physics, *sensor, 120);
        CHECK(settling.began > 500);
        CHECK(resting.began == 0);
        CHECK(resting.ended == 0);
        CHECK(static_cast<int>(sensor->contacts(physics).size()) ==
              settling.began - settling.ended);
        CHECK(resting.impulse.y == about(-225 * 600 * 2, 0.01));
    }
}

TEST_CASE("the order of contacts is the same on any number of threads") {
    const auto run = [](int threads) {
        ParticleSystem physics(600, 0);
        physics.setThreads(threads);
        detail::Access::engine(physics).threads.leastWork = 64;
        buildHeap(physics, 900, 0.3);
        for (std::size_t i = 0; i < physics.particles().size(); ++i)
            physics.particles()[i]->tag = static_cast<int>(i);
        const auto sensor = physics.add(ContactSensor{});
        std::vector<double> all;
        for (int tick = 0; tick < 25; ++tick) {
            physics.advance(frame);
            for (const Contact& each : sensor->contacts(physics))
                all.insert(all.end(), {1.0 * each.a->tag, each.b ? 1.0 * each.b->tag : -1,
                                       each.impulse.y, each.time});
        }
        return all;
    };
    const std::vector<double> alone = run(1);
    CHECK(alone.size() > 4000);
    CHECK((run(3) == alone));
}

TEST_CASE("a rigid body is one side, and each time that it strikes is a hit") {
    ParticleSystem physics(1000, 0);
    const auto floor = physics.add(Plane{{0, 0, 0}, {0, -1, 0}});
    const auto sensor = physics.add(ContactSensor{});
    SUBCASE("a disc that bounces") {
        const RigidBody disc = makeRigid(physics, Form::disc({0, -60, 0}, 10), {1, 0});
        int bounces = 0, reported = 0;
        Vec3 impulse(0);
        for (int tick = 0; tick < 400; ++tick) {
            const double before = disc.velocity().y;
            const Totals one = listen(physics, *sensor, 1);
            bounces += before > 0 && disc.velocity().y < 0 ? 1 : 0;
            reported += one.began;
            impulse += one.impulse;
        }
        CHECK((bounces >= 10 && reported == bounces));
        CHECK(impulse.y == about(disc.mass() * (disc.velocity().y - 1000 * physics.time()), 0.01));
    }
    SUBCASE("a box that lands flat, and then another on it") {
        const RigidBody low = makeRigid(physics, Form::box({0, -50, 0}, {60, 20, 0}));
        const Totals first = listen(physics, *sensor, 60);
        REQUIRE(first.began == 1);
        CHECK((first.hits[0].a == low.particles.back() && first.hits[0].involves(floor)));
        CHECK(first.hits[0].speed == about(std::sqrt(2 * 1000 * 40.0), 0.03));
        const RigidBody high = makeRigid(physics, Form::box({0, -70, 0}, {20, 20, 0}));
        const Totals second = listen(physics, *sensor, 120);
        REQUIRE(second.began == 1);
        CHECK((second.hits[0].involves(low) && second.hits[0].involves(high)));
        CHECK(second.ended == 0);
    }
    SUBCASE("a box that tips over") {
        makeRigid(physics, Form::box({0, -52, 0}, {20, 100, 0})).setAngle(0.4);
        const Totals totals = listen(physics, *sensor, 180);
        CHECK(totals.began >= 2);
        CHECK(std::abs(totals.hits.back().position.x - totals.hits[0].position.x) > 10);
        CHECK(listen(physics, *sensor, 60).began == 0);
    }
}

TEST_CASE("a floor gives anything that falls on it the momentum that it lacks") {
    for (int kind = 0; kind < 6; ++kind) {
        CAPTURE(kind);
        ParticleSystem physics(600, 0);
        physics.add(Plane{{0, 0, 0}, {0, -1, 0}, {0.3, 0.4}});
        const std::vector<std::vector<Vec2>> square = {
            {{0, -90}, {40, -80}, {30, -40}, {-10, -50}}};
        if (kind == 0) makeBody(physics, square, 10, Stuff::jelly());
        if (kind == 1) makeCloth(physics, {{0, -60, 0}, {80, 20, 0}, {0, 0, 80}, 8, 8});
        if (kind == 2) makeRing(physics, {0, -60, 0}, 20, 3, Material::rods(1, 2));
        if (kind == 3) makeRigid(physics, Form::outlines(square), {0.6, 0.3});
        if (kind == 4) makeChain(physics, {0, -20, 0}, {90, -70, 0}, 10, Material::rods(1, 2));
        if (kind == 5) {
            makeRigid(physics, Form::box({0, -10, 0}, {40, 20, 0})).setMass(1);
            makeRigid(physics, Form::box({0, -31, 0}, {40, 20, 0})).setMass(100);
        }
        const auto sensor = physics.add(ContactSensor{});
        const Totals totals = listen(physics, *sensor, 90);
        CHECK(totals.impulse.y == about(momentumOf(physics).y - massOf(physics) * 600 * 1.5, 0.01));
    }
}

TEST_CASE("a ball meets a cloth, and a rope meets a peg") {
    ParticleSystem physics(600, 0.5);
    const auto sensor = physics.add(ContactSensor{});
    const Shape net = makeCloth(physics, {{-50, 0, -50}, {100, 0, 0}, {0, 0, 100}, 6, 6});
    for (const auto& p : net.particles) p->fixed = true;
    const auto ball = ballAt(physics, {3, -40, 4}, 5);
    physics.add(ShapeCollisions{net});
    const auto peg = physics.add(Sphere{{305, 30, 0}, 2});
    const Shape rope = makeChain(physics, {250, 0, 0}, {370, 0, 0}, 6);
    const Totals totals = listen(physics, *sensor, 40);
    const auto any = [&](const auto& a, const auto& b) {
        return std::count_if(totals.hits.begin(), totals.hits.end(), [&](const Contact& hit) {
            return hit.involves(a) && hit.involves(b);
        });
    };
    CHECK(any(ball, net) == 1);
    CHECK(any(rope, peg) >= 1);
}

TEST_CASE("things may be removed while contacts are read, and theirs then end") {
    ParticleSystem physics(600, 0);
    buildHeap(physics, 45, 0.3);
    const auto sensor = physics.add(ContactSensor{});
    listen(physics, *sensor, 120);
    std::size_t lasting = 0;
    for (const Contact& contact : sensor->contacts(physics)) {
        physics.remove(contact.a);
        if (contact.obstacle) physics.remove(contact.obstacle);
        lasting += contact.ended ? 0 : 1;
    }
    CHECK(lasting > 45);
    CHECK(listen(physics, *sensor, 1).ended == static_cast<int>(lasting));
    physics.advance(frame);
    CHECK(sensor->contacts(physics).empty());
}

TEST_CASE("a sensor on a group hears only of its members") {
    ParticleSystem physics(600, 0);
    buildHeap(physics, 45, 0.3);
    const ParticleHandle chosen = physics.particles()[20];
    const auto all = physics.add(ContactSensor{}), one = physics.add(ContactSensor{{chosen}});
    std::size_t heard = 0;
    for (int tick = 0; tick < 60; ++tick) {
        physics.advance(frame);
        const std::vector<Contact> every = all->contacts(physics);
        CHECK(static_cast<std::ptrdiff_t>(one->contacts(physics).size()) ==
              std::count_if(every.begin(), every.end(),
                            [&](const Contact& each) { return each.involves(chosen); }));
        heard += one->hits(physics).size();
    }
    CHECK(heard >= 2);
    CHECK_NAMES("another system", all->contacts(ParticleSystem()));
}

TEST_CASE("a clock's frames report each hit once, however many ticks they take") {
    const auto run = [](double length) {
        ParticleSystem physics(980, 0);
        physics.add(Plane{{0, 0, 0}, {0, -1, 0}, {1, 0}});
        ballAt(physics, {0, -10, 0}, 5);
        const auto sensor = physics.add(ContactSensor{});
        FixedClock clock(1.0 / 120, 0.5);
        std::vector<double> times;
        while (physics.time() < 2.999) {
            clock.advance(physics, length);
            for (const Contact& hit : sensor->hits(physics)) times.push_back(hit.time);
        }
        return times;
    };
    const std::vector<double> times = run(1.0 / 120);
    CHECK(times.size() >= 14);
    CHECK(run(1.0 / 360) == times);
    CHECK(run(0.5) == times);
}

TEST_CASE("a snapshot and a file know which contacts go on") {
    ParticleSystem physics(600, 0.2);
    buildHeap(physics, 30, 0.4);
    const auto sensor = physics.add(ContactSensor{});
    const Snapshot start = physics.snapshot();
    const int hits = listen(physics, *sensor, 400).began;
    std::stringstream file;
    save(physics, file);
    ParticleSystem loaded;
    load(loaded, file);
    const auto again = findForces<ContactSensor>(loaded).at(0);
    CHECK(listen(loaded, *again, 10).began == 0);
    CHECK(again->contacts(loaded).size() == sensor->contacts(physics).size());
    physics.restore(start);
    CHECK(sensor->contacts(physics).empty());
    CHECK(listen(physics, *sensor, 400).began == hits);
}

TEST_CASE("a tick that throws leaves the last one's contacts") {
    ParticleSystem physics(600, 0);
    buildHeap(physics, 15, 0.4);
    const auto sensor = physics.add(ContactSensor{});
    listen(physics, *sensor, 60);
    const std::size_t count = sensor->contacts(physics).size();
    struct Fails {
        static void afterStep(ParticleSystem& /*physics*/, const Step& /*step*/) {
            throw std::runtime_error("no");
        }
    };
    const auto fails = physics.add(Fails{});
    CHECK_THROWS(physics.advance(frame));
    CHECK(sensor->contacts(physics).size() == count);
    physics.remove(fails);
    CHECK(listen(physics, *sensor, 1).began == 0);
}

}  // namespace sensor_tests
