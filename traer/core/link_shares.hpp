// Which links each thread must walk.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

#include "traer/core/graph.hpp"
#include "traer/kernels/kernels.hpp"

namespace traer::detail {

/// Each task owns a range of particles and walks, in creation order, the links that touch it. So a
/// particle sums its forces in the same order on any number of threads.
class LinkShares {
public:
    /// One task's part.
    struct Share {
        SlotRange particles;
        std::vector<Record*> springs, attractions;
    };

    /// Whether the lists can serve now. Sorting links costs about as much as evaluating them, so it
    /// waits, unless `eager`, until the scene has stopped changing. After true, call `share` for
    /// all.
    [[nodiscard]] bool prepare(const Graph& graph, std::size_t tasks, bool eager) {
        const Key key = {graph.particles.version(), graph.springs.registry.version(),
                         graph.attractions.registry.version(), tasks};
        const bool settled = key == seen_;
        seen_ = key;
        if (!settled && !eager) return false;
        shares_.resize(tasks);
        return true;
    }

    /// Brings one task's lists up to date. Tasks may call this side by side.
    [[nodiscard]] const Share& share(const Graph& graph, std::size_t task) {
        auto& [share, key] = shares_[task];
        if (key == seen_) return share;
        const std::size_t size = graph.particles.records().size;
        const std::size_t tasks = shares_.size();
        // Removed anchors have the highest slot of all, so the last task takes them.
        const std::uint64_t end =
            task + 1 < tasks ? size * (task + 1) / tasks : SlotRange::all().end;
        share.particles = {size * task / tasks, end};
        select(graph.springs.registry.records(), share.particles, share.springs);
        select(graph.attractions.registry.records(), share.particles, share.attractions);
        key = seen_;
        return share;
    }

private:
    using Key = std::array<std::uint64_t, 4>;

    static void select(Records links, SlotRange particles, std::vector<Record*>& chosen) {
        chosen.clear();
        for (Record* const link : links) {
            if (particles.has(linkEnds(link).a) || particles.has(linkEnds(link).b))
                chosen.push_back(link);
        }
    }

    std::vector<std::pair<Share, Key>> shares_;
    Key seen_{};
};

}  // namespace traer::detail
