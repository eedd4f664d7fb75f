// A short run of every field, on a grid whose sizes fit no vector.
#pragma once

#include <functional>
#include <vector>

#include <traer/fields.hpp>

namespace support {

/// Returns all their numbers. `prepare` sets each one's threads.
inline std::vector<double> runFields(const std::function<void(traer::detail::Threaded&)>& prepare) {
    using traer::Boundary;
    traer::Domain domain(
        53, 19, 1,
        {Boundary::fixed(0.1), Boundary::open(), Boundary::periodic(), Boundary::periodic()});
    domain.block(traer::Sphere{{15, 7, 0}, 3});
    traer::Wave sheet(domain, 1);
    traer::Fluid air(domain);
    traer::LatticeBoltzmann water(domain, 0.02, 1);
    domain.sides.right = Boundary::closed();
    traer::Heat plate(domain, 5);
    air.viscosity = air.dyes[0].buoyancy = 0.3;
    air.dyes[0].add({30, 3}, 6, 1);
    for (traer::detail::Threaded* field :
         std::vector<traer::detail::Threaded*>{&sheet, &air, &water, &plate})
        prepare(*field);
    for (int i = 0; i < 6; ++i) {
        sheet.advance(0.5);
        air.advance(3);
        water.advanceTicks(5);
        plate.advance(1);
    }

    std::vector<double> all;
    for (const auto& grid : {sheet.height, plate.temperature, air.vorticity(), water.vorticity()})
        all.insert(all.end(), grid.begin(), grid.end());
    all.insert(all.end(), air.dyes[0].begin(), air.dyes[0].end());
    return all;
}

}  // namespace support
