// Finding the particles near a place.
#pragma once

#include <cstdint>
#include <vector>

#include "traer/collision/point_grid.hpp"
#include "traer/system/group.hpp"

namespace traer {

/// Where a system's particles were at one moment, sorted for quick searches. Building it takes
/// linear time, and a search takes constant time for an even density.
template <class T>
class BasicSpatialHash {
public:
    /// An empty one.
    BasicSpatialHash() = default;
    /// Sorts the particles of a system or a group.
    explicit BasicSpatialHash(const BasicParticleSystem<T>& physics, const Group& group = {}) {
        rebuild(physics, group);
    }

    /// Sorts them afresh, reusing memory.
    void rebuild(const BasicParticleSystem<T>& physics, const Group& group = {}) {
        group.validate(physics);
        grid_.clear();
        particles_.clear();
        group.forEach(physics, [this](BasicParticle<T>& p) {
            grid_.add({p.position.x, p.position.y, p.position.z});
            particles_.push_back(handleOf(p));
        });
        grid_.build(0);
    }

    /// The particle nearest to a place, or null if none is within `reach`.
    [[nodiscard]] Handle<BasicParticle<T>> nearest(const Vec3& place, double reach = 1e150) const {
        detail::requireFinite("nearest", "place", place);
        detail::requireNotNegative("nearest", "reach", reach);
        const auto found = grid_.nearest({place.x, place.y, place.z}, reach);
        return found ? particles_[*found] : nullptr;
    }

    /// The particles at most `radius` from a place, in their order in the system or the group.
    [[nodiscard]] std::vector<Handle<BasicParticle<T>>> within(const Vec3& place,
                                                               double radius) const {
        detail::requireFinite("within", "place", place);
        detail::requireNotNegative("within", "radius", radius);
        grid_.within({place.x, place.y, place.z}, radius, found_);
        std::vector<Handle<BasicParticle<T>>> result;
        result.reserve(found_.size());
        for (const std::uint32_t index : found_) result.push_back(particles_[index]);
        return result;
    }

private:
    detail::PointGrid grid_;
    std::vector<Handle<BasicParticle<T>>> particles_;
    mutable std::vector<std::uint32_t> found_;
};

/// For a `ParticleSystem`.
using SpatialHash = BasicSpatialHash<double>;
/// For a `ParticleSystemF`.
using SpatialHashF = BasicSpatialHash<float>;

}  // namespace traer
