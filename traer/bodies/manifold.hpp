// Where two hulls touch, or are about to. Only compiled files include this.
#pragma once

#include <array>
#include <cstddef>
#include <vector>

#include "traer/bodies/hull.hpp"

namespace traer::detail {

/// Pairs of points, one on each hull, that are not to pass each other along a normal.
struct Manifold {
    /// From the second hull to the first.
    Xyz normal;
    std::size_t size = 0;
    std::array<Xyz, 4> onFirst{}, onSecond{};
};

/// How two hulls may move before they are next looked at.
struct Approach {
    /// The first one's move, as the second sees it.
    Xyz way;
    /// How much nearer they may come by other means.
    double margin;
    /// An overlap that is too small to mind. Flush sides do not catch on each other by so little.
    double slop;
    /// How far apart they are kept. The margin includes it.
    double skin = 0;
};

/// By the separating axis test, as in Gregorius, "Robust contact creation for physics simulations",
/// 2015. It holds only working memory.
class ManifoldFinder {
public:
    /// Neither is a ball, and both are flat or neither is.
    [[nodiscard]] Manifold find(const Hull& first, const Hull& second, const Approach& approach);
    /// What of `incident` lies over a face and within a margin of it, once it is moved by `shift`.
    /// It is the manifold's first.
    [[nodiscard]] Manifold clip(const Hull& reference, const Hull::Face& face, const Hull& incident,
                                const Xyz& shift, double inset, double margin);

private:
    std::vector<Xyz> points_, clipped_;
};

}  // namespace traer::detail
