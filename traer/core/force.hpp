// A custom force as a system holds it.
#pragma once

#include <functional>
#include <memory>
#include <utility>

#include "traer/core/handle.hpp"
#include "traer/core/step.hpp"
#include "traer/core/stepper.hpp"

namespace traer {

namespace detail {

/// The ways that a system calls an added object. Each is null if the object has no such member.
/// They are untyped so that one handle type serves both precisions.
struct Hooks {
    using Hook = void (*)(void* given, void* system, const void* step);
    Hook apply, beforeStep, constrain, confine, afterStep;
    Saver saver;
};

template <class F, class System>
using ApplyCall = decltype(std::declval<F&>().apply(std::declval<System&>()));
template <class F, class System>
using ValidateCall = decltype(std::declval<F&>().validate(std::declval<System&>()));
template <class F, class System, class Step>
using BeforeStepCall =
    decltype(std::declval<F&>().beforeStep(std::declval<System&>(), std::declval<Step&>()));
template <class F, class System, class Step>
using ConstrainCall =
    decltype(std::declval<F&>().constrain(std::declval<System&>(), std::declval<Step&>()));
template <class F, class System, class Step>
using ConfineCall =
    decltype(std::declval<F&>().confine(std::declval<System&>(), std::declval<Step&>()));
template <class F, class System, class Step>
using AfterStepCall =
    decltype(std::declval<F&>().afterStep(std::declval<System&>(), std::declval<Step&>()));

template <class F>
using NamesApply = decltype(&F::apply);
template <class F>
using NamesBeforeStep = decltype(&F::beforeStep);
template <class F>
using NamesConstrain = decltype(&F::constrain);
template <class F>
using NamesConfine = decltype(&F::confine);
template <class F>
using NamesAfterStep = decltype(&F::afterStep);

template <class Given, class T>
struct HooksOf {
    using F = Target<Given>;
    using System = BasicParticleSystem<T>;
    using Step = const BasicStep<T>;

    static constexpr bool applies = compiles<ApplyCall, F, System> ||
                                    std::is_invocable_v<F&, System&> || std::is_invocable_v<F&>;
    static constexpr bool constCall =
        std::is_invocable_v<const F&, System&> || std::is_invocable_v<const F&>;
    static constexpr bool begins = compiles<BeforeStepCall, F, System, Step>;
    static constexpr bool constrains = compiles<ConstrainCall, F, System, Step>;
    static constexpr bool confines = compiles<ConfineCall, F, System, Step>;
    static constexpr bool ends = compiles<AfterStepCall, F, System, Step>;
    static constexpr bool rules = begins || constrains || confines || ends;

    // A hook that this system cannot call would otherwise be left out without a word.
    static_assert(
        (applies || !compiles<NamesApply, F>)&&(begins || !compiles<NamesBeforeStep, F>)&&(
            constrains ||
            !compiles<NamesConstrain,
                      F>)&&(confines || !compiles<NamesConfine, F>)&&(ends ||
                                                                      !compiles<NamesAfterStep, F>),
        "traer: apply must take (system&), and beforeStep, constrain, confine and afterStep "
        "(system&, const step&), for this system's precision");

    static F& object(void* given) { return target(*static_cast<Given*>(given)); }
    static System& system(void* untyped) { return *static_cast<System*>(untyped); }
    static Step& step(const void* untyped) { return *static_cast<Step*>(untyped); }

    static void apply(void* f, [[maybe_unused]] void* s, const void* /*step*/) {
        if constexpr (compiles<ApplyCall, F, System>) {
            object(f).apply(system(s));
        } else if constexpr (std::is_invocable_v<F&, System&>) {
            object(f)(system(s));
        } else {
            object(f)();
        }
    }
    static void beforeStep(void* f, void* s, const void* t) {
        object(f).beforeStep(system(s), step(t));
    }
    static void constrain(void* f, void* s, const void* t) {
        object(f).constrain(system(s), step(t));
    }
    static void confine(void* f, void* s, const void* t) { object(f).confine(system(s), step(t)); }
    static void afterStep(void* f, void* s, const void* t) {
        object(f).afterStep(system(s), step(t));
    }

    static Hooks get() {
        Hooks hooks{};
        if constexpr (applies) hooks.apply = &apply;
        if constexpr (begins) hooks.beforeStep = &beforeStep;
        if constexpr (constrains) hooks.constrain = &constrain;
        if constexpr (confines) hooks.confine = &confine;
        if constexpr (ends) hooks.afterStep = &afterStep;
        hooks.saver = SaverOf<Given>::template get<constCall>();
        return hooks;
    }
};

}  // namespace detail

/// A custom force or a rule, of any type.
class Force : public detail::Owned {
private:
    friend struct detail::Access;
    template <class>
    friend class BasicParticleSystem;

    Force(std::shared_ptr<void> given, detail::Hooks hooks)
        : given_(std::move(given)), hooks_(hooks) {}

    std::shared_ptr<void> given_;
    detail::Hooks hooks_;
};

/// A handle to a custom force of any type, to remove it with.
using ForceHandle = Handle<Force>;

/// What `addForce` and `add` return: a `ForceHandle` whose `->` reaches the force's own members.
template <class F>
class ForceHandleOf : public ForceHandle {
public:
    /// A null handle.
    ForceHandleOf() = default;
    /// A null handle.
    ForceHandleOf(std::nullptr_t) noexcept {}

    /// The force. Throws `std::invalid_argument` if the handle is null.
    F& operator*() const {
        if (!*this) detail::refuseNullHandle();
        return *force_;
    }
    /// The force's members. Throws `std::invalid_argument` if the handle is null.
    F* operator->() const { return &**this; }

private:
    template <class>
    friend class BasicParticleSystem;

    ForceHandleOf(ForceHandle handle, F& force) : ForceHandle(std::move(handle)), force_(&force) {}

    F* force_ = nullptr;
};

}  // namespace traer

/// Lets force handles be the keys of unordered containers.
template <class F>
struct std::hash<traer::ForceHandleOf<F>> : std::hash<traer::ForceHandle> {};
