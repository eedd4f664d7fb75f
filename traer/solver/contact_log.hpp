// The contacts of a tick, as a sensor keeps them.
#pragma once

#include <vector>

#include "traer/base/xyz.hpp"
#include "traer/store/handle.hpp"

namespace traer {
class Force;
}

namespace traer::detail {

/// See the public `Contact`.
struct LoggedContact {
    Handle<Owned> a, b;
    Handle<Force> obstacle;
    Xyz place, normal;
    /// The normal that it last had, by which it is known again.
    Xyz side;
    Xyz impulse;
    double closing = 0, sliding = 0, time = 0;
    bool began = false, ended = false;
    /// Whether its latest substep was an impact, which may take several.
    bool isInImpact = false;

    /// Whether the next tick may find that it goes on.
    [[nodiscard]] bool lasts() const {
        const auto isThere = [](const Record* own) {
            return own == nullptr || own->slot != Record::removed;
        };
        return !ended && isThere(Access::record(a)) && isThere(Access::record(b)) &&
               isThere(Access::record(obstacle));
    }

    /// Only what the next tick needs.
    template <class A>
    void describeState(A& archive) {
        archive("a", a)("b", b)("obstacle", obstacle)("place", place)("normal", side);
        archive("time", time)("isInImpact", isInImpact);
        archive.require(a && (b == nullptr) != (obstacle == nullptr), "a contact has two sides");
        normal = side;
    }
};

/// In the order in which they began.
using ContactLog = std::vector<LoggedContact>;

}  // namespace traer::detail
