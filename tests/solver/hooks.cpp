// Hooks that see the records, beside rules that work in the solver.

#include "tests/support/state.hpp"
#include "tests/support/testing.hpp"

namespace hook_tests {

using namespace traer;
using support::about;

/// Calls a function in one substep, counting from 1.
struct InSubstep {
    int which;
    std::function<void()> act;

    void constrain(ParticleSystem& /*physics*/, const Step& /*step*/) {
        if (--which == 0) act();
    }
};

TEST_CASE("what a hook fixes, frees or removes takes effect in the next substep") {
    ParticleSystem physics(0, 0);
    physics.setStepper(PositionBased{10});
    const auto p = physics.makeParticle(1, 1, 0), pin = physics.makeParticle();
    pin->fixed = true;
    p->velocity.x = 10;
    std::function<void()> act;
    double expected = 4;
    SUBCASE("a particle fixed") {
        act = [&] { p->fixed = true; };
    }
    SUBCASE("a particle removed") {
        act = [&] { physics.remove(p); };
    }
    SUBCASE("a particle freed") {
        p->fixed = true;
        expected = 8;
        act = [&] { p->fixed = false; };
    }
    SUBCASE("a rope removed") {
        expected = 11;
        act = [&, rope = physics.makeRope(p, pin, 5)] { physics.remove(rope); };
    }
    SUBCASE("a wall removed") {
        expected = 11;
        act = [&, wall = physics.add(Plane{{3.5, 0, 0}, {-1, 0, 0}})] { physics.remove(wall); };
    }
    SUBCASE("a particle of a bend removed") {
        const auto end = physics.makeParticle(1, 4, 0);
        end->fixed = true;
        physics.add(Bending{std::vector{pin, p, end}, 1e15});
        expected = 8;
        act = [&, end] {
            physics.remove(end);
            p->velocity.x = 10;
        };
    }
    physics.add(InSubstep{3, act});
    physics.tick();
    CHECK(p->position.x == about(expected, 1e-9));
}

struct TakesAnything : SpeedLimit {
    using SpeedLimit::SpeedLimit;
    int calls = 0;

    template <class... Arguments>
    void constrain(Arguments&&... /*arguments*/) {
        ++calls;
    }
};

struct PlainReferences {
    std::string log;

    template <class T>
    void beforeStep(BasicParticleSystem<T>& /*physics*/, BasicStep<T>& /*step*/) {
        log += '(';
    }
    template <class T>
    void constrain(BasicParticleSystem<T>& /*physics*/, BasicStep<T>& step) {
        log += step.h == T(0.5) ? 'c' : '?';
    }
    template <class T>
    void confine(BasicParticleSystem<T>& /*physics*/, BasicStep<T>& /*step*/) {
        log += 'f';
    }
    template <class T>
    void afterStep(BasicParticleSystem<T>& /*physics*/, const BasicStep<T>& /*step*/) {
        log += ')';
    }
};

TEST_CASE("a templated hook that takes its step by plain reference is called") {
    ParticleSystemF physics;
    SUBCASE("directly") { physics.setStepper(PositionBased{2}); }
    SUBCASE("through a user's stepper") {
        physics.setStepper(
            [](ParticleSystemF& system, float h) { PositionBased{2}.step(system, h); });
    }
    const auto rule = physics.add(PlainReferences{});
    physics.tick();
    CHECK(rule->log == "(cfcf)");
}

TEST_STEPPERS("hooks and walls run by phase, and then in the order added", BOTH_KINDS) {
    struct Shove {
        static void constrain(ParticleSystem& physics, const Step& /*step*/) {
            physics.particles()[0]->position.y = 50;
        }
    };
    struct Look {
        double seen = 0;
        void confine(ParticleSystem& physics, const Step& /*step*/) {
            seen = physics.particles()[0]->position.y;
        }
    };
    ParticleSystem physics;
    stepper.setOn(physics);
    physics.makeParticle();
    const auto early = physics.add(Look{});
    physics.add(Plane{{0, 20, 0}, {0, -1, 0}});
    const auto late = physics.add(Look{});
    physics.add(Shove{});
    physics.tick();
    CHECK(early->seen == 50);
    CHECK(late->seen == 20);
}

TEST_STEPPERS("a hook may make many particles, or throw, in mid-step", BOTH_KINDS) {
    ParticleSystem physics(10, 0);
    stepper.setOn(physics);
    const auto p = physics.makeParticle();
    physics.add(Plane{{0, 1, 0}, {0, -1, 0}});
    const auto hook = physics.add(InSubstep{1, [] { throw std::runtime_error("no"); }});
    CHECK_THROWS_AS(physics.tick(), std::runtime_error);
    CHECK(p->position == Vec3(0));
    CHECK(physics.time() == 0);
    *hook = {1, [&] { makeChain(physics, p, Vec3(9, 0, 0), 500, {0, 0}); }};
    physics.tick();
    CHECK(p->position.y == 1);
    CHECK(physics.particles().back()->position == Vec3(9, 0, 0));
}

/// Built-in rules as members.
struct Room {
    Bounds walls;
    Sphere ball;
    Collisions collisions;
    SpeedLimit limit;

    void join(Solver& solver) const {
        collisions.join(solver);
        limit.join(solver);
        ball.join(solver);
        walls.join(solver);
    }
};

TEST_STEPPERS("a rule with no base joins, and may hold built-in ones", BOTH_KINDS) {
    const Room room = {{{-20, -20, 0}, {20, 20, 0}, {0.5, 0.2}},
                       {{8, 14, 0}, 5, {0.7}},
                       Collisions{{0.5}},
                       SpeedLimit{30}};
    const auto run = [&](bool asOne) {
        ParticleSystem physics(40, 0);
        stepper.setOn(physics);
        for (int i = 0; i < 2; ++i) physics.makeParticle(1, 7 - 15 * i, 0)->radius = 3;
        physics.particles()[1]->velocity.x = 25;
        physics.add(Emitter{{-15, 19, 0}, 1, 9, {0, 20, 0}});
        if (asOne) physics.add(room);
        if (!asOne) {
            physics.add(room.collisions);
            physics.add(room.limit);
            physics.add(room.ball);
            physics.add(room.walls);
        }
        for (int i = 0; i < 90; ++i) physics.advance(0.02);
        return std::vector<ParticleHandle>(physics.particles().begin(), physics.particles().end());
    };
    const auto apart = run(false), asOne = run(true);
    REQUIRE(apart.size() == 3);
    for (std::size_t i = 0; i < 3; ++i) CHECK(apart[i]->position == asOne[i]->position);
}

TEST_STEPPERS("a user's rule gets the substeps that it asks for", EVERY_STEPPER) {
    struct Fine {
        int wanted = 25, substeps = 0;
        [[nodiscard]] int leastSubsteps(const ParticleSystem& /*physics*/, double h,
                                        bool /*isPositionBased*/) const {
            return h == 0.5 ? wanted : 0;
        }
        void constrain(ParticleSystem& /*physics*/, const Step& /*step*/) { ++substeps; }
    };
    ParticleSystem physics;
    stepper.setOn(physics);
    const auto rule = physics.add(Fine{});
    physics.advance(0.5);
    CHECK(rule->substeps == 25);
    rule->wanted = 10'001;
    CHECK(support::contains(support::errorOf([&] { physics.advance(0.5); }), "leastSubsteps"));
}

TEST_CASE("a class derived from a built-in rule has its own hooks called") {
    struct Gate : Plane {
        using Plane::Plane;
        bool shut = false;
        void join(Solver& solver) const {
            if (shut) Plane::join(solver);
        }
    };
    struct CountingHand : Grab {
        using Grab::Grab;
        int ticks = 0;
        void afterStep(ParticleSystem& physics, const Step& step) {
            ++ticks;
            Grab::afterStep(physics, step);
        }
    };
    ParticleSystem physics(0, 0);
    const auto p = physics.makeParticle();
    p->velocity.y = 5;
    const auto gate = physics.add(Gate{{0, 2, 0}, {0, -1, 0}});
    const auto hand = physics.add(CountingHand{1});
    physics.tick();
    CHECK(p->position.y == 5);
    gate->shut = true;
    physics.tick();
    CHECK(p->position.y == 2);
    CHECK(hand->ticks == 2);
}

TEST_CASE("a hook beside an inherited join, or one that takes anything, is called") {
    struct Beside : Bounds {
        using Bounds::Bounds;
        int calls = 0;
        void confine(ParticleSystem& /*physics*/, const Step& /*step*/) { ++calls; }
    };
    ParticleSystem physics;
    const auto beside = physics.add(Beside{Vec3(0), Vec3(1)});
    const auto anything = physics.add(TakesAnything{1});
    physics.tick();
    CHECK(beside->calls == 1);
    CHECK(anything->calls == 1);
}

TEST_CASE(
    "a user's join sees the records as they are, and may edit the scene, in a clock's frame") {
    struct Editor : SolverRule {
        std::vector<double> seen;
        void join(BasicSolver<double>& solver) {
            ParticleSystem& physics = solver.system();
            seen.push_back(physics.particles()[9]->position.z);
            if (seen.size() == 19) {
                physics.remove(physics.particles()[0]);
                makeChain(physics, Vec3(0), Vec3(1), 99, {});
            }
        }
    };
    const auto run = [](bool byClock) {
        ParticleSystem physics(Vec3(0, 0, 1), 0);
        makeChain(physics, {0, 0, 0}, {399, 0, 0}, 399, {});
        const auto editor = physics.add(Editor{});
        for (int i = 0; i < 24 && !byClock; ++i) physics.advance(0.125);
        for (int i = 0; i < 3 && byClock; ++i) FixedClock(0.125, 1).advance(physics, 1);
        return std::pair(editor->seen, support::numbersOf(physics));
    };
    CHECK(run(true) == run(false));
}

TEST_CASE("a const Bending has its joints again after a restore") {
    ParticleSystem physics(1, 0);
    physics.setStepper(VelocityVerlet{});
    const auto row = makeChain(physics, {0, 0, 0}, {2, 0, 0}, 2, {0, 0}).particles;
    row[0]->fixed = row[2]->fixed = true;
    const Bending bending(row, 1e15);
    physics.add(std::cref(bending));
    const Snapshot whole = physics.snapshot();
    physics.remove(row[0]);
    physics.tick();
    CHECK(row[1]->position.y == 0.5);
    physics.restore(whole);
    physics.tick();
    CHECK(std::abs(row[1]->position.y) < 1e-9);
}

TEST_CASE("what a user's code changes before or in a step counts in that step") {
    struct Before {
        std::function<void()> act;
        void beforeStep(ParticleSystem& /*physics*/, const Step& /*step*/) const { act(); }
    };
    ParticleSystem physics(1, 0);
    const auto p = physics.makeParticle();
    PositionBased stepper{1};
    SUBCASE("the substeps") {
        physics.setStepper(std::ref(stepper));
        physics.add(Before{[&] { stepper.substeps = 10; }});
        physics.tick();
        CHECK(physics.substeps() == 10);
    }
    SUBCASE("a wall's velocity") {
        physics.addForce(
            [wall = physics.add(Plane{{0, 0, 0}, {0, -1, 0}, {0, 9}})] { wall->velocity.x = 1; });
        physics.tick();
        CHECK(p->velocity.x == 1);
    }
    SUBCASE("a rod") {
        const auto pin = physics.makeParticle(1, 0, -1);
        pin->fixed = true;
        physics.addForce([&] { physics.makeRod(pin, p, 1); });
        physics.tick();
        CHECK(std::abs(p->position.y) < 1e-12);
    }
    SUBCASE("a particle behind a wall") {
        physics.add(Plane{{0, 5, 0}, {0, -1, 0}});
        physics.add(Before{[&] { physics.makeParticle(1, 0, 9); }});
        physics.tick();
        CHECK(physics.particles()[1]->position.y == 5);
    }
    SUBCASE("a NaN, which is undone") {
        physics.setStepper(PositionBased{10});
        physics.onNonFinite([](const auto& /*report*/) {});
        physics.add(InSubstep{2, [&] { p->velocity.x = support::nan; }});
        physics.tick();
        CHECK(p->velocity == Vec3(0));
    }
}

TEST_CASE("the solver's look at the strain misses no tear") {
    const auto run = [](bool looks) {
        ParticleSystemF physics(300, 0.1F);
        physics.setStepper(PositionBased{3});
        const auto cloth =
            makeCloth(physics, {{0, 0, 0}, {200, 0, 0}, {0, 0, 200}, 40, 40}, {3000, 5});
        cloth.at(0, 0)->fixed = cloth.at(39, 0)->fixed = true;
        struct Unaided : Tear<> {
            using Tear::Tear;
        };
        looks ? void(physics.add(Tear{1.0})) : void(physics.add(Unaided{1.0}));
        for (int i = 0; i < 40; ++i) physics.advance(1.0F / 60);
        CHECK(physics.springs().size() < cloth.springs.size());
        return support::numbersOf(physics);
    };
    CHECK(run(true) == run(false));
}

}  // namespace hook_tests
