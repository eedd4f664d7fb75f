// Poisson's equation.
#pragma once

#include "traer/base/transient.hpp"
#include "traer/fields/field_checks.hpp"
#include "traer/fields/solving.hpp"

namespace traer {

/// ∇²potential = source, to second order, in time about linear in the cells.
///
/// A region with no fixed side or held cell has a solution only if its sources cancel. So their
/// mean is left out, and the potential there has a mean of 0.
class Poisson : public detail::Solving {
public:
    /// What `solve` finds. The sides and obstacles are those of this grid.
    Grid<double> potential;
    /// Free to write between solves.
    Grid<double> source;

    /// With no sources. No side may be open.
    explicit Poisson(const Domain& domain) : Solving(1e-8), potential(domain), source(domain) {
        detail::refuseOpenSides("Poisson", domain.sides);
        source.sides = {};
    }

    /// Finds the potential afresh, and says how that ended.
    Convergence solve() {
        detail::checkGrid("Poisson", "potential", potential, potential);
        detail::checkGrid("Poisson", "source", source, potential);
        detail::refuseOpenSides("Poisson", potential.sides);
        solver_.update(potential);
        report("Poisson", solver_.poisson(goal("Poisson"), potential.data(),
                                          potential.cellSize * potential.cellSize, source.data()));
        return convergence();
    }

    /// For `load` to fill.
    explicit Poisson(detail::Blank /*blank*/) : Poisson(Domain(1, 1)) {}
    /// Tells an `Archive` its state.
    template <class A>
    void describeState(A& archive) {
        archive("potential", potential)("source", source);
        describeSolver(archive);
    }

private:
    detail::Transient<detail::LinearSolver> solver_;
};

}  // namespace traer
