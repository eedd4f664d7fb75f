// Stam's stable fluids.
#pragma once

#include <cstddef>
#include <vector>

#include "traer/base/subnormals.hpp"
#include "traer/base/traits.hpp"
#include "traer/base/transient.hpp"
#include "traer/fields/field_checks.hpp"
#include "traer/fields/flow.hpp"
#include "traer/fields/kernels/fluid_step.hpp"
#include "traer/fields/solving.hpp"
#include "traer/system/step.hpp"

namespace traer {

/// Something that a fluid carries: ink, smoke or warmth. Cells that `hold` a value are a source.
struct Dye : Grid<double> {
    using Grid::Grid;

    /// The acceleration towards −y that each unit of it gives the fluid. A negative one sinks.
    double buoyancy = 0;
    /// The rate at which it fades.
    double fade = 0;

    /// Tells an `Archive` its state.
    template <class A>
    void describeState(A& archive) {
        Grid::describeState(archive);
        archive("buoyancy", buoyancy)("fade", fade);
    }
};

/// An incompressible fluid for smoke and ink, stable at any step. Its fields are free to write
/// between steps. On its own, call `advance`. Added to a system, it advances with it.
class Fluid : public detail::Flow<double>, public detail::Solving {
public:
    /// The most dyes.
    static constexpr int dyeLimit = 16;

    /// What it carries. Fluid that comes in through a side has none.
    std::vector<Dye> dyes;
    /// The kinematic viscosity, in area per unit of time. Above 0 it costs two more solves a step.
    double viscosity = 0;

    /// At rest, with so many empty dyes.
    explicit Fluid(const Domain& box, int dyeCount = 1)
        : Flow(checked(box, dyeCount), true), Solving(1e-4) {
        dyes.assign(static_cast<std::size_t>(dyeCount), Dye(box));
        meetDomain();
    }

    /// Brings the velocity under a soft brush `share` of the way to `velocity`.
    void stir(const Vec2& place, double radius, const Vec2& velocity, double share = 1) {
        checkStir(velocity, share);
        for (int axis = 0; axis < 2; ++axis) {
            Grid<double>& speeds = part(axis);
            speeds.forEachNear(place, radius, [&](int column, int row, double weight) {
                speeds(column, row) += (velocity[axis] - speeds(column, row)) * share * weight;
            });
        }
    }
    /// Sets the velocity everywhere, from a function of the place.
    template <class VelocityAt>
    void setVelocity(const VelocityAt& velocityAt) {
        followDomain();
        Grid<double> fresh[] = {part(0), part(1)};
        for (int axis = 0; axis < 2; ++axis) {
            fresh[axis].fill([&](const Vec2& place) { return Vec2(velocityAt(place))[axis]; });
            detail::checkGrid("setVelocity", "the velocity", fresh[axis], fresh[axis]);
        }
        for (int axis = 0; axis < 2; ++axis) part(axis) = std::move(fresh[axis]);
    }

    /// Takes one step: buoyancy, advection, viscosity and projection, and then it carries the dyes.
    void advance(double dt) {
        const detail::KeepSubnormals subnormals;
        const detail::SolveGoal wanted = goal("Fluid");
        for (const Dye& dye : dyes) detail::checkGrid("Fluid", "a dye", dye, applied());
        checkStep(dt, viscosity, dyes);
        followDomain();
        if (dt == 0) return;
        const double shift = dt / domain.cellSize;
        for (const Dye& dye : dyes) {
            if (dye.buoyancy != 0)
                detail::liftFaces(threads(), faces(), dye.data(), dye.buoyancy * dt);
        }
        step_.advect(threads(), faces(), shift);
        const Convergence spread =
            viscosity > 0 ? step_.diffuse(wanted, faces(), viscosity * shift / domain.cellSize)
                          : Convergence{};
        const Convergence projected = step_.project(wanted, faces());
        if (!dyes.empty()) step_.startCarrying(faces(), shift);
        for (Dye& dye : dyes)
            step_.carry(threads(), applied(), {dye, dye.data()}, 1 / (1 + dye.fade * dt));
        report("Fluid", spread.converged ? projected : spread);
    }
    /// Takes away the velocity's divergence, as each step does.
    void project() {
        followDomain();
        report("Fluid", step_.project(goal("Fluid"), faces()));
    }
    /// ∂u/∂x + ∂v/∂y in each cell.
    [[nodiscard]] Grid<double> divergence() const {
        Grid<double> all = plainGrid<double>();
        detail::netOutflow(threads(), all, part(0).data(), part(1).data(), all.data());
        all.forEach([&](int column, int row) { all(column, row) /= all.cellSize; });
        return all;
    }

    /// Advances with a system.
    template <class System, class T>
    void afterStep(System& /*physics*/, const BasicStep<T>& step) {
        advance(detail::larger<double>(step.h, 0));
    }

    /// Its name in a file.
    static constexpr const char* savedAs = "traer::Fluid";
    /// For `load` to fill.
    explicit Fluid(detail::Blank /*blank*/) : Fluid(Domain(1, 1), 0) {}
    /// Tells an `Archive` its state.
    template <class A>
    void describeState(A& archive) {
        describeFlow(archive, [this](const Domain& box) { *this = Fluid(box, 0); });
        archive("dyes", dyes)("viscosity", viscosity);
        describeSolver(archive);
    }

private:
    friend struct detail::Twin;

    static const Domain& checked(const Domain& box, int dyeCount) {
        detail::requireBetween("Fluid", "the number of dyes", dyeCount, 0, dyeLimit);
        detail::requireBetween("Fluid", "(columns + 1) * (rows + 1)",
                               (box.columns() + 1.0) * (box.rows() + 1), 0, Domain::cellLimit);

        return box;
    }
    template <class AnyDye>
    static void checkStep(double dt, double nu, const std::vector<AnyDye>& carried) {
        detail::requireBetween("Fluid", "dt", dt, 0, 1e12);
        detail::requireBetween("Fluid", "viscosity", nu, 0, 1e50);
        for (const AnyDye& dye : carried) {
            detail::requireBetween("Fluid", "a dye's buoyancy", dye.buoyancy, -1e50, 1e50);
            detail::requireNotNegative("Fluid", "a dye's fade", dye.fade);
        }
    }

    [[nodiscard]] detail::FaceFlow faces() {
        return {applied(), {part(0), part(0).data()}, {part(1), part(1).data()}};
    }

    void followDomain() {
        Flow::followDomain("Fluid", [this] { meetDomain(); });
    }
    /// Holds the faces at walls and obstacles, and clears the dyes out of the obstacles.
    void meetDomain() {
        for (int axis = 0; axis < 2; ++axis)
            detail::holdFaces(domain, axis, part(axis), part(axis).data());

        for (Dye& dye : dyes) {
            if (dye.columns() != domain.columns() || dye.rows() != domain.rows())
                continue;  // A step refuses it.
            dye.sides = detail::onlyPeriodic(domain.sides);
            dye.forEach([&](int column, int row) {
                const CellKind kind = domain.cell(column, row);
                if (kind == CellKind::open && dye.cell(column, row) != CellKind::solid) return;
                dye.setCell(column, row, kind);
                dye(column, row) = 0;
            });
        }
    }

    detail::Transient<detail::FluidStep> step_;
};

}  // namespace traer
