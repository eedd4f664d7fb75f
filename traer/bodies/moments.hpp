// How much there is of a rigid body, and how that is spread. Only compiled files include this.
#pragma once

#include <vector>

#include "traer/bodies/hull.hpp"

namespace traer::detail {

/// Sums over an area or a volume, about a point.
struct Moments {
    double measure = 0;
    Xyz first;
    double second = 0;  ///< Of the square of the distance.

    void add(const Moments& more, double times) {
        measure += more.measure * times;
        first += more.first * times;
        second += more.second * times;
    }
};

/// Those of all that some hulls cover. Their overlaps are sampled, to about 1%.
[[nodiscard]] Moments momentsOf(std::vector<Hull> hulls, const Xyz& origin);

}  // namespace traer::detail
