// The friction that a particle has by what it is made of.
#pragma once

#include <cmath>
#include <cstddef>

#include "traer/base/aligned.hpp"

namespace traer::detail {

/// A thing's own friction counts on an obstacle or in a rule that has none, as is their default.
[[nodiscard]] inline double frictionOn(double ofSurface, double own) {
    return ofSurface > 0 ? ofSurface : own;
}

/// By row. `T` is float or double.
template <class T>
class OwnFrictions {
public:
    void clear() {
        byRow_.clear();
        greatest_ = 0;
    }
    /// Gives one to a row of so many.
    void set(std::size_t row, std::size_t rows, double friction) {
        if (byRow_.empty()) byRow_.assign(wholeBlocks(rows), 0);
        byRow_[row] = static_cast<T>(friction);
        if (friction > greatest_) greatest_ = friction;
    }

    [[nodiscard]] double greatest() const { return greatest_; }
    /// Those from a row on, or null if no row has any.
    [[nodiscard]] const T* from(std::size_t row) const {
        return greatest_ > 0 ? &byRow_[row] : nullptr;
    }
    /// What counts between a row and an obstacle.
    [[nodiscard]] double on(double ofObstacle, std::size_t row) const {
        return frictionOn(ofObstacle, of(row));
    }
    /// What counts between two rows that a rule keeps apart.
    [[nodiscard]] double between(double ofRule, std::size_t a, std::size_t b) const {
        const double product = of(a) * of(b);
        return frictionOn(ofRule, product > 0 ? std::sqrt(product) : of(a) + of(b));
    }

private:
    [[nodiscard]] double of(std::size_t row) const { return greatest_ > 0 ? byRow_[row] : 0; }

    Aligned<T> byRow_;
    double greatest_ = 0;
};

}  // namespace traer::detail
