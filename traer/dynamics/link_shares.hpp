// Which links each thread must walk.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

#include "traer/dynamics/dynamics_kernels.hpp"
#include "traer/store/graph.hpp"

namespace traer::detail {

/// Each task owns a range of particles and walks, in creation order, the links that touch it. So a
/// particle sums its forces in the same order on any number of threads.
class LinkShares {
public:
    /// One task's links of one kind.
    class List {
    public:
        void select(Records all, SlotRange owned);
        [[nodiscard]] LinkShare view() const {
            return {{links_.data(), links_.size()}, owned_, straddles_.data()};
        }

    private:
        SlotRange owned_{};
        std::vector<Record*> links_;
        std::vector<std::uint8_t> straddles_;
    };

    /// One task's part.
    struct Share {
        SlotRange particles;
        List springs, attractions;
    };

    /// Whether the lists can serve now. Sorting links costs about as much as evaluating them, so it
    /// waits, unless `eager`, until the scene has stopped changing. After true, call `share` for
    /// all.
    [[nodiscard]] bool prepare(const Graph& graph, std::size_t tasks, bool eager);

    /// Brings one task's lists up to date. Tasks may call this side by side.
    [[nodiscard]] const Share& share(const Graph& graph, std::size_t task);

private:
    using Key = std::array<std::uint64_t, 4>;

    std::vector<std::pair<Share, Key>> shares_;
    Key seen_{};
};

}  // namespace traer::detail
