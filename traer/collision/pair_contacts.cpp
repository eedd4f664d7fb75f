// clang-format off
#include "traer/base/exact.hpp"
// clang-format on

#include "traer/collision/pair_contacts.hpp"

#include <algorithm>
#include <cmath>

#include "traer/base/checks.hpp"
#include "traer/base/xyz.hpp"
#include "traer/collision/contact_kernels.hpp"

#include "traer/collision/joining.hpp"

namespace traer::detail {
namespace {

/// For each particle. Solid balls have no more contacts than this, and a jam has no loads to keep.
constexpr std::size_t mostLoads = 6;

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
    contacts.period.size = {}, contacts.sizes = nullptr;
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

template <class T>
void PairContacts<T>::listMembers(const Stage<T>& stage, const Solver<T>& solver) {
    const Packed<T>& particles = solver.particles;
    rows_.clear(), anyLayers_ = false;
    for (std::size_t i = 0; i < stage.memberCount(particles); ++i) {
        const std::size_t row = stage.rowOf(i);
        if ((particles.flags[row] & (RowFlags::removed | RowFlags::nonFinite)) != 0) continue;
        if (!solver.isLiquid.empty() && solver.isLiquid[row] != 0) continue;
        const ParticleData<T>& record = particleData<T>(particles.records().first[row]);
        anyLayers_ = anyLayers_ || (record.layers & record.collidesWith & 1U) == 0;
        if (!(particles.radius[row] >= 0))
            requireNotNegative("Collisions", "a particle's radius", particles.radius[row]);
        rows_.push_back(static_cast<std::uint32_t>(row));
    }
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
        const T move = perSubstep * std::sqrt(squaredLength(v)), radius = radius_[row];
        std::copy_n(&particles.position[4 * row], 3, &listedAt_[4 * i]);
        listedAt_[4 * i + 3] = std::min(radius, T(0.3) * radius + move * ahead);
        worthwhile = worthwhile && T(1.5) * move <= radius;
    }
    // A heap still needs the pairs that come to touch in the course of a pass.
    const T least = history_->latest().squash > 0 ? T(0.1) : 0;
    for (std::size_t i = 0; i < rows_.size() && !worthwhile; ++i)
        listedAt_[4 * i + 3] = least * radius_[rows_[i]];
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

/// Whether many were deep inside each other when they were listed. Parting those throws them past
/// their margins in every substep, and one search a tick is enough to do it.
template <class T>
bool PairContacts<T>::isJam() const {
    const auto isDeep = [&](const PointGrid::Pair& pair) {
        const Xyz between = Xyz::of(&listedAt_[4 * std::size_t{pair.first}]) -
                            Xyz::of(&listedAt_[4 * std::size_t{pair.second}]);
        const double deep = 0.7 * (radius_[rows_[pair.first]] + radius_[rows_[pair.second]]);
        return dot(between, between) < deep * deep;
    };
    const auto count =
        static_cast<std::size_t>(std::count_if(pairs_.begin(), pairs_.end(), isDeep));
    return count > 500 && count > rows_.size() / 8;
}

template <class T>
void PairContacts<T>::addImages() {
    const auto centreOf = [this](std::size_t i) {
        return PointGrid::Point{listedAt_[4 * i], listedAt_[4 * i + 1], listedAt_[4 * i + 2]};
    };
    const auto radiusOf = [this](std::size_t i) -> double {
        return radius_[rows_[i]] + listedAt_[4 * i + 3];
    };
    PointGrid::Extent all;
    double largest = 0;
    for (std::size_t i = 0; i < rows_.size(); ++i)
        all.add(centreOf(i)), largest = std::max(largest, radiusOf(i));
    imaged_.clear();
    for (std::uint32_t i = 0; i < rows_.size(); ++i) {
        if (!period.wraps(rows_[i])) continue;
        period.forEachImage(centreOf(i), all, radiusOf(i) + largest,
                            [&](const PointGrid::Point& at) {
                                search_.add(at, radiusOf(i), false), imaged_.push_back(i);
                            });
    }
}

/// Tells whether a pair that was found is to collide, and puts a member in place of its image.
template <class T>
bool PairContacts<T>::admit(PointGrid::Pair& pair, const Packed<T>& particles) const {
    if (const auto [low, high] = std::minmax(pair.first, pair.second); high >= rows_.size()) {
        if (low >= rows_.size() || !period.wraps(rows_[low])) return false;
        pair = PointGrid::Pair(low, imaged_[high - rows_.size()]);
    }
    const std::uint32_t a = rows_[pair.first], b = rows_[pair.second];
    Record* const* const records = particles.records().first;
    if (a == b ||
        (anyLayers_ && !layersMeet(particleData<T>(records[a]), particleData<T>(records[b]))))
        return false;
    return sizes != nullptr || !ties_.has(a, b);
}

template <class T>
void PairContacts<T>::searchByRadii(const Packed<T>& particles) {
    search_.clear();
    for (std::size_t i = 0; i < rows_.size(); ++i) {
        const T* const at = &listedAt_[4 * i];
        search_.add({at[0], at[1], at[2]}, static_cast<double>(radius_[rows_[i]]) + at[3],
                    particles.inverseMass[rows_[i]] == 0);
    }
    if (period.isOn()) addImages();
    search_.find(pairs_, particles.threads());
}

template <class T>
void PairContacts<T>::findNeighbours(const Solver<T>& solver) {
    chooseMargins(solver);
    const Packed<T>& particles = solver.particles;
    sizes != nullptr ? sizes->find(rows_, listedAt_.data(), pairs_) : searchByRadii(particles);
    if (ties_.empty() && !anyLayers_ && !period.isOn()) return;
    std::size_t kept = 0;
    for (PointGrid::Pair pair : pairs_) {
        if (admit(pair, particles)) pairs_[kept++] = pair;
    }
    pairs_.resize(kept);
}

/// Pairs that touched keep their colours. They also go first, so that they fill whole vectors.
template <class T>
void PairContacts<T>::colour(const Packed<T>& particles) {
    taken_.assign(rows_.size(), 0);
    colourOf_.resize(pairs_.size()), loadOf_.assign(pairs_.size(), NearPairs<T>::apart);
    std::vector<std::uint32_t>& mayHaveTouched = order_.items;  // It is free until they are sorted.
    mayHaveTouched.resize(pairs_.size());
    // Stores of bytes could alias the vectors themselves.
    PointGrid::Pair* const pairs = pairs_.data();
    const std::uint32_t* const rows = rows_.data();
    const T* const w = particles.inverseMass.data();
    ColourSet* const taken = taken_.data();
    std::uint8_t* const colours = colourOf_.data();
    const std::size_t count = pairs_.size();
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
    a_.resize(pairs_.size()), b_.resize(pairs_.size());
    for (auto* column : {&reach_, &load_, &share_, &inHeap_}) column->resize(pairs_.size());
    const T* const w = particles.inverseMass.data();
    for (std::size_t i = 0; i < pairs_.size(); ++i) {
        const std::uint32_t item = order_.items[i], a = rows_[pairs_[item].first],
                            b = rows_[pairs_[item].second];
        a_[i] = 4 * a, b_[i] = 4 * b;
        reach_[i] = radius_[a] + radius_[b];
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
    if (sizes != nullptr) sizes->shorten(a_.data(), b_.data(), reach_.data(), reach_.size());
}

/// Calls `visit(index, colour)` for the pairs that touched.
template <class T>
template <class Visit>
void PairContacts<T>::forEachLoad(Visit visit) const {
    std::size_t left = mostLoads * rows_.size();
    for (std::size_t i = 0; i < load_.size() && left > 0; ++i) {
        if (load_[i] != NearPairs<T>::apart) visit(i, colourOf_[order_.items[i]]), --left;
    }
}

template <class T>
void PairContacts<T>::saveLoads(const Solver<T>& solver, ContactLoads& loads) const {
    if (!(solver.h() > 0)) return;
    const double scale = 1.0 / solver.h() / solver.particles.velocityUnit();
    loads.pairs.reserve(loads.pairs.size() + std::min(load_.capacity(), mostLoads * rows_.size()));
    double squash = 0;
    forEachLoad([&](std::size_t i, std::uint8_t colour) {
        loads.pairs.push_back({a_[i] / 4, b_[i] / 4, colour, static_cast<float>(load_[i] * scale)});
        squash += std::max(load_[i], T(0)) / reach_[i];
    });
    if (squash > 0)
        loads.squash = std::max(loads.squash, squash * scale / static_cast<double>(rows_.size()));
    loads.noteParticles(solver.particles.records());
}

/// Takes the loads that were saved, or with null those of the present list.
template <class T>
void PairContacts<T>::recallLoads(const Solver<T>& solver, const ContactLoads* saved) {
    const std::size_t size = solver.particles.size();
    recalled_.reset(radius_, size, std::min(load_.capacity(), mostLoads * rows_.size()));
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
    period.size.store(sides);
    const auto meet = [&, run = contactKernels<T>().meetPairs](std::size_t first,
                                                               std::size_t count) {
        run(rows,
            {a_.data() + first, b_.data() + first, reach_.data() + first, load_.data() + first,
             share_.data() + first, inHeap_.data() + first, count, solver.afterImpacts.data(),
             period.isOn() ? sides : nullptr},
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
    for (const std::size_t row : rows_)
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
    if (fresh) {
        listMembers(stage, solver), keepsList_ = false;
        if (sizes == nullptr) ties_.list(particles);
        radius_ = sizes != nullptr ? sizes->measure(particles) : particles.radius.data();
    }
    bool searches = fresh || (!keepsList_ && !isListGood(particles));
    if (searches && !fresh && sizes == nullptr && isJam()) searches = false, keepsList_ = true;
    if (searches) {
        recallLoads(solver, fresh ? &history_->latest() : nullptr);
        findNeighbours(solver), colour(particles), fillColumns(particles);
    }
    for (std::size_t i = 0; i < rows_.size() && anyLoaded_ && !particles.hasSubsteps(); ++i) {
        if (isLoaded_[rows_[i]] != 0) solver.moveByEndVelocity(&rows_[i], 1);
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
    return PairContacts<T>::join(solver, stage, restitution, friction, gravity, history).period;
}
template Period& joinPairContacts(Solver<float>&, Stage<float>&, double, double, const float*,
                                  ContactHistory&);
template Period& joinPairContacts(Solver<double>&, Stage<double>&, double, double, const double*,
                                  ContactHistory&);

}  // namespace traer::detail
