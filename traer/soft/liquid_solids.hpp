// The contacts of a liquid with other particles, and with the links between them. Only compiled
// files include this.
#pragma once

#include <vector>

#include "traer/soft/drops.hpp"
#include "traer/soft/feature_contact.hpp"

namespace traer::detail {

/// Each other particle that has a radius is solid, and so is a link between two of them that a drop
/// could slip through. `T` is float or double.
template <class T>
class LiquidSolids {
public:
    void list(const Solver<T>& solver, const MovingRows<T>& rows, const Drops<T>& drops);
    void meet(const Solver<T>& solver, MovingRows<T>& rows, const Drops<T>& drops) const;
    [[nodiscard]] const std::vector<FeaturePair>& all() const { return solids_; }

private:
    void leaveOutBodies(const Solver<T>& solver);

    /// The first row of each is left for a drop, and its reach is the solid's own radius.
    std::vector<FeaturePair> solids_;
    std::vector<std::uint8_t> isLeftOut_;  // By row.
};

}  // namespace traer::detail
