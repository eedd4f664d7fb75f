// Particles that overlap, press on each other and come to rest.

#include "tests/support/small_scenes.hpp"

namespace heap_tests {

using namespace traer;
using namespace support;

/// Calls `check(setStepper)` with few and with many substeps, and with force steppers of each kind.
template <class Check>
void underSteppers(Check check) {
    const auto under = [&](const char* name, auto stepper) {
        INFO(std::string(name));
        check([=](auto& physics) { physics.setStepper(stepper); });
    };
    under("Automatic", Automatic{});
    under("VelocityVerlet", VelocityVerlet{});
    under("Verlet", Verlet{});
    under("RungeKutta4", RungeKutta4{});
    under("1", PositionBased{1});
    under("3", PositionBased{3});
    under("10", PositionBased{10});
    under("40", PositionBased{40});
}

template <class T>
void pourHeap(BasicParticleSystem<T>& physics, Surface surface, int count = 150) {
    Random random(1);
    for (int i = 0; i < count; ++i) {
        const int column = i % 10, row = i / 10;
        const double radius = random.between(8, 10);
        makeBall(physics, 14 + 23 * column + random.between(-1, 1), -15 - 23 * row, radius);
    }
    physics.add(Collisions{surface});
    physics.add(Bounds{{0, -3000, 0}, {240, 0, 0}, surface});
}

template <class T>
double deepestOverlap(const BasicParticleSystem<T>& physics) {
    double deepest = 0;
    for (auto& a : physics.particles()) {
        for (auto& b : physics.particles()) {
            if (a < b)
                deepest = std::max<double>(
                    deepest, a->radius + b->radius - glm::distance(a->position, b->position));
        }
    }
    return deepest;
}

TEST_CASE("discs that are made overlapping part, and gain no speed by it") {
    underSteppers([](auto setStepper) {
        for (const int count : {10, 60}) {
            ParticleSystemF physics(0, 0);
            setStepper(physics);
            Random random(2);
            for (int i = 0; i < count; ++i) {
                makeBall(physics, random.between(-5.6, 5.6), random.between(-5.6, 5.6), 10)
                    ->velocity.x = random.between<float>(-1, 1);
            }
            physics.add(Collisions{{0.5, 0.2}});
            for (int i = 0; i < 120; ++i) {
                physics.advance(static_cast<float>(frame));
                REQUIRE(rmsSpeed(physics) < 1);
            }
            CHECK(deepestOverlap(physics) < 0.1);
        }
    });
}

TEST_CASE("a heap of bouncy balls comes to rest, and its velocities say so") {
    underSteppers([](auto setStepper) {
        ParticleSystemF physics(1000, 0.001F);
        setStepper(physics);
        pourHeap(physics, {0.8, 0});
        playFrames(physics, 600);
        CHECK(rmsSpeed(physics) < 0.5);
        // With few substeps it is softer, with the square of what it lacks.
        CHECK(deepestOverlap(physics) < 0.5 * std::max(std::pow(8.0 / physics.substeps(), 2), 1.0));
    });
}

TEST_STEPPERS("a heap's loads go into a snapshot, and outlast a tick that throws", BOTH_KINDS) {
    ParticleSystem physics = worldOf(stepper, 1000);
    pourHeap(physics, {0.3, 0.2}, 60);
    bool fails = false;
    struct Trap {
        const bool* armed;
        void afterStep(ParticleSystem& /*physics*/, const Step& /*step*/) const {
            if (*armed) throw std::runtime_error("no");
        }
    };
    physics.add(Trap{&fails});
    playFrames(physics, 60);
    const Snapshot saved = physics.snapshot();
    const auto goOn = [&] {
        physics.remove(physics.particles()[3]);
        makeBall(physics, 100, -30, 9);
        playFrames(physics, 20);
        std::vector<Vec3> positions;
        copyPositions(physics, positions);
        return positions;
    };
    const auto first = goOn();
    physics.restore(saved);
    fails = true;
    CHECK_THROWS(physics.advance(frame));
    fails = false;
    CHECK(goOn() == first);
}

TEST_STEPPERS("perfect bounces between balls keep their energy", EVERY_STEPPER) {
    ParticleSystem physics = worldOf(stepper, 1000);
    makeBall(physics, 0, 0, 20)->fixed = true;
    const auto ball = makeBall(physics, 0, -325, 5);
    physics.add(Collisions{{1, 0}});
    double height = 0;
    for (int i = 0; i < 3600; ++i) {
        physics.advance(frame);
        if (i > 3400) height = std::max(height, -25 - ball->position.y);
    }
    CHECK(height == about(300, 0.01));

    ParticleSystem gas = worldOf(stepper, 0);
    Random random(5);
    for (int i = 0; i < 36; ++i) {
        const int column = i % 6, row = i / 6;
        makeBall(gas, 25 + 50 * column, 25 + 50 * row, 8)->velocity =
            random.vector(100) * Vec3(1, 1, 0);
    }
    gas.add(Collisions{{1, 0}});
    gas.add(Bounds{{0, 0, 0}, {300, 300, 0}, {1, 0}});
    const double start = kineticEnergy(gas);
    playFrames(gas, 600);
    CHECK(kineticEnergy(gas) == about(start, 0.05));
}

TEST_STEPPERS("discs that start at one point make a round cluster, in their plane", EVERY_STEPPER) {
    ParticleSystem physics = worldOf(stepper, 0);
    physics.drag = 8;
    for (int i = 0; i < 30; ++i) makeBall(physics, 0, 0, 10);
    physics.add(Collisions{});
    physics.addForce([](ParticleSystem& system) {
        for (auto& p : system.particles()) p->force -= 10.0 * p->position;
    });
    for (int i = 0; i < 600; ++i) physics.advance(frame);
    // Thirty packed as tightly as can be have their centres within 52.
    for (auto& p : physics.particles())
        CHECK((glm::length(p->position) < 70 && p->position.z == 0));
}

TEST_STEPPERS("a cloth whose neighbours overlap lies still, and still stops a ball",
              EVERY_STEPPER) {
    for (const Material& material : {Material{300, 10, 1, 5.5}, Material::rods(1, 5.5),
                                     Material{300, 10, 1, 8}, Material::rods(1, 13)}) {
        ParticleSystem physics = worldOf(stepper, 0);
        makeCloth(physics, {{0, 0, 0}, {70, 0, 0}, {0, 70, 0}, 8, 8}, material);
        physics.add(Collisions{});
        for (int i = 0; i < 30; ++i) REQUIRE(physics.advance(frame) < 1e-6);
        const auto ball = makeBall(physics, -25, 35, 5);
        ball->velocity.x = 60;
        for (int i = 0; i < 30; ++i) physics.advance(frame);
        CHECK(ball->position.x < 0);
    }
    ParticleSystem physics = worldOf(stepper, 0);
    physics.drag = 5;
    const auto pull =
        physics.makeSpring(makeBall(physics, 0, 0, 5), makeBall(physics, 30, 0, 5), 10, 0, 4);
    physics.add(Collisions{});
    for (int i = 0; i < 300; ++i) physics.advance(frame);
    CHECK(pull->currentLength() == about(10, 0.01));
}

TEST_CASE("an obstacle keeps no load for a particle that was not finite in an earlier tick") {
    struct Spoiler : SolverRule {
        double ceiling = -500;

        void join(Solver& solver) const {
            solver.adjust({}, [y = ceiling](SolverParticle& p) {
                if (p.position().y < y) p.setPosition(Vec3(support::nan));
            });
        }
    };
    ParticleSystem physics(0, 0);
    physics.setStepper(PositionBased{4});
    int reports = 0;
    physics.onNonFinite([&](const auto& /*report*/) { ++reports; });
    const auto high = physics.makeParticle(1, 50, -900), low = physics.makeParticle(1, 0, -1.001);
    high->radius = low->radius = 1;
    low->velocity.x = 50;
    const auto spoiler = physics.add(Spoiler{});
    physics.add(Collisions{});
    physics.add(Sphere{{0, 9, 0}, 9});
    physics.advance(0.01);
    REQUIRE(reports == 1);

    physics.remove(spoiler);
    physics.gravity.y = 1000;
    low->position.x = low->velocity.x = 0;
    for (int i = 0; i < 30; ++i) physics.advance(0.01);
    CHECK(reports == 1);
    CHECK(high->velocity.y == about(300, 1e-6));
}

}  // namespace heap_tests
