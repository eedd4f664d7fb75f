// Rigid bodies and their joints, as compiled code sees them. `T` is float or double.
#pragma once

#include <array>
#include <memory>
#include <optional>
#include <vector>

#include "traer/base/xyz.hpp"
#include "traer/store/archive.hpp"

namespace traer::detail {

template <class T>
class Solver;
struct Hull;

/// The hull of some points, or a ball round one.
struct ConvexPart {
    std::vector<Xyz> points;
    double radius = 0;

    void describeState(Archive& archive);
};

/// A body as it was made. It never changes, so a rule's copies and snapshots share it. The
/// particles are its whole state, and their masses give it its inertia.
struct RigidShape {
    /// The last is in its middle.
    std::vector<Handle<Owned>> particles;
    std::vector<Xyz> places;
    std::vector<ConvexPart> parts;
    bool isFlat = false;
    double restitution = 0, friction = 0;

    /// The rest is found by `prepare`, which returns whether each part encloses something.
    std::shared_ptr<const std::vector<Hull>> hulls;
    /// Of a flat one: the same as deep as its girth, which is how solids with depth meet it.
    std::shared_ptr<const std::vector<Hull>> slabs;
    /// The width of its stoutest part.
    double girth = 0;
    /// Its area or its volume.
    double measure = 0;

    [[nodiscard]] bool prepare();
    /// How far any of it is from its last particle.
    [[nodiscard]] double radius() const;
    void describeState(Archive& archive);
};

/// Where a body is, and how it moves.
struct RigidState {
    double mass;
    Xyz centre;
    /// The rows of its rotation since it was made.
    std::array<Xyz, 3> rotation;
    Xyz velocity, spin;
    /// Where its centre of mass was then.
    Xyz restCentre;

    /// Where a point of it has gone since, and where one came from.
    [[nodiscard]] Xyz placeOf(const Xyz& rest) const;
    [[nodiscard]] Xyz restOf(const Xyz& place) const;
    /// Likewise for a direction.
    [[nodiscard]] Xyz restWayOf(const Xyz& way) const;
    /// About z.
    [[nodiscard]] double angle() const;
    /// Its rotation as a unit quaternion: x, y, z and then w.
    [[nodiscard]] std::array<double, 4> quaternion() const;
    void setQuaternion(const Xyz& axis, double w);
};
/// Throws `std::invalid_argument` if its particles are gone.
template <class T>
[[nodiscard]] RigidState stateOf(const RigidShape& shape);
/// Throws `std::invalid_argument`, and changes nothing, unless all is finite.
template <class T>
void setState(const RigidShape& shape, const RigidState& state);

/// One side of a joint, as the body was made.
struct JointEnd {
    /// Null for the world.
    std::shared_ptr<const RigidShape> body;
    Xyz pivot, axis, across;

    void describeState(Archive& archive);
};
/// The two ends of a joint that is made now.
template <class T>
[[nodiscard]] std::array<JointEnd, 2> jointEnds(std::shared_ptr<const RigidShape> a,
                                                std::shared_ptr<const RigidShape> b,
                                                const Xyz& pivot, const Xyz& axis);
/// How far the second has turned about the first's axis, from −π to π.
template <class T>
[[nodiscard]] double angleOf(const std::array<JointEnd, 2>& ends);

/// What a joint does about its axis.
struct JointSettings {
    /// A weld's are both 0.
    std::optional<double> least{}, greatest{};
    std::optional<double> speed{}, torque{};
};

/// What these are given must last until rules next join.
template <class T>
void joinRigid(Solver<T>& solver, const RigidShape& shape);
template <class T>
void joinJoint(Solver<T>& solver, const std::array<JointEnd, 2>& ends,
               const JointSettings& settings);

}  // namespace traer::detail
