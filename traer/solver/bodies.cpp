// clang-format off
#include "traer/base/exact.hpp"
// clang-format on

#include "traer/solver/bodies.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "traer/base/xyz.hpp"

namespace traer::detail {
namespace {

/// Calls `visit(a, b, isSpring)` with the rows of each link's ends. Only the second can have none.
template <class Visit>
void forEachJoin(const Graph& graph, const RowOrder& order, Visit visit) {
    for (const Links* const links : {&graph.springs, &graph.constraints}) {
        for (const Record* const link : links->registry.records()) {
            const std::uint32_t a = order.rowOf(linkEnds(link).a->slot),
                                b = order.rowOf(linkEnds(link).b->slot);
            if (link->slot != Record::removed && a != b && std::min(a, b) < order.size())
                visit(std::min(a, b), std::max(a, b), links == &graph.springs);
        }
    }
}

}  // namespace

void Bodies::update(const Graph& graph, const RowOrder& order) {
    const decltype(foundAt_) versions = {
        graph.particles.version(), graph.springs.registry.version(),
        graph.constraints.registry.version(), order.size(), order.version()};
    if (versions == foundAt_ && ties_ == foundTies_) return;
    foundAt_ = {};
    ++version_;
    bodies_.clear();
    rows_.clear();
    indices_.clear();
    if (graph.springs.registry.size() + graph.constraints.registry.size() + ties_.size() != 0) {
        find(graph, order);
        count(graph, order);
    }
    foundTies_ = ties_;
    foundAt_ = versions;
}

void Bodies::find(const Graph& graph, const RowOrder& order) {
    const std::size_t size = order.size();
    sets_.reset(size);
    degrees_.assign(size, 0);
    indices_.assign(size, none);
    forEachJoin(graph, order, [&](std::uint32_t a, std::uint32_t b, bool /*isSpring*/) {
        ++degrees_[a];
        indices_[a] = 0;
        if (b < size) {
            ++degrees_[b];
            indices_[b] = 0;
            sets_.join(a, b);
        }
    });
    for (const Tied& tied : ties_) {
        indices_[tied.a] = indices_[tied.b] = 0;
        sets_.join(tied.a, tied.b);
    }
    for (std::uint32_t row = 0; row < size; ++row) {
        if (indices_[row] == none) continue;
        const std::uint32_t root = sets_.rootOf(row);
        if (root == row) bodies_.emplace_back().neighbours = {row, row};
        indices_[row] =
            root == row ? static_cast<std::uint32_t>(bodies_.size() - 1) : indices_[root];
        ++bodies_[indices_[row]].end;
    }
    std::uint32_t total = 0;
    for (Body& body : bodies_) {
        body.begin = total;
        total += body.end;
        body.end = body.begin;
    }
    rows_.resize(total);
    for (std::uint32_t row = 0; row < size; ++row) {
        if (indices_[row] == none) continue;
        Body& body = bodies_[indices_[row]];
        rows_[body.end++] = row;
        body.mostLinks = std::max(body.mostLinks, degrees_[row]);
    }
}

void Bodies::count(const Graph& graph, const RowOrder& order) {
    const std::size_t size = order.size();
    for (const Tied& tied : ties_) {
        Body& body = bodies_[indices_[tied.a]];
        ++body.ties;
        body.neighbours = {tied.a, tied.b};
        body.rigidTies += tied.kind == Tie::rigid ? 1 : 0;
        body.hasLaws = body.hasLaws || tied.kind == Tie::law;
    }
    forEachJoin(graph, order, [&](std::uint32_t a, std::uint32_t b, bool isSpring) {
        Body& body = bodies_[indices_[a]];
        if (body.links++ == 0 && b < size) body.neighbours = {a, b};
        body.distanceConstraints += isSpring ? 0 : 1;
        body.anchors += b < size ? 0 : 1;
    });
}

/// Rods alone make a body rigid if they are as many as the ways in which it could change its shape
/// (Maxwell, 1864).
template <class T>
void Bodies::weigh(const Packed<T>& particles) {
    anyIsRigid_ = false;
    bool anyIsBraced = false;
    const auto place = [&](std::size_t row) { return Xyz::of(&particles.position[4 * row]); };
    for (Body& body : bodies_) {
        T least = HUGE_VALF, greatest = 0;
        bool isFlat = true;
        body.pins = 0;
        for (std::size_t i = body.begin; i < body.end; ++i) {
            const T inverseMass = particles.inverseMass[rows_[i]];
            if (inverseMass == 0) ++body.pins;
            if (inverseMass != 0) least = std::min(least, inverseMass);
            greatest = std::max(greatest, inverseMass);
            isFlat = isFlat && place(rows_[i]).z == place(rows_[body.begin]).z;
        }
        body.massRatio = greatest / least;
        body.spacing = length(place(body.neighbours[0]) - place(body.neighbours[1]));
        const bool isMatched = body.rigidTies + 1 >= body.size();
        const bool isBraced = isFlat ? body.distanceConstraints + 3 >= 2 * body.size()
                                     : body.distanceConstraints + 6 >= 3 * body.size();
        body.isRigid = body.isFree() && (isMatched || isBraced);
        anyIsRigid_ = anyIsRigid_ || body.isRigid;
        anyIsBraced = anyIsBraced || (body.isRigid && !isMatched);
    }
    if (anyIsBraced) discountRopes(particles);
}

template <class T>
void Bodies::measureSpacings(Records particles) {
    const auto place = [&](std::size_t row) {
        return Xyz::of(particleData<T>(particles.first[row]).position);
    };
    for (Body& body : bodies_)
        body.spacing = length(place(body.neighbours[0]) - place(body.neighbours[1]));
}

template <class T>
void Bodies::discountRopes(const Packed<T>& particles) {
    for (const Record* const record : particles.graph().constraints.registry.records()) {
        const LinkData<T>& link = linkData<T>(record);
        const std::uint32_t index = indexOf(particles.rowOf(link.ends.a));
        if (index == none || (link.on && link.settings[0] == link.settings[1])) continue;
        Body& body = bodies_[index];
        body.isRigid = body.isRigid && body.rigidTies + 1 >= body.size();
    }
}

template void Bodies::measureSpacings<float>(Records);
template void Bodies::measureSpacings<double>(Records);
template void Bodies::weigh(const Packed<float>&);
template void Bodies::weigh(const Packed<double>&);

void Bodies::untie() noexcept { ties_.clear(); }

void Bodies::tie(std::uint32_t a, std::uint32_t b, Tie kind) { ties_.push_back({a, b, kind}); }

void Bodies::tie(const std::vector<Tied>& all) {
    ties_.insert(ties_.end(), all.begin(), all.end());
}

}  // namespace traer::detail
