// Scenes that run alike on either kind of fluid, and ways to compare the results.
#pragma once

#include <algorithm>
#include <numeric>
#include <string>
#include <vector>

#include <traer/gpu.hpp>

#include "tests/support/testing.hpp"

namespace support {

/// The greatest difference, as a share of the greatest value that is expected.
template <class Value>
double gapBetween(const traer::Grid<Value>& found, const traer::Grid<Value>& expected) {
    REQUIRE(found.size() == expected.size());
    double gap = 0, most = 0;
    for (std::size_t i = 0; i < found.size(); ++i) {
        const double difference = glm::length(found.data()[i] - expected.data()[i]);
        if (std::isnan(difference)) return infinity;
        gap = std::max(gap, difference);
        most = std::max(most, glm::length(expected.data()[i]));
    }
    return gap == 0 ? 0 : gap / most;
}

inline double normOf(const traer::Grid<double>& grid) {
    return std::sqrt(std::inner_product(grid.begin(), grid.end(), grid.begin(), 0.0));
}

struct NamedSides {
    std::string name;
    traer::Sides sides;
};

/// Every kind of side, on each axis and at each end. Inflows have this speed.
inline std::vector<NamedSides> everyKindOfSide(double speed) {
    using traer::Boundary;
    const Boundary slip = Boundary::closed(), stick = Boundary::noSlip(), open = Boundary::open(),
                   wrap = Boundary::periodic();
    return {{"closed", slip},
            {"periodic", wrap},
            {"open", open},
            {"channel", {Boundary::inflow(speed), open, stick, slip}},
            {"chimney", {slip, stick, open, Boundary::parabolicInflow(speed)}},
            {"belt", {wrap, wrap, stick, open}},
            {"backwards", {open, Boundary::parabolicInflow(speed), wrap, wrap}},
            {"sealed", {stick, slip, Boundary::inflow(speed / 10), stick}}};
}

/// Of an awkward size, away from the origin, with a disc, a thin wall and a blocked corner.
inline traer::Domain obstacleCourse(const traer::Sides& sides) {
    traer::Domain domain(45, 34, 2, sides);
    domain.corner = {-10, 4};
    domain.block(traer::Sphere{{22, 36, 0}, 7});
    for (int i = 0; i < 7; ++i) domain.setCell(32 + i / 2, 8 + i, traer::CellKind::solid);
    domain.block(traer::Sphere{{80, 72, 0}, 6});
    return domain;
}

/// Dyes that rise, sink, fade and are held.
template <class AnyFluid>
void addDyes(AnyFluid& air) {
    air.dyes.resize(3, air.dyes[0]);
    air.dyes[0].add({40, 50}, 14, 1);
    air.dyes[0].buoyancy = 2;
    air.dyes[1].fill([](traer::Vec2 p) { return 1 + std::sin(p.x / 9) * std::cos(p.y / 7); });
    air.dyes[1].buoyancy = -0.3;
    air.dyes[1].fade = 0.2;
    air.dyes[2].hold(traer::Sphere{{4, 30, 0}, 5}, 2);
}

/// Stirs, across the left side too, and moves an obstacle and changes a side on the way.
template <class AnyFluid>
void meddle(AnyFluid& flow, int step, double speed) {
    const traer::Vec2 way(std::cos(step / 9.0), std::sin(step / 9.0));
    flow.stir(traer::Vec2(45, 38) + 12.0 * way, 9, speed * traer::Vec2(-way.y, way.x), 0.3);
    flow.stir({-8, 20}, 7, speed * way, 0.1);
    if (step == 40) flow.domain.unblock(traer::Sphere{{22, 40, 0}, 6});
    if (step == 50) flow.domain.block(traer::Sphere{{10, 56, 0}, 5});
    if (step == 60) {
        flow.domain.sides.left.value /= 2;
        flow.domain.sides.top.value *= 2;
    }
}

/// A short run of both fluids that takes every pass, and all the numbers that it ends with.
inline std::vector<double> runEveryPass() {
    const traer::Domain domain = obstacleCourse(everyKindOfSide(0.1).back().sides);
    traer::gpu::Fluid air(domain);
    traer::gpu::LatticeBoltzmann water(domain, 0.2, 1);
    addDyes(air);
    air.viscosity = 1;
    for (const int step : {40, 50}) {
        meddle(air, step, 5);
        meddle(water, step, 0.2);
        air.advance(0.1);
        water.advanceTicks(2);
    }
    std::vector<double> all{air.velocityAt({3, 20}).x, air.dyes[2].sample({7, 33})};
    for (const auto& grid : std::vector<traer::Grid<double>>{
             air.vorticity(), air.divergence(), air.dyes[0].toCpu(), water.vorticity()})
        all.insert(all.end(), grid.begin(), grid.end());
    return all;
}

}  // namespace support
