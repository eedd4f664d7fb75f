// clang-format off
#include "traer/base/exact.hpp"
// clang-format on

#include "traer/collision/pair_contacts.hpp"

#include <algorithm>
#include <cmath>

#include "traer/base/checks.hpp"
#include "traer/collision/contact_kernels.hpp"

namespace traer::detail {

template <class T>
void PairContacts<T>::join(Stage<T>& stage, double restitution, double friction) {
    auto& contacts = stage.template keep<PairContacts>();
    contacts.restitution_ = static_cast<T>(restitution);
    contacts.friction_ = static_cast<T>(friction);
    stage.onScene = [](Stage<T>& own, Solver<T>& solver) {
        static_cast<PairContacts*>(own.state)->run(own, solver);
    };
}

template <class T>
void PairContacts<T>::listMembers(const Stage<T>& stage, const Packed<T>& particles) {
    rows_.clear();
    for (std::size_t i = 0; i < stage.memberCount(particles); ++i) {
        const std::size_t row = stage.rowOf(i);
        if ((particles.flags[row] & (RowFlags::removed | RowFlags::nonFinite)) != 0) continue;
        if (!(particles.radius[row] >= 0))
            requireNotNegative("Collisions", "a particle's radius", particles.radius[row]);
        rows_.push_back(static_cast<std::uint32_t>(row));
    }
}

/// Two that a link holds closer than their radii would fight it for ever. A spring that would put
/// one's centre inside the other is taken as only a pull, which leaves them touching.
template <class T>
void PairContacts<T>::listTies(const Packed<T>& particles) {
    ties_.clear();
    for (const Links* links : {&particles.graph().springs, &particles.graph().constraints}) {
        for (const Record* record : links->registry.records()) {
            const LinkData<T>& link = linkData<T>(record);
            const std::size_t a = particles.rowOf(link.ends.a), b = particles.rowOf(link.ends.b);
            if (!link.on || record->slot == Record::removed || std::max(a, b) >= particles.size())
                continue;
            const T length = link.settings[link.rigid ? 1 : 2];
            const bool holds =
                link.rigid || (length >= std::max(particles.radius[a], particles.radius[b]) &&
                               link.settings[0] > 0);
            if (holds && length < particles.radius[a] + particles.radius[b])
                ties_.emplace_back(std::min(a, b), std::max(a, b));
        }
    }
    std::sort(ties_.begin(), ties_.end());
}

/// A margin covers a particle's flight to the end of the tick, and some jostling. Beyond its radius
/// it would list too many pairs. If one particle would soon cross its own, none is worth having.
template <class T>
void PairContacts<T>::chooseMargins(const Solver<T>& solver) {
    const Packed<T>& particles = solver.particles;
    const T perSubstep = std::abs(solver.h() / particles.velocityUnit());
    const auto ahead = static_cast<T>(solver.substepsLeft() - 1);
    bool worthwhile = ahead > 0;
    listedAt_.resize(4 * rows_.size());
    for (std::size_t i = 0; i < rows_.size(); ++i) {
        const std::size_t row = rows_[i];
        const T* const v = &particles.velocity[4 * row];
        const T move = perSubstep * std::sqrt(v[0] * v[0] + v[1] * v[1] + v[2] * v[2]),
                radius = particles.radius[row];
        std::copy_n(&particles.position[4 * row], 3, &listedAt_[4 * i]);
        listedAt_[4 * i + 3] = std::min(radius, T(0.3) * radius + move * ahead);
        worthwhile = worthwhile && T(1.5) * move <= radius;
    }
    for (std::size_t i = 0; i < rows_.size() && !worthwhile; ++i) listedAt_[4 * i + 3] = 0;
}

template <class T>
bool PairContacts<T>::isListGood(const Packed<T>& particles) const {
    for (std::size_t i = 0; i < rows_.size(); ++i) {
        const T *const now = &particles.position[4 * std::size_t{rows_[i]}], *const then =
                                                                                 &listedAt_[4 * i];
        const T x = now[0] - then[0], y = now[1] - then[1], z = now[2] - then[2];
        if (x * x + y * y + z * z > then[3] * then[3]) return false;
    }
    return true;
}

template <class T>
void PairContacts<T>::findNeighbours(const Solver<T>& solver) {
    chooseMargins(solver);
    const Packed<T>& particles = solver.particles;
    search_.clear();
    for (std::size_t i = 0; i < rows_.size(); ++i) {
        const T* const at = &listedAt_[4 * i];
        search_.add({at[0], at[1], at[2]}, static_cast<double>(particles.radius[rows_[i]]) + at[3],
                    particles.inverseMass[rows_[i]] == 0);
    }
    search_.find(pairs_, particles.threads());
    if (ties_.empty()) return;
    const auto isTied = [this](const PointGrid::Pair& pair) {
        const auto [a, b] = std::minmax(rows_[pair.first], rows_[pair.second]);
        return std::binary_search(ties_.begin(), ties_.end(), PointGrid::Pair(a, b));
    };
    pairs_.erase(std::remove_if(pairs_.begin(), pairs_.end(), isTied), pairs_.end());
}

template <class T>
void PairContacts<T>::colour(const Packed<T>& particles) {
    taken_.assign(rows_.size(), 0);
    colourOf_.resize(pairs_.size());
    for (std::size_t i = 0; i < pairs_.size(); ++i) {
        const auto [a, b] = pairs_[i];
        const bool moves = particles.inverseMass[rows_[a]] + particles.inverseMass[rows_[b]] != 0;
        colourOf_[i] = moves ? firstFreeColour(taken_[a] | taken_[b]) : 0;
        if (moves) taken_[a] |= setOf(colourOf_[i]), taken_[b] |= setOf(colourOf_[i]);
    }
    order_.sort(colourOf_);
    a_.resize(pairs_.size()), b_.resize(pairs_.size()), reach_.resize(pairs_.size());
    for (std::size_t i = 0; i < pairs_.size(); ++i) {
        const auto [a, b] = pairs_[order_.items[i]];
        a_[i] = 4 * rows_[a], b_[i] = 4 * rows_[b];
        reach_[i] = particles.radius[rows_[a]] + particles.radius[rows_[b]];
    }
}

template <class T>
void PairContacts<T>::run(const Stage<T>& stage, Solver<T>& solver) {
    Packed<T>& particles = solver.particles;
    particles.gather();
    const bool fresh = std::exchange(epoch_, solver.epoch()) != solver.epoch();
    if (fresh) listMembers(stage, particles), listTies(particles);
    if (fresh || !isListGood(particles)) findNeighbours(solver), colour(particles);

    const ContactRows<T> rows = {particles.position.data(), particles.velocity.data(),
                                 solver.start().position, solver.start().velocity};
    const Response<T> response = {
        restitution_, friction_, solver.h() / particles.velocityUnit(), {}, {}};
    const auto meet = [&, run = contactKernels<T>().meetPairs](std::size_t first,
                                                               std::size_t count) {
        run(rows,
            {a_.data() + first, b_.data() + first, reach_.data() + first, count,
             particles.inverseMass.data(), particles.touching.data(), isTouching_.data()},
            response);
    };
    isTouching_.resize(particles.size());
    for (const std::uint32_t row : rows_) isTouching_[row] = 0;
    order_.forEachColour([&](std::size_t begin, std::size_t end, bool serial) {
        for (std::size_t i = begin; i < end && serial; ++i) meet(i, 1);
        if (serial) return;
        particles.split(end - begin, 4,
                        [&](std::size_t from, std::size_t to) { meet(begin + from, to - from); });
    });
    for (const std::uint32_t row : rows_) particles.touching[row] = isTouching_[row];
    solver.noteMoves();
}

template class PairContacts<float>;
template class PairContacts<double>;

}  // namespace traer::detail
