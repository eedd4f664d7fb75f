// Carrying fields along a staggered flow.
#pragma once

#include <cstddef>
#include <vector>

#include "traer/fields/kernels/sweep.hpp"

namespace traer::detail {

/// A grid as compiled code sees it.
struct Field {
    const Layout& layout;
    double* values;
};

/// Where a field's values lie: in the cells, or on the faces across x or across y.
enum class Stagger { centres, acrossX, acrossY };

/// Keeps a copy of a flow, so that it can carry that flow too.
class Advection {
public:
    void setFlow(Field u, Field v);
    /// A speed of 1 moves `shiftPerSpeed` cells. Open cells keep a share of what reaches them, and
    /// the others their own values.
    void carry(const Threads& threads, Field field, const Sides& sides, Stagger stagger,
               double shiftPerSpeed, double kept = 1);

private:
    /// A copy of a field inside a ring of cells: wrapped, 0 at a fixed side, or as at the edge.
    class Ringed {
    public:
        void copy(const Layout& layout, const Sides& sides, const double* values);
        [[nodiscard]] const double* at(std::ptrdiff_t column, std::ptrdiff_t row) const {
            return values_.data() + (row + 1) * stride_ + column + 1;
        }
        [[nodiscard]] double stride() const { return static_cast<double>(stride_); }

    private:
        std::vector<double> values_;
        std::ptrdiff_t stride_ = 0;
    };

    Ringed u_, v_, field_;
    std::vector<double> result_, low_, high_;
};

}  // namespace traer::detail
