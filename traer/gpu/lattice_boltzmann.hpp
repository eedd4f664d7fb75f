// A fluid of known viscosity, on a GPU.
#pragma once

#include <vector>

#include "traer/gpu/flow.hpp"
#include "traer/gpu/kernels/lattice_state.hpp"
#include "traer/gpu/twin.hpp"

namespace traer::gpu {

/// A `traer::LatticeBoltzmann` that lives in the current OpenGL context, and takes the same ticks.
/// Any call may throw `Error`, and has then changed nothing. A copy costs no work on the GPU.
class LatticeBoltzmann
    : public detail::LatticeSettings<detail::gl::GpuFlow<detail::gl::LatticeState>> {
    using Twin = detail::Twin;

public:
    /// Throws `std::invalid_argument` if the relaxation time is ½ or less, or an inflow is over
    /// `speedLimit()`. Between an inflow and an open side the fluid starts in motion, or else at
    /// rest.
    LatticeBoltzmann(const Domain& channel, double kinematicViscosity, double tickLength)
        : LatticeSettings(channel, kinematicViscosity, tickLength, tickLength / channel.cellSize) {
        setVelocity([this](const Vec2& place) { return throughFlow(place); });
    }
    /// A copy of one on the CPU, with its settings.
    explicit LatticeBoltzmann(const traer::LatticeBoltzmann& source)
        : LatticeSettings(Twin::applied(source), source.viscosity, source.tickLength(),
                          source.tickLength() / Twin::applied(source).cellSize) {
        state().upload(Twin::lattice(source));
        domain = source.domain;
        acceleration = source.acceleration;
        clock() = Twin::clock(source);
    }
    /// A copy on the CPU, with its settings. Sent back, it goes on with the same bits.
    [[nodiscard]] traer::LatticeBoltzmann toCpu() const {
        traer::LatticeBoltzmann copy(applied(), viscosity, tickLength());
        state().downloadTo(Twin::lattice(copy));
        const std::vector<float> flow = state().download(state().velocity());
        for (std::size_t i = 0; i < flow.size(); ++i)
            Twin::part(copy, i % 2 == 0 ? 0 : 1).data()[i / 2] = flow[i];
        copy.domain = domain;
        copy.acceleration = acceleration;
        Twin::clock(copy) = clock();
        return copy;
    }

    /// Brings the velocity under a soft brush `share` of the way to `velocity`. Any number of these
    /// cost one pass over the grid.
    void stir(const Vec2& place, double radius, const Vec2& velocity, double share = 1) {
        checkStir(velocity, share);
        state().stir(detail::gl::brushOn(applied(), place, radius, share, velocity * scale()));
    }
    /// Sets the velocity everywhere, from a function of the place.
    template <class VelocityAt>
    void setVelocity(const VelocityAt& velocityAt) {
        meetDomain();
        std::vector<float> wanted;
        wanted.reserve(2 * applied().size());
        for (const Vec2& each : velocityFrom(velocityAt)) {
            const Vec2 perTick = glm::clamp(each * scale(), -1.0, 1.0);
            wanted.insert(wanted.end(),
                          {static_cast<float>(perTick.x), static_cast<float>(perTick.y)});
        }
        state().setVelocity(wanted);
    }

    /// Takes so many ticks. It does not wait for them.
    void advanceTicks(int count) {
        checkTicks(count);
        meetDomain();
        run(count);
    }
    /// Takes the ticks that are due after `dt`, and keeps the remainder for the next call.
    void advance(double dt) {
        checkFrame(dt);
        meetDomain();
        FixedClock after = clock();
        run(after.stepsFor(dt));
        clock() = after;
    }

    /// Advances with a system.
    template <class System, class T>
    void afterStep(System& /*physics*/, const BasicStep<T>& step) {
        advance(detail::larger<double>(step.h, 0));
    }

    /// Its name in a file is its twin's, so either loads what the other saved.
    static constexpr const char* savedAs = "traer::LatticeBoltzmann";
    /// Tells an `Archive` its state.
    template <class A>
    void describeState(A& archive) {
        traer::LatticeBoltzmann copy = toCpu();
        copy.describeState(archive);
        if (archive.isLoading()) *this = LatticeBoltzmann(copy);
    }

private:
    void meetDomain() {
        checkSettings();
        followDomain("LatticeBoltzmann",
                     [this] { state().meetDomain(domain, sameCells(domain, applied())); });
    }
    void run(int count) { state().run(count, relaxationTime(), {kick().x, kick().y}); }
};

}  // namespace traer::gpu
