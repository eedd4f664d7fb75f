// How `ObstacleContacts` tells which particles may have reached its solid. Only
// obstacle_contacts.cpp includes this, so that the inner loops are inline.
#pragma once

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

#include "traer/base/finite.hpp"
#include "traer/collision/obstacle_contacts.hpp"

namespace traer::detail {

/// What a `clearUntil` must exceed to rule out a contact in this substep.
template <class T>
double ObstacleContacts<T>::reachIn(Tile<T>& tile) const {
    return tile.travelled() + speed_ * std::abs(tile.h) + distanceMoved_;
}

/// All of a convex shape is behind the plane that touches it nearest to the box's centre.
template <class T>
double ObstacleContacts<T>::clearUntil(Tile<T>& tile) const {
    const TileBounds& box = tile.bounds();
    const Xyz low = Xyz::of(box.low), high = Xyz::of(box.high);
    if (!isFiniteNumber(dot(high - low, {1, 1, 1}) + box.radius)) return 0;
    const auto [distance, n] = gapIn(tile, (low + high) * 0.5, box.radius);
    if (solid_->shell != nullptr)
        return box.travelled + 0.999 * (distance - length(high - low) / 2);
    return box.travelled +
           0.999 * (distance - dot({std::abs(n.x), std::abs(n.y), std::abs(n.z)}, high - low) / 2);
}

/// A box is so quickly measured that the members which are not listed need no memos.
template <class T>
void ObstacleContacts<T>::listNearBox(Tile<T>& tile, Memo* memos) {
    TileMemo& whole = tiles_[tile.index];
    const Xyz lag = solid_->lagAt(tile.share.toCome), from = solid_->box->low - lag,
              to = solid_->box->high - lag;
    T low[3], high[3];
    from.store(low);
    to.store(high);
    if (from.z == to.z) {
        low[2] = -std::numeric_limits<T>::infinity();
        high[2] = std::numeric_limits<T>::infinity();
    }
    // A row may have come right through it in this substep.
    const double within =
        whole.horizon + tile.bounds().radius + relativeRounding * (length(from) + length(to));
    // Those that were listed before keep what was learnt of them.
    RowSet wasListed;
    for (std::size_t k = 0; k < whole.due.size() && whole.asked; ++k) wasListed.add(whole.due[k]);
    whole.due.clear();
    contactKernels<T>()
        .findNearBox(tile.rows.position, tile.rows.size, low, high,
                     static_cast<T>(std::min(1.001 * within, 1e38)))
        .forEach([&](std::size_t i) {
            if (i >= tile.rows.size) return;
            if (!wasListed.has(i)) memos[i].forget();
            whole.due.push_back(static_cast<std::uint8_t>(i));
        });
}

/// The horizon is where the tile's fastest row may get to in what is left of the tick.
template <class T>
void ObstacleContacts<T>::listDue(Tile<T>& tile, Memo* memos) {
    TileMemo& whole = tiles_[tile.index];
    const double left = remembers_ ? tile.share.toCome / (1 - tile.share.toCome) : 0;
    whole.horizon = 1.001 * reachIn(tile) + 1.5 * left * tile.travelled();
    if (solid_->box && stage.everyRow && whole.horizon < 1e30) return listNearBox(tile, memos);
    const auto [first, last] = stage.membersIn(tile);
    for (std::size_t k = 0; k < last - first && (!whole.asked || solid_->box); ++k)
        memos[k].forget();
    whole.due.clear();
    for (std::size_t k = 0; k < last - first; ++k) {
        if (!(whole.horizon < memos[k].clearUntil))
            whole.due.push_back(static_cast<std::uint8_t>(k));
    }
}

/// Calls `ask(i, memo)` for the clearance of each member that may have used up its last.
template <class T>
template <class Ask>
void ObstacleContacts<T>::forEachDue(Tile<T>& tile, const T* inverseMass, Ask ask) {
    const std::size_t first = stage.membersIn(tile).first;
    TileMemo& whole = tiles_[tile.index];
    Memo once[tileSize];
    Memo* const memos = remembers_ ? &memos_[first] : once;
    const double travelled = tile.travelled(), reach = reachIn(tile);
    if (!whole.asked || !(reach <= whole.horizon)) listDue(tile, memos);
    double soonest = whole.horizon;
    for (const std::size_t k : whole.due) {
        const std::size_t i = stage.rowOf(first + k) - tile.firstRow;
        if (tile.rows.inverseMass[i] == 0) continue;
        Memo& memo = memos[k];
        if (!(reach < memo.clearUntil) && inverseMass[i] != 0)
            memo.clearUntil = static_cast<float>(0.99999 * (travelled + ask(i, memo)));
        soonest = std::min<double>(soonest, memo.clearUntil);
    }
    whole.clearUntil = soonest;
    whole.asked = remembers_;
}

template <class T>
bool ObstacleContacts<T>::isInReach(Tile<T>& tile) {
    TileMemo& whole = tiles_[tile.index];
    if (whole.epoch == tile.epoch && reachIn(tile) < whole.clearUntil && !expelsIn(tile))
        return false;
    if (const auto [first, last] = stage.membersIn(tile); first == last || !stage.isInSystem())
        return false;
    if (std::exchange(whole.epoch, tile.epoch) != tile.epoch) {
        whole.clearUntil = clearUntil(tile);
        whole.asked = false;
    }
    return !(reachIn(tile) < whole.clearUntil) || expelsIn(tile);
}

template <class T>
void ObstacleContacts<T>::addIfNear(const Tile<T>& tile, std::size_t i,
                                    std::vector<NearObstacle<T>>& nearby) const {
    if (!hasRow(tile.firstRow + i) || !stage.isInSystem()) return;
    const BallPath path = pathOf(tile, i);
    if (solid_->shell != nullptr) return addNearPieces(tile, i, path, nearby);
    if (gapIn(tile, path.to, radiusOf(tile, i)).distance <= reachOf(path))
        nearby.push_back({this, path, solid_->velocity});
}

template <class T>
void ObstacleContacts<T>::markNear(Tile<T>& tile, const All& inReach, std::uint8_t* marks) {
    if (solid_->shell != nullptr) return markNearPieces(tile, inReach, marks);
    forEachDue(tile, tile.rows.inverseMass, [&](std::size_t i, Memo& memo) {
        const BallPath path = pathOf(tile, i);
        const Gap end = gapIn(tile, path.to, radiusOf(tile, i));
        if (!(end.distance <= reachOf(path))) {
            end.normal.store(memo.normal);
            return end.distance;
        }
        marks[i] = 1;
        memo.forget();
        return 0.0;
    });
}

}  // namespace traer::detail
