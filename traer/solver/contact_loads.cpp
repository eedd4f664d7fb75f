// clang-format off
#include "traer/base/exact.hpp"
// clang-format on

#include "traer/solver/contact_loads.hpp"

#include <utility>

namespace traer::detail {

void ContactLoads::clear() noexcept {
    pairs.clear(), particles.clear(), squash = 0, wasSplit = false;
}

void ContactLoads::noteParticles(Records all) {
    particles.resize(pairs.empty() ? 0 : all.size);
    for (std::size_t i = 0; i < particles.size(); ++i) {
        if (Access::record(particles[i]) != all.first[i])
            particles[i] = Access::handle<Owned>(all.first[i]);
    }
}

// A heap that is squashed by more than a few percent buckles and boils. Each change in the count
// disturbs it, so there are only two counts, and a wide band between their thresholds.
int ContactHistory::substepsFor(double h, int asked) {
    constexpr int underHeap = 8;
    const double substep = h / asked;
    splits_ = asked < underHeap &&
              latest().squash * substep * substep > (latest().wasSplit ? 0.0005 : 0.02);
    return splits_ ? underHeap : asked;
}

void ContactHistory::endSubstep() noexcept {
    if (!std::exchange(isWritten_, false)) return;
    std::swap(newer_, next_);
    newer_.wasSplit = splits_;
    next_.pairs.clear(), next_.squash = 0;  // Its particles are most likely those of the next too.
    hasNewer_ = true;
}

void ContactHistory::commit() noexcept {
    endSubstep();
    if (std::exchange(hasNewer_, false)) return std::swap(kept, newer_);
    kept.clear(), newer_.clear(), next_.clear();
}

}  // namespace traer::detail
