// Both fluids against closed forms, and their coupling to particles.

#include <numeric>

#include <traer/fields.hpp>
#include <traer/time.hpp>

#include "tests/support/allocations.hpp"
#include "tests/support/channel.hpp"
#include "tests/support/cylinder.hpp"
#include "tests/support/every_field.hpp"
#include "tests/support/state.hpp"
#include "tests/support/targets.hpp"
#include "tests/support/testing.hpp"

using support::about;
using support::channel;
using support::contains;
using support::errorOf;
using support::pi;
using support::poiseuilleError;
using traer::Boundary;
using traer::Vec2;

namespace {

double lengthOf(const traer::Grid<double>& grid) {
    return std::sqrt(std::inner_product(grid.begin(), grid.end(), grid.begin(), 0.0));
}

Vec2 centreOf(const traer::Grid<double>& dye) {
    Vec2 sum(0);
    dye.forEach([&](int column, int row) { sum += dye.centre(column, row) * dye(column, row); });
    return sum / std::accumulate(dye.begin(), dye.end(), 0.0);
}

/// Taylor and Green's vortices, which keep their shape and fade as exp(−2·viscosity·t).
Vec2 vortices(Vec2 p) { return {std::sin(p.x) * std::cos(p.y), -std::cos(p.x) * std::sin(p.y)}; }

}  // namespace

TEST_CASE("projection cuts the divergence a thousandfold, with any sides and obstacles") {
    support::Random random(6);
    for (const traer::Sides& sides :
         {traer::Sides(), traer::Sides(Boundary::periodic()),
          channel(Boundary::inflow(2), Boundary::noSlip()), traer::Sides(Boundary::open())}) {
        traer::Fluid air({61, 40, 0.1, sides});
        air.domain.block(traer::Sphere{{2, 2, 0}, 0.7});
        air.setVelocity([&](Vec2 p) { return Vec2(random.vector(1)) + p; });
        const double before = lengthOf(air.divergence());
        air.project();
        CHECK(lengthOf(air.divergence()) < before / 1000);
        CHECK(air.velocityAt({2, 2}) == Vec2(0));
    }
    traer::Fluid box({32, 32, pi / 32});
    box.setVelocity(
        [](Vec2 p) { return vortices(p) + Vec2(std::sin(p.x), 0); });  // That is a gradient.
    box.project();
    CHECK(glm::distance(box.velocityAt({1, 2}), vortices({1, 2})) < 0.003);
    CHECK(glm::distance(box.velocitiesAt({{1, 2}, {2, 1}})[1], vortices({2, 1})) < 0.003);
    CHECK(box.vorticity().sample({1, 2}) == about(2 * std::sin(1) * std::sin(2), 0.005));
}

TEST_CASE("vortices fade as viscosity says, in both fluids") {
    for (const traer::Sides& sides : {traer::Sides(), traer::Sides(Boundary::periodic())}) {
        const traer::Domain box(48, 48, 2 * pi / 48, sides);
        traer::Fluid air(box, 0);
        air.viscosity = 0.1;
        traer::LatticeBoltzmann water(box, 0.1, 0.005);
        air.setVelocity(vortices);
        water.setVelocity(vortices);
        for (int i = 0; i < 100; ++i) {
            air.advance(0.02);
            water.advance(0.02);
        }
        const Vec2 exact = vortices({1, 0.5}) * std::exp(-0.4);
        CHECK(glm::distance(air.velocityAt({1, 0.5}), exact) < 0.02 * glm::length(exact));
        CHECK(glm::distance(water.velocityAt({1, 0.5}), exact) < 0.01 * glm::length(exact));
    }
}

TEST_CASE("dye goes with the flow round a periodic box, better than at first order, and fades") {
    const auto error = [](int fine) {
        traer::Fluid air({40 * fine, 30 * fine, 1.0 / fine, Boundary::periodic()}, 2);
        air.setVelocity([](Vec2) { return Vec2(4.3, -2.7); });
        for (traer::Dye& dye : air.dyes) dye.add({20, 15}, 8, 1);
        air.dyes[1].fade = 0.1;
        air.advance(0.1 / fine);
        const auto before = support::allocationCount();
        for (int i = 1; i < 100 * fine; ++i) air.advance(0.1 / fine);
        CHECK(support::allocationCount() == before);
        CHECK(air.dyes[1].sample({23, 18}) ==
              about(air.dyes[0].sample({23, 18}) * std::exp(-1), 0.006));
        air.dyes[0].add({23, 18}, 8, -1);
        return lengthOf(air.dyes[0]) / fine;
    };
    CHECK(std::log2(error(1) / error(2)) > 1.3);
}

TEST_CASE("a light disc of dye starts up at half its buoyancy, and any step is stable") {
    traer::Fluid air({120, 120});
    air.dyes[0].fill([](Vec2 p) { return glm::distance(p, {60, 60}) < 6 ? 1 : 0; });
    air.dyes[0].buoyancy = 8;
    air.advance(0.01);  // It must also push its own mass of fluid aside.
    CHECK(air.velocityAt({60, 60}).y == about(-0.04, 0.02));
    for (int i = 0; i < 20; ++i) air.advance(0.1);
    CHECK(centreOf(air.dyes[0]).y < 55);

    air.dyes[0].buoyancy = 0;
    air.stir({30, 30}, 20, {1e4, 0});
    for (int i = 0; i < 20; ++i) air.advance(100);
    CHECK(glm::length(air.velocityAt({30, 30})) < 1e4);
    CHECK(*std::max_element(air.dyes[0].begin(), air.dyes[0].end()) <= 1);
    CHECK(*std::min_element(air.dyes[0].begin(), air.dyes[0].end()) >= 0);
}

TEST_CASE("flow in a channel takes Poiseuille's profile within 1%") {
    const Boundary wall = Boundary::noSlip();
    traer::LatticeBoltzmann pushed(
        {3, 24, 1.0 / 24, {Boundary::periodic(), Boundary::periodic(), wall, wall}}, 0.05, 0.002);
    pushed.acceleration.x = 0.6;  // The mean speed is acceleration / (12·viscosity).
    pushed.advance(20);
    CHECK(poiseuilleError(pushed, 0, 1) < 0.01);

    const traer::Domain pipe(96, 24, 1.0 / 24, channel(Boundary::inflow(1), wall));
    traer::LatticeBoltzmann fed(pipe, 0.05, 0.002);
    fed.advance(16);
    CHECK(poiseuilleError(fed, 3, 1) < 0.01);

    traer::Fluid air(pipe, 0);
    air.viscosity = 0.05;
    for (int i = 0; i < 400; ++i) air.advance(0.01);
    CHECK(poiseuilleError(air, 3, 1) < 0.01);
}

TEST_CASE("a cylinder sheds vortices by turns within 4,000 ticks") {
    for (const auto& [walls, strouhal] :
         {std::pair(Boundary::noSlip(), 0.24), std::pair(Boundary::closed(), 0.20)}) {
        traer::LatticeBoltzmann flow({200, 50, 0.002, channel(Boundary::inflow(0.1), walls)},
                                     0.1 * 0.02 / 100, 0.002);
        flow.domain.block(traer::Sphere{{0.08, 0.051, 0}, 0.01});
        flow.stir({0.11, 0.05}, 0.02, {0.05, 0.08});
        CHECK(flow.relaxationTime() == about(0.530));
        const auto times = support::sheddingTimes(flow, {0.14, 0.05}, 4000, 0.02);
        REQUIRE(times.size() >= 5);

        CHECK(support::lastFrequency(times) * 0.02 / 0.1 == about(strouhal, 0.03));
    }
}

TEST_CASE("a lattice stays finite under any abuse, and flows alike from any side") {
    support::Random random(8);
    traer::LatticeBoltzmann wild({40, 30, 1, channel(Boundary::inflow(0.25), Boundary::noSlip())},
                                 1e-6, 1);
    for (int i = 0; i < 300; ++i) {
        const traer::Sphere stone({random.between(0, 40), random.between(0, 30), 0}, 6);
        i % 2 == 0 ? wild.domain.block(stone) : wild.domain.unblock(stone);
        wild.stir(Vec2(random.vector(40)), 9, Vec2(random.vector(1e6)));
        wild.advanceTicks(10);
    }
    for (const Vec2& each : wild.velocity()) REQUIRE(glm::length(each) < 0.43);

    const Boundary inlet = Boundary::parabolicInflow(0.05), wall = Boundary::noSlip();
    traer::LatticeBoltzmann across({30, 12, 1, channel(inlet, wall)}, 0.05, 1);
    traer::LatticeBoltzmann upwards({12, 30, 1, {wall, wall, Boundary::open(), inlet}}, 0.05, 1);
    across.domain.setCell(9, 4, traer::CellKind::solid);
    upwards.domain.setCell(4, 20, traer::CellKind::solid);
    across.advanceTicks(200);
    upwards.advanceTicks(200);
    CHECK(across.velocityAt({14, 3}).x == about(-upwards.velocityAt({3, 16}).y, 1e-4));
}

TEST_CASE("fluids refuse what cannot work") {
    const traer::Domain box(8, 8, 0.1);
    CHECK(contains(errorOf([&] { traer::LatticeBoltzmann(box, 0, 0.01); }),
                   "must be over 0.5, but is 0.5"));
    CHECK(contains(errorOf([&] { traer::LatticeBoltzmann(box, -0.1, 0.01); }), "but is 0.2"));
    CHECK(contains(
        errorOf([&] {
            traer::LatticeBoltzmann({8, 8, 0.1, channel(Boundary::inflow(4), {})}, 1, 0.01);
        }),
        "the limit is 3"));
    CHECK(contains(errorOf([] { traer::LatticeBoltzmann({50'000, 50'000}, 1, 1); }), "limit"));
    CHECK(contains(errorOf([] { traer::Fluid({4096, 4096}); }), "(columns + 1) * (rows + 1)"));
    CHECK(contains(errorOf([&] { traer::Fluid(box, 17); }), "dyes"));

    traer::Fluid air(box);
    CHECK(contains(errorOf([&] { air.advance(-1); }), "dt"));
    CHECK(contains(errorOf([&] { air.stir({0, 0}, 1, {support::nan, 0}); }), "speed"));
    CHECK(contains(
        errorOf([&] { air.setVelocity([](Vec2 p) { return Vec2(1, std::log(p.y - 0.5)); }); }),
        "finite"));
    CHECK(air.velocityAt({0.4, 0.4}) == Vec2(0));
    air.domain.sides = Boundary::periodic();
    CHECK(contains(errorOf([&] { air.advance(1); }), "cannot change"));
    air.domain = box;
    air.domain.setCell(1, 1, traer::CellKind::held);
    CHECK(contains(errorOf([&] { air.advance(1); }), "not held"));
}

TEST_CASE("any velocity field drags particles along, in one line") {
    traer::Fluid air({8, 8, 10, Boundary::periodic()});
    air.setVelocity([](Vec2) { return Vec2(3, -1); });
    const traer::Grid<Vec2> grid = air.velocity();
    for (int kind = 0; kind < 5; ++kind) {
        traer::ParticleSystem physics(0, 0);
        physics.setStepper(traer::RungeKutta4{});
        const auto p = physics.makeParticle(2, 40, 40, 0);
        p->velocity.z = 1;
        if (kind == 0) physics.addForce(traer::FlowDrag{air, 4});
        if (kind == 1) physics.addForce(traer::FlowDrag{grid, 4});
        if (kind == 2) physics.addForce(traer::FlowDrag{physics.add(air), 4});
        if (kind == 3) physics.addForce(traer::FlowDrag{[](Vec2) { return Vec2(3, -1); }, 4});
        if (kind == 4)
            physics.addForce(traer::FlowDrag{[](traer::Vec3) { return traer::Vec3(3, -1, 0); }, 4});
        for (int i = 0; i < 50; ++i) physics.advance(0.01);
        CHECK(p->velocity.x == about(3 * (1 - std::exp(-1)), 1e-8));
        CHECK(p->velocity.z == about(kind == 4 ? std::exp(-1) : 1, 1e-8));
    }
    traer::ParticleSystemF physics(0, 0);
    const auto speck = physics.makeParticle(1e-6F, 40, 40, 0);
    physics.addForce(traer::FlowDrag{air, 1e9});
    physics.tick();
    CHECK(speck->velocity.x == about(3, 1e-6));

    const auto circle =
        traer::streamline([](Vec2 p) { return Vec2(-p.y, p.x); }, {1, 0}, pi / 100, 100);
    CHECK(glm::distance(circle.back(), {-1, 0}) < 1e-7);
}

TEST_CASE("particles stir a fluid, and the two can be sought together") {
    traer::ParticleSystem physics(0, 0);
    const auto water = physics.add(traer::LatticeBoltzmann({40, 24}, 1, 0.01));
    const auto spoon = physics.makeParticle(1e9, 8, 12, 0);
    const auto leaf = physics.makeParticle(1, 14, 16, 0);
    spoon->velocity.x = 6;
    spoon->radius = 4;
    physics.add(traer::Stir{water, 50, {spoon}});
    physics.addForce(traer::FlowDrag{water, 5, {leaf}});
    const traer::Trajectory film(physics, {0.025, 2, 0.3});
    film.at(2);
    const auto end = support::numbersOf(physics);
    CHECK(water->velocityAt(Vec2(spoon->position)).x > 4);
    CHECK(glm::distance(leaf->position, {14, 16, 0}) > 0.5);
    film.at(0.4);
    film.at(2);
    CHECK(support::numbersOf(physics) == end);

    traer::Fluid air({20, 20});
    air.stir({10, 10}, 5, {9, 0});
    const traer::Trajectory smoke(air, {0.1, 3});
    for (int i = 0; i < 17; ++i) air.advance(0.1);
    smoke.at(3);
    CHECK(smoke.at(1.7).velocityAt({12, 9}) == air.velocityAt({12, 9}));
}

TEST_CASE("fields have the same bits on every instruction set") {
    std::vector<std::vector<double>> runs;
    support::onEachTarget([&] {
        runs.push_back(support::runFields([](traer::detail::Threaded&) {}));
        CHECK(runs.back() == runs.front());
    });
}

TEST_CASE("a held dye is a source, and a restore leaves a fluid's handler alone") {
    traer::ParticleSystem physics;
    const auto air = physics.add(traer::Fluid({32, 32, 1, channel(Boundary::inflow(1), {})}));
    air->dyes[0].hold(traer::Sphere{{8, 16, 0}, 3}, 1);
    air->dyes[0].fade = 0.01;
    air->domain.block(traer::Sphere{{20, 3, 0}, 2});
    const traer::Snapshot saved = physics.snapshot();
    int reports = 0;
    air->onNoConvergence([&](const traer::Convergence&) { ++reports; });
    physics.restore(saved);
    for (int i = 0; i < 12; ++i) physics.tick();
    CHECK(air->dyes[0](8, 16) == 1);
    CHECK(air->dyes[0].sample({16, 16}) == about(std::exp(-0.05), 0.05));
    air->tolerance = 0;
    physics.tick();
    CHECK(reports == 1);
}

TEST_CASE("a parabolic side has its profile, a push works downwards too, and stirring blends") {
    const Boundary wall = Boundary::noSlip();
    const traer::Domain pipe(48, 24, 1.0 / 24, channel(Boundary::parabolicInflow(1), wall));
    traer::LatticeBoltzmann water(pipe, 0.05, 0.002);
    water.advance(8);
    CHECK(poiseuilleError(water, 0.1, 1) < 0.01);
    CHECK(poiseuilleError(traer::Fluid(pipe), 0, 1) < 1e-12);
    traer::Poisson plate({2, 10, 0.1, {Boundary::parabolicInflow(1), {}, {}, {}}});
    plate.solve();
    CHECK(plate.potential(0, 1) == about(plate.potential(0, 8), 1e-6));

    traer::LatticeBoltzmann falling({2, 2, 1, Boundary::periodic()}, 0.1, 1);
    falling.acceleration.y = 0.001;
    for (int i = 0; i < 40; ++i) falling.advance(0.25);
    CHECK(falling.velocityAt({1, 1}).y == about(0.01, 1e-5));

    traer::Fluid air({8, 8});
    air.setVelocity([](Vec2) { return Vec2(2, 0); });
    air.stir({4, 4.5}, 2, {10, 0}, 0.5);
    CHECK(air.velocityAt({4, 4.5}).x == 6);
}
