// How the contacts between balls are listed afresh, and keep their impulses.

// clang-format off
#include "traer/base/exact.hpp"
// clang-format on

#include <utility>

#include "traer/collision/pair_contacts.hpp"

namespace traer::detail {

/// Pairs that are warm started go first, so that they fill whole vectors.
template <class T>
void PairContacts<T>::colour(const Packed<T>& particles) {
    const std::size_t count = neighbours.pairs().size();
    taken_.assign(neighbours.rows().size(), 0);
    colourOf_.resize(count);
    entryOf_.assign(count, 0);
    std::vector<std::uint32_t>& mayBeCached = order_.items;  // It is free until they are sorted.
    mayBeCached.resize(count);
    // Stores of bytes could alias the vectors themselves.
    PointGrid::Pair* const pairs = neighbours.pairs().data();
    const std::uint32_t* const rows = neighbours.rows().data();
    const T* const w = particles.inverseMass.data();
    ColourSet* const taken = taken_.data();
    std::uint8_t* const colours = colourOf_.data();
    std::size_t known = 0, kept = 0;
    for (std::uint32_t i = 0; i < count && anyImpulse_; ++i) {
        mayBeCached[known] = i;
        known += cache_.mayHave(rows[pairs[i].first], rows[pairs[i].second]) ? 1U : 0U;
    }
    for (std::size_t k = 0; k < known; ++k) {
        PointGrid::Pair& pair = pairs[mayBeCached[k]];
        const std::uint32_t index = cache_.find(rows[pair.first], rows[pair.second]);
        auto& entry = cache_.entries[index];
        if (entry.isTaken || w[entry.a] + w[entry.b] == 0) continue;
        if (rows[pair.first] != entry.a) std::swap(pair.first, pair.second);
        entry.isTaken = true;
        entryOf_[kept] = index;
        std::swap(pair, pairs[kept++]);
    }
    for (std::size_t i = 0; i < count; ++i) {
        const auto [a, b] = pairs[i];
        colours[i] = w[rows[a]] + w[rows[b]] != 0 ? firstFreeColour(taken[a] | taken[b]) : 0;
        if (colours[i] != 0) {
            taken[a] |= setOf(colours[i]);
            taken[b] |= setOf(colours[i]);
        }
    }
    order_.sort(colourOf_);
    isColoured_ = true;
}

template <class T>
void PairContacts<T>::fillColumns(const Solver<T>& solver) {
    const std::vector<PointGrid::Pair>& pairs = neighbours.pairs();
    pairs_.reset(pairs.size());
    const std::uint32_t* const rows = neighbours.rows().data();
    const T* const radius = neighbours.radii();
    const T* const w = solver.particles.inverseMass.data();
    for (std::size_t i = 0; i < pairs.size(); ++i) {
        const std::uint32_t item = order_.items[i];
        const std::uint32_t a = rows[pairs[item].first], b = rows[pairs[item].second];
        pairs_.a[i] = 4 * a;
        pairs_.b[i] = 4 * b;
        pairs_.reach[i] = radius[a] + radius[b];
        pairs_.share[i] = w[a] / (w[a] + w[b]);
        if (entryOf_[item] != 0)
            pairs_.setImpulse(i, Xyz::of(cache_.entries[entryOf_[item]].impulse));
    }
    if (neighbours.sizes != nullptr)
        neighbours.sizes->shorten(pairs_.a.data(), pairs_.b.data(), pairs_.reach.data(),
                                  pairs.size());
}

template <class T>
void PairContacts<T>::listOfBodies(const Solver<T>& solver) {
    ofBodies_.clear();
    betweenBodies_ = 0;
    for (std::uint32_t i = 0; i < pairs_.size() && solver.seeksBodyContacts(); ++i) {
        const std::uint32_t a = solver.bodies.indexOf(pairs_.a[i] / 4),
                            b = solver.bodies.indexOf(pairs_.b[i] / 4);
        if (a == Bodies::none && b == Bodies::none) continue;
        ofBodies_.push_back(i);
        if (a != b) std::swap(ofBodies_.back(), ofBodies_[betweenBodies_++]);
    }
}

/// A pair that is no longer near takes its impulse back.
template <class T>
void PairContacts<T>::relist(Solver<T>& solver) {
    Packed<T>& particles = solver.particles;
    if (anyImpulse_) cache_.reset(neighbours.radii(), particles.size());
    for (std::size_t i = 0; i < pairs_.size() && anyImpulse_; ++i) {
        if (!pairs_.hasImpulse(i)) continue;
        cache_.add({pairs_.a[i] / 4,
                    pairs_.b[i] / 4,
                    0,
                    pairs_.share[i],
                    {pairs_.impulse[0][i], pairs_.impulse[1][i], pairs_.impulse[2][i]},
                    false});
    }
    neighbours.search(solver, anyPressed_);
    colour(particles);
    fillColumns(solver);
    if (grains) {
        grains->setFrictions(pairs_, friction_, particles.size(), entryOf_);
    } else if (friction_ == 0) {
        pairs_.setFrictions(solver.ownFrictions);
    }
    listOfBodies(solver);
    damper_.forgetHeaps();
    for (std::size_t i = 0; i < cache_.entries.size() && anyImpulse_; ++i) {
        const auto& entry = cache_.entries[i];
        if (entry.isTaken) continue;
        for (const auto& [row, share] :
             {std::pair(entry.a, entry.share), {entry.b, entry.share - 1}}) {
            for (std::size_t axis = 0; axis < 3; ++axis) {
                particles.velocity[4 * row + axis] -= share * entry.impulse[axis];
                particles.position[4 * row + axis] -= share * entry.impulse[axis] * solver.lever();
            }
        }
    }
}

template void PairContacts<float>::relist(Solver<float>&);
template void PairContacts<double>::relist(Solver<double>&);

}  // namespace traer::detail
