// Listing the contacts that rigid bodies may have with a wall or an obstacle. Only compiled files
// include this.
#pragma once

#include <cstddef>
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
};

/// It holds only working memory.
class ObstacleSearch {
public:
    /// Call after `SolidSearch` has placed the body.
    void run(const Collider& body, const SeenObstacle& obstacle, const Colliders& colliders,
             SolidWorld& world);

private:
    [[nodiscard]] Gap gapAt(const Xyz& centre, double radius) const;
    void meetCorner(const Hull& hull, std::size_t corner);
    void meetFaces(const Hull& hull);
    void meetEdge(const Hull& hull, std::size_t index);
    void meetPieces(const Hull& hull);
    /// The ball is to stay `gap` above where it is, along the normal.
    void add(const Xyz& centre, double radius, const Gap& gap, std::size_t feature);

    const Collider* body_ = nullptr;
    const SeenObstacle* obstacle_ = nullptr;
    SolidWorld* world_ = nullptr;
    std::size_t part_ = 0;
    /// The body's way as the obstacle sees it, and all that may bring them nearer.
    Xyz way_;
    double reach_ = 0;
    std::vector<Piece> pieces_;
    ManifoldFinder manifolds_;
};

}  // namespace traer::detail
