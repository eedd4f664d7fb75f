// The packed copy: runs of links, ticks that share it, and what it skips.

#include "tests/support/plain_system.hpp"
#include "tests/support/state.hpp"
#include "tests/support/targets.hpp"
#include "tests/support/testing.hpp"

namespace packed_tests {

using namespace traer;
using support::about;
using support::numbersOf;

/// Makes a system use its copy however small or ragged the scene is.
template <class System>
void forceCopy(System& physics) {
    physics.setThreads(1);
    detail::Access::engine(physics).threads.leastWork = 0;
}

/// A grid with holes, strays, doubles and reversed links, in any system with Traer's calls.
template <class System>
auto makeRaggedGrid(System& physics, unsigned seed) {
    using T = typename System::Scalar;
    support::Random random(seed);
    const std::size_t columns = 3 + random.below(40), count = 300 + random.below(900);
    std::vector<decltype(physics.makeParticle(1, {}))> all;
    const auto join = [&](std::size_t a, std::size_t b) {
        if (random.below(40) == 0) std::swap(a, b);
        for (std::size_t copies = random.below(30); copies != 0; copies = copies == 1 ? 2 : 0)
            physics.makeSpring(all[a], all[b], T(0.1), T(0.05), random.between<T>(0.5, 2))->on =
                random.below(50) != 0;
    };
    for (std::size_t i = 0; i < count; ++i) {
        all.push_back(physics.makeParticle(
            random.between<T>(1, 2),
            BasicVec3<T>(i % columns, i / columns, 0) + random.vector<T>(0.2)));
        all[i]->fixed = random.below(60) == 0;
        if (i % columns != 0) join(i - 1, i);
        if (i >= columns) join(i - columns, i);
        if (i > columns && seed % 2 == 0) join(i, i - columns - 1);
        if (random.below(50) == 0) join(i, random.below(i + 1));
        if (random.below(90) == 0) physics.makeAttraction(all[i], all[random.below(i + 1)], -1, 3);
    }
    physics.remove(all[7]);
    join(7, 40);
    return all;
}

TEST_CASE_TEMPLATE("forces on a packed copy match the plain loops bit for bit", T, double, float) {
    using Plain = support::PlainSystem<T>;
    support::onEachTarget([] {
        for (unsigned seed = 0; seed < 4; ++seed) {
            CAPTURE(seed);
            BasicParticleSystem<T> physics(T(0.1), T(0.1));
            if (seed != 3) forceCopy(physics);
            Plain plain({0, T(0.1), 0}, T(0.1));
            const auto all = makeRaggedGrid(physics, seed);
            const auto twins = makeRaggedGrid(plain, seed);
            if (seed < 2) {
                physics.setStepper(RungeKutta4{});
                plain.method = Plain::Method::rungeKutta4;
            }
            FixedClock clock(0.5, 9);
            for (int frame = 0; frame < 4; ++frame) {
                for (int steps = clock.advance(physics, 2.5); steps > 0; --steps) plain.tick(2);
                physics.springs()[9]->strength = plain.springs[9]->strength =
                    T(0.01) * static_cast<T>(frame);
            }
            for (std::size_t i = 0; i < all.size(); ++i) {
                REQUIRE((all[i]->position == twins[i]->position &&
                         all[i]->velocity == twins[i]->velocity));
                REQUIRE((i == 7 || all[i]->force == twins[i]->force));
            }
        }
    });
}

TEST_STEPPERS("a clock's frame has the bits of its steps, with constraints too", EVERY_STEPPER) {
    const auto run = [&](bool byClock, bool splits) {
        ParticleSystemF physics(0.3F, 0.1F);
        stepper.setOn(physics);
        physics.setAutoSubsteps(splits, 4);
        if (byClock) forceCopy(physics);
        physics.onNonFinite([&](const auto& report) { report.particle->mass = 1; });
        const auto all = makeRaggedGrid(physics, 3);
        for (std::size_t i = 20; i < 200; i += 3) all[i]->radius = 0.8F;
        physics.makeRod(all[1], all[50]);
        physics.add(Collisions{{0.2, 0.3}});
        physics.add(Sphere{{5, 9, 1}, 3, {0.5, 0.5}});
        physics.add(Bending{std::vector(all.begin() + 10, all.begin() + 30), 1});
        physics.add(Grab{1});
        FixedClock clock(0.25, 9);
        for (std::size_t frame = 0; frame < 4; ++frame) {
            if (frame == 2) {
                all[100]->mass = 0;
                all[100]->fixed = false;
            }
            for (int i = 0; i < 5 && !byClock; ++i) physics.advance(0.25F);
            if (byClock) clock.advance(physics, 1.25);
        }
        return numbersOf(physics);
    };
    for (const bool splits : {false, true}) CHECK(run(true, splits) == run(false, splits));
}

struct Trap {
    template <class Points>
    double evaluate(Points& x) const {
        if (x[0].z > 20.5) throw std::runtime_error("no");
        return 0;
    }
};

TEST_CASE("if a frame throws, the particles and the time agree") {
    ParticleSystem physics(0, 0);
    physics.setStepper(VelocityVerlet{});
    const auto grid = makeGrid(physics, {{0, 0, 0}, {19, 0, 0}, {0, 19, 0}, 20, 20}, {});
    for (const auto& p : grid.particles) p->velocity.z = 1;
    forceCopy(physics);
    physics.add(ConstraintBatch<Trap>{})->add({grid.particles[0]});
    FixedClock clock(1, 9);
    CHECK_THROWS_AS(
        [&] {
            for (;;) clock.advance(physics, 8);
        }(),
        std::runtime_error);
    CHECK(physics.time() >= 16);
    CHECK(grid.particles[0]->position.z == physics.time());
}

TEST_CASE("springs in runs, with holes, carry their closed-form loads") {
    for (const int columns : {16, 21, 37}) {
        CAPTURE(columns);
        ParticleSystem physics(1, 1.5);
        PositionBased stepper{20};
        stepper.balanceUpTo = 0;
        physics.setStepper(stepper);
        const auto grid =
            makeGrid(physics, {{0, 0, 0}, {columns - 1, 0, 0}, {0, 19, 0}, columns, 20}, {100, 0});
        // With no links across, each column hangs by itself. They are off, or removed.
        for (const auto& spring : grid.springs) {
            const bool across = spring->a->position.y == spring->b->position.y;
            if (across && spring->a->position.x == 5) physics.remove(spring);
            if (across) spring->on = false;
        }
        for (std::size_t x = 0; x < grid.columns; ++x) grid.at(x, 0)->fixed = true;
        for (std::size_t y = 10; y < 20; ++y) physics.remove(grid.at(3, y));
        for (int i = 0; i < 600; ++i) physics.advance(0.04);
        for (std::size_t x = 0; x < grid.columns; ++x) {
            const std::size_t last = x == 3 ? 9 : 19;
            const auto links = static_cast<double>(last);
            CHECK(grid.at(x, last)->position.y - links ==
                  about(links * (links + 1) / 2 / 100, 1e-3));
        }
    }
}

TEST_CASE("a chain in runs of pairs carries its closed-form load") {
    ParticleSystem physics(0, 0.02);
    physics.setStepper(PositionBased{4});
    const auto chain = makeChain(physics, {0, 0, 0}, {300, 0, 0}, 300, {4, 0});
    chain.particles[0]->fixed = true;
    physics.addForce([&] { chain.particles[300]->force.x += 1; });
    for (int i = 0; i < 6000; ++i) physics.advance(0.25);
    for (const auto& spring : chain.springs) CHECK(spring->currentLength() == about(1.25, 1e-2));
}

TEST_CASE_TEMPLATE("links and contacts in a ragged grid give the same bits on every target", T,
                   double, float) {
    for (const bool simple : {false, true}) {
        std::vector<std::vector<double>> runs;
        support::onEachTarget([&] {
            BasicParticleSystem<T> physics(1, T(0.1));
            PositionBased stepper{3};
            stepper.balanceUpTo = 0;
            physics.setStepper(stepper);
            if (simple) makeGrid(physics, {{0, 0, 0}, {30, 0, 0}, {0, 30, 1}, 37, 35}, {1e6, 0});
            if (!simple) makeRaggedGrid(physics, 2);
            for (auto& p : physics.particles()) {
                p->radius = T(0.4);
                p->velocity.y = 2;
            }
            physics.add(Collisions{{0.3, 0.4}});
            physics.add(Capsule{{0, 12, 1}, {20, 15, 0}, 2, {0.4, 0.3}});
            physics.add(Bounds{{0, 0, -1}, {25, 29, 1}, {0.2, 0.6}});
            for (int i = 0; i < 5; ++i) physics.advance(T(0.1));
            runs.push_back(numbersOf(physics));
            CHECK(runs.back() == runs.front());
        });
    }
}

TEST_STEPPERS("a floor that nothing touches, and an idle hand, change no bit", EVERY_STEPPER) {
    const auto run = [&](bool furnished) {
        ParticleSystemF physics(0.1F, 0.1F);
        stepper.setOn(physics);
        makeRaggedGrid(physics, 1);
        if (furnished) {
            physics.add(Plane{{0, 999, 0}, {0, -1, 0}, {0.5, 0.5}});
            physics.add(Grab{1});
        }
        for (int i = 0; i < 4; ++i) physics.tick(2);
        std::vector<glm::vec3> positions;
        copyPositions(physics, positions);
        return positions;
    };
    CHECK(run(true) == run(false));
}

TEST_CASE("no particle ends inside an obstacle that was passed over as far away") {
    struct Ball : SolverRule {
        static Clearance gap(const Vec3& centre, double radius) {
            const Vec3 offset = centre - Vec3(0, 40, 0);
            return {glm::length(offset) - 15 - radius, glm::normalize(offset)};
        }
        static void join(BasicSolver<double>& solver) { solver.keepOut({}, {}, Vec3(0), &gap); }
    };
    for (unsigned seed = 0; seed < 6; ++seed) {
        support::Random random(seed);
        ParticleSystem builtIn(200, 0), own(200, 0);
        for (int i = 0; i < 600; ++i) {
            const Vec3 at = random.vector(12), velocity = random.vector(seed * 40);
            for (ParticleSystem* const physics : {&builtIn, &own}) {
                const auto p = physics->makeParticle(1, at);
                p->velocity = velocity;
                p->radius = i % 3;
            }
        }
        builtIn.add(Sphere{{0, 40, 0}, 15});
        own.add(Ball());
        for (ParticleSystem* const physics : {&builtIn, &own}) {
            physics->setStepper(PositionBased{});
            double nearest = 9;
            for (int i = 0; i < 12; ++i) {
                physics->advance(0.06);
                for (auto& p : physics->particles())
                    nearest = std::min(nearest, Ball::gap(p->position, p->radius).distance);
            }
            CHECK(std::abs(nearest) < 1e-9);
        }
    }
}

TEST_CASE("a pair that meets in mid-tick is found, however it came to move") {
    for (const double gap : {0.1, 0.5, 1.5, 4.0, 7.0}) {
        ParticleSystem physics(0, 0);
        physics.setStepper(PositionBased{40});
        // Each rests until the one before it strikes it.
        for (int i = 0; i < 5; ++i) physics.makeParticle(1, i * (2 + gap), 0)->radius = 1;
        physics.particles()[0]->velocity.x = 36;
        physics.add(Collisions{{1}});
        physics.tick();
        CHECK(physics.particles()[4]->velocity.x == about(36, 1e-9));
    }
}

TEST_CASE("a system that was moved from can be built and stepped again") {
    const auto build = [](ParticleSystem& physics) {
        physics.setStepper(PositionBased{});
        makeGrid(physics, {{0, 0, 0}, {9, 0, 0}, {0, 9, 0}, 20, 20}, {}).at(0, 0)->fixed = true;
        physics.tick();
    };
    ParticleSystem first(1, 0);
    build(first);
    const ParticleSystem second = std::move(first);
    build(first);  // NOLINT(bugprone-use-after-move)
    CHECK(first.particles()[1]->position == second.particles()[1]->position);
}

}  // namespace packed_tests
