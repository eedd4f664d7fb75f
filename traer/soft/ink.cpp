// clang-format off
#include "traer/base/exact.hpp"
// clang-format on

#include "traer/soft/ink.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <map>
#include <numeric>
#include <set>
#include <utility>

#include "traer/base/checks.hpp"
#include "traer/bodies/welding.hpp"
#include "traer/collision/box_tree.hpp"

namespace traer::detail {
namespace {

/// Loops, cut up so that their edges meet only at their ends.
class Arrangement {
public:
    struct Edge {
        std::uint32_t from, to, loop;
        int weight = 1;  ///< By how much the winding number is higher on its left.
    };

    std::vector<Xyz> nodes;
    /// In the order of the loops, and along each.
    std::vector<Edge> edges;

    Arrangement(const char* call, const std::vector<Loop>& loops, double tolerance)
        : call_(call), tolerance_(tolerance) {
        for (std::uint32_t loop = 0; loop < loops.size(); ++loop) {
            const auto first = static_cast<std::uint32_t>(nodes.size());
            const auto count = static_cast<std::uint32_t>(loops[loop].size());
            nodes.insert(nodes.end(), loops[loop].begin(), loops[loop].end());
            for (std::uint32_t i = 0; i < count; ++i)
                edges.push_back({first + i, first + (i + 1) % count, loop});
        }
        weld();
        // A cut bends an edge by up to the tolerance, so it may meet more. Only in a knot of that
        // size could it go on for ever.
        for (int pass = 0; pass < 6 && cut(); ++pass) weld();
    }

    /// Calls `add(edge, turns)` with each edge's share of the winding number of a point.
    template <class Add>
    void wind(const Xyz& point, const Add& add) const {
        tree_.overlapping({point, {point.x, HUGE_VAL, 0}}, [&](std::uint32_t i) {
            const Xyz a = nodes[edges[i].from], b = nodes[edges[i].to];
            if ((a.x <= point.x) == (b.x <= point.x)) return;
            const double side = cross(b - a, point - a).z;
            if (a.x > b.x ? side > 0 : side < 0)
                add(edges[i], side > 0 ? edges[i].weight : -edges[i].weight);
        });
    }

    /// A point just to the left of an edge, or with a `side` of -1 to its right.
    [[nodiscard]] Xyz pointBeside(const Edge& edge, double side) const {
        const Xyz a = nodes[edge.from], b = nodes[edge.to];
        return (a + b) * 0.5 + cross({0, 0, side * tolerance_ / 16}, unit(b - a));
    }
    [[nodiscard]] int windingLeftOf(const Edge& edge) const {
        int winding = 0;
        wind(pointBeside(edge, 1), [&](const Edge& /*edge*/, int turns) { winding += turns; });
        return winding;
    }

private:
    static constexpr double crossingLimit = 1'000'000;

    [[nodiscard]] Aabb boxOf(std::uint32_t edge) const {
        Aabb box;
        box.add(nodes[edges[edge].from], tolerance_);
        box.add(nodes[edges[edge].to], tolerance_);
        return box;
    }

    void weld() {
        const std::vector<std::uint32_t> first = weldPoints(nodes, tolerance_);
        std::vector<Edge> kept;
        std::vector<Xyz> middles;
        for (const Edge& edge : edges) {
            if (first[edge.from] == first[edge.to]) continue;
            kept.push_back({first[edge.from], first[edge.to], edge.loop});
            middles.push_back((nodes[edge.from] + nodes[edge.to]) * 0.5);
        }
        edges = std::move(kept);
        tree_.arrange(middles);
        tree_.fit([this](std::uint32_t i) { return boxOf(i); });
    }

    /// How far along an edge a node is, from 0 to 1.
    [[nodiscard]] double along(const Edge& edge, std::uint32_t node) const {
        const Xyz way = nodes[edge.to] - nodes[edge.from];
        return dot(nodes[node] - nodes[edge.from], way) / dot(way, way);
    }
    /// How far to the left of an edge's line a node is.
    [[nodiscard]] double beside(const Edge& edge, std::uint32_t node) const {
        return cross(unit(nodes[edge.to] - nodes[edge.from]), nodes[node] - nodes[edge.from]).z;
    }

    /// Notes the nodes at which each of two edges must be cut.
    void meet(std::uint32_t i, std::uint32_t j, std::vector<std::vector<std::uint32_t>>& cuts) {
        bool touch = false;
        for (const auto& [own, other] : {std::pair(i, j), std::pair(j, i)}) {
            const Edge& edge = edges[own];
            for (const std::uint32_t end : {edges[other].from, edges[other].to}) {
                const bool isShared = end == edge.from || end == edge.to;
                const bool isOn = !isShared && std::abs(beside(edge, end)) <= tolerance_ &&
                                  along(edge, end) > 0 && along(edge, end) < 1;
                if (isOn) cuts[own].push_back(end);
                touch = touch || isShared || isOn;
            }
        }
        const Edge &a = edges[i], &b = edges[j];
        const double from = beside(a, b.from), to = beside(a, b.to);
        if (touch || (from > 0) == (to > 0) || (beside(b, a.from) > 0) == (beside(b, a.to) > 0))
            return;
        requireBetween(call_, "the number of places where outlines cross", ++crossings_, 0,
                       crossingLimit);
        cuts[i].push_back(static_cast<std::uint32_t>(nodes.size()));
        cuts[j].push_back(cuts[i].back());
        nodes.push_back(nodes[b.from] + (nodes[b.to] - nodes[b.from]) * (from / (from - to)));
    }

    /// Returns whether any edge needed cutting.
    bool cut() {
        std::vector<std::vector<std::uint32_t>> cuts(edges.size());
        for (std::uint32_t i = 0; i < edges.size(); ++i) {
            tree_.overlapping(boxOf(i), [&](std::uint32_t j) {
                if (j > i) meet(i, j, cuts);
            });
        }
        std::vector<Edge> parts;
        for (std::size_t i = 0; i < edges.size(); ++i) {
            std::sort(cuts[i].begin(), cuts[i].end(), [&](std::uint32_t a, std::uint32_t b) {
                return std::pair(along(edges[i], a), a) < std::pair(along(edges[i], b), b);
            });
            parts.push_back(edges[i]);
            for (const std::uint32_t node : cuts[i]) {
                parts.back().to = node;
                parts.push_back({node, edges[i].to, edges[i].loop});
            }
        }
        edges.swap(parts);
        return edges.size() > parts.size();
    }

    const char* call_;
    double tolerance_, crossings_ = 0;
    BoxTree tree_;
};

using InkEdge = Arrangement::Edge;

double signedArea(const Loop& loop) {
    double twice = 0;
    for (std::size_t i = 2; i < loop.size(); ++i)
        twice += cross(loop[i - 1] - loop[0], loop[i] - loop[0]).z;
    return twice / 2;
}

/// For each loop, those that it meets.
std::vector<std::set<std::uint32_t>> meetingsOf(const Arrangement& plan, std::size_t loopCount) {
    std::vector<std::set<std::uint32_t>> met(loopCount);
    std::vector<std::vector<std::uint32_t>> loopsAt(plan.nodes.size());
    for (const InkEdge& edge : plan.edges) {
        for (const std::uint32_t other : loopsAt[edge.from]) {
            met[edge.loop].insert(other);
            met[other].insert(edge.loop);
        }
        loopsAt[edge.from].push_back(edge.loop);
    }
    return met;
}

/// For each loop, whether it shares some area with one that it meets and that goes the other way.
std::vector<bool> findOpposed(const Arrangement& plan, const std::vector<double>& areas,
                              const std::vector<std::set<std::uint32_t>>& met) {
    std::vector<bool> isOpposed(areas.size());
    for (const InkEdge& edge : plan.edges) {
        const std::uint32_t loop = edge.loop;
        if (met[loop].empty()) continue;
        std::map<std::uint32_t, int> windings;
        plan.wind(plan.pointBeside(edge, areas[loop] > 0 ? 1 : -1),
                  [&](const InkEdge& other, int turns) { windings[other.loop] += turns; });
        for (const auto& [other, winding] : windings) {
            if (winding != 0 && areas[other] * areas[loop] < 0 && met[loop].count(other) != 0)
                isOpposed[loop] = isOpposed[other] = true;
        }
    }
    return isOpposed;
}

/// Reverses each loop that is clear inside one which goes the same way. One that overlaps a loop
/// which goes the other way stays, as it puts ink in that hole, like the bar of a theta.
void reverseHoles(Arrangement& plan, const std::vector<Loop>& loops) {
    const std::vector<std::set<std::uint32_t>> met = meetingsOf(plan, loops.size());
    std::vector<double> areas(loops.size());
    std::transform(loops.begin(), loops.end(), areas.begin(), signedArea);
    const auto isLarger = [&](std::uint32_t a, std::uint32_t b) {
        return std::abs(areas[a]) > std::abs(areas[b]);
    };
    std::vector<std::uint32_t> order(loops.size());
    std::iota(order.begin(), order.end(), 0U);
    std::stable_sort(order.begin(), order.end(), isLarger);

    std::vector<int> weights(loops.size(), 1);
    const std::vector<bool> isOpposed = findOpposed(plan, areas, met);
    for (const std::uint32_t loop : order) {
        if (isOpposed[loop]) continue;
        std::map<std::uint32_t, int> windings;
        plan.wind(loops[loop][0], [&](const InkEdge& edge, int turns) {
            if (isLarger(edge.loop, loop) && met[loop].count(edge.loop) == 0)
                windings[edge.loop] += turns;
        });
        std::uint32_t innermost = loop;
        for (const auto& [other, winding] : windings) {
            if (winding != 0 && (innermost == loop || isLarger(innermost, other)))
                innermost = other;
        }
        if (windings[innermost] * weights[innermost] * areas[loop] > 0) weights[loop] = -1;
    }
    for (InkEdge& edge : plan.edges) edge.weight = weights[edge.loop];
}

/// Of edges that lie on each other, the first takes the weight of all.
void mergeEdges(std::vector<InkEdge>& edges) {
    std::map<std::pair<std::uint32_t, std::uint32_t>, InkEdge*> firsts;
    for (InkEdge& edge : edges) {
        const auto [found, isNew] = firsts.emplace(std::minmax(edge.from, edge.to), &edge);
        if (isNew) continue;
        found->second->weight += found->second->from == edge.from ? edge.weight : -edge.weight;
        edge.weight = 0;
    }
}

/// The edges that have ink on just one side, turned so that it is the left. The weight of one that
/// had to be turned is -1.
std::vector<InkEdge> borderEdges(const Arrangement& plan) {
    std::vector<int> leaving(plan.nodes.size());
    for (const InkEdge& edge : plan.edges) ++leaving[edge.from];
    std::vector<InkEdge> border;
    const InkEdge* last = nullptr;
    int left = 0;
    for (const InkEdge& edge : plan.edges) {
        if (edge.weight == 0) continue;
        const bool goesOn = last != nullptr && last->to == edge.from && leaving[edge.from] == 1;
        if (!goesOn) left = plan.windingLeftOf(edge);
        last = &edge;
        if (left == edge.weight) border.push_back({edge.from, edge.to, edge.loop, 1});
        if (left == 0) border.push_back({edge.to, edge.from, edge.loop, -1});
    }
    return border;
}

std::vector<Loop> joinedUp(const std::vector<Xyz>& nodes, const std::vector<InkEdge>& border) {
    std::vector<std::vector<const InkEdge*>> unused(nodes.size());
    for (const InkEdge& edge : border) unused[edge.from].push_back(&edge);
    std::vector<Loop> loops;
    for (const InkEdge& first : border) {
        Loop loop;
        std::vector<const InkEdge*>* ways = &unused[first.from];
        for (auto way = std::find(ways->begin(), ways->end(), &first); way != ways->end();) {
            const InkEdge& edge = **way;
            ways->erase(way);
            loop.push_back(nodes[edge.from]);
            if (edge.to == first.from) break;
            // Where two only touch, each keeps to its own.
            ways = &unused[edge.to];
            way = std::find_if(ways->begin(), ways->end(),
                               [&](const InkEdge* next) { return next->loop == edge.loop; });
            if (way == ways->end()) way = ways->begin();
        }
        if (loop.size() < 3) continue;
        if (first.weight < 0) {
            std::reverse(loop.begin(), loop.end());
            std::rotate(loop.begin(), loop.end() - 2, loop.end());
        }
        loops.push_back(std::move(loop));
    }
    return loops;
}

}  // namespace

std::vector<Loop> borderOfInk(const char* call, const std::vector<Loop>& loops, double tolerance) {
    Arrangement plan(call, loops, tolerance);
    reverseHoles(plan, loops);
    mergeEdges(plan.edges);
    return joinedUp(plan.nodes, borderEdges(plan));
}

}  // namespace traer::detail
