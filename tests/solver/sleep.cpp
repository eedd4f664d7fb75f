// What is at rest sleeps, and a sketch cannot tell.

#include <functional>
#include <map>

#include <traer/rigid.hpp>
#include <traer/sense.hpp>
#include <traer/soft.hpp>

#include "tests/support/files.hpp"
#include "tests/support/same_bits.hpp"
#include "tests/support/testing.hpp"

namespace sleep_tests {

using namespace traer;
using support::numbersOf;
using support::playFrames;

std::size_t sleepersIn(const ParticleSystem& physics) {
    std::size_t count = 0;
    for (const detail::Island& island : detail::Access::engine(physics).memory.islands)
        count += island.isAsleep() ? island.members->size() : 0;
    return count;
}

/// Plays until all that is there sleeps.
void restFully(ParticleSystem& physics) {
    for (int i = 0; i < 40 && sleepersIn(physics) < physics.particles().size(); ++i)
        playFrames(physics, 30);
    REQUIRE(sleepersIn(physics) == physics.particles().size());
}

/// Far apart on one floor: a stack of balls on a shelf, a weight on a spring, a ball on a rough
/// slope, and two crates.
struct Room {
    ParticleSystem physics{1000, 4};
    ForceHandleOf<Plane> floor = physics.add(Plane{{0, 0, 0}, {0, -1, 0}, {0, 0.5}});
    ForceHandleOf<Box> shelf = physics.add(Box{{-20, -110, 0}, {20, -100, 0}});
    ForceHandleOf<Collisions> collisions = physics.add(Collisions{});
    ForceHandleOf<PolylineObstacle> slope =
        physics.add(PolylineObstacle{{{500, -100}, {700, -60}}, {0, 0.8}});
    ForceHandleOf<Grab> hand = physics.add(Grab{10});
    std::vector<ParticleHandle> stack = {ball(0, -115), ball(0, -125), ball(0, -135)};
    ParticleHandle pin = ball(300, -200), weight = ball(300, -150), slider = ball(600, -86);
    SpringHandle spring = physics.makeSpring(pin, weight, 200, 20, 45);
    RigidBody lower = makeRigid(physics, Form::box({1000, -20, 0}, {40, 40, 0})),
              upper = makeRigid(physics, Form::box({1000, -60, 30}, {40, 40, 0}));
    std::shared_ptr<double> gust = std::make_shared<double>(0);

    Room() {
        pin->fixed = true;
        physics.addForce([pushed = weight, strength = gust] { pushed->force.x += *strength; });
    }
    ParticleHandle ball(double x, double y) {
        ParticleHandle made = physics.makeParticle(1, x, y, 0);
        made->radius = 5;
        return made;
    }
};

using Edits = std::map<std::string, std::function<void(Room&)>>;

Edits editsOfParticlesAndLinks() {
    return {
        {"position", [](Room& r) { r.stack[0]->position.x = 100; }},
        {"velocity", [](Room& r) { r.stack[2]->velocity.y = -300; }},
        {"mass", [](Room& r) { r.weight->mass = 3; }},
        {"radius", [](Room& r) { r.stack[0]->radius = 2; }},
        {"fixed", [](Room& r) { r.pin->fixed = false; }},
        {"layers", [](Room& r) { r.stack[2]->collidesWith = 0; }},
        {"a moved pin", [](Room& r) { r.pin->position.x += 30; }},
        {"a removed support", [](Room& r) { r.physics.remove(r.stack[0]); }},
        {"a removed crate", [](Room& r) { r.physics.remove(r.lower); }},
        {"strength", [](Room& r) { r.spring->strength = 50; }},
        {"restLength", [](Room& r) { r.spring->restLength = 80; }},
        {"on", [](Room& r) { r.spring->on = false; }},
        {"a removed spring", [](Room& r) { r.physics.remove(r.spring); }},
        {"a new spring", [](Room& r) { r.physics.makeSpring(r.weight, r.slider, 5, 0, 100); }},
        {"an attraction", [](Room& r) { r.physics.makeAttraction(r.weight, r.slider, 1e8, 1); }},
        {"gravity", [](Room& r) { r.physics.gravity.y = -100; }},
        {"a force", [](Room& r) { *r.gust = 500; }}};
}

Edits edits() {
    Edits all = {{"a removed obstacle", [](Room& r) { r.physics.remove(r.shelf); }},
                 {"a narrower obstacle",
                  [](Room& r) {
                      r.shelf->low.x = 10;
                      r.shelf->jump();
                  }},
                 {"a lower floor",
                  [](Room& r) {
                      r.floor->position.y = 50;
                      r.floor->jump();
                  }},
                 {"a turned polyline",
                  [](Room& r) {
                      r.slope->angle = 0.05;
                      r.slope->jump();
                  }},
                 {"friction", [](Room& r) { r.slope->surface.friction = 0; }},
                 {"a conveyor", [](Room& r) { r.floor->velocity.x = 50; }},
                 {"a group", [](Room& r) { r.shelf->group = Group{r.weight}; }},
                 {"a new obstacle",
                  [](Room& r) {
                      r.physics.add(Sphere{{295, -150, 0}, 20});
                  }},
                 {"a removed rule", [](Room& r) { r.physics.remove(r.collisions); }},
                 {"a rule's group",
                  [](Room& r) {
                      r.collisions->group = Group{r.stack[0], r.stack[1]};
                  }},
                 {"a hand",
                  [](Room& r) {
                      r.hand->update(300, -150, true);
                      playFrames(r.physics, 1);
                      r.hand->update(340, -150, true);
                  }},
                 {"a weak hand",
                  [](Room& r) {
                      r.hand->maximumForce = 500;
                      r.hand->update(300, -150, true);
                      playFrames(r.physics, 1);
                      r.hand->update(340, -150, true);
                  }},
                 {"a bullet", [](Room& r) { r.ball(200, -153)->velocity.x = 9000; }},
                 {"a stepper", [](Room& r) {
                      r.physics.setStepper(SemiImplicitEuler{});
                      r.weight->velocity.x = 200;
                  }}};
    all.merge(editsOfParticlesAndLinks());
    return all;
}

TEST_CASE("a sleeping scene answers each edit as one that has stayed awake does") {
    Room room, awake;
    awake.physics.add(support::Insomnia{});
    restFully(room.physics);
    while (awake.physics.time() < room.physics.time()) playFrames(awake.physics, 1);
    CHECK(sleepersIn(awake.physics) == 0);
    CHECK(room.physics.advance(1.0 / 60) == 0);
    playFrames(awake.physics, 1);
    const Snapshot asleep = room.physics.snapshot(), rested = awake.physics.snapshot();
    for (const auto& edit : edits()) {
        CAPTURE(edit.first);
        std::map<const Particle*, Vec3> before;
        for (Room* const each : {&room, &awake}) {
            each->physics.restore(each == &room ? asleep : rested);
            *each->gust = 0;
            edit.second(*each);
            for (auto& p : each->physics.particles()) before[&*p] = p->position;
            playFrames(each->physics, 20);
        }
        double moved = 0, apart = 0;
        for (std::size_t i = 0; i < room.physics.particles().size(); ++i) {
            const auto own = room.physics.particles()[i], twin = awake.physics.particles()[i];
            moved = std::max(moved, glm::distance(twin->position, before[&*twin]));
            apart = std::max(apart, glm::distance(own->position, twin->position));
        }
        CHECK(moved > 2);
        CHECK(apart < 0.02 * moved);
    }
}

TEST_CASE("only what is disturbed wakes") {
    Room room;
    const auto paddle = room.physics.add(Sphere{{-300, -300, 0}, 20});
    restFully(room.physics);
    const std::size_t all = room.physics.particles().size();
    room.weight->velocity.x = 100;
    room.ball(-200, -500);
    for (int frame = 0; frame < 20; ++frame) {
        paddle->position.x += 2;
        room.hand->update(frame, -115, false);
        playFrames(room.physics, 1);
        CHECK(sleepersIn(room.physics) == all - 2);
    }
    restFully(room.physics);
}

TEST_CASE("each setting of a rule wakes what it acts on") {
    ParticleSystem physics(1000, 5);
    physics.setStepper(PositionBased{8});
    const auto chain = makeChain(physics, Vec3(0, 0, 0), Vec3(0, 40, 0), 4, Material::rods());
    const auto ring = makeRing(physics, {200, 0, 0}, 20, 8, {1e4, 50});
    const auto cloth = makeCloth(physics, {{400, 0, 0}, {30, 0, 0}, {0, 30, 0}, 3, 3}, {1e4, 50});
    for (const auto& held :
         {chain.particles[0], ring.particles[0], ring.particles[4], cloth.at(0, 0), cloth.at(2, 0)})
        held->fixed = true;
    const auto flap = makeRigid(physics, Form::box({600, 0, 0}, {10, 40, 0}));
    const auto bending = physics.add(Bending{chain.particles});
    const auto strand = physics.add(Strand{chain});
    const auto pressure = physics.add(Pressure{ring.particles, 1e3});
    const auto matching = physics.add(ShapeMatching{ring, Tuning{2}});
    const auto folds = physics.add(MeshBending{cloth});
    const auto tethers = physics.add(Tethers{cloth, 0.5});
    const auto layers = physics.add(ShapeCollisions{cloth});
    const auto hinge = physics.add(Hinge{flap, {600, -20, 0}});
    const auto limit = physics.add(SpeedLimit{1000});
    restFully(physics);
    const Snapshot asleep = physics.snapshot();
    const std::vector<std::function<void()>> changes = {
        [&] { bending->strength = 1; },
        [&] { bending->tuning = Tuning{1}; },
        [&] { strand->direction.x = 1; },
        [&] { pressure->inflation = 2; },
        [&] { matching->tuning->dampingRatio = 2; },
        [&] { folds->strength = 1; },
        [&] { tethers->slack = 1; },
        [&] { layers->surface.friction = 1; },
        [&] { hinge->motorSpeed = 1; },
        [&] { hinge->maximumAngle = 1; },
        [&] { limit->speed = 1; },
        [&] { physics.remove(hinge); },
        [&] { physics.drag = 1; },
        [&] { physics.setMaximumSubsteps(2); },
        [&] { physics.setStepper(PositionBased{2}); }};
    for (std::size_t i = 0; i <= changes.size(); ++i) {
        CAPTURE(i);
        physics.restore(asleep);
        if (i < changes.size()) changes[i]();
        playFrames(physics, 1);
        CHECK((sleepersIn(physics) < physics.particles().size()) == (i < changes.size()));
    }
}

TEST_CASE("a heap that wakes has kept its loads, and hardly stirs") {
    ParticleSystem physics(1000, 0);
    support::Random random(1);
    for (int i = 0; i < 160; ++i)
        physics
            .makeParticle(1, Vec3(8 + 12 * (i % 8) + random.between(0, 2), -6 - 12 * (i / 8), 0))
            ->radius = 5;
    physics.add(Collisions{{0, 0.3}});
    const auto box = physics.add(Bounds{{0, -1000, 0}, {105, 0, 0}, {0, 0.3}});
    restFully(physics);
    const Vec3 top = physics.particles()[159]->position;
    box->surface.friction = 0.31;
    for (int frame = 0; frame < 20; ++frame) {
        playFrames(physics, 1);
        CHECK(sleepersIn(physics) == 0);
        CHECK(glm::distance(physics.particles()[159]->position, top) < 0.02);
    }
}

TEST_CASE("what moves slowly stays awake, in any units") {
    for (const double unit : {1e-3, 1.0, 1e3}) {
        CAPTURE(unit);
        ParticleSystem physics(0, 0);
        physics.setStepper(PositionBased{});
        const auto drifter = physics.makeParticle(1, 0, 0, 0),
                   faller = physics.makeParticle(1, 100 * unit, 0, 0);
        drifter->radius = faller->radius = unit;
        drifter->velocity.x = 1e-7 * unit;
        physics.addForce([faller, unit] { faller->force.y += 1e-7 * unit; });
        playFrames(physics, 300);
        CHECK(drifter->position.x == support::about(5e-7 * unit, 1e-6));
        CHECK(faller->position.y == support::about(12.5e-7 * unit, 0.01));
    }
}

TEST_CASE("what is driven slowly, or has begun to topple, stays awake") {
    ParticleSystem physics(1000, 0);
    const auto hand = makeRigid(physics, Form::box({0, -500, 0}, {100, 4, 0}));
    const auto motor = physics.add(Hinge{hand, {0, -500, 0}});
    motor->motorSpeed = 1e-4;
    physics.add(Plane{{0, 400, 0}, {0, -1, 0}});
    const auto glider = physics.makeParticle(1, 1000, 395, 0),
               pivot = physics.makeParticle(1, 2000, 0, 0),
               top = physics.makeParticle(1, 2000.001, -300, 0);
    glider->radius = 5;
    glider->velocity.x = 1e-3;
    pivot->fixed = true;
    physics.makeRod(pivot, top);
    double lowest = -300;
    for (int second = 0; second < 10; ++second) {
        playFrames(physics, 60);
        lowest = std::max(lowest, top->position.y);
    }
    CHECK(motor->angle(physics) == support::about(1e-3, 0.05));
    CHECK(glider->position.x - 1000 == support::about(0.01, 0.01));
    CHECK(lowest > 0);
}

TEST_CASE("a faint new force wakes a sleeper") {
    ParticleSystem physics(1000, 0);
    physics.add(Plane{{0, 0, 0}, {0, -1, 0}});
    const auto ball = physics.makeParticle(1, 0, -5, 0);
    ball->radius = 5;
    restFully(physics);
    playFrames(physics, 2);
    physics.addForce([ball] { ball->force.x += 1e-3; });
    playFrames(physics, 600);
    CHECK(ball->position.x == support::about(0.05, 0.01));
}

TEST_CASE("what a hook holds up falls when that goes") {
    struct Floor {
        ParticleHandle ball;
        void afterStep(ParticleSystem& /*physics*/, const Step& /*step*/) const {
            ball->position.y = ball->velocity.y = 0;
        }
    };
    ParticleSystem physics(1000, 0);
    physics.add(Collisions{});
    const auto ball = physics.makeParticle();
    const auto floor = physics.add(Floor{ball});
    playFrames(physics, 200);
    physics.remove(floor);
    playFrames(physics, 60);
    CHECK(ball->position.y == support::about(500, 0.01));
}

TEST_CASE("a plunger that springs out within one tick hits a sleeper") {
    ParticleSystem physics(0, 0);
    physics.add(Collisions{});
    const auto base = physics.makeParticle(1, -10, 0, 0), plunger = physics.makeParticle(),
               target = physics.makeParticle(1, 60, 0, 0);
    base->fixed = true;
    plunger->radius = target->radius = 4;
    const auto spring = physics.makeSpring(base, plunger, 1e5, 100, 10);
    restFully(physics);
    spring->restLength = 100;
    playFrames(physics, 10);
    CHECK(target->position.x > 100);
}

TEST_CASE("a ball hits a sleeping disc between its particles") {
    ParticleSystem physics(0, 0);
    const RigidBody disc = makeRigid(physics, Form::disc({0, 0, 0}, 100));
    const auto ball = physics.makeParticle(50, 300, 300, 0);
    ball->radius = 5;
    restFully(physics);
    ball->velocity = {-300, -300, 0};
    for (int i = 0; i < 60; ++i) {
        playFrames(physics, 1);
        REQUIRE(glm::distance(ball->position, disc.position()) > 104);
    }
}

TEST_CASE("Traer's step never sleeps, and nor does what a gauge weighs") {
    for (const bool isTraers : {true, false}) {
        ParticleSystem physics(1, 0.5);
        const auto pin = physics.makeParticle();
        pin->fixed = true;
        physics.makeSpring(pin, physics.makeParticle(1, 0, 20, 0), 0.1, 0.3, 10);
        if (!isTraers) {
            physics.setStepper(PositionBased{});
            physics.add(Gauge{});
        }
        for (int tick = 0; tick < 300; ++tick) physics.tick();
        CHECK(sleepersIn(physics) == 0);
    }
}

TEST_CASE("a file goes on to the bit, from any tick of falling asleep and waking") {
    const auto build = [](ParticleSystem& physics) {
        physics.drag = 4;
        physics.add(Plane{{0, 0, 0}, {0, -1, 0}, {0, 0.5}});
        physics.add(Collisions{});
        for (int i = 0; i < 3; ++i) physics.makeParticle(1, 0, -5 - 10 * i, 0)->radius = 5;
        makeRigid(physics, Form::box({200, -20, 0}, {40, 40, 0}));
        physics.makeParticle(1, 0, -700, 0)->radius = 5;  // It lands on them once they sleep.
    };
    ParticleSystem physics(1000, 0), loaded;
    build(physics);
    std::size_t most = 0, woken = 0;
    for (int turn = 0; turn < 20; ++turn) {
        support::loadBytes(loaded, support::bytesOf(physics));
        playFrames(physics, 17);
        playFrames(loaded, 17);
        REQUIRE(numbersOf(loaded) == numbersOf(physics));
        most = std::max(most, sleepersIn(physics));
        woken = std::max(woken, most - sleepersIn(physics));
    }
    CHECK(woken == 3);
    support::checkSameBits(170, build);
}

}  // namespace sleep_tests
