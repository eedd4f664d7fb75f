// Solid shapes that particles cannot enter or pass through.
#pragma once

#include <cmath>
#include <optional>
#include <type_traits>
#include <utility>

#include "traer/collision/move_since_tick.hpp"
#include "traer/constraints/solver.hpp"

namespace traer {

struct Plane;
struct Sphere;
struct Capsule;
struct Box;

namespace detail {

[[nodiscard]] inline Primitive primitiveOf(const Plane& plane);
[[nodiscard]] inline Primitive primitiveOf(const Sphere& sphere);
[[nodiscard]] inline Primitive primitiveOf(const Capsule& capsule);

/// A point that moves with a shape.
[[nodiscard]] inline Vec3 placeOf(const Plane& plane);
[[nodiscard]] inline Vec3 placeOf(const Sphere& sphere);
[[nodiscard]] inline Vec3 placeOf(const Capsule& capsule);
[[nodiscard]] inline Vec3 placeOf(const Box& box);

/// A ball's clearance at `to` from the plane of a face, if it lay on that plane at `from` and has
/// not risen from it. A point must also be pressed onto it: it may be on the floor that the box
/// stands on.
[[nodiscard]] inline std::optional<Clearance> flushFaceOf(const Box& box, const Vec3& from,
                                                          const Vec3& to, double radius,
                                                          const Vec3& force);

/// A ball's clearance from a shape.
template <class Shape>
struct GapOf {
    static constexpr bool isPrimitive = std::is_same_v<Shape, Plane> ||
                                        std::is_same_v<Shape, Sphere> ||
                                        std::is_same_v<Shape, Capsule>;
    static constexpr bool unknown = !isPrimitive && !std::is_same_v<Shape, Box>;

    const Shape* shape;
    Vec3 moved{0};

    Clearance operator()(const Vec3& centre, double radius) const {
        const Clearance point = shape->clearance(centre);
        return {point.distance - radius, point.normal};
    }
    template <class Own = Shape, class = std::enable_if_t<GapOf<Own>::isPrimitive>>
    [[nodiscard]] Primitive primitive() const {
        return primitiveOf(static_cast<const Own&>(*shape));
    }
    template <class Own = Shape, class = std::enable_if_t<std::is_same_v<Own, Box>>>
    [[nodiscard]] std::optional<Clearance> flushFace(const Vec3& from, const Vec3& to,
                                                     double radius, const Vec3& force) const {
        return flushFaceOf(static_cast<const Own&>(*shape), from, to, radius, force);
    }
};

}  // namespace detail

/// The base of obstacles. `Shape` is convex and derives from this. It has `Clearance
/// clearance(Vec3)`, which is asked about every particle in every substep, on the thread that
/// called `tick`. `BasicSolver::keepOut` asks far less often, and on several threads.
template <class Shape>
class Obstacle : public OnGroup, public detail::ConfinesAlone<Obstacle<Shape>> {
public:
    /// How it feels.
    Surface surface;
    /// The velocity of its surface, for bounces, friction and its own sweep. Set it when you move
    /// the obstacle: a built-in shape then travels through the substeps, instead of jumping.
    Vec3 velocity{0};

    /// Has the solver stop each particle on the face that it hit, however fast it came.
    template <class T>
    void join(BasicSolver<T>& solver) const {
        const auto& shape = static_cast<const Shape&>(*this);
        shape.check();
        detail::requireFinite("Obstacle", "velocity", velocity);
        detail::GapOf<Shape> gap{&shape};
        if constexpr (!detail::GapOf<Shape>::unknown) {
            const auto& engine = detail::Access::engine(solver.system());
            if (&detail::Access::solver(solver) == &engine.solver)
                gap.moved = move_.update(detail::placeOf(shape), velocity, engine.time, engine.h);
        }
        solver.keepOut(group, detail::checked("Obstacle", surface), velocity, gap);
    }
    /// Runs when it is added.
    template <class T>
    void validate(const BasicParticleSystem<T>& physics) const {
        OnGroup::validate(physics);
        if constexpr (!detail::GapOf<Shape>::unknown)
            move_.start(detail::placeOf(static_cast<const Shape&>(*this)));
    }

    /// One that acts on every particle, with no bounce and no friction.
    Obstacle() = default;

protected:
    /// Takes what every obstacle has.
    explicit Obstacle(Surface feel, Group chosen = {})
        : OnGroup{std::move(chosen)}, surface(detail::checked("Obstacle", feel)) {}

    /// Runs before each use. A shape may have its own, to refuse bad settings.
    void check() const {}

    /// The clearance from a ball.
    static Clearance fromPoint(const Vec3& offset, double radius) {
        const double length = glm::length(offset);
        return {length - radius, length > 0 ? offset / length : Vec3(0, -1, 0)};
    }

private:
    mutable detail::MoveSinceTick move_;
};

/// Everything behind a plane: a floor, a wall or a slope.
struct Plane : Obstacle<Plane> {
    /// A point on it.
    Vec3 position;
    /// Points to the free side, as a unit vector.
    Vec3 normal;

    /// `outward` may have any length but 0.
    Plane(const Vec3& at, const Vec3& outward, Surface feel = {}, Group chosen = {})
        : Obstacle(feel, std::move(chosen)), position(at), normal(glm::normalize(outward)) {
        detail::requirePositive("Plane", "the normal's length", glm::length(outward));
        check();
    }
    /// How a point stands to it.
    [[nodiscard]] Clearance clearance(const Vec3& point) const {
        return {glm::dot(point - position, normal), normal};
    }

private:
    friend Obstacle;
    void check() const {
        detail::requireFinite("Plane", "position", position);
        detail::requireUnit("Plane", "normal", normal);
    }
};

/// A ball, or in 2D a disc.
struct Sphere : Obstacle<Sphere> {
    /// Its centre.
    Vec3 position;
    /// Its radius.
    double radius;

    /// The radius must be positive.
    Sphere(const Vec3& at, double size, Surface feel = {}, Group chosen = {})
        : Obstacle(feel, std::move(chosen)), position(at), radius(size) {
        check();
    }
    /// How a point stands to it.
    [[nodiscard]] Clearance clearance(const Vec3& point) const {
        return fromPoint(point - position, radius);
    }

private:
    friend Obstacle;
    void check() const {
        detail::requireFinite("Sphere", "position", position);
        detail::requirePositive("Sphere", "radius", radius);
    }
};

/// A bar with round ends.
struct Capsule : Obstacle<Capsule> {
    /// The centre of one end.
    Vec3 a;
    /// The centre of the other.
    Vec3 b;
    /// Half its thickness.
    double radius;

    /// The radius must be positive.
    Capsule(const Vec3& from, const Vec3& to, double size, Surface feel = {}, Group chosen = {})
        : Obstacle(feel, std::move(chosen)), a(from), b(to), radius(size) {
        check();
    }
    /// How a point stands to it.
    [[nodiscard]] Clearance clearance(const Vec3& point) const {
        const Vec3 axis = b - a;
        const double squared = glm::dot(axis, axis);
        const double along =
            squared > 0 ? glm::clamp(glm::dot(point - a, axis) / squared, 0.0, 1.0) : 0;
        return fromPoint(point - a - axis * along, radius);
    }

private:
    friend Obstacle;
    void check() const {
        detail::requireFinite("Capsule", "a", a);
        detail::requireFinite("Capsule", "b", b);
        detail::requirePositive("Capsule", "radius", radius);
    }
};

/// A solid, upright box. One with no depth reaches for ever along z, for 2D.
struct Box : Obstacle<Box> {
    /// The corner with the least coordinates.
    Vec3 low;
    /// The opposite corner.
    Vec3 high;

    /// The box must have a width and a height.
    Box(const Vec3& from, const Vec3& to, Surface feel = {}, Group chosen = {})
        : Obstacle(feel, std::move(chosen)), low(from), high(to) {
        check();
    }
    /// How a point stands to it.
    [[nodiscard]] Clearance clearance(const Vec3& point) const {
        Vec3 outside(0);
        Clearance nearestFace{0, Vec3(0)};
        for (int axis = 0; axis < (high.z > low.z ? 3 : 2); ++axis) {
            const double under = low[axis] - point[axis];
            const double over = point[axis] - high[axis];
            const double distance = detail::larger(under, over);
            Vec3 normal(0);
            normal[axis] = over > under ? 1 : -1;
            if (distance > 0) outside += normal * distance;
            if (axis == 0 || distance > nearestFace.distance) nearestFace = {distance, normal};
        }
        return nearestFace.distance > 0 ? fromPoint(outside, 0) : nearestFace;
    }

private:
    friend Obstacle;
    void check() const { detail::axesOf("Box", low, high); }
};

namespace detail {

inline Primitive primitiveOf(const Plane& plane) {
    const Vec3& n = plane.normal;
    return {Primitive::Kind::halfSpace, {n.x, n.y, n.z}, {}, glm::dot(n, plane.position)};
}
inline Primitive primitiveOf(const Sphere& sphere) {
    const Vec3& at = sphere.position;
    return {Primitive::Kind::capsule, {at.x, at.y, at.z}, {at.x, at.y, at.z}, sphere.radius};
}
inline Primitive primitiveOf(const Capsule& capsule) {
    const Vec3 &a = capsule.a, &b = capsule.b;
    return {Primitive::Kind::capsule, {a.x, a.y, a.z}, {b.x, b.y, b.z}, capsule.radius};
}

inline Vec3 placeOf(const Plane& plane) { return plane.position; }
inline Vec3 placeOf(const Sphere& sphere) { return sphere.position; }
inline Vec3 placeOf(const Capsule& capsule) { return (capsule.a + capsule.b) / 2.0; }
inline Vec3 placeOf(const Box& box) { return (box.low + box.high) / 2.0; }

inline std::optional<Clearance> flushFaceOf(const Box& box, const Vec3& from, const Vec3& to,
                                            double radius, const Vec3& force) {
    for (int axis = 0; axis < (box.high.z > box.low.z ? 3 : 2); ++axis) {
        for (const double outwards : {-1, 1}) {
            if (radius == 0 && !(force[axis] * outwards < 0)) continue;
            const double plane = (outwards > 0 ? box.high : box.low)[axis] + outwards * radius;
            // A float's rounding, of where it is or of how far it sank.
            const double rounding = 1e-6 * (std::abs(plane) + radius + glm::distance(from, to));
            Clearance face{outwards * (to[axis] - plane), Vec3(0)};
            face.normal[axis] = outwards;
            if (std::abs(from[axis] - plane) > rounding || face.distance > rounding) continue;
            // A ball that has stopped just beyond the last edge must roll off it.
            Vec3 along = to - from;
            along[axis] = 0;
            if (radius == 0 || glm::length(along) > -0.1 * face.distance) return face;
        }
    }
    return std::nullopt;
}

}  // namespace detail
}  // namespace traer
