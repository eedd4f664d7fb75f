// clang-format off
#include "traer/base/exact.hpp"
// clang-format on

#include "traer/collision/pair_contacts.hpp"

#include <algorithm>
#include <cmath>

#include "traer/collision/contact_kernels.hpp"
#include "traer/collision/joining.hpp"

namespace traer::detail {
namespace {

template <class T>
T squaredLength(const T* v) {
    return v[0] * v[0] + v[1] * v[1] + v[2] * v[2];
}

}  // namespace

template <class T>
PairContacts<T>& PairContacts<T>::join(Solver<T>& solver, Stage<T>& stage, double restitution,
                                       double friction, const T* gravity, ContactHistory& history) {
    auto& contacts = stage.template keep<PairContacts>();
    contacts.restitution_ = static_cast<T>(restitution);
    contacts.friction_ = static_cast<T>(friction);
    std::copy_n(gravity, 3, contacts.gravity_);
    contacts.history_ = &history;
    contacts.neighbours.period.size = {}, contacts.neighbours.sizes = nullptr;
    solver.keepStartVelocity();
    stage.onScene = [](Stage<T>& own, Solver<T>& running) {
        static_cast<PairContacts*>(own.state)->run(own, running);
    };
    Stage<T>& last = solver.addStage(Stage<T>::Phase::finish);
    last.state = &contacts;
    last.onTile = [](Stage<T>& own, Tile<T>& tile) {
        static_cast<const PairContacts*>(own.state)->limitSpeeds(tile);
    };
    return contacts;
}

/// Pairs that touched keep their colours. They also go first, so that they fill whole vectors.
template <class T>
void PairContacts<T>::colour(const Packed<T>& particles) {
    const std::size_t count = neighbours.pairs().size();
    taken_.assign(neighbours.rows().size(), 0);
    colourOf_.resize(count), loadOf_.assign(count, NearPairs<T>::apart);
    std::vector<std::uint32_t>& mayHaveTouched = order_.items;  // It is free until they are sorted.
    mayHaveTouched.resize(count);
    // Stores of bytes could alias the vectors themselves.
    PointGrid::Pair* const pairs = neighbours.pairs().data();
    const std::uint32_t* const rows = neighbours.rows().data();
    const T* const w = particles.inverseMass.data();
    ColourSet* const taken = taken_.data();
    std::uint8_t* const colours = colourOf_.data();
    std::size_t known = 0, kept = 0;
    for (std::uint32_t i = 0; i < count; ++i) {
        mayHaveTouched[known] = i;
        known += recalled_.mayHave(rows[pairs[i].first], rows[pairs[i].second]) ? 1U : 0U;
    }
    for (std::size_t k = 0; k < known; ++k) {
        const std::size_t i = mayHaveTouched[k];
        const auto [a, b] = pairs[i];
        const auto& last = recalled_.find(rows[a], rows[b]);
        const ColourSet own = last.colour == 0 ? 0 : setOf(last.colour) & ~(taken[a] | taken[b]);
        const std::size_t at = own != 0 ? kept++ : i;
        pairs[i] = pairs[at], loadOf_[i] = loadOf_[at];
        pairs[at] = {a, b}, loadOf_[at] = last.load, colours[at] = last.colour;
        taken[a] |= own, taken[b] |= own;
    }
    for (std::size_t i = 0; i < count; ++i) {
        const auto [a, b] = pairs[i];
        if (w[rows[a]] + w[rows[b]] == 0) {
            colours[i] = 0, loadOf_[i] = NearPairs<T>::apart;
        } else if (i >= kept) {
            const std::uint8_t own = firstFreeColour(taken[a] | taken[b]);
            taken[a] |= setOf(own), taken[b] |= setOf(own), colours[i] = own;
        }
    }
    order_.sort(colourOf_);
}

template <class T>
void PairContacts<T>::fillColumns(const Packed<T>& particles) {
    const std::vector<PointGrid::Pair>& pairs = neighbours.pairs();
    a_.resize(pairs.size()), b_.resize(pairs.size());
    for (auto* column : {&reach_, &load_, &share_, &inHeap_}) column->resize(pairs.size());
    const std::uint32_t* const rows = neighbours.rows().data();
    const T* const radius = neighbours.radii();
    const T* const w = particles.inverseMass.data();
    for (std::size_t i = 0; i < pairs.size(); ++i) {
        const std::uint32_t item = order_.items[i];
        const std::uint32_t a = rows[pairs[item].first], b = rows[pairs[item].second];
        a_[i] = 4 * a, b_[i] = 4 * b;
        reach_[i] = radius[a] + radius[b];
        load_[i] = loadOf_[item];
        share_[i] = w[a] / (w[a] + w[b]);
        inHeap_[i] = static_cast<T>(isLoaded_[a] | isLoaded_[b]);
    }
    isByLoad_ = isLoaded_;
    const std::uint8_t* const isLoaded = isLoaded_.data();
    std::uint8_t* const isByLoad = isByLoad_.data();
    const std::uint32_t *const a = a_.data(), *const b = b_.data();
    for (std::size_t i = 0, count = anyLoaded_ ? a_.size() : 0; i < count; ++i)
        isByLoad[a[i] / 4] |= isLoaded[b[i] / 4], isByLoad[b[i] / 4] |= isLoaded[a[i] / 4];
    if (neighbours.sizes != nullptr)
        neighbours.sizes->shorten(a_.data(), b_.data(), reach_.data(), reach_.size());
}

/// Calls `visit(index, colour)` for the pairs that touched.
template <class T>
template <class Visit>
void PairContacts<T>::forEachLoad(Visit visit) const {
    std::size_t left = mostLoads();
    for (std::size_t i = 0; i < load_.size() && left > 0; ++i) {
        if (load_[i] != NearPairs<T>::apart) visit(i, colourOf_[order_.items[i]]), --left;
    }
}

template <class T>
void PairContacts<T>::saveLoads(const Solver<T>& solver, ContactLoads& loads) const {
    if (!(solver.h() > 0)) return;
    const double scale = 1.0 / solver.h() / solver.particles.velocityUnit();
    loads.pairs.reserve(loads.pairs.size() + std::min(load_.capacity(), mostLoads()));
    double squash = 0;
    forEachLoad([&](std::size_t i, std::uint8_t colour) {
        loads.pairs.push_back({a_[i] / 4, b_[i] / 4, colour, static_cast<float>(load_[i] * scale)});
        squash += std::max(load_[i], T(0)) / reach_[i];
    });
    if (squash > 0)
        loads.squash =
            std::max(loads.squash, squash * scale / static_cast<double>(neighbours.rows().size()));
    loads.noteParticles(solver.particles.records());
}

/// Takes the loads that were saved, or with null those of the present list.
template <class T>
void PairContacts<T>::recallLoads(const Solver<T>& solver, const ContactLoads* saved) {
    const std::size_t size = solver.particles.size();
    recalled_.reset(neighbours.radii(), size, std::min(load_.capacity(), mostLoads()));
    isLoaded_.assign(size, 0), anyLoaded_ = false;
    const auto recall = [this](std::uint32_t a, std::uint32_t b, T load, std::uint8_t colour) {
        if (load != 0) isLoaded_[a] = isLoaded_[b] = 1, anyLoaded_ = true;
        recalled_.add(a, b, load, colour);
    };
    if (saved == nullptr) {
        return forEachLoad([&](std::size_t i, std::uint8_t colour) {
            recall(a_[i] / 4, b_[i] / 4, load_[i], colour);
        });
    }
    const double scale = static_cast<double>(solver.h()) * solver.particles.velocityUnit();
    for (const ContactLoads::Pair& pair : saved->pairs) {
        const std::uint32_t a = Access::record(saved->particles[pair.a])->slot,
                            b = Access::record(saved->particles[pair.b])->slot;
        if (a != b && std::max(a, b) < size)
            recall(a, b, static_cast<T>(pair.load * scale), pair.colour);
    }
}

template <class T>
void PairContacts<T>::meetAll(Solver<T>& solver) {
    Packed<T>& particles = solver.particles;
    const ContactRows<T> rows = {particles.position.data(), particles.velocity.data(),
                                 solver.start().position, solver.start().velocity};
    Response<T> response = {restitution_, friction_, solver.h() / particles.velocityUnit(), {}, {}};
    for (std::size_t axis = 0; axis < 3; ++axis)
        response.gravity[axis] = gravity_[axis] * solver.h() * particles.velocityUnit();
    T sides[3];
    neighbours.period.size.store(sides);
    const auto meet = [&, run = contactKernels<T>().meetPairs](std::size_t first,
                                                               std::size_t count) {
        run(rows,
            {a_.data() + first, b_.data() + first, reach_.data() + first, load_.data() + first,
             share_.data() + first, inHeap_.data() + first, count, solver.afterImpacts.data(),
             neighbours.period.isOn() ? sides : nullptr},
            response);
    };
    if (restitution_ > 0 && solver.afterImpacts.empty()) {
        solver.afterImpacts.assign(rows.startVelocity, rows.startVelocity + 4 * particles.size());
        solver.afterImpacts.resize(4 * wholeBlocks(particles.size()));
    }
    order_.forEachColour([&](std::size_t begin, std::size_t end, bool serial) {
        for (std::size_t i = begin; i < end && serial; ++i) meet(i, 1);
        if (serial) return;
        particles.split(end - begin, 4,
                        [&](std::size_t from, std::size_t to) { meet(begin + from, to - from); });
    });
}

template <class T>
void PairContacts<T>::noteSpeedLimit(const Solver<T>& solver) {
    const auto ofWalls = static_cast<T>(solver.fastestSurface * solver.particles.velocityUnit());
    T most = ofWalls * ofWalls;
    for (const std::size_t row : neighbours.rows())
        most = std::max(most, squaredLength(&solver.particles.velocity[4 * row]));
    speedLimit_ = most;
}

/// Balls that walls have squeezed bear loads without end, which would throw them once they are
/// let go. So a load makes none faster than the fastest thing was already.
template <class T>
void PairContacts<T>::limitSpeeds(Tile<T>& tile) const {
    for (std::size_t i = 0; i < tile.rows.size && anyLoaded_; ++i) {
        T* const v = tile.rows.velocity + 4 * i;
        const T squared = squaredLength(v);
        if (!(squared > speedLimit_) || isByLoad_[tile.firstRow + i] == 0 ||
            tile.rows.flags[i] != 0)
            continue;
        // One that is far too fast ends well under the limit, or a jam would keep that up itself.
        const T ratio = std::sqrt(speedLimit_ / squared), share = ratio * std::max(ratio, T(0.5));
        v[0] *= share, v[1] *= share, v[2] *= share;
    }
}

template <class T>
void PairContacts<T>::run(const Stage<T>& stage, Solver<T>& solver) {
    Packed<T>& particles = solver.particles;
    particles.gather();
    const bool fresh = std::exchange(epoch_, solver.epoch()) != solver.epoch();
    if (fresh) neighbours.start(stage, solver);
    if (fresh || neighbours.isStale(particles)) {
        recallLoads(solver, fresh ? &history_->latest() : nullptr);
        neighbours.search(solver, history_->latest().squash > 0);
        colour(particles), fillColumns(particles);
    }
    if (anyLoaded_ && !particles.hasSubsteps()) {
        for (const std::uint32_t& row : neighbours.rows()) {
            if (isLoaded_[row] != 0) solver.moveByEndVelocity(&row, 1);
        }
    }
    if (anyLoaded_) noteSpeedLimit(solver);
    meetAll(solver);
    if (solver.substepsLeft() == 1) saveLoads(solver, history_->next());
    solver.noteMoves();
}

template class PairContacts<float>;
template class PairContacts<double>;

template <class T>
Period& joinPairContacts(Solver<T>& solver, Stage<T>& stage, double restitution, double friction,
                         const T* gravity, ContactHistory& history) {
    return PairContacts<T>::join(solver, stage, restitution, friction, gravity, history)
        .neighbours.period;
}
template Period& joinPairContacts(Solver<float>&, Stage<float>&, double, double, const float*,
                                  ContactHistory&);
template Period& joinPairContacts(Solver<double>&, Stage<double>&, double, double, const double*,
                                  ContactHistory&);

}  // namespace traer::detail
