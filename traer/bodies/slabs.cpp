// clang-format off
#include "traer/base/exact.hpp"
// clang-format on

// The shape is cut into level slabs, and slabs that stack into something convex are joined again.

#include "traer/bodies/slabs.hpp"

#include <algorithm>
#include <utility>

#include "traer/bodies/hull.hpp"

namespace traer::detail {
namespace {

/// The two sides of a part, from the top down.
struct Stack {
    std::vector<Xyz> left, right;

    [[nodiscard]] bool takes(const Stack& slab, double tolerance) const {
        const auto bulge = [](const std::vector<Xyz>& side, const std::vector<Xyz>& next) {
            const Xyz before = side[side.size() - 2];
            return cross(side.back() - before, unit(next[1] - before)).z;
        };
        return length(left.back() - slab.left[0]) + length(right.back() - slab.right[0]) <=
                   tolerance &&
               bulge(left, slab.left) <= tolerance && bulge(right, slab.right) >= -tolerance;
    }
};

std::vector<Stack> slabsOf(const std::vector<Side>& sides, double top, double bottom) {
    std::vector<std::pair<double, double>> crossing;  // Where each is at the top and at the bottom.
    for (const Side& side : sides) {
        const Xyz &a = side[0], &b = side[1];
        const auto xAt = [&](double y) {
            return a.x + (b.x - a.x) * std::clamp((y - a.y) / (b.y - a.y), 0.0, 1.0);
        };
        if ((a.y < (top + bottom) / 2) != (b.y < (top + bottom) / 2))
            crossing.emplace_back(xAt(top), xAt(bottom));
    }
    std::sort(crossing.begin(), crossing.end(), [](const auto& a, const auto& b) {
        return std::pair(a.first + a.second, a.first) < std::pair(b.first + b.second, b.first);
    });
    std::vector<Stack> slabs;
    for (std::size_t i = 0; i + 1 < crossing.size(); i += 2) {
        slabs.push_back({{{crossing[i].first, top, 0}, {crossing[i].second, bottom, 0}},
                         {{crossing[i + 1].first, top, 0}, {crossing[i + 1].second, bottom, 0}}});
    }
    return slabs;
}

}  // namespace

std::vector<ConvexPart> convexPartsWithin(const std::vector<Side>& sides, double tolerance) {
    std::vector<double> levels;
    levels.reserve(sides.size());
    for (const Side& side : sides) levels.push_back(side[0].y);
    std::sort(levels.begin(), levels.end());
    std::vector<Stack> stacks;
    for (std::size_t top = 0, bottom = 1; bottom < levels.size(); ++bottom) {
        if (levels[bottom] - levels[top] <= tolerance) continue;
        for (const Stack& slab : slabsOf(sides, levels[top], levels[bottom])) {
            const auto above = std::find_if(stacks.begin(), stacks.end(), [&](const Stack& stack) {
                return stack.takes(slab, tolerance);
            });
            if (above == stacks.end()) {
                stacks.push_back(slab);
            } else {
                above->left.push_back(slab.left[1]);
                above->right.push_back(slab.right[1]);
            }
        }
        top = bottom;
    }
    std::vector<ConvexPart> parts;
    for (Stack& stack : stacks) {
        stack.left.insert(stack.left.end(), stack.right.begin(), stack.right.end());
        if (Hull hull = hullOf(stack.left, true); !hull.corners.empty())
            parts.push_back({std::move(hull.corners)});
    }
    return parts;
}

}  // namespace traer::detail
