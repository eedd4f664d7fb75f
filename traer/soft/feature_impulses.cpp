// clang-format off
#include "traer/base/exact.hpp"
// clang-format on

#include "traer/soft/feature_impulses.hpp"

#include <algorithm>
#include <iterator>
#include <tuple>

namespace traer::detail {
namespace {

bool comesBefore(const FeaturePair& a, const FeaturePair& b) {
    return std::tie(a.rows, a.kind) < std::tie(b.rows, b.kind);
}

}  // namespace

template <class T>
void FeatureContacts<T>::open(Solver<T>& solver) {
    owner_ = solver.addOwner(ContactImpulses::Kind::features);
    isRecalled_ = false;
    pairs.clear();
}

template <class T>
void FeatureContacts<T>::recall(Solver<T>& solver) {
    const MovingRows<T> rows(solver);
    solver.history.latest().forEach(
        ContactImpulses::Kind::features, owner_, solver.particles.order,
        [&](const ContactImpulses::Rows& corners, const std::array<float, 4>& values) {
            const auto kind = values[3] == 1   ? FeaturePair::Kind::ballAndEdge
                              : values[3] == 2 ? FeaturePair::Kind::ballAndTriangle
                                               : FeaturePair::Kind::edgeAndEdge;
            if (!std::all_of(corners.begin(), corners.end(),
                             [&](auto row) { return rows.isPresent(row); }))
                return;
            pairs.push_back({kind, corners, 0, Xyz::of(values) * (rows.h() * rows.h())});
            shareImpulse(rows, pairs.back());
        });
}

template <class T>
void FeatureContacts<T>::warmStart(Solver<T>& solver) {
    if (!std::exchange(isRecalled_, true)) recall(solver);
    if (pairs.empty()) return;
    MovingRows<T> rows(solver);
    for (const FeaturePair& pair : pairs)
        applyImpulse(rows, pair, 1, solver.warmLever() / solver.duration());
}

template <class T>
void FeatureContacts<T>::cacheImpulses() {
    cached_.clear();
    std::copy_if(pairs.begin(), pairs.end(), std::back_inserter(cached_),
                 [](const FeaturePair& pair) { return pair.hasImpulse(); });
    pairs.clear();
}

/// A pair that is no longer near takes its impulse back.
template <class T>
void FeatureContacts<T>::matchImpulses(MovingRows<T>& rows) {
    // Impulses break ties, so that every standard library gives the same order.
    std::sort(cached_.begin(), cached_.end(), [](const FeaturePair& a, const FeaturePair& b) {
        return std::tie(a.rows, a.kind, a.impulse.x, a.impulse.y) <
               std::tie(b.rows, b.kind, b.impulse.x, b.impulse.y);
    });
    for (FeaturePair& pair : pairs) {
        const auto last = std::lower_bound(cached_.begin(), cached_.end(), pair, comesBefore);
        if (last == cached_.end() || comesBefore(pair, *last)) continue;
        pair.impulse = std::exchange(last->impulse, {});
        pair.shares = last->shares;
    }
    for (const FeaturePair& pair : cached_) applyImpulse(rows, pair, -1, rows.lever());
}

template <class T>
void FeatureContacts<T>::meet(Solver<T>& solver, double restitution, double friction) {
    MovingRows<T> rows(solver);
    for (FeaturePair& pair : pairs) {
        meetFeatures(rows, pair, restitution,
                     solver.ownFrictions.between(friction, pair.rows[0], pair.rows[3]));
    }
    if (solver.substepsLeft() != 1) return;
    for (const FeaturePair& pair : pairs) {
        if (!pair.hasImpulse()) continue;
        solver.history.next().add(ContactImpulses::Kind::features, owner_, pair.rows,
                                  pair.impulse * (1 / (rows.h() * rows.h())),
                                  static_cast<float>(pair.kind));
    }
}

template class FeatureContacts<float>;
template class FeatureContacts<double>;

}  // namespace traer::detail
