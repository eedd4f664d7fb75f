// Listing the contacts that rigid bodies may have with a wall or an obstacle. Only compiled files
// include this.
#pragma once

#include <cstddef>
#include <utility>
#include <vector>

#include "traer/bodies/colliders.hpp"
#include "traer/bodies/manifold.hpp"
#include "traer/solver/stage.hpp"

namespace traer::detail {

/// An obstacle at the start of a substep.
struct SeenObstacle {
    const Solid& solid;
    /// Among all of them.
    std::size_t index;
    TickShare share;
    double h;
    Record* rule;
};

/// It holds only working memory.
class ObstacleSearch {
public:
    /// Call after `SolidSearch` has placed the body.
    void run(const Collider& body, const SeenObstacle& obstacle, const Colliders& colliders,
             SolidWorld& world);

private:
    /// A plane that a ball is kept in front of: its level now, and when the tick ends.
    struct Cover {
        Xyz normal;
        double now, later;
    };

    [[nodiscard]] Gap gapAt(const Xyz& centre, double radius) const;
    void meetCorner(const Hull& hull, std::size_t corner);
    void meetFaces(const Hull& hull);
    void meetEdge(const Hull& hull, std::size_t index);
    [[nodiscard]] bool leave(const Hull& hull, const Shell& shell);
    void meetPieces(const Hull& hull);
    void rollOnPieces(const Hull& ball);
    void slideOnPieces(const Hull& hull);
    [[nodiscard]] bool isAtSeam(const Manifold& found, const Piece& piece, bool isFlat) const;
    void meetFace(const Hull& hull, const Hull& plate, const Piece& piece);
    void addAll(const Hull& hull, const Manifold& found, double deepest);
    /// How far the part of a piece that is nearest to a point will go before the next search.
    [[nodiscard]] Xyz travelOf(const Piece& piece, const Xyz& point) const;
    [[nodiscard]] bool isHidden(const Piece& piece) const;
    /// The ball is to stay `gap` above where it is, along the normal.
    void add(const Xyz& centre, double radius, const Gap& gap, std::size_t feature);

    const Collider* body_ = nullptr;
    const SeenObstacle* obstacle_ = nullptr;
    SolidWorld* world_ = nullptr;
    std::size_t part_ = 0;
    std::uint32_t piece_ = 0;  // Of a shell.
    /// The body's way as the obstacle sees it, and all that may bring them nearer.
    Xyz way_;
    double reach_ = 0;
    Xyz slid_;  // That way, as the pieces so far have turned it.
    std::vector<Piece> pieces_;
    std::vector<std::pair<double, std::size_t>> order_;  // Of the pieces, the nearest first.
    std::vector<Cover> covers_;
    ManifoldFinder manifolds_;
};

}  // namespace traer::detail
