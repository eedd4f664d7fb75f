// A fluid of known viscosity, for wakes and channels.
#pragma once

#include <cmath>

#include "traer/fields/flow.hpp"
#include "traer/fields/kernels/lattice.hpp"
#include "traer/grid/threaded.hpp"
#include "traer/sketch/fixed_clock.hpp"

namespace traer {

/// Lattice Boltzmann (D2Q9), in the units of its domain. It sticks to obstacles and fixed sides.
///
/// It moves in ticks of one length. On its own, call `advance` or `advanceTicks`. Added to a
/// system, it advances with it.
class LatticeBoltzmann : public detail::Flow<float>, public detail::Threaded {
public:
    /// The most ticks in one `advance`.
    static constexpr double tickLimit = 500'000;

    /// The kinematic viscosity, in area per unit of time. It is free to write between steps.
    double viscosity;
    /// A steady push on all the fluid, likewise.
    Vec2 acceleration{0};

    /// Throws `std::invalid_argument` if the relaxation time is ½ or less, or an inflow is over
    /// `speedLimit()`. Between an inflow and an open side the fluid starts in motion, or else at
    /// rest.
    LatticeBoltzmann(const Domain& channel, double kinematicViscosity, double tickLength)
        : Flow(checked(channel, kinematicViscosity, tickLength), false),
          viscosity(kinematicViscosity),
          clock_(tickLength, tickLength * tickLimit),
          lattice_(channel) {
        setVelocity([this](const Vec2& place) { return throughFlow(place); });
    }

    /// The length of a tick.
    [[nodiscard]] double tickLength() const { return clock_.step(); }
    /// τ = ½ + 3·viscosity·tickLength / cellSize². Accuracy is best from about 0.51 to 1.
    [[nodiscard]] double relaxationTime() const {
        return relaxationOf(domain, viscosity, tickLength());
    }
    /// 0.3 cells a tick: no speed along an axis passes it. The flow is true up to about a third of
    /// it.
    [[nodiscard]] double speedLimit() const { return detail::latticeSpeedLimit / scale(); }

    /// Brings the velocity under a soft brush `share` of the way to `velocity`.
    void stir(const Vec2& place, double radius, const Vec2& velocity, double share = 1) {
        checkStir(velocity, share);
        applied().forEachNear(place, radius, [&](int column, int row, double weight) {
            set(column, row,
                glm::mix(Vec2(part(0)(column, row), part(1)(column, row)), velocity,
                         share * weight));
        });
    }
    /// Sets the velocity everywhere, from a function of the place.
    template <class VelocityAt>
    void setVelocity(const VelocityAt& velocityAt) {
        meetDomain();
        Grid<Vec2> fresh(applied());
        fresh.fill(velocityAt);
        for (const Vec2& each : fresh) detail::requireFinite("setVelocity", "the velocity", each);
        fresh.forEach([&](int column, int row) { set(column, row, fresh(column, row)); });
    }

    /// Takes so many ticks.
    void advanceTicks(int count) {
        detail::requireNotNegative("LatticeBoltzmann", "the number of ticks", count);
        meetDomain();
        const Vec2 change = acceleration * tickLength() * scale();
        const float kick[] = {static_cast<float>(change.x), static_cast<float>(change.y)};
        lattice_.run(threads(), count, relaxationTime(), kick, static_cast<float>(1 / scale()),
                     part(0).data(), part(1).data());
    }
    /// Takes the ticks that are due after `dt`, and keeps the remainder for the next call.
    void advance(double dt) {
        detail::requireBetween("LatticeBoltzmann", "dt", dt, 0, tickLength() * tickLimit);
        meetDomain();
        advanceTicks(clock_.stepsFor(dt));
    }

    /// Advances with a system.
    template <class System, class T>
    void afterStep(System& /*physics*/, const BasicStep<T>& step) {
        advance(detail::larger<double>(step.h, 0));
    }

private:
    static double relaxationOf(const Domain& channel, double nu, double tick) {
        return 0.5 + 3 * nu * tick / (channel.cellSize * channel.cellSize);
    }
    static const Domain& checked(const Domain& channel, double nu, double tick) {
        detail::requirePositive("LatticeBoltzmann", "tickLength", tick);
        detail::requireFinite("LatticeBoltzmann", "viscosity", nu);
        const double tau = relaxationOf(channel, nu, tick);
        if (!(tau > 0.5)) {
            detail::refuse("LatticeBoltzmann",
                           "the relaxation time, 0.5 + 3 * viscosity * tickLength / cellSize^2, "
                           "must be over 0.5, but is " +
                               detail::show(tau) + ": raise the viscosity");
        }
        const double limit = detail::latticeSpeedLimit * channel.cellSize / tick;
        for (const Boundary& side :
             {channel.sides.left, channel.sides.right, channel.sides.top, channel.sides.bottom}) {
            if (!(std::abs(side.valueAt(0.5)) > limit)) continue;
            detail::refuse("LatticeBoltzmann", "an inflow reaches " +
                                                   detail::show(side.valueAt(0.5)) +
                                                   ", but the limit is " + detail::show(limit) +
                                                   ", or 0.3 cells a tick: shorten the tick");
        }

        return channel;
    }

    /// Turns a speed into cells a tick.
    [[nodiscard]] double scale() const { return tickLength() / applied().cellSize; }

    void meetDomain() {
        detail::requireFinite("LatticeBoltzmann", "acceleration", acceleration);
        checked(domain, viscosity, tickLength());
        if (followDomain("LatticeBoltzmann") || !lattice_.isLaidOut())
            lattice_.layOut(domain, scale(), part(0).data(), part(1).data());
    }

    [[nodiscard]] Vec2 throughFlow(const Vec2& place) const {
        const Vec2 share = (place - domain.corner) / domain.extent();
        Vec2 flow(0);
        for (int side = 0; side < 4; ++side) {
            const int axis = side / 2;
            const Boundary& inlet = domain.sides.at(axis, side % 2 == 1);
            if (inlet.kind == Boundary::Kind::fixed &&
                domain.sides.at(axis, side % 2 == 0).kind == Boundary::Kind::open)
                flow[axis] = (side % 2 == 0 ? 1 : -1) * inlet.valueAt(share[1 - axis]);
        }
        return flow;
    }

    void set(int column, int row, const Vec2& wanted) {
        const Vec2 velocity = glm::clamp(wanted, -speedLimit(), speedLimit());
        const Vec2 change = (velocity - Vec2(part(0)(column, row), part(1)(column, row))) * scale();
        lattice_.push(column, row, static_cast<float>(change.x), static_cast<float>(change.y));
        for (int axis = 0; axis < 2; ++axis)
            part(axis)(column, row) = static_cast<float>(velocity[axis]);
    }

    FixedClock clock_;
    detail::Lattice lattice_;
};

}  // namespace traer
