// clang-format off
#include "traer/base/exact.hpp"
// clang-format on

#include "traer/soft/liquid_walls.hpp"

#include <algorithm>
#include <cmath>

#include "traer/collision/obstacle_stage.hpp"
#include "traer/collision/shell.hpp"

namespace traer::detail {
namespace {

/// Most walls are planes, and a call through the solid would cost more than the sum.
inline Gap gapTo(const Solid& solid, const Xyz& place) {
    if (!solid.isHalfSpace()) return solid.gap(place, 0);
    const Xyz normal = Xyz::of(solid.primitive->a);
    return {dot(place, normal) - solid.primitive->size, normal};
}

double radiusOf(const Solid& solid) {
    if (!solid.primitive || solid.isHalfSpace()) return HUGE_VAL;
    // A capsule curves one way only.
    return solid.primitive->size +
           length(Xyz::of(solid.primitive->a) - Xyz::of(solid.primitive->b));
}

}  // namespace

template <class T>
void LiquidWalls<T>::list(Solver<T>& solver, const MovingRows<T>& rows, const Drops<T>& drops) {
    obstacles_.clear();
    forEachObstacle(solver, [&](const ObstacleContacts<T>& each) { obstacles_.push_back(&each); });
    near_.clear();
    beside_.clear();
    std::vector<Piece> pieces;
    for (std::uint32_t i = 0; i < drops.rows.size() && !obstacles_.empty(); ++i) {
        const std::uint32_t row = drops.rows[i];
        const Xyz place = rows.position(row);
        const double reach =
            1.2 * drops.reach + rows.radius(row) + length(rows.flight(row)) * solver.substepsLeft();
        const std::size_t before = beside_.size();
        for (const ObstacleContacts<T>* const obstacle : obstacles_) {
            const Solid& solid = obstacle->solid();
            const double most =
                reach + solid.sweep + (solid.moved == Xyz{} ? 0 : length(solid.moved));
            if (!(gapTo(solid, place + solid.behind).distance < most) || !obstacle->hasRow(row))
                continue;
            if (solid.shell == nullptr || solid.shell->findPieces(solid.shell->at(0), place, 0,
                                                                  -HUGE_VAL, most, pieces) < most)
                beside_.push_back(obstacle);
        }
        if (beside_.size() > before)
            near_.push_back({i, static_cast<std::uint32_t>(beside_.size())});
    }
    touched_.assign(drops.rows.size(), nullptr);
    sums_.resize(near_.size());
    shares_.resize(solver.ledger.weighs() ? near_.size() : 0);
}

template <class T>
void LiquidWalls<T>::findFacets(const Solver<T>& solver, std::size_t near, const Xyz& place,
                                double reach, std::vector<Piece>& pieces,
                                std::vector<Facet>& facets) const {
    facets.clear();
    for (std::size_t k = near == 0 ? 0 : near_[near - 1].end; k < near_[near].end; ++k) {
        const Solid& solid = beside_[k]->solid();
        if (solid.shell == nullptr) {
            const Gap gap = gapTo(solid, place + solid.lagAt(solver.share.begun()));
            if (!(gap.distance < reach)) continue;
            facets.emplace_back() = {gap.distance, gap.normal, solid.velocity * solver.h(),
                                     beside_[k], radiusOf(solid)};
            continue;
        }
        const Shell::Moment from = solid.shell->at(solver.share.begun()),
                            to = solid.shell->at(solver.share.toCome);
        pieces.clear();
        solid.shell->findPieces(from, place, 0, reach, reach, pieces);
        for (const Piece& piece : pieces) {
            const Gap gap = piece.gap(place, 0);
            const Xyz flight =
                solid.sweep > 0 ? solid.shell->carry(piece.index, place, from, to) - place : Xyz{};
            facets.push_back({gap.distance, gap.normal, flight, beside_[k]});
        }
    }
}

template <class T>
void LiquidWalls<T>::Shares::add(const Facet& facet, const BoundarySums& own, double share) {
    for (std::size_t i = 0; i < count; ++i) {
        sums[i].slope = sums[i].slope * (1 - share);
        sums[i].pull = sums[i].pull * (1 - share);
    }
    facets[count] = facet;
    sums[count++] = own;
}

template <class T>
void LiquidWalls<T>::sumFacets(const Solver<T>& solver, std::vector<Facet>& facets,
                               std::size_t near, Drops<T>& drops) {
    const LiquidKernel& kernel = *drops.kernel;
    const std::size_t k = drops.placeOf(near_[near].member);
    const Xyz flight = flightIn(drops, k);
    BoundarySums sums{};
    double open = 1, wallDensityRate = 0;
    const auto isNearer = [](const Facet& a, const Facet& b) { return a.distance < b.distance; };
    std::size_t counted = 0;
    std::array<double, Shares::most> weights{};
    for (auto next = facets.begin(); next != facets.end() && counted < Shares::most; ++next) {
        std::iter_swap(next, std::min_element(next, facets.end(), isNearer));
        const Facet facet = *next;
        double weight = drops.isFlat && facet.normal.z * facet.normal.z > 0.9 ? 0 : 1;
        for (std::size_t i = 0; i < counted; ++i) {
            const Gap nearer = {facets[i].distance, facets[i].normal};
            weight *=
                leftBy(weights[i], exposureOf({facet.distance, facet.normal}, nearer, drops.reach));
        }
        if (!(weight > 0)) continue;
        if (counted == 0 && facet.distance * kernel.spacings < touchingSpacings * drops.reach)
            touched_[near_[near].member] = facet.wall;
        weights[counted] = weight;
        facets[counted++] = facet;
        const double distance = facet.distance / drops.reach;
        const LiquidKernel::Beyond beyond = kernel.beyondWall(distance, facet.radius / drops.reach);
        const double share = weight * beyond.share, slope = weight * beyond.slope * open,
                     drag = dragOf(slope, distance, kernel);
        const Xyz slip = flight - facet.flight * (1 / drops.reach);
        const BoundarySums own = {facet.normal * slope,
                                  facet.normal * (weight * open * beyond.pull), drag, slip * drag};
        sums = {sums.slope * (1 - share) + own.slope, sums.pull * (1 - share) + own.pull,
                sums.drag + own.drag, sums.slip + own.slip};
        if (!shares_.empty()) shares_[near].add(facet, own, share);
        wallDensityRate = wallDensityRate * (1 - share) - slope * dot(slip, facet.normal);
        open *= 1 - share;
    }
    // The layer at a wall hardly mixes with the rest, so light drops keep out of it.
    const double repulsion =
        drops.traits.empty()
            ? 1
            : 1 + 0.6 * std::clamp(5.0 - 5 * drops.columns.density[k] / drops.heavy, 0.0, 1.0);
    noteBoundary(repulsion * (1 - open), repulsion * wallDensityRate, sums.slope,
                 near_[near].member, solver, drops);
    sums.slope = sums.slope * repulsion;
    sums_[near] = sums;
    for (std::size_t i = 0; i < counted && !shares_.empty(); ++i)
        shares_[near].sums[i].slope = shares_[near].sums[i].slope * repulsion;
}

template <class T>
void LiquidWalls<T>::measure(const Solver<T>& solver, const MovingRows<T>& rows, Drops<T>& drops) {
    const std::size_t count = near_.size(), tasks = solver.particles.tasksFor(16 * count);
    scratch_.resize(std::max(tasks, scratch_.size()));
    solver.particles.threads().run(tasks, [&](std::size_t task) {
        auto& [pieces, facets] = scratch_[task];
        for (std::size_t i = count * task / tasks; i < count * (task + 1) / tasks; ++i) {
            const std::uint32_t row = drops.rows[near_[i].member];
            sums_[i].drag = 0;
            touched_[near_[i].member] = nullptr;
            if (!shares_.empty()) shares_[i].count = 0;
            if (drops.placeOf(near_[i].member) == noRow) continue;
            // A wall is half a spacing from a drop that is kept further off.
            const double wider =
                std::max(rows.radius(row) - solver.liquidIn(row)->spacing / 2, 0.0);
            findFacets(solver, i, rows.startPosition(row), drops.reach + wider, pieces, facets);
            for (Facet& facet : facets) facet.distance -= wider;
            sumFacets(solver, facets, i, drops);
        }
    });
}

template <class T>
void LiquidWalls<T>::push(const Solver<T>& solver, Drops<T>& drops) const {
    for (std::size_t i = 0; i < near_.size(); ++i) {
        if (sums_[i].drag > 0) pushOff(sums_[i], near_[i].member, solver, drops);
    }
}

template <class T>
void LiquidWalls<T>::report(Solver<T>& solver, const MovingRows<T>& rows,
                            const Drops<T>& drops) const {
    for (std::size_t i = 0; i < shares_.size(); ++i) {
        const std::uint32_t row = drops.rows[near_[i].member];
        if (!(sums_[i].drag > 0) || rows.mobility(row) == 0) continue;
        const BoundaryGains gains = gainsOf(sums_[i].drag, near_[i].member, solver, drops);
        const double scale = -drops.reach / (rows.mobility(row) * rows.h());
        for (std::size_t k = 0; k < shares_[i].count; ++k) {
            const Facet& facet = shares_[i].facets[k];
            solver.ledger.bear(facet.wall->stage.rule, gains.impulseOf(shares_[i].sums[k]) * scale,
                               rows.startPosition(row) - facet.normal * facet.distance);
        }
    }
}

template class LiquidWalls<float>;
template class LiquidWalls<double>;

}  // namespace traer::detail
