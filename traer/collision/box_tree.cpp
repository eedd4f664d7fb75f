// clang-format off
#include "traer/base/exact.hpp"
// clang-format on

#include "traer/collision/box_tree.hpp"

#include <numeric>
#include <utility>

namespace traer::detail {

void BoxTree::arrange(const std::vector<Xyz>& centres) {
    nodes_.assign(centres.empty() ? 0 : 2 * centres.size() - 1, {});
    std::vector<std::uint32_t>& items = items_;
    items.resize(centres.size());
    std::iota(items.begin(), items.end(), 0U);
    std::vector<Range>& ranges = ranges_;
    if (!items.empty()) ranges.push_back({0, 0, static_cast<std::uint32_t>(items.size())});
    while (!ranges.empty()) {
        const auto [node, begin, end] = ranges.back();
        ranges.pop_back();
        if (end - begin == 1) {
            nodes_[node].item = items[begin];
            continue;
        }
        Aabb box;
        for (std::uint32_t i = begin; i < end; ++i) box.add(centres[items[i]]);
        const Xyz sides = box.high - box.low;
        std::size_t axis = sides.y > sides.x ? 1 : 0;
        if (sides.z > sides[axis]) axis = 2;
        // Ties go by index, so that every standard library makes the same halves.
        const std::uint32_t middle = begin + (end - begin) / 2;
        std::nth_element(items.data() + begin, items.data() + middle, items.data() + end,
                         [&](std::uint32_t a, std::uint32_t b) {
                             return std::pair(centres[a][axis], a) < std::pair(centres[b][axis], b);
                         });
        nodes_[node].second = node + 2 * (middle - begin);
        ranges.push_back({node + 1, begin, middle});
        ranges.push_back({nodes_[node].second, middle, end});
    }
}

double BoxTree::looseness() const {
    double all = 0, ofItems = 0;
    for (const Node& node : nodes_) {
        const double sides = dot(node.box.high - node.box.low, {1, 1, 1});
        all += sides;
        ofItems += node.second == 0 ? sides : 0;
    }
    return ofItems > 0 ? all / ofItems : 0;
}

}  // namespace traer::detail
