#include "traer/fields/kernels/regions.hpp"

#include <algorithm>

namespace traer::detail {
namespace {

/// While regions are being found, a run's `region` is an earlier run of the same one, or itself.
class RunForest {
public:
    explicit RunForest(std::vector<Regions::Run>& runs) : runs_(runs) {}

    std::uint32_t rootOf(std::size_t run) {
        auto at = static_cast<std::uint32_t>(run);
        while (runs_[at].region != at) at = runs_[at].region = runs_[runs_[at].region].region;
        return at;
    }
    void join(std::size_t a, std::size_t b) {
        const std::uint32_t first = rootOf(a), second = rootOf(b);
        runs_[std::max(first, second)].region = std::min(first, second);
    }
    /// Joins the runs of two rows that share a column. Each row is its first run and one past its
    /// last, and `apart` is from a cell of the upper to the one under it.
    void joinRows(std::pair<std::size_t, std::size_t> upper,
                  std::pair<std::size_t, std::size_t> lower, std::size_t apart) {
        for (auto a = upper.first, b = lower.first; a < upper.second && b < lower.second;) {
            if (runs_[a].begin + apart < runs_[b].end && runs_[b].begin < runs_[a].end + apart)
                join(a, b);
            ++(runs_[a].end + apart < runs_[b].end ? a : b);
        }
    }

private:
    std::vector<Regions::Run>& runs_;
};

void addRunsOf(const Layout& layout, int row, std::vector<Regions::Run>& runs) {
    const auto indexOf = [&](int column) {
        return static_cast<std::uint32_t>(layout.index(column, row));
    };
    for (int column = 0; column < layout.columns(); ++column) {
        const int first = column;
        while (column < layout.columns() && layout.cell(column, row) == CellKind::open) ++column;
        if (column > first)
            runs.push_back(
                {indexOf(first), indexOf(column), static_cast<std::uint32_t>(runs.size())});
    }
}

}  // namespace

Regions::Regions(const Layout& layout) {
    RunForest forest(runs);
    const int lastColumn = layout.columns() - 1, lastRow = layout.rows() - 1;
    std::pair<std::size_t, std::size_t> top, above;
    for (int row = 0; row <= lastRow; ++row) {
        addRunsOf(layout, row, runs);
        const std::pair here(above.second, runs.size());
        if (layout.sides.wraps(0) && layout.cell(0, row) == CellKind::open &&
            layout.cell(lastColumn, row) == CellKind::open)
            forest.join(here.first, here.second - 1);
        forest.joinRows(above, here, layout.index(0, 1));
        if (row == 0) top = here;
        above = here;
    }
    if (layout.sides.wraps(1)) forest.joinRows(top, above, layout.index(0, lastRow));

    // A run's parent comes before it, and so has its number already.
    for (std::size_t i = 0; i < runs.size(); ++i) {
        Run& run = runs[i];
        const bool isRoot = run.region == i;
        run.region = isRoot ? static_cast<std::uint32_t>(sizes.size()) : runs[run.region].region;
        if (isRoot) sizes.push_back(0);
        sizes[run.region] += run.end - run.begin;
    }
}

std::uint32_t Regions::regionOf(std::size_t cell) const {
    return std::partition_point(runs.begin(), runs.end(),
                                [cell](const Run& run) { return run.end <= cell; })
        ->region;
}

}  // namespace traer::detail
