// The convex parts of rigid bodies. Only compiled files include this.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "traer/base/matrix.hpp"
#include "traer/collision/solid.hpp"

namespace traer::detail {

/// A polyhedron, a ball, or if it is flat a polygon or a disc that reaches for ever along z.
struct Hull {
    /// Its corners are `loops[begin]` up to `loops[end]`, anticlockwise. A polygon's have two.
    struct Face {
        Xyz normal;
        double offset;
        std::uint32_t begin, end;
        /// Whether another part of the body covers it, so that nothing can touch it.
        bool isInner = false;
    };
    /// It goes anticlockwise round the face on its left. A polygon has none.
    struct Edge {
        std::uint32_t from, to, left, right;
    };

    std::vector<Xyz> corners;
    std::vector<Face> faces;
    std::vector<std::uint32_t> loops;
    std::vector<Edge> edges;
    /// A ball has one corner, and no faces.
    double radius = 0;
    bool isFlat = false;
    /// A point inside, and how far it reaches from there.
    Xyz centre;
    double reach = 0;

    [[nodiscard]] bool isBall() const { return faces.empty(); }
    /// The one after the last is the first again.
    [[nodiscard]] const Xyz& cornerOf(const Face& face, std::size_t i) const {
        return corners[loops[face.begin + i < face.end ? face.begin + i : face.begin]];
    }
    /// The way out of a face, in its plane, across the side that starts at a corner.
    [[nodiscard]] Xyz sideOf(const Face& face, std::size_t i) const {
        const Xyz along = cornerOf(face, i + 1) - cornerOf(face, i);
        return unit(isFlat ? along * -1 : cross(along, face.normal));
    }
    /// Whether a point lies over a face, and at least `inset` from its sides.
    [[nodiscard]] bool isOver(const Face& face, const Xyz& point, double inset) const;
    /// A point that is inside leaves by an outer face.
    [[nodiscard]] Gap gapAt(Xyz point) const;
    /// How far a point is behind the nearest face of any kind.
    [[nodiscard]] double depthAt(const Xyz& point) const;
    /// Takes each point p to `rotation`·p + `move`.
    void place(const Matrix& rotation, const Xyz& move);
};

/// The least convex one round some points. Of a great many in 3D, it takes those that stand out in
/// a hundred directions. It has no corners if they enclose nothing.
[[nodiscard]] Hull hullOf(const std::vector<Xyz>& points, bool isFlat);
[[nodiscard]] Hull ballOf(const Xyz& centre, double radius, bool isFlat);
/// A polygon as a prism of a depth, or a disc as a ball.
[[nodiscard]] Hull withDepth(const Hull& flat, double depth);
/// A piece of a shell, as a plate of its thickness.
[[nodiscard]] Hull hullOf(const Piece& piece, double halfDepth, bool isFlat);

}  // namespace traer::detail
