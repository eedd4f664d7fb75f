// How hard things are pulled and pressed.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "traer/sketch/shape.hpp"
#include "traer/solver/ledger.hpp"

namespace traer {

/// What something that cannot be moved has to bear.
struct Load {
    /// The sum of the forces on it.
    Vec3 force{0};
    /// The sum of their torques about the origin.
    Vec3 moment{0};

    /// The sum of their torques about a point. In 2D it has only z, which turns x towards y.
    [[nodiscard]] Vec3 torqueAbout(const Vec3& point) const {
        return moment - detail::crossProduct(point, force);
    }
};

/// Measures tensions, pressures and loads. It changes no result.
///
/// Each is a mean over the last tick, or over all the ticks of a clock's last frame. It is 0 for
/// anything that took no part in that. A null handle throws `std::invalid_argument`.
class Gauge {
public:
    /// The force with which a spring draws its ends together. It is negative if it pushes.
    template <class T>
    [[nodiscard]] double tension(const Handle<BasicSpring<T>>& spring) const {
        return mean(readings_->springs.find(recordOf("spring", spring)));
    }
    /// The same for a rod or a rope.
    template <class T>
    [[nodiscard]] double tension(const Handle<BasicDistanceConstraint<T>>& rod) const {
        return mean(readings_->rods.find(recordOf("rod", rod)));
    }
    /// A liquid's pressure at one of its particles: a force on a unit of area, or in 2D of length.
    template <class T>
    [[nodiscard]] double pressure(const Handle<BasicParticle<T>>& particle) const {
        return mean(readings_->pressures.find(recordOf("particle", particle)));
    }

    /// What a wall or an obstacle bears, from all that touches it or is pinned to it.
    [[nodiscard]] Load loadOn(const ForceHandle& obstacle) const {
        return mean(readings_->obstacles.find(recordOf("obstacle", obstacle)));
    }
    /// What a particle that is fixed or in a hand bears, from its links, its body and its contacts.
    /// That leaves out its own weight, and any other force.
    template <class T>
    [[nodiscard]] Load loadOn(const Handle<BasicParticle<T>>& pin) const {
        return mean(readings_->pins.find(recordOf("pin", pin)));
    }
    /// What all the pins of a shape or a body bear together.
    template <class T>
    [[nodiscard]] Load loadOn(const BasicShape<T>& shape) const {
        const std::vector<std::uint32_t> first = detail::firstListings(shape.particles);
        Load sum;
        for (std::size_t i = 0; i < first.size(); ++i) {
            const Load own = first[i] == i ? loadOn(shape.particles[i]) : Load{};
            sum = {sum.force + own.force, sum.moment + own.moment};
        }
        return sum;
    }

    /// Its name in a file.
    static constexpr const char* savedAs = "traer::Gauge";
    /// Tells an `Archive` its state. A file has no readings, as the next tick takes them afresh.
    template <class A>
    void describeState(A& archive) {
        if (archive.isLoading()) *this = {};
    }

private:
    friend struct detail::Access;
    void listenAt(detail::Ledger& ledger) { ledger.addGauge(readings_); }

    template <class Object>
    [[nodiscard]] static const detail::Record* recordOf(const char* name,
                                                        const Handle<Object>& handle) {
        if (!handle) detail::refuse("Gauge", std::string(name) + " is a null handle");
        return detail::Access::record(handle);
    }
    [[nodiscard]] double mean(double sum) const {
        return readings_->time != 0 ? sum / readings_->time : 0;
    }
    [[nodiscard]] Load mean(const detail::Wrench& sum) const {
        return {sum.impulse.as<Vec3>() * mean(1), sum.moment.as<Vec3>() * mean(1)};
    }

    std::shared_ptr<const detail::Readings> readings_ = std::make_shared<detail::Readings>();
};

}  // namespace traer
