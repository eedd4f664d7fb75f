// Each refusal of the grid and the fields names its argument.

#include <traer/fields.hpp>

#include "tests/support/refusals.hpp"

namespace field_tests {

using namespace traer;
using support::nan;

const auto advance = [](auto& field) { field.advance(0.01); };

Grid<double> spoiltGrid() {
    Grid<double> grid(4, 4);
    grid(1, 1) = nan;
    return grid;
}

TEST_CASE("grids and equations refuse bad settings") {
    Grid<double> grid(4, 4);
    CHECK_NAMES("rows", Domain(4, 0));
    CHECK_NAMES("side's value", Domain(4, 4, 1, Boundary::fixed(1e308)));
    CHECK_NAMES("place", grid.add({nan, 0}, 1, 1));
    CHECK_NAMES("radius", grid.add({0, 0}, -1, 1));
    CHECK_NAMES("value", grid.hold(Sphere{{0, 0, 0}, 1}, nan));
    CHECK_NAMES("gradient: place", grid.gradient({nan, 0}));
    CHECK_THROWS_AS(grid.setCell(0, 4, CellKind::solid), std::out_of_range);

    Wave wave(grid, 1);
    CHECK_FIELD(advance, wave, waveSpeed, 0);
    CHECK_FIELD(advance, wave, damping, -1);
    CHECK_FIELD(advance, wave, height, spoiltGrid());
    CHECK_NAMES("dt", wave.advance(-1));
    CHECK_NAMES("corner", wave.height.corner.x = nan, advance(wave));
    CHECK_NAMES("moved from", grid = std::move(wave.height), advance(wave));

    Heat heat(Domain(4, 4), 1e300);
    CHECK_FIELD(advance, heat, diffusivity, -1);
    CHECK_FIELD(advance, heat, temperature, spoiltGrid());
    CHECK_FIELD(advance, heat, tolerance, -1);
    CHECK_NAMES("diffusivity * dt", heat.advance(1e300));
    CHECK_NAMES("opposite side", heat.temperature.sides.top = Boundary::periodic(), advance(heat));

    Poisson field({4, 4});
    const auto solve = [](auto& each) { each.solve(); };
    CHECK_NAMES("open sides", Poisson({4, 4, 1, Boundary::open()}));
    CHECK_FIELD(solve, field, potential, spoiltGrid());
    CHECK_FIELD(solve, field, source, spoiltGrid());
    CHECK_NAMES("open sides", field.potential.sides = Boundary::open(), solve(field));
}

TEST_CASE("fluids and their coupling refuse bad settings") {
    Domain box(4, 4);
    Fluid air(box);
    CHECK_FIELD(advance, air, viscosity, -1);
    CHECK_FIELD(advance, air, domain, Domain(5, 4));
    CHECK_NAMES("share", air.stir({0, 0}, 1, {0, 0}, 2));
    CHECK_NAMES("fade", air.dyes[0].fade = -1, advance(air));
    CHECK_NAMES("buoyancy", air.dyes[0].buoyancy = nan, advance(air));
    CHECK_NAMES("a dye must", air.dyes[0](0, 0) = nan, advance(air));
    CHECK_NAMES("side's value", air.domain.sides = Boundary::inflow(nan), air.project());

    LatticeBoltzmann water(box, 1, 0.1);
    CHECK_NAMES("tickLength must", LatticeBoltzmann(box, 1, 0));
    CHECK_NAMES("viscosity must", LatticeBoltzmann(box, support::infinity, 1));
    CHECK_NAMES("speed", water.stir({0, 0}, 1, {nan, 0}));
    CHECK_NAMES("velocity", water.setVelocity([](Vec2) { return Vec2(nan); }));
    CHECK_NAMES("ticks", water.advanceTicks(-1));
    CHECK_NAMES("dt", water.advance(1e9));
    CHECK_FIELD(advance, water, acceleration, Vec2(nan));
    CHECK_FIELD(advance, water, viscosity, 0);
    CHECK_NAMES("not held", box.setCell(0, 0, CellKind::held), Fluid(box));

    ParticleSystem physics;
    CHECK_NAMES("null", FlowDrag(ForceHandleOf<Fluid>(), 1));
    CHECK_NAMES("strength", FlowDrag(water, -1));
    CHECK_NAMES("rate", Stir(water, -1));
    CHECK_FIELD([&](auto& each) { each.apply(physics); }, FlowDrag(water, 1), strength, -1);
    const auto tick = [&](auto& each) {
        physics.add(each);
        physics.tick();
    };
    CHECK_FIELD(tick, Stir(water, 1), rate, -1);
    CHECK_NAMES("start", streamline(water, {nan, 0}, 1, 1));
    CHECK_NAMES("count", streamline(water, {0, 0}, 1, -1));
}

}  // namespace field_tests
