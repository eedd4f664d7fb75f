// Sums over whole grids of plain numbers, row by row, on threads.
#pragma once

#include <cstddef>
#include <numeric>
#include <vector>

#include "traer/base/threads.hpp"
#include "traer/fields/kernels/field_kernels.hpp"
#include "traer/grid/layout.hpp"

namespace traer::detail {

/// The size of a grid, and the threads to work on it with.
struct Sweep {
    const Threads& threads;
    std::size_t columns, rows;

    Sweep(const Threads& workers, std::size_t across, std::size_t down)
        : threads(workers), columns(across), rows(down) {}
    Sweep(const Threads& workers, const Layout& layout)
        : Sweep(workers, static_cast<std::size_t>(layout.columns()),
                static_cast<std::size_t>(layout.rows())) {}

    /// Calls `visit(row)` for each row. A cell takes about `cost` eighths of a spring's time.
    template <class Visit>
    void eachRow(const Visit& visit, std::size_t cost = 2) const {
        threads.split(rows, columns * cost / 8 + 1, [&](std::size_t begin, std::size_t end) {
            for (std::size_t row = begin; row < end; ++row) visit(row);
        });
    }
    /// Calls `visit(stage, row)` for each of a few stages of each row, all in one pass over memory.
    /// A stage may read what the one before wrote in its own row and those next to it, and
    /// overwrite what that one read. Tasks leave the rows where they meet until all are done.
    template <class Visit>
    void pipeline(std::size_t stages, const Visit& visit) const {
        const std::size_t tasks = threads.tasksFor(columns * rows * stages / 4);
        const auto start = [&](std::size_t task) { return rows * task / tasks; };
        threads.run(tasks, [&](std::size_t task) {
            for (std::size_t lead = start(task); lead < start(task + 1); ++lead) {
                for (std::size_t stage = 0; stage < stages && lead >= start(task) + 2 * stage;
                     ++stage)
                    visit(stage, lead - stage);
            }
        });
        for (std::size_t stage = 1; stage < stages; ++stage) {
            for (std::size_t task = 0; task < tasks; ++task) {
                for (std::size_t row = start(task); row < start(task + 1); ++row) {
                    if (row < start(task) + stage || row + stage >= start(task + 1))
                        visit(stage, row);
                }
            }
        }
    }
    /// The sum of `term(row)`, in the same order on any threads. `terms` is memory to work in.
    template <class Term>
    [[nodiscard]] double sumRows(std::vector<double>& terms, const Term& term) const {
        terms.resize(rows);
        eachRow([&](std::size_t row) { terms[row] = term(row); });
        return std::accumulate(terms.begin(), terms.end(), 0.0);
    }
    /// out = keep·out + scale·x.
    void mix(double keep, double* out, double scale, const double* x) const {
        const auto run = fieldKernels().mix;
        eachRow([&](std::size_t row) {
            run(columns, keep, out + row * columns, scale, x + row * columns, nullptr);
        });
    }
};

/// Refuses a grid with a value that is not finite, or too large to square, and names its cell.
void requireFiniteCells(const char* call, const char* name, const Layout& layout,
                        const double* values);

}  // namespace traer::detail
