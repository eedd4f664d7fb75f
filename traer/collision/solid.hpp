// A shape that particles are kept out of, as compiled code sees it.
#pragma once

#include <cstdint>
#include <optional>

#include "traer/base/xyz.hpp"
#include "traer/collision/contact_kernels.hpp"

namespace traer::detail {

/// How a ball stands to a shape: a `Clearance` without GLM.
struct Gap {
    double distance;
    Xyz normal;
};

/// A ball's straight way through a substep, as a shape sees it.
struct BallPath {
    Xyz from, to;
    /// A ball this near to a surface is on it.
    double rounding;
};

/// A contact, as the plane that the ball's centre must not pass.
struct Touch {
    double share;  ///< Of the path, when it first met the shape.
    Xyz place, normal;
    /// It ended just under the surface that it met, so this is the nearest way out.
    bool isShallow = false;
};

/// A triangle of a `Shell`, or if it `isFlat` a segment that reaches for ever along z.
struct Piece {
    Xyz corners[3];
    double halfThickness;
    bool isFlat;
    /// Among its shell's.
    std::uint32_t index = 0;

    [[nodiscard]] Gap gap(const Xyz& centre, double radius) const;
    /// From where it is nearest to a point, to that.
    [[nodiscard]] Xyz wayTo(const Xyz& point) const;
    /// The corners' weights where it is nearest to a point.
    [[nodiscard]] Xyz weightsNear(Xyz point) const;
    [[nodiscard]] Xyz placeOf(const Xyz& weights) const;
    /// A unit vector square to it, by the order of its corners.
    [[nodiscard]] Xyz front() const;
    /// Where a point that keeps its place beside it goes, when it moves and changes to `later`.
    [[nodiscard]] Xyz carry(const Xyz& point, const Piece& later) const;
};

/// An upright box. One with no depth is endless along z.
struct UprightBox {
    Xyz low, high;
};

class Shell;

/// A convex shape or a shell, where the tick will leave it.
class Solid {
public:
    double restitution = 0, friction = 0;
    /// Of its surface.
    Xyz velocity;
    /// How far it comes over the tick, and how far short of its place it then is.
    Xyz moved, behind;
    /// Itself, if it is one, and how far any part of it then comes over the tick.
    const Shell* shell = nullptr;
    double sweep = 0;
    /// What it is, if a kernel can measure it.
    std::optional<Primitive> primitive;
    /// Likewise, if it is one.
    std::optional<UprightBox> box;
    /// The radius of the largest ball inside it, if it is no primitive and that is known.
    double bulk = 0;
    /// Whether `settle` does anything.
    bool settles = false;

    [[nodiscard]] bool isHalfSpace() const {
        return primitive && primitive->kind == Primitive::Kind::halfSpace;
    }
    /// How far it has yet to come, with a share of the tick. Only compiled files use this.
    [[nodiscard]] Xyz lagAt(double toCome) const { return behind + moved * toCome; }
    [[nodiscard]] virtual Gap gap(const Xyz& centre, double radius) const = 0;
    /// Has the last word on the position of a ball that has touched.
    [[nodiscard]] virtual Xyz settle(const Xyz& centre, double radius) const = 0;

protected:
    ~Solid() = default;
};

}  // namespace traer::detail
