// clang-format off
#include "traer/kernels/exact.hpp"
// clang-format on

#include "traer/core/solver.hpp"

#include <algorithm>
#include <atomic>
#include <limits>

namespace traer::detail {
namespace {

template <class T>
bool finite3(const T* v) {
    return v[0] * 0 + v[1] * 0 + v[2] * 0 == 0;
}

template <class T>
bool hasFiniteState(const ParticleData<T>& particle) {
    return finite3(particle.position) && finite3(particle.velocity);
}

/// Whether a link would spread a NaN.
template <class T>
bool isSpoilt(const LinkData<T>& link, bool checkEnds) {
    return !finite3(link.settings) ||
           (checkEnds && !(hasFiniteState(particleData<T>(link.ends.a)) &&
                           hasFiniteState(particleData<T>(link.ends.b))));
}

/// The terms of a link's implicit step. The default is a link that does nothing.
template <class T>
struct Terms {
    T shortest = 0, longest = 0;
    double stiffness = 0, damping = 0, give = 1;
};

template <class T>
Terms<T> termsOf(const LinkData<T>& link, bool isSpring, double h) {
    const T* const s = link.settings;
    if (isSpring) return {s[2], s[2], s[0] * h * h, s[1] * h, 1};
    return {s[0], s[1], 1, 0, 0};  // The limit of a spring as its strength grows.
}

}  // namespace

template <class T>
void Solver<T>::begin(Engine<T>& engine, T h, T drag, std::size_t balanceUpTo) {
    h_ = h;
    readScene(engine, drag, true);
    balanced_ = layout_.links.size() <= balanceUpTo;
    symmetric_ = balanced_ || !isEvenMesh();
    readLinksSafely(engine);
    if (balanced_) readLinks(shared_, true);
}

template <class T>
void Solver<T>::readScene(Engine<T>& engine, T drag, bool withSprings) {
    const Graph::Hold hold(engine.graph);
    const Records particles = hold.particles();
    engine.graph.compactForces();
    layout_.update(engine.graph, particles.size, withSprings);
    threads_ = &engine.threads;
    particles_ = particles.size;
    for (auto* array : {&base_, &shift_, &push_}) array->resize(4 * layout_.degree.size());
    anySpoilt_ = false;
    shiftTaken_ = true;
    startVelocity_.clear();

    std::size_t held = 0;
    for (std::size_t slot = 0; slot < particles.size; ++slot) {
        const ParticleData<T>& particle = particleData<T>(particles.first[slot]);
        const bool moves = readParticle(slot, particle, !particle.fixed, drag);
        if (!moves && !particle.fixed && held++ == 0) engine.motion.firstHeld = slot;
    }
    engine.motion.held = std::max(engine.motion.held, held);
    for (std::size_t i = 0; i < layout_.anchors.size(); ++i) {
        readParticle(particles_ + i, particleData<T>(layout_.anchors[i]), false, drag);
    }
}

/// Returns whether the particle can move.
template <class T>
bool Solver<T>::readParticle(std::size_t row, const ParticleData<T>& particle, bool free, T drag) {
    T* const base = &base_[4 * row];
    T* const shift = &shift_[4 * row];
    T* const push = &push_[4 * row];
    const bool finite = hasFiniteState(particle);
    const bool moves = free && finite && particle.mass > 0 && finite3(particle.force);
    if (moves) {
        const T perForce = h_ * h_ / particle.mass;
        for (std::size_t i = 0; i < 3; ++i) push[i] = particle.force[i] * perForce;
        // Drag is implicit, which makes it a share of the mass.
        base[3] = 1 / (particle.mass + h_ * drag);
        push[3] = drag == 0 ? 1 : particle.mass * base[3];
        shift[3] = 1;
    } else {
        for (T* const numbers : {base, shift, push}) std::fill_n(numbers, 4, T(0));
        push[3] = 1;
        anySpoilt_ = anySpoilt_ || !finite;
    }
    if (finite) readState(row, particle);
    return moves;
}

template <class T>
void Solver<T>::readState(std::size_t row, const ParticleData<T>& particle) {
    T* const base = &base_[4 * row];
    T* const shift = &shift_[4 * row];
    // A fixed particle's shift only feeds damping, so its base is set back to make up for it.
    const T back = h_ * (1 - shift[3]);
    for (std::size_t i = 0; i < 3; ++i) {
        shift[i] = particle.velocity[i] * h_;
        base[i] = particle.position[i] - particle.velocity[i] * back;
    }
}

// One link's implicit step is impulse = −(k·h²·stretch + c·h·growth), solved for where the impulse
// itself leaves the ends. In a `shared` sweep each link gets only its share of a particle's mass.
template <class T>
bool Solver<T>::readLinks(Gains& gains, bool shared) {
    const std::size_t size = layout_.links.size();
    for (auto* column : {&shortest_, &longest_, &gains.byStretch, &gains.byGrowth})
        column->resize(size);
    for (auto* column : {&impulse_, &gains.byImpulse}) column->resize(symmetric_ ? size : 0);
    const auto inverseMass = [&](std::uint32_t offset) {
        return static_cast<double>(base_[offset + 3]) * (shared ? layout_.degree[offset / 4] : 1);
    };
    std::atomic<bool> clean{true};
    threads_->split(size, 1, [&](std::size_t begin, std::size_t end) {
        for (std::size_t i = begin; i < end; ++i) {
            const LinkData<T>& link = linkData<T>(layout_.links[i]);
            const double w = inverseMass(layout_.a[i]) + inverseMass(layout_.b[i]);
            const bool spoilt = link.on && isSpoilt(link, anySpoilt_);
            if (spoilt) clean = false;
            const bool idle = w == 0 || spoilt || !link.on || link.ends.a == link.ends.b;
            const Terms<T> terms = idle ? Terms<T>{} : termsOf(link, layout_.isSpring[i] != 0, h_);
            const double gain = 1 / (terms.give + (terms.stiffness + terms.damping) * w);
            shortest_[i] = terms.shortest;
            longest_[i] = terms.longest;
            gains.byStretch[i] = static_cast<T>(gain * terms.stiffness);
            gains.byGrowth[i] = static_cast<T>(gain * terms.damping);
            if (symmetric_) gains.byImpulse[i] = static_cast<T>(gain * terms.give);
        }
    });
    return clean;
}

/// Holds the ends of each link that would spread a NaN, as the other steppers do.
template <class T>
void Solver<T>::readLinksSafely(Engine<T>& engine) {
    if (readLinks(own_, false)) return;
    for (const Record* const record : layout_.links) {
        const LinkData<T>& link = linkData<T>(record);
        if (!link.on || !isSpoilt(link, true)) continue;
        for (Record* const end : {link.ends.a, link.ends.b}) {
            if (end->slot >= particles_ || shift_[4 * std::size_t{end->slot} + 3] == 0) continue;
            readParticle(end->slot, particleData<T>(end), false, 0);
            if (engine.motion.held++ == 0) engine.motion.firstHeld = end->slot;
        }
    }
    readLinks(own_, false);
}

// Hubs of 12 links were found to gain energy under a forward sweep alone, and those of 8 not to.
// Heavy neighbours make a hub of any particle.
template <class T>
bool Solver<T>::isEvenMesh() const {
    T lightest = 0;
    T heaviest = std::numeric_limits<T>::infinity();
    for (std::size_t i = 0; i < particles_; ++i) {
        const T inverseMass = base_[4 * i + 3];
        if (inverseMass == 0 || layout_.degree[i] == 0) continue;
        if (layout_.degree[i] > 8) return false;
        lightest = std::max(lightest, inverseMass);
        heaviest = std::min(heaviest, inverseMass);
    }
    return lightest <= T(1.25) * heaviest;
}

template <class T>
void Solver<T>::sweep(Sweep kind) {
    const Gains& gains = kind == Sweep::even ? shared_ : own_;
    const SolverLinks<T> links = {layout_.a.data(),
                                  layout_.b.data(),
                                  shortest_.data(),
                                  longest_.data(),
                                  gains.byStretch.data(),
                                  gains.byGrowth.data(),
                                  kind != Sweep::forwards ? gains.byImpulse.data() : nullptr,
                                  symmetric_ ? impulse_.data() : nullptr};
    // In an even sweep no link sees what another did.
    if (kind == Sweep::even) nextShift_ = shift_;
    T* const shifts = kind == Sweep::even ? nextShift_.data() : shift_.data();
    const SolverRows<T> rows = {base_.data(), shift_.data(), push_.data(), base_.size() / 4};
    const Kernels<T>& run = kernels<T>();
    for (std::size_t i = 0; i < layout_.batches.size(); ++i) {
        Batch batch =
            layout_.batches[kind == Sweep::backwards ? layout_.batches.size() - 1 - i : i];
        batch.backwards = kind == Sweep::backwards;
        threads_->split(batch.end - batch.begin, batch.independent ? 1 : 0,
                        [&](std::size_t from, std::size_t to) {
                            run.relax(rows, links,
                                      {batch.begin + from, batch.begin + to, batch.independent,
                                       batch.backwards},
                                      shifts);
                        });
    }
    if (kind == Sweep::even) shift_.swap(nextShift_);
}

template <class T>
void Solver<T>::substep(bool keepStart) {
    if (keepStart) startVelocity_ = shift_;
    threads_->split(base_.size() / 4, 1, [this](std::size_t from, std::size_t to) {
        kernels<T>().predict(
            {base_.data() + 4 * from, shift_.data() + 4 * from, push_.data() + 4 * from, to - from},
            shiftTaken_);
    });
    shiftTaken_ = false;
    sweep(Sweep::forwards);
    if (symmetric_) sweep(Sweep::backwards);
    if (balanced_) sweep(Sweep::even);
}

template <class T>
StepStart<T> Solver<T>::write(Records particles) {
    const T rate = 1 / h_;
    for (std::size_t slot = 0; slot < particles_; ++slot) {
        if (shift_[4 * slot + 3] == 0) continue;
        ParticleData<T>& particle = particleData<T>(particles.first[slot]);
        for (std::size_t i = 0; i < 3; ++i) {
            particle.position[i] = base_[4 * slot + i] + shift_[4 * slot + i];
            particle.velocity[i] = shift_[4 * slot + i] * rate;
        }
    }
    for (T& number : startVelocity_) number *= rate;
    return {base_.data(), startVelocity_.data(), startVelocity_.empty() ? 0 : particles_};
}

template <class T>
void Solver<T>::read(Records particles) {
    for (std::size_t slot = 0; slot < particles_; ++slot) {
        const ParticleData<T>& particle = particleData<T>(particles.first[slot]);
        if (hasFiniteState(particle)) readState(slot, particle);
    }
    shiftTaken_ = true;
}

template <class T>
void Solver<T>::project(Engine<T>& engine, T h) {
    constexpr int sweeps = 10;
    if (h == 0) return;
    const Graph::Hold hold(engine.graph);
    h_ = 0;  // No shift to begin with, so that the shift at the end is the correction alone.
    readScene(engine, 0, false);
    symmetric_ = true;
    readLinksSafely(engine);
    const auto relaxAll = [this] {
        for (int i = 0; i < sweeps; ++i) sweep(i % 2 == 0 ? Sweep::forwards : Sweep::backwards);
    };
    relaxAll();
    for (std::size_t slot = 0; slot < particles_; ++slot) {
        ParticleData<T>& particle = particleData<T>(hold.particles().first[slot]);
        for (std::size_t i = 0; i < 3; ++i) {
            particle.position[i] += shift_[4 * slot + i];
            particle.velocity[i] += shift_[4 * slot + i] / h;
        }
    }

    // Steppers that move by a·h²/2 are left with half the velocity that the constraints forbid. So
    // look one step ahead, and correct the velocities alone.
    h_ = h;
    read(hold.particles());
    relaxAll();
    for (std::size_t slot = 0; slot < particles_; ++slot) {
        if (shift_[4 * slot + 3] == 0 || layout_.degree[slot] == 0) continue;
        T* const velocity = particleData<T>(hold.particles().first[slot]).velocity;
        for (std::size_t i = 0; i < 3; ++i) velocity[i] = shift_[4 * slot + i] / h;
    }
}

template class Solver<float>;
template class Solver<double>;

}  // namespace traer::detail
