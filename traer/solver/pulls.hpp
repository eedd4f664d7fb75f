// How constraints tell a ledger what they did.
#pragma once

#include <cstddef>

#include "traer/solver/ledger.hpp"
#include "traer/solver/solver_kernels.hpp"

namespace traer::detail {

/// Its amounts are a sweep's own: a mass times a move in a substep of `h`. Only compiled files call
/// its members.
template <class T>
struct Pulls {
    Ledger& ledger;
    SolverRows<T> rows;
    double h;

    [[nodiscard]] bool isPinned(std::size_t row) const { return rows.base[4 * row + 3] == 0; }
    [[nodiscard]] Xyz placeOf(std::size_t row) const {
        return Xyz::of(rows.base + 4 * row) + Xyz::of(rows.shift + 4 * row) * 0.5;
    }
    /// A constraint has pushed a row.
    void push(std::size_t row, const Xyz& amount) const {
        if (isPinned(row)) ledger.bear(row, amount * (1 / h), placeOf(row));
    }
    /// A link has drawn two together.
    void pull(const Record* link, std::size_t a, std::size_t b, double amount) const {
        if (amount == 0) return;
        ledger.pull(link, linkData<T>(link).rigid, amount / h);
        if (!isPinned(a) && !isPinned(b)) return;
        const Xyz onA = unit(placeOf(b) - placeOf(a)) * amount;
        push(a, onA);
        push(b, onA * -1);
    }
};

}  // namespace traer::detail
