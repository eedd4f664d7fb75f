// clang-format off
#include "traer/base/exact.hpp"
// clang-format on

#include "traer/fields/kernels/fluid_step.hpp"

#include <algorithm>

namespace traer::detail {
namespace {

using SideKind = Boundary::Kind;

/// Calls `change(face, before, after)` on each face across an axis that is not held, with the
/// values of the cells on either side. Beyond an open side, that is `mirror` times the one inside.
template <class Change>
void eachOpenFace(const Threads& threads, const FaceFlow& flow, int axis, const double* cells,
                  double mirror, Change change) {
    const Layout& domain = flow.domain;
    const Field faces = axis == 0 ? flow.u : flow.v;
    const int count = axis == 0 ? domain.columns() : domain.rows();
    Sweep(threads, faces.layout).eachRow([&](std::size_t line) {
        const auto row = static_cast<int>(line);
        for (int column = 0; column < faces.layout.columns(); ++column) {
            if (faces.layout.cell(column, row) != CellKind::open) continue;
            const auto cellAt = [&](int i) {
                return cells[axis == 0 ? domain.index(i, row) : domain.index(column, i)];
            };
            const int i = axis == 0 ? column : row;
            const double after = i < count ? cellAt(i) : mirror * cellAt(i - 1);
            const double wrapped = domain.sides.wraps(axis) ? cellAt(count - 1) : mirror * after;
            change(faces.values[faces.layout.index(column, row)], i > 0 ? cellAt(i - 1) : wrapped,
                   after);
        }
    });
}

/// The sides, with `change(side)` for each that is not periodic.
template <class Change>
Sides changed(const Sides& sides, Change change) {
    auto all = sides.all();
    for (Boundary& side : all) {
        if (side.kind != SideKind::periodic) side = change(side);
    }
    return {all[0], all[1], all[2], all[3]};
}

/// What a face is held at, if it is.
std::optional<double> heldValue(const Layout& domain, int axis, int column, int row) {
    const int counts[] = {domain.columns(), domain.rows()};
    const int face = axis == 0 ? column : row;
    int at[] = {column, row};
    for (const int i : {face - 1, face}) {
        at[axis] = domain.sides.wraps(axis) ? (i + counts[axis]) % counts[axis]
                                            : std::clamp(i, 0, counts[axis] - 1);
        if (domain.cell(at[0], at[1]) != CellKind::open) return 0;
    }
    if (face > 0 && face < counts[axis]) return std::nullopt;
    const Boundary& side = domain.sides.at(axis, face > 0);
    if (side.kind == SideKind::closed) return 0;
    if (side.kind != SideKind::fixed) return std::nullopt;
    return (face > 0 ? -1 : 1) * side.valueAt((at[1 - axis] + 0.5) / counts[1 - axis]);
}

}  // namespace

Sides faceSides(const Sides& domain, int axis) {
    const Sides along = changed(domain, [](const Boundary& side) {
        return side.kind == SideKind::fixed ? Boundary::noSlip() : Boundary::closed();
    });
    const Boundary across = domain.wraps(axis) ? Boundary::periodic() : Boundary::closed();
    return axis == 0 ? Sides(across, across, along.top, along.bottom)
                     : Sides(along.left, along.right, across, across);
}

Sides pressureSides(const Sides& domain) {
    return changed(domain, [](const Boundary& side) {
        return side.kind == SideKind::open ? Boundary::fixed(0) : Boundary::closed();
    });
}

Sides dyeSides(const Sides& domain) {
    return changed(domain, [](const Boundary& side) {
        const bool wall =
            side.kind == SideKind::closed || (side.kind == SideKind::fixed && side.value == 0);
        return wall ? Boundary::closed() : Boundary::fixed(0);
    });
}

void holdFaces(const Layout& domain, int axis, Layout& faces, double* values) {
    faces.sides = faceSides(domain.sides, axis);
    for (int row = 0; row < faces.rows(); ++row) {
        for (int column = 0; column < faces.columns(); ++column) {
            const std::optional<double> held = heldValue(domain, axis, column, row);
            faces.setCell(column, row, held ? CellKind::held : CellKind::open);
            if (held) values[faces.index(column, row)] = *held;
        }
    }
}

void netOutflow(const Threads& threads, const Layout& domain, const double* u, const double* v,
                double* out) {
    const Sweep sweep(threads, domain);
    const std::size_t n = sweep.columns;
    const bool wraps = domain.sides.wraps(0);
    const auto mix = fieldKernels().mix;
    sweep.eachRow([&](std::size_t row) {
        const double* const across = u + row * (wraps ? n : n + 1);
        const std::size_t below = domain.sides.wraps(1) ? (row + 1) % sweep.rows : row + 1;
        double* const line = out + row * n;
        std::fill_n(line, n, 0);
        mix(n - 1, 1, line, 1, across + 1, across);
        line[n - 1] = across[wraps ? 0 : n] - across[n - 1];
        mix(n, 1, line, 1, v + below * n, v + row * n);
    });
}

void liftFaces(const Threads& threads, const FaceFlow& flow, const double* dye, double lift) {
    eachOpenFace(threads, flow, 1, dye, 1, [lift](double& v, double above, double below) {
        v -= lift * (above + below) / 2;
    });
}

void FluidStep::advect(const Threads& threads, const FaceFlow& flow, double shiftPerSpeed) {
    advection_.setFlow(flow.domain, flow.u, flow.v, shiftPerSpeed);
    advection_.carryFaces(threads, flow.u, Stagger::acrossX);
    advection_.carryFaces(threads, flow.v, Stagger::acrossY);
}

Convergence FluidStep::diffuse(const SolveGoal& goal, const FaceFlow& flow, double amount) {
    viscositySolvers_[0].update(flow.u.layout);
    viscositySolvers_[1].update(flow.v.layout);
    const Convergence across = viscositySolvers_[0].diffuse(goal, flow.u.values, amount, 1);
    const Convergence down = viscositySolvers_[1].diffuse(goal, flow.v.values, amount, 1);
    return across.residual > down.residual ? across : down;
}

Convergence FluidStep::project(const SolveGoal& goal, const FaceFlow& flow) {
    pressureLayout_ = flow.domain;
    pressureLayout_->sides = pressureSides(flow.domain.sides);
    pressureSolver_.update(*pressureLayout_);
    outflow_.resize(flow.domain.size());
    pressure_.assign(flow.domain.size(), 0);
    netOutflow(goal.threads, flow.domain, flow.u.values, flow.v.values, outflow_.data());
    const Convergence result = pressureSolver_.poisson(goal, pressure_.data(), 1, outflow_.data());
    for (int axis = 0; axis < 2; ++axis) {
        eachOpenFace(goal.threads, flow, axis, pressure_.data(), -1,
                     [](double& speed, double before, double after) { speed -= after - before; });
    }
    return result;
}

void FluidStep::startCarrying(const FaceFlow& flow, double shiftPerSpeed) {
    advection_.setFlow(flow.domain, flow.u, flow.v, shiftPerSpeed);
}

void FluidStep::carry(const Threads& threads, const Layout& domain, Field dye, double kept) {
    advection_.carryDye(threads, dye, dyeSides(domain.sides), kept);
}

}  // namespace traer::detail
