// The settings of a lattice Boltzmann fluid, on the CPU or on a GPU, in its domain's units.
#pragma once

#include <cmath>

#include "traer/fields/flow_domain.hpp"
#include "traer/fields/kernels/field_kernels.hpp"
#include "traer/sketch/fixed_clock.hpp"

namespace traer::detail {

/// `Flow` is a `FlowDomain` that holds the velocity.
template <class Flow>
class LatticeSettings : public Flow {
public:
    /// The most ticks in one `advance`.
    static constexpr double tickLimit = 500'000;

    /// The kinematic viscosity, in area per unit of time. It is free to write between steps.
    double viscosity;
    /// A steady push on all the fluid, likewise.
    Vec2 acceleration{0};

    /// The length of a tick.
    [[nodiscard]] double tickLength() const { return clock_.step(); }
    /// τ = ½ + 3·viscosity·tickLength / cellSize². Accuracy is best from about 0.51 to 1.
    [[nodiscard]] double relaxationTime() const {
        return relaxationOf(this->domain, viscosity, tickLength());
    }
    /// 0.3 cells a tick: no speed along an axis passes it. The flow is true up to about a third of
    /// it.
    [[nodiscard]] double speedLimit() const { return latticeSpeedLimit / scale(); }

protected:
    /// The rest of the arguments follow the domain to `Flow`.
    template <class... Rest>
    LatticeSettings(const Domain& channel, double nu, double tick, Rest... rest)
        : Flow(checked(channel, nu, tick), rest...),
          viscosity(nu),
          clock_(tick, tick * tickLimit) {}

    /// Turns a speed into cells a tick.
    [[nodiscard]] double scale() const { return tickLength() / this->applied().cellSize; }
    /// What `acceleration` adds in a tick, in cells a tick.
    [[nodiscard]] Vec2 kick() const { return acceleration * tickLength() * scale(); }
    /// It keeps the part of a tick that is still owed.
    [[nodiscard]] FixedClock& clock() { return clock_; }
    [[nodiscard]] const FixedClock& clock() const { return clock_; }

    void checkSettings() const {
        requireFinite("LatticeBoltzmann", "acceleration", acceleration);
        checked(this->domain, viscosity, tickLength());
    }
    void checkFrame(double dt) const {
        requireBetween("LatticeBoltzmann", "dt", dt, 0, tickLength() * tickLimit);
    }
    static void checkTicks(int count) {
        requireNotNegative("LatticeBoltzmann", "the number of ticks", count);
    }

    /// A function of the place at each open cell, which must be finite.
    template <class VelocityAt>
    [[nodiscard]] Grid<Vec2> velocityFrom(const VelocityAt& velocityAt) const {
        Grid<Vec2> all(this->applied());
        all.fill(velocityAt);
        for (const Vec2& each : all) requireFinite("setVelocity", "the velocity", each);
        return all;
    }
    /// The velocity that it starts with.
    [[nodiscard]] Vec2 throughFlow(const Vec2& place) const {
        const Domain& channel = this->domain;
        const Vec2 share = (place - channel.corner) / channel.extent();
        Vec2 flow(0);
        for (int side = 0; side < 4; ++side) {
            const int axis = side / 2;
            const Boundary& inlet = channel.sides.at(axis, side % 2 == 1);
            if (inlet.kind == Boundary::Kind::fixed &&
                channel.sides.at(axis, side % 2 == 0).kind == Boundary::Kind::open)
                flow[axis] = (side % 2 == 0 ? 1 : -1) * inlet.valueAt(share[1 - axis]);
        }
        return flow;
    }

private:
    static double relaxationOf(const Domain& channel, double nu, double tick) {
        return 0.5 + 3 * nu * tick / (channel.cellSize * channel.cellSize);
    }
    static const Domain& checked(const Domain& channel, double nu, double tick) {
        requirePositive("LatticeBoltzmann", "tickLength", tick);
        requireFinite("LatticeBoltzmann", "viscosity", nu);
        const double tau = relaxationOf(channel, nu, tick);
        if (!(tau > 0.5)) {
            refuse("LatticeBoltzmann",
                   "the relaxation time, 0.5 + 3 * viscosity * tickLength / cellSize^2, "
                   "must be over 0.5, but is " +
                       show(tau) + ": raise the viscosity");
        }
        const double limit = latticeSpeedLimit * channel.cellSize / tick;
        for (const Boundary& side : channel.sides.all()) {
            if (!(std::abs(side.valueAt(0.5)) > limit)) continue;
            const int digits = digitsBetween(std::abs(side.valueAt(0.5)), limit);
            refuse("LatticeBoltzmann", "an inflow reaches " + show(side.valueAt(0.5), digits) +
                                           ", but the limit is " + show(limit, digits) +
                                           ", or 0.3 cells a tick: shorten the tick");
        }

        return channel;
    }

    FixedClock clock_;
};

}  // namespace traer::detail
