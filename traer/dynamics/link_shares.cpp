#include "traer/dynamics/link_shares.hpp"

namespace traer::detail {

void LinkShares::List::select(Records all, SlotRange owned) {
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

bool LinkShares::prepare(const Graph& graph, std::size_t tasks, bool eager) {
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

const LinkShares::Share& LinkShares::share(const Graph& graph, std::size_t task) {
    auto& [share, key] = shares_[task];
    if (key == seen_) return share;
    const std::size_t size = graph.particles.records().size;
    const std::size_t tasks = shares_.size();
    // Removed anchors have the highest slot of all, so the last task takes them.
    const std::uint64_t end = task + 1 < tasks ? size * (task + 1) / tasks : SlotRange::all().end;
    share.particles = {size * task / tasks, end};
    share.springs.select(graph.springs.registry.records(), share.particles);
    share.attractions.select(graph.attractions.registry.records(), share.particles);
    key = seen_;
    return share;
}

}  // namespace traer::detail
