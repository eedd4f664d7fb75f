// Each fluid against its twin on the CPU.

#include "tests/gpu/twins.hpp"

namespace gpu_agreement {

using namespace traer;
using support::gapBetween;

// As shares of a field's greatest value, in its worst cell.
constexpr double latticeTolerance = 2e-5, fluidTolerance = 1e-3;

template <class Gpu, class Cpu>
void checkSameFlow(const Gpu& found, const Cpu& expected, double tolerance) {
    const Grid<Vec2> velocity = expected.velocity();
    CHECK(gapBetween(found.velocity(), velocity) < tolerance);
    CHECK(gapBetween(found.vorticity(), expected.vorticity()) < 4 * tolerance);

    support::Random random(5);
    std::vector<Vec2> places(300);
    const Domain& domain = expected.domain;
    for (Vec2& place : places)
        place = domain.corner + domain.extent() * (Vec2(random.vector(0.6)) + 0.5);
    const std::vector<Vec2> flows = found.velocitiesAt(places);
    double gap = 0, most = 0;
    for (std::size_t i = 0; i < places.size(); ++i)
        gap = std::max(gap, glm::distance(flows[i], expected.velocityAt(places[i])));
    for (const Vec2& each : velocity) most = std::max(most, glm::length(each));
    CHECK(gap <= tolerance * most);
    CHECK(found.velocityAt(places[7]) == flows[7]);
}

TEST_CASE("over 100 steps a lattice agrees with its twin, with every kind of side") {
    for (const auto& kind : support::everyKindOfSide(0.15)) {
        INFO(kind.name);
        const Domain domain = support::obstacleCourse(kind.sides);
        const auto run = [](auto water) {
            water.acceleration = {1e-4, -2e-4};
            for (int step = 0; step < 100; ++step) {
                support::meddle(water, step, step == 20 ? 50 : 0.2);
                water.advance(1.3);
            }
            return water;
        };
        checkSameFlow(run(gpu::LatticeBoltzmann(domain, 0.1, 0.8)),
                      run(LatticeBoltzmann(domain, 0.1, 0.8)), latticeTolerance);
    }
}

TEST_CASE("over 100 steps a fluid agrees with its twin, with every kind of side") {
    int turn = 0;
    for (const auto& kind : support::everyKindOfSide(8)) {
        INFO(kind.name);
        const Domain domain = support::obstacleCourse(kind.sides);
        const auto run = [viscosity = turn++ % 3 == 0 ? 3 : 0](auto air) {
            support::addDyes(air);
            air.viscosity = viscosity;
            for (int step = 0; step < 100; ++step) {
                support::meddle(air, step, 25);
                air.advance(0.05);
                REQUIRE(air.convergence().converged);
            }
            return air;
        };
        const gpu::Fluid found = run(gpu::Fluid(domain));
        const Fluid expected = run(Fluid(domain));
        checkSameFlow(found, expected, fluidTolerance);
        for (std::size_t i = 0; i < 3; ++i)
            CHECK(gapBetween(found.dyes[i].toCpu(), expected.dyes[i]) < fluidTolerance);
    }
}

TEST_CASE("one long step agrees on any small grid, with any sides and scattered obstacles") {
    support::Random random(11);
    const auto kinds = support::everyKindOfSide(0.1);
    for (int turn = 0; turn < 48; ++turn) {
        const auto side = [&] {
            return 1 + static_cast<int>(random.below(turn % 2 == 0 ? 3 : 20));
        };
        const int columns = side(), rows = 1 + static_cast<int>(random.below(12));
        const auto& kind = kinds[random.below(kinds.size())];
        INFO(kind.name << ", turn " << turn << ", " << columns << " by " << rows);
        Domain domain(columns, rows, 1, kind.sides);
        domain.block([&](Vec2) { return turn % 3 > 0 && random.below(6) == 0; });

        Fluid air(domain);
        air.viscosity = turn % 4 == 0 ? 0.5 : 0;
        air.tolerance = 1e-6;
        air.setVelocity([&](Vec2) { return Vec2(random.vector(1)); });
        air.dyes[0].fill([&](Vec2) { return random.between(0, 1); });
        LatticeBoltzmann water(domain, 0.05, 1);
        water.setVelocity([&](Vec2) { return Vec2(random.vector(0.1)); });
        gpu::Fluid gpuAir(air);
        gpu::LatticeBoltzmann gpuWater(water);

        air.advance(4);
        gpuAir.advance(4);
        water.advanceTicks(5);
        gpuWater.advanceTicks(5);
        const Grid<Vec2> flows[] = {gpuAir.velocity(), air.velocity(), gpuWater.velocity(),
                                    water.velocity()};
        const auto dye = gpuAir.dyes[0].toCpu();
        domain.forEach([&](int x, int y) {
            // All of it may flow out, so its gap is set against the 1 that it starts at.
            REQUIRE(std::abs(dye(x, y) - air.dyes[0](x, y)) < 1e-4);
            REQUIRE(glm::distance(flows[0](x, y), flows[1](x, y)) < 1e-4);
            REQUIRE(glm::distance(flows[2](x, y), flows[3](x, y)) < 1e-6);
        });
    }
}

TEST_CASE("thousands of brushes of any size land as they do on the CPU, in order") {
    for (const Sides& sides : {Sides(), Sides(Boundary::periodic())}) {
        Domain domain(96, 70, 1, sides);
        domain.block(Sphere{{30, 30, 0}, 9});
        const auto paint = [](auto air) {
            support::Random random(2);
            for (int i = 0; i < 5000; ++i) {
                const Vec2 place = Vec2(random.vector(90)) + 40.0;
                const double radius = i % 500 == 0 ? 300 : random.between(0, 9);
                air.stir(place, radius, Vec2(random.vector(5)), random.between(0, 1));
                air.dyes[0].add(place, radius, random.between(-1, 1));
            }
            air.stir({1e200, 3}, 4, {0, 0}, 0);
            return air;
        };
        const gpu::Fluid found = paint(gpu::Fluid(domain));
        const Fluid expected = paint(Fluid(domain));
        CHECK(gapBetween(found.velocity(), expected.velocity()) < 1e-4);
        CHECK(gapBetween(found.divergence(), expected.divergence()) < 1e-4);
        CHECK(gapBetween(found.dyes[0].toCpu(), expected.dyes[0]) < 1e-4);
        for (const Vec2& place : {Vec2(38.9, 31.2), Vec2(30, 30), Vec2(-0.2, 69.9), Vec2(500, 7)})
            CHECK(std::abs(found.dyes[0].sample(place) - expected.dyes[0].sample(place)) < 1e-3);
    }
}

}  // namespace gpu_agreement
