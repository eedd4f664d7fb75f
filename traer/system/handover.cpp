// clang-format off
#include "traer/base/exact.hpp"
// clang-format on

#include "traer/system/handover.hpp"

#include "traer/system/rules.hpp"

namespace traer::detail {

template <class T>
bool isTraersKind(const Engine<T>& engine, const Host<T>& host) {
    bool is = engine.graph.constraints.registry.size() == 0;
    forEachRule(engine.graph, [&](Record* rule) {
        const Hooks& hooks = hooksOf(rule);
        is = is && !hooks.isToolkitForce && hooks.join == nullptr && hooks.constrain == nullptr &&
             hooks.confine == nullptr &&
             (hooks.leastSubsteps == nullptr ||
              hooks.leastSubsteps(objectOf(rule), host.system, engine.h, false) <= 1);
    });
    return is;
}

template <class T>
Trial<T>::Trial(Engine<T>& engine, const Host<T>& host)
    : engine_(engine), host_(host), isSaved_(engine.memory.watch.isDue(engine.graph)) {
    if (isSaved_) engine.save(engine.ownStart);
}

template <class T>
bool Trial<T>::needsAudit() {
    return engine_.memory.watch.counts(engine_.graph, engine_.motion().speedSquared);
}

template <class T>
bool Trial<T>::passes() {
    Watch& watch = engine_.memory.watch;
    watch.audit(engine_.graph, engine_.solver.particles.records(), engine_.h, *host_.drag,
                engine_.motion().speedSquared, engine_.audit);
    // Particles that were held cannot be told from the others, so a guess would move them.
    if (!watch.isUnsound || (!isSaved_ && engine_.motion().held != 0)) return true;
    takeBack();
    Watch::repay<T>(engine_.audit);
    return false;
}

/// Saving every step would cost as much as taking it. But the forces are still there to undo it by.
template <class T>
void Trial<T>::takeBack() {
    const Records particles = engine_.solver.particles.records();
    engine_.solver.particles.motion = {};
    if (isSaved_) return dynamicsKernels<T>().restore(particles, engine_.ownStart.history());
    const double h = engine_.h;
    for (Record* const record : particles) {
        ParticleData<T>& particle = particleData<T>(record);
        if (particle.fixed) continue;
        const Xyz after = Xyz::of(particle.velocity);
        const Xyz before = after - Xyz::of(particle.force) * (h / particle.mass);
        (Xyz::of(particle.position) - (before + after) * (h / 2)).store(particle.position);
        before.store(particle.velocity);
    }
}

template bool isTraersKind(const Engine<float>&, const Host<float>&);
template bool isTraersKind(const Engine<double>&, const Host<double>&);
template class Trial<float>;
template class Trial<double>;

}  // namespace traer::detail
