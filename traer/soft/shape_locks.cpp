// clang-format off
#include "traer/base/exact.hpp"
// clang-format on

#include "traer/soft/shape_locks.hpp"

#include <algorithm>
#include <iterator>

#include "traer/bodies/parting.hpp"

namespace traer::detail {
namespace {

template <class T>
void partTwo(const Solver<T>& solver, MovingRows<T>& rows, std::array<const Features*, 2> sides) {
    const auto forEachRow = [&](auto visit) {
        for (std::size_t side = 0; side < 2; ++side) {
            for (const Handle<Owned>& particle : sides[side]->shape->particles) {
                if (const std::uint32_t row = rows.rowOf(particle); row != noRow) visit(side, row);
            }
        }
    };
    Xyz way;
    forEachRow([&](std::size_t side, std::uint32_t row) {
        way += rows.position(row) *
               ((side == 0 ? 1 : -1) / static_cast<double>(sides[side]->shape->particles.size()));
    });
    const double girth = std::min(sides[0]->shape->extent(), sides[1]->shape->extent()) / 2;
    way = length(way) > 1e-3 * girth ? unit(way) : Xyz{1, 0, 0};
    Parting parting;
    forEachRow([&](std::size_t side, std::uint32_t row) {
        parting.add(side, rows.inverseMass(row), dot(rows.flight(row), way));
    });
    const double move = pushLimitFor(girth, solver) + parting.closing();
    forEachRow([&](std::size_t side, std::uint32_t row) {
        const Xyz share = way * parting.shareOf(side);
        rows.push(row, share * move, share * parting.closing());
    });
}

}  // namespace

bool ShapeLocks::addAllBut(const ShapeLocks& some, const ShapeLocks& exceptions) {
    const std::size_t before = pairs_.size();
    std::set_difference(some.pairs_.begin(), some.pairs_.end(), exceptions.pairs_.begin(),
                        exceptions.pairs_.end(), std::inserter(pairs_, pairs_.end()));
    return pairs_.size() > before;
}

template <class T>
void ShapeLocks::part(const Solver<T>& solver, MovingRows<T>& rows) const {
    for (const auto& [a, b] : pairs_) partTwo(solver, rows, {a, b});
}

template void ShapeLocks::part(const Solver<float>&, MovingRows<float>&) const;
template void ShapeLocks::part(const Solver<double>&, MovingRows<double>&) const;

}  // namespace traer::detail
