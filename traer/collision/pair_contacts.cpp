// clang-format off
#include "traer/base/exact.hpp"
// clang-format on

#include "traer/collision/pair_contacts.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "traer/base/greatest.hpp"
#include "traer/collision/joining.hpp"

namespace traer::detail {
namespace {

/// How far a pair's impulse may move it in a substep, as a share of its reach: to be right, and to
/// keep a heap from collapsing.
constexpr double pairTolerance = 0.15, pairLimit = 0.3;

}  // namespace

template <class T>
PairContacts<T>& PairContacts<T>::join(Solver<T>& solver, Stage<T>& stage, double restitution,
                                       double friction) {
    auto& contacts = stage.template keep<PairContacts>();
    contacts.restitution_ = static_cast<T>(restitution);
    contacts.friction_ = static_cast<T>(friction);
    contacts.owner_ = solver.addOwner(ContactImpulses::Kind::pair);
    contacts.isRecalled_ = contacts.anyImpulse_ = contacts.anyPressed_ = false;
    contacts.pairs_.reset(0);
    contacts.neighbours.period.size = {};
    contacts.neighbours.sizes = nullptr;
    contacts.neighbours.sand = 0;
    contacts.grains.reset();
    solver.keepStartVelocity();
    stage.onWarmStart = [](Stage<T>& own, Solver<T>& running) {
        static_cast<PairContacts*>(own.state)->warmStart(running);
    };
    stage.onTickEnd = [](Stage<T>& own, Solver<T>& running) {
        // The next warm start would do it, but a sketch would see the speeds first.
        if (running.particles.isCurrent())
            static_cast<PairContacts*>(own.state)->damp(running, running.particles.velocity.data());
    };
    stage.onScene = [](Stage<T>& own, Solver<T>& running) {
        static_cast<PairContacts*>(own.state)->run(own, running);
    };
    return contacts;
}

/// They stand in the columns until the first search.
template <class T>
void PairContacts<T>::recallImpulses(const Solver<T>& solver) {
    const ContactImpulses& saved = solver.history.latest();
    const double scale = static_cast<double>(solver.h()) * solver.particles.velocityUnit();
    const T* const w = solver.particles.inverseMass.data();
    std::size_t count = 0;
    pairs_.reset(saved.entries.size());
    saved.forEach(ContactImpulses::Kind::pair, owner_, solver.particles.order,
                  [&](const ContactImpulses::Rows& rows, const std::array<float, 4>& values) {
                      const std::uint32_t a = rows[0], b = rows[1];
                      if (a == b || w[a] + w[b] == 0) return;
                      pairs_.a[count] = 4 * a;
                      pairs_.b[count] = 4 * b;
                      pairs_.share[count] = w[a] / (w[a] + w[b]);
                      pairs_.reach[count] = 0;
                      pairs_.setImpulse(count++, Xyz::of(values) * scale);
                  });
    pairs_.a.resize(count);
    isColoured_ = false;
    anyImpulse_ = anyPressed_ = count != 0;
    damper_.forgetHeaps();
}

template <class T>
void PairContacts<T>::saveImpulses(Solver<T>& solver) const {
    ContactImpulses& impulses = solver.history.next();
    const double scale = 1.0 / solver.h() / solver.particles.velocityUnit();
    // Solid balls have no more contacts than this, and a jam has no impulses to keep.
    std::size_t left = anyImpulse_ ? 6 * neighbours.rows().size() : 0;
    impulses.entries.reserve(impulses.entries.size() + std::min(pairs_.a.capacity(), left));
    for (std::size_t i = 0; i < pairs_.size() && left > 0; ++i) {
        if (!pairs_.hasImpulse(i)) continue;
        const std::uint32_t a = pairs_.a[i] / 4, b = pairs_.b[i] / 4;
        impulses.add(ContactImpulses::Kind::pair, owner_, {a, b, b, b},
                     pairs_.impulseOf(i) * scale);
        --left;
    }
}

template <class T>
template <class Visit>
void PairContacts<T>::forEachRun(const Packed<T>& particles, const Visit& visit) const {
    order_.forEachColour([&](std::size_t begin, std::size_t end, bool serial) {
        for (std::size_t i = begin; i < end && serial; ++i) visit(i, 1);
        if (serial) return;
        particles.split(end - begin, 2,
                        [&](std::size_t from, std::size_t to) { visit(begin + from, to - from); });
    });
}

/// Fills `sums_` afresh. `add(pairs, sums)` adds to the rows of some pairs' ends.
template <class T>
template <class Add>
void PairContacts<T>::sumOverPairs(const Packed<T>& particles, const Add& add) {
    assignZeros(sums_, 4 * wholeBlocks(particles.size()));
    const auto addRun = [&](std::size_t first, std::size_t count) {
        add(pairs_.slice(first, count), sums_.data());
    };
    if (isColoured_) {
        forEachRun(particles, addRun);
    } else {
        addRun(0, pairs_.size());
    }
}

/// Sums the impulses, and damps the heaps by them. Returns false if they are all mere traces.
template <class T>
bool PairContacts<T>::damp(Solver<T>& solver, const T* velocities) {
    if (!anyPressed_) return false;
    sumOverPairs(solver.particles, contactKernels<T>().sumImpulses);
    damper_.damp(pairs_, sums_.data(), velocities, solver);
    return true;
}

template <class T>
void PairContacts<T>::cohere(Solver<T>& solver) {
    sumOverPairs(solver.particles, [&](const NearPairs<T>& some, T* sums) {
        grains->addPulls(some, neighbours.period, solver, sums);
    });
    addSums(solver);
}

template <class T>
void PairContacts<T>::warmStart(Solver<T>& solver) {
    if (!std::exchange(isRecalled_, true)) recallImpulses(solver);
    if (grains && grains->cohesion > 0) cohere(solver);
    if (!damp(solver, solver.start().velocity)) return;
    damper_.relieve(pairs_, sums_.data(), solver);
    addSums(solver);
}

template <class T>
void PairContacts<T>::addSums(Solver<T>& solver) const {
    Packed<T>& particles = solver.particles;
    particles.forEachTile([&](std::size_t tile) {
        solverKernels<T>().addImpulses(particles.tile(tile), &sums_[4 * tileSize * tile],
                                       solver.warmLever());
    });
}

template <class T>
Response<T> PairContacts<T>::responseIn(const Solver<T>& solver) const {
    Response<T> response = {restitution_, friction_, solver.duration(), {}, {}};
    (solver.gravity() * (solver.h() * solver.particles.velocityUnit())).store(response.gravity);
    return response;
}

/// Hands the solver the new contacts that whole bodies must answer.
template <class T>
void PairContacts<T>::meetBodies(Solver<T>& solver) {
    const Packed<T>& particles = solver.particles;
    const auto isRigid = [&](std::uint32_t offset) {
        const Body* const body = solver.bodies.of(offset / 4);
        return body != nullptr && body->isRigid;
    };
    for (std::size_t k = 0; k < (solver.isSettling() ? ofBodies_.size() : betweenBodies_); ++k) {
        const std::uint32_t i = ofBodies_[k];
        if (pairs_.hasImpulse(i)) continue;
        const auto across = [&](const T* rows) {
            return Xyz::of(rows + pairs_.a[i]) - Xyz::of(rows + pairs_.b[i]);
        };
        const Xyz ends = across(particles.position.data()), d = neighbours.period.nearest(ends);
        const double reach = pairs_.reach[i];
        if (!(dot(d, d) < reach * reach && dot(d, d) > 0)) continue;
        const double depth = reach - length(d);
        // Things that bend press each other in a little all the time, which is no overlap to mend.
        if (!isRigid(pairs_.a[i]) && !isRigid(pairs_.b[i]) &&
            depth + std::min(dot(ends - across(solver.start().position), unit(d)), 0.0) <
                0.2 * reach)
            continue;
        OneContact<T> contact{};
        const Xyz velocity = across(particles.velocity.data());
        contact.depth = static_cast<T>(depth);
        unit(d).store(contact.normal);
        velocity.store(contact.velocity);
        (ends - across(solver.start().position)).store(contact.move);
        velocity.store(contact.startVelocity);
        contactKernels<T>().respond(contact, responseIn(solver));
        BodyContact whole = {pairs_.a[i] / 4, pairs_.b[i] / 4, Xyz::of(contact.correction),
                             Xyz::of(contact.impulse)};
        if (solver.ledger.isOn()) whole.seen = encounterOf(particles, i, unit(d), velocity);
        solver.noteBodyContact(whole, found_);
    }
    if (!found_.empty()) letPass(solver.solveBodyContacts(found_), solver.bodies);
}

template <class T>
void PairContacts<T>::letPass(const std::vector<std::uint32_t>& locked, const Bodies& bodies) {
    const auto isLocked = [&](std::uint32_t offset) {
        return std::binary_search(locked.begin(), locked.end(), bodies.indexOf(offset / 4));
    };
    // They pass through each other for now, and are listed again in the next substep.
    for (std::size_t k = 0; k < ofBodies_.size() && !locked.empty(); ++k) {
        const std::uint32_t i = ofBodies_[k];
        if (isLocked(pairs_.a[i]) && isLocked(pairs_.b[i])) {
            pairs_.reach[i] = 0;
            epoch_ = 0;
        }
    }
}

template <class T>
T PairContacts<T>::meetAll(Solver<T>& solver) {
    Packed<T>& particles = solver.particles;
    const ContactRows<T> rows = {particles.position.data(), particles.velocity.data(),
                                 solver.start().position,
                                 restitution_ > 0 ? solver.gains() : nullptr};
    const Response<T> response = responseIn(solver);
    T sides[3];
    neighbours.period.size.store(sides);
    Greatest<T> strain;
    outcomes_.assign(solver.ledger.isOn() ? pairs_.size() : 0, {});
    forEachRun(particles,
               [&, meet = contactKernels<T>().meetPairs](std::size_t first, std::size_t count) {
                   NearPairs<T> some = pairs_.slice(first, count);
                   some.lever = solver.lever();
                   some.anyFast = neighbours.anyFast();
                   some.period = neighbours.period.isOn() ? sides : nullptr;
                   // A grain that is a little off the plane would wedge all the rest out of it.
                   some.isFlat = grains && grains->isFlat;
                   some.outcomes = outcomes_.empty() ? nullptr : outcomes_.data() + first;
                   strain.add(meet(rows, some, response));
               });
    return strain.value();
}

template <class T>
Encounter PairContacts<T>::encounterOf(const Packed<T>& particles, std::size_t pair,
                                       const Xyz& normal, const Xyz& velocity) const {
    const std::uint32_t a = pairs_.a[pair] / 4, b = pairs_.b[pair] / 4;
    const double own = neighbours.radii()[a], both = own + neighbours.radii()[b];
    const double depth = both > 0 ? pairs_.reach[pair] * own / both : 0;
    Encounter encounter = {a, b, nullptr,
                           Xyz::of(&particles.position[pairs_.a[pair]]) - normal * depth, normal};
    encounter.setSpeeds(velocity * (1.0 / particles.velocityUnit()));
    return encounter;
}

template <class T>
void PairContacts<T>::report(Solver<T>& solver) const {
    const Packed<T>& particles = solver.particles;
    Ledger& ledger = solver.ledger;
    for (std::size_t i = 0; i < pairs_.size(); ++i) {
        const std::size_t a = pairs_.a[i] / 4, b = pairs_.b[i] / 4;
        const bool isOnPin = ledger.weighs() && (pairs_.share[i] == 0 || pairs_.share[i] == 1);
        if (!isOnPin && !ledger.watches(a) && !ledger.watches(b)) continue;
        const auto& [normal, velocity, impulse] = outcomes_[i];
        if (Xyz::of(impulse) == Xyz{}) {
            const Xyz way = neighbours.period.nearest(Xyz::of(&particles.position[4 * a]) -
                                                      Xyz::of(&particles.position[4 * b]));
            const double within = (1 + partingShare) * pairs_.reach[i];
            if (dot(way, way) < within * within)
                ledger.add(encounterOf(particles, i, unit(way), {}));
            continue;
        }
        Encounter own = encounterOf(particles, i, Xyz::of(normal), Xyz::of(velocity));
        own.impulse =
            Xyz::of(impulse) *
            (1 / ((particles.mobility(a) + particles.mobility(b)) * particles.velocityUnit()));
        ledger.add(own);
        if (isOnPin && particles.inverseMass[a] == 0) ledger.bear(a, own.impulse, own.place);
        if (isOnPin && particles.inverseMass[b] == 0) ledger.bear(b, own.impulse * -1, own.place);
    }
}

template <class T>
void PairContacts<T>::noteDemand(Solver<T>& solver, T strain) const {
    Demand& demand = solver.demands.ofContacts;
    if (grains) {
        grains->noteDemand(measureImpulses().usual * std::abs(solver.duration()), strain, solver);
    } else {
        // A cloth's links keep its balls from collapsing into each other.
        demand.noteStrain(strain, solver.h(), pairTolerance,
                          neighbours.sizes == nullptr ? pairLimit : HUGE_VAL);
    }
    // A heap sinks by twice the move of its impulses, so even a light one gets up to eight
    // substeps.
    const double few = 6.6 * solver.share.own / std::abs(solver.h());
    if (anyPressed_ && demand.accurate < few) {
        Demand fine;
        fine.noteStrain(measureImpulses().greatest * std::abs(solver.duration()), solver.h(), 0.005,
                        HUGE_VAL);
        demand.accurate = std::max(demand.accurate, std::min(fine.accurate, few));
    }
    if (solver.particles.hasSubsteps()) {
        demand.accurate = std::max(demand.accurate, neighbours.searchRate());
    } else if (solver.bodies.all().empty()) {
        // A stepper by forces has been given no count. But a change in it would shake its bodies.
        demand.safe = demand.accurate;
    }
}

template <class T>
typename PairContacts<T>::ImpulseSizes PairContacts<T>::measureImpulses() const {
    double greatest = 0, sum = 0, count = 0;
    for (std::size_t i = 0; i < pairs_.size(); ++i) {
        const Xyz impulse = pairs_.impulseOf(i);
        const double area = pairs_.reach[i] * pairs_.reach[i],
                     squared = area > 0 ? dot(impulse, impulse) / area : 0;
        greatest = std::max(greatest, squared);
        sum += squared;
        count += squared > 0 ? 1 : 0;
    }
    return {std::sqrt(greatest), std::sqrt(sum / std::max(count, 1.0))};
}

template <class T>
void PairContacts<T>::run(const Stage<T>& stage, Solver<T>& solver) {
    solver.particles.gather();
    const bool fresh = std::exchange(epoch_, solver.epoch()) != solver.epoch();
    if (fresh) neighbours.start(stage, solver);
    if (fresh || neighbours.isStale(solver.particles)) relist(solver);
    if (solver.seeksBodyContacts()) meetBodies(solver);
    const T strain = meetAll(solver);
    if (solver.ledger.isOn()) report(solver);
    anyImpulse_ = strain > 0;
    anyPressed_ = strain > std::numeric_limits<T>::epsilon();
    if (solver.isLastOfTick) noteDemand(solver, strain);
    if (solver.substepsLeft() == 1 && solver.h() != 0) saveImpulses(solver);
    solver.noteMoves();
}

template class PairContacts<float>;
template class PairContacts<double>;

template <class T>
void joinPairContacts(Solver<T>& solver, Stage<T>& stage, double restitution, double friction) {
    stage.ofBalls = {restitution, friction};
    PairContacts<T>::join(solver, stage, restitution, friction).neighbours.period = solver.period;
}
template void joinPairContacts(Solver<float>&, Stage<float>&, double, double);
template void joinPairContacts(Solver<double>&, Stage<double>&, double, double);

}  // namespace traer::detail
