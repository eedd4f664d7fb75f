// The members of BasicParticleSystem that advance it.
#pragma once

#include <algorithm>
#include <cmath>

#include "traer/core/particle_system.hpp"

namespace traer {

template <class T>
void BasicParticleSystem<T>::applyForces() {
    const detail::NotReentrant applying(engine_.applyingForces,
                                        "traer: a force cannot call applyForces, tick or advance");
    // A step has done this already, and it is not free.
    std::optional<detail::KeepSubnormals> subnormals;
    if (!engine_.stepping) subnormals.emplace();
    engine_.applyBuiltInForces(surroundings());
    runHooks(&detail::Hooks::apply, nullptr);
}

template <class T>
void BasicParticleSystem<T>::runHooks(detail::Hooks::Hook detail::Hooks::*which, const void* step) {
    if (graph().forces.size() == 0) return;
    for (auto& force : forces()) {
        if (const auto hook = force->hooks_.*which) hook(force->given_.get(), this, step);
    }
}

template <class T>
T BasicParticleSystem<T>::tick(T t) {
    const detail::KeepSubnormals subnormals;
    detail::requirePositive("tick", "t", t);
    const T h = detail::quotient<T>(1, t);
    detail::requirePositive("tick", "the step 1/t", h);
    return step(h, t);
}

template <class T>
T BasicParticleSystem<T>::advance(T dt) {
    const detail::KeepSubnormals subnormals;
    detail::requireNotNegative("advance", "dt", dt);
    if (dt > 0) return step(dt, detail::quotient<T>(1, dt));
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
        runStep(h);
        engine_.time += h;
        if (engine_.motion.held != 0) firstHeld = hold.particles().first[engine_.motion.firstHeld];
    }
    const T activity = engine_.activity();
    if (firstHeld != nullptr) report(firstHeld, h);
    if (activity > alarm_) warnIfExploding(h, activity);
    return activity;
}

template <class T>
void BasicParticleSystem<T>::runStep(T h) {
    const auto stepper = stepper_;  // A force or the stepper itself may replace it.
    const int parts =
        substepLimit_ > 1
            ? detail::substepsFor(h, stableStep().value_or(2 * std::abs(h)), substepLimit_)
            : 1;
    const bool forcesOnly = distanceConstraints().empty() && !constrains() &&
                            !hasHook(&detail::Hooks::beforeStep) &&
                            !hasHook(&detail::Hooks::afterStep);
    if (parts == 1 && forcesOnly && (!stepper || stepper->guardsItself())) {
        return stepper ? stepper->step(*this, h) : VelocityVerlet().step(*this, h);
    }

    detail::Passes<T> guard(engine_, h);
    guard.remember(stepScratch_);
    const BasicStep<T> whole = detail::makeStep(h, guard.start());
    runHooks(&detail::Hooks::beforeStep, &whole);
    if (parts == 1) runSubstep(whole, stepper.get());
    for (int i = 0; parts > 1 && i < parts; ++i) {
        const T part = detail::quotient(h, static_cast<T>(parts));
        detail::Passes<T> history(engine_, part);
        if (constrains()) history.remember(substepScratch_);
        runSubstep(detail::makeStep(part, history.start()), stepper.get());
        history.finish();
    }
    runHooks(&detail::Hooks::afterStep, &whole);
    guard.finish(detail::Move::stay);
}

template <class T>
void BasicParticleSystem<T>::runSubstep(const BasicStep<T>& part, detail::AnyStepper<T>* stepper) {
    engine_.constrained = false;
    stepper != nullptr ? stepper->step(*this, part.h) : VelocityVerlet().step(*this, part.h);
    if (engine_.constrained) return;
    if (!distanceConstraints().empty()) solver_.project(engine_, part.h);
    constrain(part);
}

template <class T>
bool BasicParticleSystem<T>::hasHook(detail::Hooks::Hook detail::Hooks::*which) const {
    const detail::Records all = engine_.graph.forces.records();
    return std::any_of(all.begin(), all.end(), [which](detail::Record* record) {
        return detail::Access::object<Force>(record).hooks_.*which != nullptr;
    });
}

template <class T>
void BasicParticleSystem<T>::report(detail::Record* firstHeld, T h) {
    if (!onNonFinite_ && warned_) return;
    const std::optional<double> stable = stableStep(false);  // By now the tension means nothing.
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

// Doubles can take minutes to overflow, long after the scene has left the screen.
template <class T>
void BasicParticleSystem<T>::warnIfExploding(T h, T activity) {
    alarm_ = 8 * activity;
    if (onNonFinite_ || warned_ || !detail::isOverstretched<T>(graph())) return;
    const std::string advice =
        detail::adviceOnStep(std::abs(h) / static_cast<T>(substepLimit_), stableStep(false));
    warned_ = !advice.empty();
    if (warned_) detail::warn("traer: the springs are exploding; " + advice);
}

template <class T>
template <class S>
void BasicParticleSystem<T>::setStepper(S stepper) {
    detail::requireTarget("setStepper", "stepper", stepper);
    stepper_ = std::make_shared<detail::StoredStepper<T, S>>(std::move(stepper));
}

template <class T>
std::optional<double> BasicParticleSystem<T>::stableStep(bool withTension) const {
    Stiffness stiffness = detail::stiffnessOf(engine_.graph, drag, loads_);
    if (!withTension) stiffness.sidewaysStrength = 0;
    return stepper_ ? stepper_->stableStep(stiffness) : VelocityVerlet::stableStep(stiffness);
}

}  // namespace traer
