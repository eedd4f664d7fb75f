// clang-format off
#include "traer/base/exact.hpp"
// clang-format on

#include "traer/sketch/rips.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <map>
#include <queue>
#include <utility>

#include "traer/base/disjoint_sets.hpp"
#include "traer/base/xyz.hpp"

namespace traer::detail {
namespace {

/// A rip that has stood still for so many ticks is over, and the next pull starts another.
constexpr double ripPatience = 30;

/// The springs that can tear, as a graph on the particles' slots.
class Fabric {
public:
    struct Edge {
        Record* spring;
        std::uint32_t a, b;
        double length, stretch;
        bool isSolid;
    };
    std::vector<Edge> edges;

    void connect(std::size_t particles) {
        sheets_.reset(particles);
        first_.assign(particles + 2, 0);
        for (const Edge& edge : edges) {
            ++first_[edge.a + 2];
            ++first_[edge.b + 2];
            sheets_.join(edge.a, edge.b);
        }
        for (std::size_t i = 2; i < first_.size(); ++i) first_[i] += first_[i - 1];
        around_.resize(2 * edges.size());
        for (const Edge& edge : edges)
            around_[first_[edge.a + 1]++] = around_[first_[edge.b + 1]++] = &edge;
    }

    [[nodiscard]] std::uint32_t sheetOf(std::uint32_t slot) { return sheets_.rootOf(slot); }
    [[nodiscard]] bool has(const Record* spring) const {
        return spring->slot != Record::removed && linkEnds(spring).a->slot < sheets_.size();
    }
    /// Whether a builder made an end of it, and joined that to more than a chain's two neighbours.
    [[nodiscard]] bool isInASheet(const Edge& edge) const {
        const auto isWoven = [&](std::uint32_t slot) {
            const Edge* const* const own = &around_[first_[slot]];
            const std::size_t count = first_[slot + 1] - first_[slot];
            return count > 2 &&
                   std::any_of(own, own + count, [](const Edge* each) { return each->isSolid; });
        };
        return edge.isSolid ? isWoven(edge.a) || isWoven(edge.b)
                            : isWoven(edge.a) && isWoven(edge.b);
    }

    /// A line that would cut off no more than a tip is moved further in, along the pull.
    [[nodiscard]] std::vector<Rips::Stitch> lineNear(const Edge* start) {
        constexpr std::size_t tip = 6;
        for (int moves = 0;; ++moves) {
            std::vector<Rips::Stitch> line = lineAcross(*start);
            const auto ofSecond = static_cast<std::size_t>(
                std::count_if(visited_.begin(), visited_.end(),
                              [&](std::uint32_t slot) { return reached_[slot].side == 1; }));
            const std::uint32_t inner = 2 * ofSecond > visited_.size() ? start->b : start->a;
            const Edge* next = nullptr;
            for (std::size_t i = first_[inner]; i < first_[inner + 1]; ++i) {
                const Edge* const edge = around_[i];
                if (reached_[edge->a].side == reached_[edge->b].side &&
                    (next == nullptr || edge->stretch > next->stretch))
                    next = edge;
            }
            const bool isTip =
                std::min(ofSecond, visited_.size() - ofSecond) < tip && visited_.size() > 4 * tip;
            for (const std::uint32_t slot : std::exchange(visited_, {})) reached_[slot] = {};
            if (!isTip || next == nullptr || moves == 3) return line;
            start = next;
        }
    }

private:
    struct Reached {
        double distance = HUGE_VAL;
        int side = 0;
        bool isDone = false;
    };

    /// Each particle goes with the end of the edge that is nearer along the sheet. The line is
    /// between those of one end and those of the other, so it is straight however the sheet lies.
    [[nodiscard]] std::vector<Rips::Stitch> lineAcross(const Edge& start) {
        using Visit = std::pair<double, std::uint32_t>;
        reached_.resize(first_.size());
        std::priority_queue<Visit, std::vector<Visit>, std::greater<>> queue;
        std::vector<Rips::Stitch> line;
        const auto reach = [&](std::uint32_t slot, double distance, int side) {
            reached_[slot] = {distance, side};
            queue.emplace(distance, slot);
        };
        reach(start.a, 0, 0);
        reach(start.b, 0, 1);
        while (!queue.empty()) {
            const auto [distance, slot] = queue.top();
            queue.pop();
            if (std::exchange(reached_[slot].isDone, true)) continue;
            visited_.push_back(slot);
            for (std::size_t i = first_[slot]; i < first_[slot + 1]; ++i) {
                const Edge& edge = *around_[i];
                const std::uint32_t other = edge.a + edge.b - slot;
                if (reached_[other].isDone && reached_[other].side != reached_[slot].side)
                    line.push_back({Access::handle<Owned>(edge.spring), distance});
                if (!reached_[other].isDone &&
                    distance + edge.length < reached_[other].distance * (1 - 1e-4))
                    reach(other, distance + edge.length, reached_[slot].side);
            }
        }
        std::reverse(line.begin(), line.end());
        return line;
    }

    DisjointSets sheets_;
    std::vector<std::size_t> first_;
    std::vector<const Edge*> around_;
    std::vector<Reached> reached_;
    std::vector<std::uint32_t> visited_;
};

/// 0 for a spring that cannot tear.
template <class T>
double stretchOf(const Record* spring, T ratio) {
    const LinkData<T>& link = linkData<T>(spring);
    const T* const a = particleData<T>(link.ends.a).position;
    const T* const b = particleData<T>(link.ends.b).position;
    const T x = a[0] - b[0], y = a[1] - b[1], z = a[2] - b[2], longest = link.settings[2] * ratio;
    const T squared = x * x + y * y + z * z;
    if (spring->slot == Record::removed || !(squared > longest * longest && longest > 0 && link.on))
        return 0;
    return std::sqrt(static_cast<double>(squared)) / link.settings[2];
}

template <class T>
Fabric fabricOf(const Graph& graph) {
    Fabric fabric;
    const std::size_t particles = graph.particles.records().size;
    for (Record* const spring : graph.springs.registry.records()) {
        const LinkData<T>& link = linkData<T>(spring);
        const std::uint32_t a = link.ends.a->slot, b = link.ends.b->slot;
        if (spring->slot != Record::removed && link.on && std::max(a, b) < particles && a != b &&
            link.settings[2] > 0)
            fabric.edges.push_back(
                {spring, a, b, link.settings[2], stretchOf(spring, T(1)), link.solid});
    }
    fabric.connect(particles);
    return fabric;
}

}  // namespace

template <class T>
std::vector<Handle<Owned>> Rips::advance(const Graph& graph, T ratio, double time, double tick) {
    const Records springs = graph.springs.registry.records();
    std::vector<Handle<Owned>> going;
    if (std::none_of(springs.begin(), springs.end(),
                     [&](const Record* each) { return stretchOf(each, ratio) > 0; }))
        return going;
    Fabric fabric = fabricOf<T>(graph);
    // The worst spring of each sheet. Any that is in none just breaks.
    std::map<std::uint32_t, std::pair<double, const Fabric::Edge*>> worst;
    auto edge = fabric.edges.cbegin();
    for (Record* const spring : springs) {
        const Fabric::Edge* const own =
            edge != fabric.edges.cend() && edge->spring == spring ? &*edge++ : nullptr;
        const double stretch = stretchOf(spring, ratio);
        if (stretch == 0) continue;
        if (own == nullptr || !fabric.isInASheet(*own)) {
            going.push_back(Access::handle<Owned>(spring));
        } else if (auto& found = worst[fabric.sheetOf(own->a)]; stretch > found.first) {
            found = {stretch, own};
        }
    }
    std::map<std::uint32_t, Rip> bySheet;
    for (Rip& rip : rips_) {
        while (!rip.stitches.empty() && !fabric.has(Access::record(rip.stitches.back().spring)))
            rip.stitches.pop_back();
        if (!rip.stitches.empty() && std::abs(time - rip.time) <= ripPatience * std::abs(tick))
            bySheet[fabric.sheetOf(linkEnds(Access::record(rip.stitches.back().spring)).a->slot)] =
                std::move(rip);
    }
    for (const auto& [sheet, found] : worst) {
        Rip& rip = bySheet[sheet];
        if (rip.stitches.empty()) rip.stitches = fabric.lineNear(found.second);
        // It runs a few cells in a tick, and more under a harder pull.
        const double excess = (found.first - 1) / (ratio - 1.0);
        const double reach =
            rip.stitches.back().distance + 2 * excess * excess * found.second->length;
        while (!rip.stitches.empty() && !(rip.stitches.back().distance > reach)) {
            going.push_back(std::move(rip.stitches.back().spring));
            rip.stitches.pop_back();
        }
        rip.time = time;
    }
    rips_.clear();
    for (auto& [sheet, rip] : bySheet) rips_.push_back(std::move(rip));
    return going;
}

template std::vector<Handle<Owned>> Rips::advance(const Graph&, float, double, double);
template std::vector<Handle<Owned>> Rips::advance(const Graph&, double, double, double);

void Rips::describeState(Archive& archive) { archive("running", rips_); }

void Rips::Rip::describeState(Archive& archive) { archive("stitches", stitches)("time", time); }

void Rips::Stitch::describeState(Archive& archive) {
    describeLink(archive, "spring", spring);
    archive("distance", distance);
    archive.require(spring != nullptr, "a rip is of springs");
}

}  // namespace traer::detail
