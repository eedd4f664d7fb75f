// All kinds of soft matter in one scene, and what they refuse.

#include "tests/support/allocations.hpp"
#include "tests/support/soft_scenes.hpp"
#include "tests/support/state.hpp"
#include "tests/support/targets.hpp"

namespace soft_scene_tests {

using namespace traer;
using namespace support;

TEST_STEPPERS("soft matter goes on from a snapshot with the same bits", FORCE_STEPPERS,
              positionBased) {
    ParticleSystemF physics = worldOf<float>(stepper, 0);
    buildSoftScene(physics);
    playFrames(physics, 25);
    const auto saved = physics.snapshot();
    playFrames(physics, 8);
    const auto first = numbersOf(physics);
    CHECK(rmsSpeed(physics) < 400);  // Nothing can have fallen faster.
    physics.remove(physics.particles()[700]);
    physics.remove(physics.springs()[99]);
    playFrames(physics, 2);
    physics.restore(saved);
    playFrames(physics, 8);
    CHECK(numbersOf(physics) == first);
}

TEST_CASE("soft matter falls under DormandPrince as under any other stepper") {
    ParticleSystem adaptive = worldOf(steppers::dormandPrince, 0),
                   fixed = worldOf(steppers::rungeKutta4, 0);
    for (ParticleSystem* physics : {&adaptive, &fixed}) {
        buildSoftScene(*physics);
        playFrames(*physics, 6);
    }
    CHECK(momentum(adaptive).y == about(momentum(fixed).y, 0.1));
}

TEST_CASE_TEMPLATE("soft matter has the same bits on each instruction set", T, float, double) {
    std::vector<double> first;
    onEachTarget([&] {
        BasicParticleSystem<T> physics;
        physics.setStepper(PositionBased{6});
        buildSoftScene(physics);
        playFrames(physics, 25);
        if (first.empty()) first = numbersOf(physics);
        CHECK(numbersOf(physics) == first);
    });
}

TEST_CASE("soft matter at rest allocates nothing") {
    ParticleSystemF physics = worldOf<float>(steppers::positionBased, 0);
    buildSoftScene(physics);
    playFrames(physics, 30);
    const auto saved = physics.snapshot();
    std::size_t taken = 0;
    for (int turn = 0; turn < 2; ++turn) {
        physics.restore(saved);
        playFrames(physics, 3);
        const std::size_t before = allocationCount();
        playFrames(physics, 5);
        taken = allocationCount() - before;
    }
    CHECK(taken == 0);
}

TEST_CASE("degenerate outlines and meshes are refused, and nothing is made") {
    ParticleSystem physics;
    const auto square = rectangle(0, 0, 50, 50);
    CHECK_NAMES("outline", makeBody(physics, Outlines{}, 5, {}));
    CHECK_NAMES("outline", makeBody(physics, {{{0, 0}, {9, 9}}}, 5, {}));
    CHECK_NAMES("outline", makeBody(physics, {{{0, 0}, {10, 10}, {20, 20}}}, 5, {}));
    CHECK_NAMES("enclose nothing",
                makeBody(physics, {square, {square.rbegin(), square.rend()}}, 5, {}));
    CHECK_NAMES("is nan", makeBody(physics, {{{0, 0}, {50, 0}, {support::nan, 9}}}, 5, {}));
    CHECK_NAMES("spacing", makeBody(physics, {square}, 0, {}));
    CHECK_NAMES("1e+06", makeBody(physics, {square}, 1e-4, {}));
    CHECK_NAMES("thinner", makeBlock(physics, {0, 0, 0}, {9, 1, 0}, 2));
    CHECK_NAMES("makeBlock", makeBlock(physics, {0, 0, 0}, {1e4, 1e4, 1e4}, 1));
    CHECK_NAMES("divisions", makeSphere(physics, {0, 0, 0}, 1, 0, {}));
    CHECK(physics.particles().empty());

    const std::vector<Vec3> corners = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    CHECK_NAMES("points", PolylineObstacle({{1, 1}}));
    CHECK_NAMES("no size", PolylineObstacle({{1, 1}, {1, 1}}));
    CHECK_NAMES("multiple of 3", MeshObstacle(corners, {0, 1}));
    CHECK_NAMES("triangles", MeshObstacle(corners, {}));
    CHECK_NAMES("index", MeshObstacle(corners, {0, 1, -1}));
    CHECK_NAMES("no size", MeshObstacle(corners, {1, 1, 1}));
    CHECK_NAMES("inf", MeshObstacle({{0, 0, 0}, {1, 0, 0}, {0, infinity, 0}}, {0, 1, 2}));
    CHECK_NAMES("flat",
                MeshPressure(makeCloth(physics, {{0.1, 0, 0}, {9, 1, 3}, {1, 7, 2}, 5, 5}, {})));
    CHECK_NAMES("share an edge", MeshBending(makeMesh(physics, corners, {0, 1, 2}, {}), 1));
}

TEST_CASE("soft matter refuses bad settings, and shapes that are not for it") {
    ParticleSystem physics, other;
    const auto loose = makeBlock(physics, {0, 0, 0}, {4, 4, 0}, 2);
    const auto stem = makeChain(physics, {0, 0, 0}, {9, 0, 0}, 3, {});
    const auto ball = makeSphere(physics, {0, 0, 0}, 5, 1, {});
    CHECK_NAMES("no links", Tethers(loose));
    CHECK_NAMES("no links", ShapeCollisions(loose));
    CHECK_NAMES("no particles", ShapeMatching(Shape{}));
    CHECK_NAMES("twice",
                Strand(std::vector{loose.particles[0], loose.particles[1], loose.particles[0]}));
    CHECK_NAMES("Strand", Strand(makeChain(physics, {0, 0, 0}, {0, 0, 0}, 3, {})));
    CHECK_NAMES("system", other.add(Strand{stem}));
    CHECK_NAMES("system", other.add(ShapeCollisions{ball}));
    CHECK_NAMES("direction", PointerRay({0, 0, 0}, {0, 0, 0}));

    const auto use = [&](const auto& rule) {
        const auto saved = physics.snapshot();
        const auto before = numbersOf(physics);
        const auto handle = physics.add(rule);
        const std::string message = errorOf([&] { physics.tick(); });
        physics.remove(handle);
        CHECK(numbersOf(physics) == before);
        physics.restore(saved);
        throw std::invalid_argument(message);
    };
    const Liquid liquid(2);
    const Strand strand(stem);
    const Tethers tethers(stem);
    const MeshPressure air(ball);
    const MeshBending bending(ball, 1);
    const MeshObstacle wall({{0, 0, 0}, {1, 0, 0}, {0, 1, 0}}, {0, 1, 2});
    CHECK_FIELD(use, liquid, spacing, 0);
    CHECK_FIELD(use, liquid, viscosity, -1);
    CHECK_FIELD(use, liquid, surfaceTension, support::nan);
    CHECK_FIELD(use, liquid, wetting, 2);
    CHECK_FIELD(use, strand, direction, Vec3(infinity));
    CHECK_FIELD(use, tethers, slack, -1);
    CHECK_FIELD(use, air, inflation, 0);
    CHECK_FIELD(use, bending, strength, -1);
    CHECK_FIELD(use, wall, angle, support::nan);
    CHECK_FIELD(use, wall, thickness, -1);
    CHECK_FIELD(use, wall, axis, Vec3(0));

    physics.add(Wrap{{0, 0, 0}, {10, 10, 0}});
    CHECK_NAMES("half", Neighbours(5).forEachPair(physics, [](auto&, auto&, auto&) {}));
    CHECK_NAMES("radius", Neighbours(0));
}

}  // namespace soft_scene_tests
