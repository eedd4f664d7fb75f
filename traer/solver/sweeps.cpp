// clang-format off
#include "traer/base/exact.hpp"
// clang-format on

#include "traer/solver/sweeps.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "traer/solver/projection.hpp"

namespace traer::detail {
namespace {

/// The strain that sweeps may leave in a link. A law's is an angle for bending, and those add up
/// along a strip, so it has less. Past its limit, a step is too far from linear to be stable.
constexpr double linkTolerance = 0.02, lawTolerance = 0.0005, lawLimit = 0.05;
/// A law that bends can bear this many times a body's weight.
constexpr double leverage = 8;

/// Constraints that cannot all be met leave an error that no substeps would mend. So a pull counts
/// only up to what all the bodies weigh, and what it takes to stop them in a few ticks of `count`.
template <class T>
double greatestPull(const Packed<T>& particles, const Bodies& bodies, int count) {
    double sum = 0;
    const auto sizeOf = [](const T* v) { return std::abs(v[0]) + std::abs(v[1]) + std::abs(v[2]); };
    const auto braking = static_cast<T>(0.25 / count);
    for (const std::size_t row : bodies.rows()) {
        if (particles.inverseMass[row] == 0) continue;
        sum +=
            (sizeOf(&particles.force[4 * row]) + braking * sizeOf(&particles.velocity[4 * row])) /
            particles.inverseMass[row];
    }
    return sum;
}

}  // namespace

template <class T>
LawBatch<T>& Sweeps<T>::addBatch(const ConstraintList& list, std::size_t lanes,
                                 const Packed<T>& particles, Bodies& bodies) {
    LawBatch<T>& batch = batches_.add();
    batch.isInternal = false;
    if (!batch.isLoaded(list, particles)) {
        list.colour(taken_);
        batch.load(list, lanes, particles);
    }
    bodies.tie(batch.ties());
    return batch;
}

// Hubs of 12 links were found to gain energy under a forward sweep alone, and those of 8 not to.
// Heavy neighbours make a hub of any particle.
template <class T>
auto Sweeps<T>::policyFor(const Body& body, LawFindings laws, std::size_t balanceUpTo) -> Policy {
    if (body.links <= balanceUpTo) return balanced;
    if (laws.anyStiff || body.mostLinks > 8 || body.massRatio > 1.25) return uneven;
    return body.hasLaws || body.mostLinks > 4 || body.distanceConstraints != 0 ? braced : net;
}

template <class T>
void Sweeps<T>::choosePolicies(const Bodies& bodies, std::size_t balanceUpTo) {
    bool hasChanged = std::exchange(bodiesVersion_, bodies.version()) != bodies.version();
    policies_.resize(bodies.all().size());
    isInUse_ = {};
    for (std::size_t i = 0; i < policies_.size(); ++i) {
        const Policy policy = policyFor(bodies.all()[i], laws_[i], balanceUpTo);
        hasChanged = std::exchange(policies_[i], policy) != policy || hasChanged;
        isInUse_[policy] = isInUse_[policy] || bodies.all()[i].links != 0;
    }
    if (hasChanged) ++policiesVersion_;
}

template <class T>
template <class Visit>
void Sweeps<T>::forEachBatch(Policy first, Visit visit) {
    for (std::uint8_t policy = first; policy < policyCount; ++policy) {
        if (isInUse_[policy]) visit(links_[policy], static_cast<Policy>(policy));
    }
}

/// A sweep backwards undoes the order of the batches too. A pair of sweeps is then symmetric, which
/// is what keeps it from adding energy.
template <class T>
void Sweeps<T>::sweep(const Packed<T>& particles, SolverRows<T> rows, SweepOrder order,
                      Policy firstLinks, bool withLaws) {
    const auto sweepLinks = [&](LinkBatch<T>& links, Policy /*policy*/) {
        links.sweep(particles, rows, order);
    };
    const bool backwards = order == SweepOrder::backwards;
    if (backwards) forEachBatch(firstLinks, sweepLinks);
    for (std::size_t i = 0; i < batchCount() && withLaws; ++i)
        batches_[backwards ? batches_.size() - 1 - i : i].sweep(particles, rows, stride_, order,
                                                                keepsImpulses_);
    if (!backwards) forEachBatch(firstLinks, sweepLinks);
}

template <class T>
void Sweeps<T>::report(SolverRows<T> rows, bool withRuns, bool withLaws) {
    if (!isWhole || ledger_ == nullptr) return;
    const Pulls<T> pulls{*ledger_, rows, stride_.h};
    if (withRuns) runs_.report(pulls);
    forEachBatch(net, [&](LinkBatch<T>& links, Policy /*policy*/) { links.report(pulls); });
    for (std::size_t i = 0; i < batchCount() && withLaws; ++i) batches_[i].report(pulls);
}

template <class T>
void Sweeps<T>::surveyLaws(const Packed<T>& particles, const Bodies& bodies, SolverRows<T> rows) {
    laws_.assign(bodies.all().size(), {});
    spinGuard_.reset(bodies.all().size());
    for (std::size_t i = 0; i < batchCount(); ++i)
        batches_[i].survey(particles, rows, stride_, bodies, spinGuard_, laws_);
}

/// A rigid body's rods do no work, whatever has dented it.
template <class T>
void Sweeps<T>::guardWork(const Bodies& bodies) {
    isJolted_.assign(bodies.all().size(), 0);
    for (const std::uint32_t row : jolted_) {
        if (bodies.of(row) != nullptr) isJolted_[bodies.indexOf(row)] = 1;
    }
    workGuard_.clear();
    for (std::size_t i = 0; i < isJolted_.size(); ++i) {
        const Body& body = bodies.all()[i];
        if (isJolted_[i] != 0 || laws_[i].isCrushed ||
            (body.isRigid && body.ties == 0 && body.links == body.distanceConstraints))
            workGuard_.add(body, laws_[i].isCrushed);
    }
}

template <class T>
void Sweeps<T>::read(Packed<T>& particles, const Bodies& bodies, Stride<T> stride,
                     std::size_t balanceUpTo) {
    stride_ = stride;
    topology_ = particles.topology();
    surveyLaws(particles, bodies, {particles.position.data(), particles.velocity.data()});
    choosePolicies(bodies, balanceUpTo);
    forEachBatch(net, [&](LinkBatch<T>& links, Policy policy) {
        links.update(particles, {true, &bodies, policies_.data(), policy, policiesVersion_});
    });
    const SolverRows<T> rows = {particles.position.data(), particles.velocity.data()};
    forEachBatch(net, [&](LinkBatch<T>& links, Policy policy) {
        links.read(particles, particles.position.data(), stride_,
                   policy >= uneven || ledger_ != nullptr, policy != net);
        if (policy == balanced) links.readShares(particles, rows.base, stride_);
    });
    runs_.find(particles, rows.base, bodies);
    for (std::uint32_t i = 0; i < policies_.size(); ++i) {
        const Body& body = bodies.all()[i];
        if (!laws_[i].anyStiff && ((body.links == 0 && !body.hasLaws) || policies_[i] != balanced))
            spinGuard_.exempt(i, 0b111);
    }
    spinGuard_.list(bodies, rows.base);
    guardWork(bodies);
}

template <class T>
void Sweeps<T>::solve(Packed<T>& particles, const Bodies& bodies, bool isLast) {
    keepsImpulses_ = isLast || ledger_ != nullptr;
    const SolverRows<T> rows = {particles.position.data(), particles.velocity.data()};
    spinGuard_.measure(particles, rows);
    workGuard_.measure(bodies, rows);
    runs_.solve(rows, stride_.firmness, false);
    sweep(particles, rows, SweepOrder::first, net, true);
    sweep(particles, rows, SweepOrder::backwards, uneven, true);
    if (isInUse_[balanced]) links_[balanced].balance(particles, rows);
    report(rows, true, true);
    spinGuard_.restrain(particles, rows);
    workGuard_.compare(bodies, rows);
}

template <class T>
LinkStrains<T> Sweeps<T>::worstStrains(const Packed<T>& particles, double greatestPull, int count) {
    const auto leastStiffness = static_cast<T>(std::min(2.0 / count / count, 0.5));
    LinkStrains<T> worst;
    forEachBatch(net, [&](LinkBatch<T>& links, Policy /*policy*/) {
        const LinkStrains<T> found =
            links.worstStrains(particles, static_cast<T>(greatestPull), leastStiffness);
        worst = {std::max(worst.left, found.left), std::max(worst.whole, found.whole)};
    });
    return worst;
}

template <class T>
void Sweeps<T>::findJolts(const Packed<T>& particles, const Bodies& bodies, int count,
                          Jolts& jolts) {
    jolts.find(particles, worstStrains(particles, 0, count).whole, 1.0 * count * stride_.h,
               jolted_);
    if (!jolted_.empty()) guardWork(bodies);
}

template <class T>
void Sweeps<T>::measureLinks(const Packed<T>& particles, const Bodies& bodies, int count,
                             Demand* demand, Jolts& jolts) {
    if (topology_ != particles.topology()) return;  // A hook has changed the links.
    const LinkStrains<T> worst = worstStrains(
        particles, demand != nullptr ? greatestPull(particles, bodies, count) : 0, count);
    if (demand != nullptr) demand->noteStrain(worst.left, stride_.h, linkTolerance, HUGE_VAL);
    jolts.noteEnd(worst.whole, !jolted_.empty());
}

template <class T>
void Sweeps<T>::measureLaws(Packed<T>& particles, const Bodies& bodies, int count, bool mayHit,
                            Demand& demand) {
    const double pull = hasBatches() ? greatestPull(particles, bodies, count) : 0;
    const SolverRows<T> rows = {particles.position.data(), particles.velocity.data()};
    for (std::size_t i = 0; i < batchCount(); ++i) {
        const auto [strain, dent] =
            batches_[i].worstErrors(particles, rows, stride_, leverage * pull);
        demand.noteStrain(strain, stride_.h, lawTolerance, lawLimit);
        // A shell that is crushed stays tangled, so it must be stiff before it hits.
        const double safeDent = batches_[i].linearWithin / 5;
        if (mayHit && safeDent > 0)
            demand.accurate = std::max(demand.accurate, dent / safeDent / std::abs(stride_.h));
    }
}

template <class T>
double Sweeps<T>::safeStiffening(const Packed<T>& particles, const Bodies& bodies,
                                 const ContactImpulses& impulses, const Stiffening& step) {
    stored_.assign(bodies.all().size(), 0);
    addStoredInLinks(particles, bodies, step.last, stored_);
    addStoredInDents(particles, bodies, impulses, step.last, stored_);
    shift_.assign(4 * particles.rowCount(), 0);
    for (std::size_t i = 0; i < batchCount(); ++i)
        batches_[i].addStoredEnergy(particles, {particles.position.data(), shift_.data()}, bodies,
                                    step.last, stored_);
    return safeRise(particles, bodies, stored_, step);
}

template <class T>
bool Sweeps<T>::anyLonger(const Packed<T>& particles, T ratio, T plus) const {
    for (std::size_t policy = 0; policy < policyCount; ++policy) {
        if (isInUse_[policy] && links_[policy].anyLonger(particles, ratio, plus)) return true;
    }
    return false;
}

template class Sweeps<float>;
template class Sweeps<double>;

}  // namespace traer::detail
