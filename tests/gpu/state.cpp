// Copies, trips to the CPU and back, seeking, particles, and refusals.

#include <traer/time.hpp>

#include "tests/gpu/twins.hpp"
#include "tests/support/files.hpp"
#include "tests/support/refusals.hpp"
#include "tests/support/state.hpp"

namespace gpu_state {

using namespace traer;
using support::about;
using support::gapBetween;
using support::nan;

template <class AnyFluid>
AnyFluid stirred(AnyFluid flow, int first, int last, double speed, double dt) {
    for (int step = first; step < last; ++step) {
        support::meddle(flow, step, speed);
        flow.advance(dt);
    }
    return flow;
}

TEST_CASE("a fluid goes to the CPU and back, with changes pending, and on with the same bits") {
    gpu::Fluid air(support::obstacleCourse(support::everyKindOfSide(8)[3].sides));
    support::addDyes(air);
    air.viscosity = 2;
    air.tolerance = 1e-5;
    air = stirred(air, 45, 50, 25, 0.05);
    support::meddle(air, 50, 25);
    const Fluid saved = air.toCpu();
    const gpu::Fluid whole = stirred(air, 51, 55, 25, 0.05),
                     resumed = stirred(gpu::Fluid(saved), 51, 55, 25, 0.05);
    CHECK(gapBetween(resumed.velocity(), whole.velocity()) == 0);
    for (std::size_t i = 0; i < 3; ++i)
        CHECK(gapBetween(resumed.dyes[i].toCpu(), whole.dyes[i].toCpu()) == 0);
    CHECK(gapBetween(stirred(saved, 51, 55, 25, 0.05).velocity(), whole.velocity()) < 1e-4);
    CHECK(gapBetween(air.velocity(), saved.velocity()) < 1e-6);  // Its copies left it alone.
}

TEST_CASE("so does a lattice, with the part of a tick that it owes") {
    gpu::LatticeBoltzmann water(support::obstacleCourse(support::everyKindOfSide(0.1)[4].sides),
                                0.1, 0.8);
    water.acceleration.x = 1e-4;
    water = stirred(water, 45, 50, 0.2, 1.3);
    support::meddle(water, 50, 0.2);
    const LatticeBoltzmann saved = water.toCpu();
    const Grid<Vec2> whole = stirred(water, 51, 56, 0.2, 1.43).velocity();
    CHECK(gapBetween(stirred(gpu::LatticeBoltzmann(saved), 51, 56, 0.2, 1.43).velocity(), whole) ==
          0);
    CHECK(gapBetween(stirred(saved, 51, 56, 0.2, 1.43).velocity(), whole) < 1e-5);
    CHECK(gapBetween(saved.velocity(), water.velocity()) == 0);
}

template <class AnyFluid>
std::vector<double> leavesIn(const support::Stepper& stepper, AnyFluid start) {
    ParticleSystem physics(0, 0);
    stepper.setOn(physics);
    const auto flow = physics.add(std::move(start));
    const auto spoon = physics.makeParticle(1e9, 8, 12, 0);
    spoon->velocity.x = 6;
    spoon->radius = 4;
    Group leaves = Group::none();
    for (int i = 0; i < 40; ++i) leaves.add(physics.makeParticle(1, 6 + i / 3.0, 8 + i % 9, 0));
    physics.particles()[5]->fixed = true;
    physics.add(Stir{flow, 50, {spoon}});
    physics.addForce(FlowDrag{flow, 5, leaves});
    const Trajectory film(physics, {0.05, 0.5, 0.2});
    film.at(0.5);
    auto end = support::numbersOf(physics);
    CHECK(glm::distance(physics.particles()[14]->position, {6 + 13 / 3.0, 12, 0}) > 0.5);
    film.at(0.1);
    film.at(0.5);
    CHECK(support::numbersOf(physics) == end);
    return end;
}

TEST_STEPPERS("particles stir it and ride it as on the CPU, and all can be sought", EVERY_STEPPER) {
    const auto checkSame = [](const std::vector<double>& found,
                              const std::vector<double>& expected) {
        for (std::size_t i = 0; i < found.size(); ++i)
            REQUIRE(std::abs(found[i] - expected[i]) < 5e-3);
    };
    const Domain box(32, 24);
    checkSame(leavesIn(stepper, gpu::LatticeBoltzmann(box, 1, 0.01)),
              leavesIn(stepper, LatticeBoltzmann(box, 1, 0.01)));
    checkSame(leavesIn(stepper, gpu::Fluid(box, 0)), leavesIn(stepper, Fluid(box, 0)));
}

TEST_CASE("a file takes a fluid on the GPU to another there, or to one on the CPU") {
    const auto build = [](ParticleSystem& physics) { return physics.add(gpu::Fluid({24, 16})); };
    ParticleSystem original, rebuilt, bare;
    const auto air = build(original), again = build(rebuilt);
    air->setVelocity([](Vec2 at) { return Vec2(std::sin(at.y), 0); });
    original.advance(0.1);
    const std::string file = support::bytesOf(original);
    support::loadBytes(rebuilt, file);
    support::loadBytes(bare, file);
    original.advance(0.1);
    rebuilt.advance(0.1);
    bare.advance(0.1);
    const Vec2 expected = air->velocityAt({9, 5});
    CHECK(glm::length(expected) > 0.1);
    CHECK(again->velocityAt({9, 5}) == expected);
    CHECK(glm::distance(findForces<Fluid>(bare).at(0)->velocityAt({9, 5}), expected) < 1e-3);
}

TEST_CASE("a borrowed fluid drags floats and draws streamlines, and works after a move") {
    gpu::Fluid air({8, 8, 10, Boundary::periodic()});
    air.setVelocity([](Vec2) { return Vec2(3, -1); });
    ParticleSystemF physics(0, 0);
    physics.addForce(FlowDrag{air, 1e9});
    physics.tick();
    const auto speck = physics.makeParticle(1e-6F, 40, 40, 0);
    physics.tick();
    CHECK(speck->velocity.x == about(3, 1e-6));
    CHECK(glm::distance(streamline(air, {0, 0}, 0.5, 4).back(), {6, -2}) < 1e-5);

    const gpu::Fluid taken = std::move(air);
    air.advance(1);  // NOLINT(bugprone-use-after-move)
    CHECK(air.velocityAt({1, 1}) == taken.velocityAt({1, 1}));
}

TEST_CASE("a solve that is cut short is reported, and a still fluid takes no iterations") {
    gpu::Fluid air({40, 30});
    int reports = 0;
    air.onNoConvergence([&](const Convergence&) { ++reports; });
    air.advance(1);
    CHECK((air.convergence().converged && air.convergence().iterations == 0));
    air.stir({20, 15}, 8, {1, 0});
    air.iterationLimit = 1;
    Fluid twin = air.toCpu();
    air.project();
    twin.project();
    CHECK(reports == 2);
    CHECK(air.convergence().iterations == 1);
    CHECK(air.convergence().residual == about(twin.convergence().residual, 0.01));
}

TEST_CASE("the GPU's fluids refuse what the CPU's do, and what a float cannot hold") {
    const auto advance = [](auto& flow) { flow.advance(0.01); };
    Domain box(4, 4);
    gpu::Fluid air(box);
    CHECK_NAMES("dyes", gpu::Fluid(box, 17));
    CHECK_NAMES("(columns + 1) * (rows + 1)", gpu::Fluid({4096, 4096}));
    CHECK_NAMES("dt", air.advance(-1));
    CHECK_FIELD(advance, air, viscosity, -1);
    CHECK_FIELD(advance, air, tolerance, 2);
    CHECK_FIELD(advance, air, domain, Domain(5, 4));
    CHECK_NAMES("share", air.stir({0, 0}, 1, {0, 0}, 2));
    CHECK_NAMES("speed", air.stir({0, 0}, 1, {nan, 0}));
    CHECK_NAMES("radius", air.stir({0, 0}, -1, {0, 0}));
    CHECK_NAMES("place", air.velocityAt({nan, 0}));
    CHECK_NAMES("amount", air.dyes[0].add({0, 0}, 1, nan));
    CHECK_NAMES("finite", air.setVelocity([](Vec2) { return Vec2(nan); }));
    CHECK_NAMES("a speed", air.setVelocity([](Vec2) { return Vec2(1e10); }));
    CHECK_NAMES("a dye's value", air.dyes[0].fill(1e10));
    CHECK_NAMES("a dye must", air.dyes[0].fill(nan));
    CHECK((air.velocityAt({2, 2}) == Vec2(0) && air.dyes[0].sample({2, 2}) == 0));
    CHECK_NAMES("side's value", air.domain.sides.top = Boundary::inflow(1e10), air.project());
    CHECK_NAMES("cannot change", air.domain.sides = Boundary::periodic(), advance(air));
    CHECK_NAMES("fade", air.dyes[0].fade = -1, advance(air));
    CHECK_NAMES("4 by 4", air.dyes[0] = gpu::Dye(Domain(3, 3)), advance(air));

    gpu::LatticeBoltzmann water(box, 1, 0.1);
    CHECK_NAMES("must be over 0.5", gpu::LatticeBoltzmann(box, 0, 0.01));
    CHECK_NAMES("the limit is 3", gpu::LatticeBoltzmann({4, 4, 1, Boundary::inflow(4)}, 1, 0.1));
    CHECK_NAMES("velocity", water.setVelocity([](Vec2) { return Vec2(nan); }));
    CHECK_NAMES("ticks", water.advanceTicks(-1));
    CHECK_NAMES("dt", water.advance(1e9));
    CHECK_FIELD(advance, water, acceleration, Vec2(nan));
    CHECK_NAMES("not held", box.setCell(0, 0, CellKind::held), gpu::Fluid(box));
}

}  // namespace gpu_state
