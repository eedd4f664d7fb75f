// The order in which a benchmark makes its particles or its links.
#pragma once

#include <cstddef>
#include <numeric>
#include <random>
#include <utility>
#include <vector>

namespace bench {

/// 0 to `count` − 1, in order or in a seeded shuffle that is the same with every standard library.
inline std::vector<std::size_t> numbering(std::size_t count, bool shuffled) {
    std::vector<std::size_t> order(count);
    std::iota(order.begin(), order.end(), 0);
    std::mt19937 random(1);
    for (std::size_t i = count; shuffled && i > 1; --i)
        std::swap(order[i - 1], order[random() % i]);
    return order;
}

}  // namespace bench
