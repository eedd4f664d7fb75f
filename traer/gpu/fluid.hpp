// Stam's stable fluids, on a GPU.
#pragma once

#include <memory>
#include <vector>

#include "traer/gpu/dye.hpp"
#include "traer/gpu/kernels/fluid_state.hpp"
#include "traer/gpu/twin.hpp"

namespace traer::gpu {

/// A `traer::Fluid` that lives in the current OpenGL context, and takes the same steps in floats.
/// Any call may throw `Error`, and has then changed nothing. A copy costs no work on the GPU.
class Fluid : public detail::gl::GpuFlow<detail::gl::FluidState>, public detail::SolverSettings {
    using Twin = detail::Twin;

public:
    /// The most dyes.
    static constexpr int dyeLimit = traer::Fluid::dyeLimit;

    /// What it carries. Fluid that comes in through a side has none.
    std::vector<Dye> dyes;
    /// The kinematic viscosity, in area per unit of time. Above 0 it costs two more solves a step.
    double viscosity = 0;

    /// At rest, with so many empty dyes.
    explicit Fluid(const Domain& box, int dyeCount = 1)
        : GpuFlow(checkedSpeeds(Twin::checked(box, dyeCount)), warnOnce()), SolverSettings(1e-4) {
        if (dyeCount > 0) dyes.assign(static_cast<std::size_t>(dyeCount), Dye(box));
    }
    /// A copy of one on the CPU, with its settings.
    explicit Fluid(const traer::Fluid& source)
        : GpuFlow(checkedSpeeds(Twin::applied(source)), warnOnce()),
          SolverSettings(source),
          dyes(source.dyes.begin(), source.dyes.end()),
          viscosity(source.viscosity) {
        setFaces("gpu::Fluid", Twin::part(source, 0), Twin::part(source, 1));
        domain = source.domain;
    }
    /// A copy on the CPU, with its settings. Sent back, it goes on with the same bits.
    [[nodiscard]] traer::Fluid toCpu() const {
        traer::Fluid copy(applied(), 0);
        state().downloadFaces(Twin::part(copy, 0).data(), Twin::part(copy, 1).data());
        for (const Dye& dye : dyes) copy.dyes.push_back(dye.toCpu());
        Twin::copySettings(copy, *this, convergence());
        copy.viscosity = viscosity;
        copy.domain = domain;
        return copy;
    }

    /// Brings the velocity under a soft brush `share` of the way to `velocity`, clipped to ±10⁹.
    /// Any number of these cost one pass over the grid.
    void stir(const Vec2& place, double radius, const Vec2& velocity, double share = 1) {
        checkStir(velocity, share);
        state().stir(detail::gl::brushOn(applied(), place, radius, share, velocity));
    }
    /// Sets the velocity everywhere, from a function of the place.
    template <class VelocityAt>
    void setVelocity(const VelocityAt& velocityAt) {
        followDomain();
        traer::Fluid fresh(applied(), 0);
        fresh.setVelocity(velocityAt);
        setFaces("setVelocity", Twin::part(fresh, 0), Twin::part(fresh, 1));
    }

    /// Takes one step: buoyancy, advection, viscosity and projection, and then it carries the dyes.
    /// It does not wait for the GPU, unless `onNoConvergence` has been given a handler.
    void advance(double dt) {
        checkGoal("Fluid");
        for (const Dye& dye : dyes) detail::requireSize("Fluid", "a dye", dye.outline_, applied());
        Twin::checkStep(dt, viscosity, dyes);
        followDomain();
        if (dt == 0) return;
        std::vector<detail::gl::CarriedDye> carried;
        carried.reserve(dyes.size());
        for (Dye& dye : dyes)
            carried.push_back({&dye.state_, dye.buoyancy * dt, 1 / (1 + dye.fade * dt)});
        const double spread = viscosity * dt / (domain.cellSize * domain.cellSize);
        solve([&] { state().advance({tolerance, iterationLimit}, dt, spread, carried); });
    }
    /// Takes away the velocity's divergence, as each step does.
    void project() {
        checkGoal("Fluid");
        followDomain();
        solve([&] { state().project({tolerance, iterationLimit}); });
    }
    /// How the last solve ended. It waits for the GPU.
    [[nodiscard]] Convergence convergence() const {
        return state().convergence().value_or(SolverSettings::convergence());
    }
    /// ∂u/∂x + ∂v/∂y in each cell, read back from the GPU.
    [[nodiscard]] Grid<double> divergence() const {
        Grid<double> all = gridOf(state().downloadOutflow());
        all.forEach([&](int column, int row) { all(column, row) /= all.cellSize; });
        return all;
    }

    /// Advances with a system.
    template <class System, class T>
    void afterStep(System& /*physics*/, const BasicStep<T>& step) {
        advance(detail::larger<double>(step.h, 0));
    }

    /// Its name in a file is its twin's, so either loads what the other saved.
    static constexpr const char* savedAs = "traer::Fluid";
    /// Tells an `Archive` its state.
    template <class A>
    void describeState(A& archive) {
        traer::Fluid copy = toCpu();
        copy.describeState(archive);
        if (archive.isLoading()) *this = Fluid(copy);
    }

private:
    /// The default report, for news that may come after the fluid has been moved or copied.
    static detail::gl::FluidState::Listener warnOnce() {
        struct Reporter : SolverSettings {
            Reporter() : SolverSettings(0) {}
            void hear(const Convergence& result) { report("Fluid", result); }
        };
        return [to = std::make_shared<Reporter>()](const Convergence& result) { to->hear(result); };
    }
    /// A handler may throw, or change the next step's settings, so it has to be called in time.
    template <class Work>
    void solve(Work work) {
        state().setWaiting(hasHandler());
        work();
        if (hasHandler()) report("Fluid", convergence());
    }

    static const Domain& checkedSpeeds(const Domain& box) {
        constexpr double limit = detail::gl::valueLimit;
        for (const Boundary& side : box.sides.all())
            detail::requireBetween("gpu::Fluid", "a side's value", side.value, -limit, limit);
        return box;
    }

    void setFaces(const char* call, const Grid<double>& u, const Grid<double>& v) {
        for (const Grid<double>* part : {&u, &v})
            detail::gl::requireInRange(call, "a speed", *part);
        state().setFaces(u.data(), v.data());
    }

    void followDomain() {
        GpuFlow::followDomain("Fluid", [this] {
            std::vector<detail::gl::DyeState*> fitting;  // A step refuses the others.
            for (Dye& dye : dyes) {
                if (dye.columns() == domain.columns() && dye.rows() == domain.rows())
                    fitting.push_back(&dye.state_);
            }
            state().meetDomain(checkedSpeeds(domain), sameCells(domain, applied()), fitting);
        });
    }
};

}  // namespace traer::gpu
