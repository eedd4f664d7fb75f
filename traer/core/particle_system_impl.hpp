// The definitions of BasicParticleSystem's longer members.
#pragma once

#include "traer/core/particle_system.hpp"

namespace traer {

namespace detail {

/// The record of a handle that must come from `registry`.
template <class Object>
Record* requireOwn(const char* call, const char* name, const Registry& registry,
                   const Handle<Object>& handle) {
    Record* const record = Access::record(handle);
    if (record == nullptr) refuse(call, std::string(name) + " is a null handle");
    if (!registry.made(record)) refuse(call, std::string(name) + " belongs to another system");
    return record;
}

}  // namespace detail

template <class T>
BasicParticleSystem<T>::BasicParticleSystem(const Vec3& startGravity, T startDrag)
    : gravity(startGravity), drag(startDrag) {
    detail::requireFinite("ParticleSystem", "gravity", gravity);
    detail::requireFinite("ParticleSystem", "drag", drag);
}

template <class T>
auto BasicParticleSystem<T>::makeParticle(T mass, T x, T y, T z) -> ParticleHandle {
    detail::requireFinite("makeParticle", "x", x);
    detail::requireFinite("makeParticle", "y", y);
    detail::requireFinite("makeParticle", "z", z);
    return makeParticle(mass, Vec3(x, y, z));
}

template <class T>
auto BasicParticleSystem<T>::makeParticle(T mass, const Vec3& position) -> ParticleHandle {
    detail::requireNotNegative("makeParticle", "mass", mass);
    detail::requireFinite("makeParticle", "position", position);
    return detail::Access::make<BasicParticle<T>>(graph().particles, mass, position);
}

template <class T>
auto BasicParticleSystem<T>::makeSpring(const ParticleHandle& a, const ParticleHandle& b,
                                        T strength, T damping, T restLength) -> SpringHandle {
    detail::requireOwn("makeSpring", "particle a", graph().particles, a);
    detail::requireOwn("makeSpring", "particle b", graph().particles, b);
    detail::requireFinite("makeSpring", "strength", strength);
    detail::requireFinite("makeSpring", "damping", damping);
    detail::requireFinite("makeSpring", "restLength", restLength);
    return detail::Access::make<BasicSpring<T>>(graph().springs.registry, a, b, strength, damping,
                                                restLength);
}

template <class T>
auto BasicParticleSystem<T>::makeAttraction(const ParticleHandle& a, const ParticleHandle& b,
                                            T strength, T minimumDistance) -> AttractionHandle {
    detail::requireOwn("makeAttraction", "particle a", graph().particles, a);
    detail::requireOwn("makeAttraction", "particle b", graph().particles, b);
    detail::requireFinite("makeAttraction", "strength", strength);
    detail::requireFinite("makeAttraction", "minimumDistance", minimumDistance);
    return detail::Access::make<BasicAttraction<T>>(graph().attractions.registry, a, b, strength,
                                                    minimumDistance);
}

template <class T>
template <class F>
ForceHandleOf<detail::Target<F>> BasicParticleSystem<T>::addForce(F force) {
    detail::requireTarget("addForce", "force", force);
    const auto stored = std::make_shared<F>(std::move(force));
    const auto apply = [](void* given, void* system) {
        detail::applyForce(detail::target(*static_cast<F*>(given)),
                           *static_cast<BasicParticleSystem*>(system));
    };
    return {detail::Access::make<Force>(graph().forces, stored, apply), detail::target(*stored)};
}

template <class T>
void BasicParticleSystem<T>::remove(const ParticleHandle& particle) {
    detail::Record* const record =
        detail::requireOwn("remove", "particle", graph().particles, particle);
    graph().removeLinksOf(record);
    graph().particles.remove(record);
    graph().compactIfSparse();
}

template <class T>
template <class Object>
void BasicParticleSystem<T>::drop(detail::Registry& registry, const char* name,
                                  const Handle<Object>& object) {
    registry.remove(detail::requireOwn("remove", name, registry, object));
    graph().compactIfSparse();
}

template <class T>
void BasicParticleSystem<T>::applyForces() {
    const detail::NotReentrant applying(engine_.applyingForces,
                                        "traer: a force cannot call applyForces, tick or advance");
    // A step has done this already, and it is not free.
    std::optional<detail::KeepSubnormals> subnormals;
    if (!engine_.stepping) subnormals.emplace();
    engine_.applyBuiltInForces(surroundings());
    if (graph().forces.size() == 0) return;
    for (auto& force : forces()) force->apply_(force->given_.get(), this);
}

template <class T>
T BasicParticleSystem<T>::tick(T t) {
    const detail::KeepSubnormals subnormals;
    detail::requirePositive("tick", "t", t);
    const T h = detail::reciprocal(t);
    detail::requirePositive("tick", "the step 1/t", h);
    return step(h, t);
}

template <class T>
T BasicParticleSystem<T>::advance(T dt) {
    const detail::KeepSubnormals subnormals;
    detail::requireNotNegative("advance", "dt", dt);
    if (dt > 0) return step(dt, detail::reciprocal(dt));
    detail::Passes<T>(engine_, dt).finish(detail::Move::stay);
    return engine_.activity();
}

template <class T>
T BasicParticleSystem<T>::step(T h, T t) {
    detail::Record* firstHeld = nullptr;
    {
        const detail::NotReentrant stepping(
            engine_.stepping, "traer: a force or stepper cannot call tick or advance");
        const detail::Graph::Hold hold(graph());
        engine_.h = h;
        engine_.t = t;
        engine_.motion = {};
        runStepper(h);
        if (engine_.motion.held != 0) firstHeld = hold.particles().first[engine_.motion.firstHeld];
    }
    const T activity = engine_.activity();
    if (firstHeld != nullptr) report(firstHeld, h);
    return activity;
}

template <class T>
void BasicParticleSystem<T>::runStepper(T h) {
    if (!stepper_) return VelocityVerlet().step(*this, h);
    const auto stepper = stepper_;  // A force or the stepper itself may replace it.
    if (stepper->guardsItself()) return stepper->step(*this, h);

    detail::Passes<T> guard(engine_, h);
    guard.remember(guardScratch_);
    stepper->step(*this, h);
    guard.finish(detail::Move::stay);
}

template <class T>
void BasicParticleSystem<T>::report(detail::Record* firstHeld, T h) {
    if (!onNonFinite_ && warned_) return;
    const std::optional<double> stable = stableStep();
    const std::size_t held = engine_.motion.held;
    const detail::Diagnosis found =
        detail::diagnose(graph(), surroundings(), firstHeld, held, h, stable);
    if (const auto handler = onNonFinite_) {  // A copy, as the handler may replace itself.
        const auto particle = detail::Access::handle<BasicParticle<T>>(found.particle);
        handler({found.cause, particle, held, stable, found.message});
    } else {
        warned_ = true;
        detail::warn(found.message);
    }
}

template <class T>
template <class S>
void BasicParticleSystem<T>::setStepper(S stepper) {
    detail::requireTarget("setStepper", "stepper", stepper);
    stepper_ = std::make_shared<detail::StoredStepper<T, S>>(std::move(stepper));
}

template <class T>
std::optional<double> BasicParticleSystem<T>::stableStep() const {
    const Stiffness stiffness = detail::stiffnessOf(engine_.graph, drag);
    return stepper_ ? stepper_->stableStep(stiffness) : VelocityVerlet::stableStep(stiffness);
}

}  // namespace traer
