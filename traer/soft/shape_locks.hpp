// Closed shapes that pass through each other, and so part as wholes. Only compiled files include
// this.
#pragma once

#include <set>
#include <utility>

#include "traer/collision/moving_rows.hpp"
#include "traer/soft/shape_features.hpp"

namespace traer::detail {

/// A set of pairs of shapes. Each is given by its triangles, which must all be in one array.
class ShapeLocks {
public:
    void clear() { pairs_.clear(); }
    void add(const Features& a, const Features& b) { pairs_.insert(pairOf(a, b)); }
    /// Returns whether any was new.
    bool addAllBut(const ShapeLocks& some, const ShapeLocks& exceptions);
    [[nodiscard]] bool has(const Features& a, const Features& b) const {
        return pairs_.count(pairOf(a, b)) != 0;
    }

    /// Call in each substep. `T` is float or double.
    template <class T>
    void part(const Solver<T>& solver, MovingRows<T>& rows) const;

private:
    using Pair = std::pair<const Features*, const Features*>;

    [[nodiscard]] static Pair pairOf(const Features& a, const Features& b) {
        return a.index < b.index ? Pair(&a, &b) : Pair(&b, &a);
    }

    std::set<Pair> pairs_;
};

}  // namespace traer::detail
