// A fluid of known viscosity, for wakes and channels.
#pragma once

#include "traer/fields/flow.hpp"
#include "traer/fields/kernels/lattice.hpp"
#include "traer/fields/lattice_settings.hpp"
#include "traer/grid/threaded.hpp"

namespace traer {

/// Lattice Boltzmann (D2Q9), in the units of its domain. It sticks to obstacles and fixed sides.
///
/// It moves in ticks of one length. On its own, call `advance` or `advanceTicks`. Added to a
/// system, it advances with it.
class LatticeBoltzmann : public detail::LatticeSettings<detail::Flow<float>>,
                         public detail::Threaded {
public:
    /// Throws `std::invalid_argument` if the relaxation time is ½ or less, or an inflow is over
    /// `speedLimit()`. Between an inflow and an open side the fluid starts in motion, or else at
    /// rest.
    LatticeBoltzmann(const Domain& channel, double kinematicViscosity, double tickLength)
        : LatticeSettings(channel, kinematicViscosity, tickLength, false), lattice_(channel) {
        setVelocity([this](const Vec2& place) { return throughFlow(place); });
    }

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
        const Grid<Vec2> fresh = velocityFrom(velocityAt);
        fresh.forEach([&](int column, int row) { set(column, row, fresh(column, row)); });
    }

    /// Takes so many ticks.
    void advanceTicks(int count) {
        checkTicks(count);
        meetDomain();
        run(count);
    }
    /// Takes the ticks that are due after `dt`, and keeps the remainder for the next call.
    void advance(double dt) {
        checkFrame(dt);
        meetDomain();
        run(clock().stepsFor(dt));
    }

    /// Advances with a system.
    template <class System, class T>
    void afterStep(System& /*physics*/, const BasicStep<T>& step) {
        advance(detail::larger<double>(step.h, 0));
    }

    /// Its name in a file.
    static constexpr const char* savedAs = "traer::LatticeBoltzmann";
    /// For `load` to fill.
    explicit LatticeBoltzmann(detail::Blank /*blank*/) : LatticeBoltzmann(Domain(1, 1), 1, 1) {}
    /// Tells an `Archive` its state.
    template <class A>
    void describeState(A& archive) {
        FixedClock ticks = clock();
        archive("clock", ticks);
        describeFlow(archive, [&](const Domain& channel) {
            *this = LatticeBoltzmann(channel, channel.cellSize * channel.cellSize / ticks.step(),
                                     ticks.step());
            clock() = ticks;
        });
        archive("viscosity", viscosity)("acceleration", acceleration);
        std::vector<float> populations = lattice_.populations();
        const std::size_t count = populations.size();
        archive("populations", populations);
        archive.require(populations.size() == count, "each open cell has nine populations");
        if (archive.isLoading()) lattice_.setPopulations(populations);
    }

private:
    friend struct detail::Twin;

    void meetDomain() {
        checkSettings();
        const auto layOut = [this] {
            lattice_.layOut(domain, scale(), part(0).data(), part(1).data());
        };
        followDomain("LatticeBoltzmann", layOut, !lattice_.isLaidOut());
    }

    void run(int count) {
        const float change[] = {static_cast<float>(kick().x), static_cast<float>(kick().y)};
        lattice_.run(threads(), count, relaxationTime(), change, static_cast<float>(1 / scale()),
                     part(0).data(), part(1).data());
    }

    void set(int column, int row, const Vec2& wanted) {
        const Vec2 velocity = glm::clamp(wanted, -speedLimit(), speedLimit());
        const Vec2 change = (velocity - Vec2(part(0)(column, row), part(1)(column, row))) * scale();
        lattice_.push(column, row, static_cast<float>(change.x), static_cast<float>(change.y));
        for (int axis = 0; axis < 2; ++axis)
            part(axis)(column, row) = static_cast<float>(velocity[axis]);
    }

    detail::Lattice lattice_;
};

}  // namespace traer
