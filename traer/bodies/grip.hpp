// A point of a body, as a weighted sum of its particles. `T` is float or double.
#pragma once

#include <array>
#include <optional>
#include <vector>

#include "traer/base/xyz.hpp"
#include "traer/bodies/rigid_shape.hpp"
#include "traer/store/graph.hpp"
#include "traer/store/handle.hpp"

namespace traer::detail {

/// The weights sum to 1, and take the particles' positions to the point. So a force that is shared
/// out by them has the sum and the torque that it would have there.
struct Grip {
    std::vector<Handle<Owned>> particles;
    std::vector<double> weights;

    template <class A>
    void describeState(A& archive) {
        archive("particles", particles)("weights", weights);
        archive.require(noneIsNull(particles) && weights.size() == particles.size(),
                        "each weight has a particle");
    }
};

/// Of all such weights, those by which a force does the least work. With no place, the point is
/// the centre of mass. Particles that are removed or have no mass are left out.
template <class T>
[[nodiscard]] Grip gripAt(const std::vector<Handle<Owned>>& particles,
                          const std::optional<Xyz>& place);

/// How hard it is to move a point of a rigid body.
class PointInertia {
public:
    /// Adds a particle of the body, by the way to it from the point.
    void add(double mass, const Xyz& way);
    [[nodiscard]] double mass() const { return mass_; }
    /// The effective mass of the point, for an impulse along a way.
    [[nodiscard]] double massAlong(const Xyz& way) const;

private:
    double mass_ = 0;
    Xyz moment_;
    std::array<Xyz, 3> inertia_{};  // About the point.
};

/// Where a line first meets a rigid body.
struct BodyHit {
    const RigidShape* body;
    /// How far along the line it is.
    double depth;
};
/// All that the line through `origin` meets, from the first. `direction` is a unit vector.
template <class T>
[[nodiscard]] std::vector<BodyHit> bodiesAlong(const Graph& graph, const Xyz& origin,
                                               const Xyz& direction);
/// The rigid body that a particle is part of, or null.
[[nodiscard]] const RigidShape* bodyWith(const Graph& graph, const Handle<Owned>& particle);

}  // namespace traer::detail
