// What a fluid on a GPU needs of the insides of its twin on the CPU.
#pragma once

#include "traer/fields/fluid.hpp"
#include "traer/fields/lattice_boltzmann.hpp"

namespace traer::detail {

struct Twin {
    template <class AnyFluid>
    [[nodiscard]] static const Domain& applied(const AnyFluid& fluid) {
        return fluid.applied();
    }
    template <class AnyFluid>
    [[nodiscard]] static auto& part(AnyFluid& fluid, int axis) {
        return fluid.part(axis);
    }
    template <class AnyLattice>
    [[nodiscard]] static auto& lattice(AnyLattice& fluid) {
        return fluid.lattice_;
    }
    template <class AnyLattice>
    [[nodiscard]] static auto& clock(AnyLattice& fluid) {
        return fluid.clock();
    }
    static void copySettings(Fluid& to, const SolverSettings& from, Convergence last) {
        to.copySettings(from);
        to.setConvergence(last);
    }

    static const Domain& checked(const Domain& box, int dyeCount) {
        return Fluid::checked(box, dyeCount);
    }
    template <class Dyes>
    static void checkStep(double dt, double viscosity, const Dyes& dyes) {
        Fluid::checkStep(dt, viscosity, dyes);
    }
};

}  // namespace traer::detail
