// clang-format off
#include "traer/kernels/exact.hpp"
// clang-format on

#include "traer/core/solver.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

#include "traer/core/colouring.hpp"

namespace traer::detail {
namespace {

constexpr double rigid = std::numeric_limits<double>::infinity();

template <class T>
bool finite3(const T* v) {
    return (v[0] - v[0]) + (v[1] - v[1]) + (v[2] - v[2]) == 0;
}

template <class T>
bool hasFiniteState(const ParticleData<T>& particle) {
    return finite3(particle.position) && finite3(particle.velocity);
}

/// Whether a link takes part. One to a spoilt particle is left out, so that the NaN cannot spread.
template <class T>
bool acts(const LinkData<T>& link, bool anySpoilt) {
    if (!link.on || link.ends.a == link.ends.b) return false;
    return !anySpoilt || (hasFiniteState(particleData<T>(link.ends.a)) &&
                          hasFiniteState(particleData<T>(link.ends.b)));
}

}  // namespace

template <class T>
void Solver<T>::begin(Engine<T>& engine, T h, T drag, std::size_t balanceUpTo) {
    const Graph::Hold hold(engine.graph);
    engine.graph.compactForces();
    h_ = h;
    readParticles(engine, hold.particles(), drag);
    readLinks(engine.graph, engine.graph.springs.registry.records(), balanceUpTo);
}

template <class T>
void Solver<T>::setRow(std::size_t offset, const ParticleData<T>& particle) {
    // A fixed particle's shift only feeds damping, so its base is set back to make up for it.
    const bool moves = shift_[offset + 3] != 0;
    for (std::size_t i = 0; i < 3; ++i) {
        shift_[offset + i] = particle.velocity[i] * h_;
        base_[offset + i] =
            moves ? particle.position[i] : particle.position[i] - shift_[offset + i];
    }
}

template <class T>
void Solver<T>::readParticles(Engine<T>& engine, Records particles, T drag) {
    threads_ = &engine.threads;
    particles_ = particles.size;
    for (auto* array : {&base_, &shift_, &push_}) array->assign(4 * particles.size, 0);
    anySpoilt_ = false;
    shiftTaken_ = true;
    startVelocity_.clear();
    std::size_t held = 0;
    for (std::size_t slot = 0; slot < particles.size; ++slot) {
        const ParticleData<T>& particle = particleData<T>(particles.first[slot]);
        const std::size_t row = 4 * slot;
        const bool finite = hasFiniteState(particle);
        const bool moves =
            !particle.fixed && finite && particle.mass > 0 && finite3(particle.force);
        anySpoilt_ = anySpoilt_ || !finite;
        push_[row + 3] = 1;
        if (moves) {
            // Drag is implicit, which makes it a share of the mass.
            const T inverseMass = 1 / particle.mass;
            base_[row + 3] = 1 / (particle.mass + h_ * drag);
            shift_[row + 3] = 1;
            for (std::size_t i = 0; i < 3; ++i)
                push_[row + i] = particle.force[i] * inverseMass * h_ * h_;
            push_[row + 3] = particle.mass / (particle.mass + h_ * drag);
        } else if (!particle.fixed && held++ == 0) {
            engine.motion.firstHeld = slot;
        }
        if (finite) setRow(row, particle);
    }
    engine.motion.held = std::max(engine.motion.held, held);
}

template <class T>
std::uint32_t Solver<T>::offsetOf(Record* particle) {
    if (particle->slot < particles_) return 4 * particle->slot;
    const std::size_t row = base_.size();
    for (auto* array : {&base_, &shift_, &push_}) array->resize(row + 4);
    push_[row + 3] = 1;
    setRow(row, particleData<T>(particle));
    return static_cast<std::uint32_t>(row);
}

template <class T>
void Solver<T>::sortByColour(const Graph& graph, Records springs, Records constraints) {
    const auto count = [&] {
        nextInColour_.assign(crowdedColour + 1, 0);
        for (const Records links : {springs, constraints}) {
            for (const Record* const record : links) {
                const LinkData<T>& link = linkData<T>(record);
                if (acts(link, anySpoilt_)) ++nextInColour_[link.colour];
            }
        }
    };
    count();
    if (nextInColour_[0] != 0) {
        colourNewLinks<T>({graph.springs.registry.records(), constraints},
                          graph.particles.idLimit(), usedColours_);
        count();
    }
    batches_.clear();
    std::size_t total = 0;
    for (std::size_t colour = 1; colour <= crowdedColour; ++colour) {
        const std::size_t size = std::exchange(nextInColour_[colour], total);
        if (size != 0) batches_.push_back({total, total + size, colour != crowdedColour});
        total += size;
    }
}

template <class T>
void Solver<T>::readLinks(const Graph& graph, Records springs, std::size_t balanceUpTo) {
    const Records constraints = graph.constraints.registry.records();
    sortByColour(graph, springs, constraints);
    const std::size_t size = batches_.empty() ? 0 : batches_.back().end;
    for (auto* column : {&a_, &b_}) column->resize(size);
    for (auto* column : {&shortest_, &longest_}) column->resize(size);
    for (auto* column : {&stiffness_, &damping_}) column->resize(size);

    const double h = h_;
    for (const bool isSpring : {true, false}) {
        for (const Record* const record : isSpring ? springs : constraints) {
            const LinkData<T>& link = linkData<T>(record);
            if (!acts(link, anySpoilt_)) continue;
            const std::size_t i = nextInColour_[link.colour]++;
            a_[i] = offsetOf(link.ends.a);
            b_[i] = offsetOf(link.ends.b);
            shortest_[i] = link.settings[isSpring ? 2 : 0];
            longest_[i] = link.settings[isSpring ? 2 : 1];
            stiffness_[i] = isSpring ? link.settings[0] * h * h : rigid;
            damping_[i] = isSpring ? link.settings[1] * h : 0;
        }
    }

    degree_.assign(base_.size() / 4, 0);
    for (std::size_t i = 0; i < size; ++i) ++degree_[a_[i] / 4], ++degree_[b_[i] / 4];
    balanced_ = size <= balanceUpTo;
    symmetric_ = balanced_ || !isEvenMesh();
    setGains(own_, false);
    if (symmetric_) impulse_.resize(size);
    if (balanced_) setGains(shared_, true);
}

// Hubs of 12 links were found to gain energy under a forward sweep alone, and those of 8 not to.
// Heavy neighbours make a hub of any particle.
template <class T>
bool Solver<T>::isEvenMesh() const {
    T lightest = 0;
    T heaviest = std::numeric_limits<T>::infinity();
    for (std::size_t i = 0; i < particles_; ++i) {
        const T inverseMass = base_[4 * i + 3];
        if (inverseMass == 0 || degree_[i] == 0) continue;
        if (degree_[i] > 8) return false;
        lightest = std::max(lightest, inverseMass);
        heaviest = std::min(heaviest, inverseMass);
    }
    return lightest <= T(1.25) * heaviest;
}

// One link's implicit step is impulse = −(k·h²·stretch + c·h·growth), solved for where the impulse
// itself leaves the ends. A sweep that treats all links alike gives each a share of a particle's
// mass.
template <class T>
void Solver<T>::setGains(Gains& gains, bool shared) {
    for (auto* column : {&gains.byStretch, &gains.byGrowth, &gains.byImpulse})
        column->resize(a_.size());
    const auto inverseMass = [&](std::uint32_t row) {
        return static_cast<double>(base_[row + 3]) * (shared ? degree_[row / 4] : 1);
    };
    for (std::size_t i = 0; i < a_.size(); ++i) {
        const double w = inverseMass(a_[i]) + inverseMass(b_[i]);
        const bool isRigid = stiffness_[i] == rigid;
        const double gain = w == 0 ? 0 : 1 / (isRigid ? w : 1 + (stiffness_[i] + damping_[i]) * w);
        gains.byStretch[i] = static_cast<T>(isRigid ? gain : gain * stiffness_[i]);
        gains.byGrowth[i] = static_cast<T>(gain * damping_[i]);
        gains.byImpulse[i] = static_cast<T>(isRigid ? 0 : gain);
    }
}

template <class T>
SolverRows<T> Solver<T>::rows() {
    return {base_.data(), shift_.data(), push_.data(), base_.size() / 4};
}

template <class T>
void Solver<T>::sweep(Sweep kind) {
    const Gains& gains = kind == Sweep::even ? shared_ : own_;
    const SolverLinks<T> links = {a_.data(),
                                  b_.data(),
                                  shortest_.data(),
                                  longest_.data(),
                                  gains.byStretch.data(),
                                  gains.byGrowth.data(),
                                  kind != Sweep::forwards ? gains.byImpulse.data() : nullptr,
                                  symmetric_ ? impulse_.data() : nullptr};
    // In an even sweep no link sees what another did.
    if (kind == Sweep::even) nextShift_ = shift_;
    T* const shifts = kind == Sweep::even ? nextShift_.data() : shift_.data();
    const Kernels<T>& run = kernels<T>();
    for (std::size_t i = 0; i < batches_.size(); ++i) {
        Batch batch = batches_[kind == Sweep::backwards ? batches_.size() - 1 - i : i];
        batch.backwards = kind == Sweep::backwards;
        threads_->split(batch.end - batch.begin, batch.independent ? 1 : 0,
                        [&](std::size_t from, std::size_t to) {
                            run.relax(rows(), links,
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
        if (hasFiniteState(particle)) setRow(4 * slot, particle);
    }
    shiftTaken_ = true;
}

template <class T>
void Solver<T>::project(Engine<T>& engine, T h) {
    constexpr int sweeps = 10;
    if (h == 0) return;
    const Graph::Hold hold(engine.graph);
    engine.graph.compactForces();
    h_ = 0;  // No shift to begin with, so that the shift at the end is the correction alone.
    readParticles(engine, hold.particles(), 0);
    readLinks(engine.graph, {}, 0);
    symmetric_ = true;
    impulse_.resize(a_.size());
    for (int i = 0; i < sweeps; ++i) sweep(i % 2 == 0 ? Sweep::forwards : Sweep::backwards);
    for (std::size_t slot = 0; slot < particles_; ++slot) {
        ParticleData<T>& particle = particleData<T>(hold.particles().first[slot]);
        for (std::size_t i = 0; i < 3; ++i) {
            particle.position[i] += shift_[4 * slot + i];
            particle.velocity[i] += shift_[4 * slot + i] / h;
        }
    }
}

template class Solver<float>;
template class Solver<double>;

}  // namespace traer::detail
