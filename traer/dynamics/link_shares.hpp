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
        void select(Records all, SlotRange owned) {
            owned_ = owned;
            links_.clear();
            straddles_.clear();
            for (Record* const link : all) {
                const bool hasA = owned.has(linkEnds(link).a);
                const bool hasB = owned.has(linkEnds(link).b);
                if (!hasA && !hasB) continue;
                if (links_.size() % LinkShare::block == 0) straddles_.push_back(0);
                if (hasA != hasB) straddles_.back() = 1;
                links_.push_back(link);
            }
        }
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
    [[nodiscard]] bool prepare(const Graph& graph, std::size_t tasks, bool eager) {
        const Key key = {graph.particles.version(), graph.springs.registry.version(),
                         graph.attractions.registry.version(), tasks};
        const bool settled = key == seen_;
        seen_ = key;
        if (!settled && !eager) return false;
        shares_.resize(tasks);

        // Where many links cross between ranges, threads fight over cache lines and lose to one.
        std::size_t walked = 0;
        for (const auto& [part, partKey] : shares_) {
            if (partKey == key)
                walked += part.springs.view().links.size + part.attractions.view().links.size;
        }
        const std::size_t links = graph.springs.registry.size() + graph.attractions.registry.size();
        return eager || walked <= links + links / 4;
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
        share.springs.select(graph.springs.registry.records(), share.particles);
        share.attractions.select(graph.attractions.registry.records(), share.particles);
        key = seen_;
        return share;
    }

private:
    using Key = std::array<std::uint64_t, 4>;

    std::vector<std::pair<Share, Key>> shares_;
    Key seen_{};
};

}  // namespace traer::detail
