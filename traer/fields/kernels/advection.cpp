// clang-format off
#include "traer/base/exact.hpp"
// clang-format on

#include "traer/fields/kernels/advection.hpp"

#include <algorithm>

namespace traer::detail {

void Advection::Ringed::copy(const Layout& layout, const Sides& sides, const double* values) {
    const std::ptrdiff_t columns = layout.columns(), rows = layout.rows();
    stride_ = columns + 2;
    values_.resize(static_cast<std::size_t>(stride_ * (rows + 2)));
    const auto beyond = [](const Boundary& side, double edge, double opposite) {
        if (side.kind == Boundary::Kind::fixed) return 0.0;
        return side.kind == Boundary::Kind::periodic ? opposite : edge;
    };
    for (std::ptrdiff_t row = 0; row < rows; ++row) {
        double* const line = values_.data() + (row + 1) * stride_ + 1;
        std::copy_n(values + row * columns, columns, line);
        line[-1] = beyond(sides.left, line[0], line[columns - 1]);
        line[columns] = beyond(sides.right, line[columns - 1], line[0]);
    }
    for (double* top = values_.data(); top < values_.data() + stride_; ++top) {
        top[0] = beyond(sides.top, top[stride_], top[rows * stride_]);
        top[(rows + 1) * stride_] = beyond(sides.bottom, top[rows * stride_], top[stride_]);
    }
}

void Advection::setFlow(Field u, Field v) {
    u_.copy(u.layout, u.layout.sides, u.values);
    v_.copy(v.layout, v.layout.sides, v.values);
}

void Advection::carry(const Threads& threads, Field field, const Sides& sides, Stagger stagger,
                      double shiftPerSpeed, double kept) {
    const Layout& layout = field.layout;
    const Sweep sweep(threads, layout);
    for (auto* array : {&result_, &low_, &high_}) array->resize(layout.size());
    // A point lies between two faces of each kind, or on one, or amid four.
    const std::ptrdiff_t left = stagger == Stagger::acrossX ? -1 : 0,
                         up = stagger == Stagger::acrossY ? -1 : 0;
    const auto rowOf = [&](std::size_t row) {
        const auto y = static_cast<std::ptrdiff_t>(row);
        const std::size_t first = row * sweep.columns;
        return CarriedRow{
            sweep.columns,
            static_cast<double>(row),
            {u_.at(0, y), u_.at(1 + left, y), u_.at(0, y + up), u_.at(1 + left, y + up)},
            {v_.at(0, y), v_.at(0, y + 1 + up), v_.at(left, y), v_.at(left, y + 1 + up)},
            shiftPerSpeed,
            field_.at(0, 0),
            field_.stride(),
            {1.0 * layout.columns(), 1.0 * layout.rows()},
            {sides.wraps(0), sides.wraps(1)},
            &result_[first],
            &low_[first],
            &high_[first]};
    };
    const FieldKernels& run = fieldKernels();
    field_.copy(layout, sides, field.values);
    sweep.eachRow([&](std::size_t row) { run.carry(rowOf(row)); }, 6);
    field_.copy(layout, sides, result_.data());
    sweep.eachRow(
        [&](std::size_t row) {
            const std::size_t first = row * sweep.columns;
            run.correct(rowOf(row), field.values + first);
            for (int column = 0; column < layout.columns(); ++column) {
                const std::size_t i = first + static_cast<std::size_t>(column);
                if (layout.cell(column, static_cast<int>(row)) == CellKind::open)
                    field.values[i] = kept * result_[i];
            }
        },
        6);
}

}  // namespace traer::detail
