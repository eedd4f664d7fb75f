// Finding out which hooks a user's type has.
#pragma once

#include <type_traits>
#include <utility>

#include "traer/system/hooks.hpp"
#include "traer/system/solver_rule.hpp"
#include "traer/system/step.hpp"

namespace traer::detail {

template <class F, class System>
using ApplyCall = decltype(std::declval<F&>().apply(std::declval<System&>()));
template <class F, class System>
using ValidateCall = decltype(std::declval<F&>().validate(std::declval<System&>()));
template <class F, class Solver>
using JoinCall = decltype(std::declval<F&>().join(std::declval<Solver&>()));
template <class F, class... Arguments>
using BeforeStepCall = decltype(std::declval<F&>().beforeStep(std::declval<Arguments&>()...));
template <class F, class... Arguments>
using ConstrainCall = decltype(std::declval<F&>().constrain(std::declval<Arguments&>()...));
template <class F, class... Arguments>
using ConfineCall = decltype(std::declval<F&>().confine(std::declval<Arguments&>()...));
template <class F, class... Arguments>
using AfterStepCall = decltype(std::declval<F&>().afterStep(std::declval<Arguments&>()...));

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

template <class Result>
using IfInherited = std::enable_if_t<std::is_same_v<Result, Inherited>>;
template <class F, class T>
using InheritsConstrain = IfInherited<ConstrainCall<F, BasicParticleSystem<T>, StepProbe<T>>>;
template <class F, class T>
using InheritsConfine = IfInherited<ConfineCall<F, BasicParticleSystem<T>, StepProbe<T>>>;

template <class Member, class Class>
std::enable_if_t<std::is_base_of_v<BuiltIn<Class>, Class>> ifOfBuiltIn(Member Class::*);
template <class F, class T>
using BuiltInJoin = decltype(ifOfBuiltIn(&F::template join<T>));

template <class F>
using IsIdleCall = decltype(Access::isIdle(std::declval<F&>(), std::declval<const Progress&>()));

/// Marks a built-in force or rule that is made for some particles, and has `isSpent()`.
template <class Rule>
struct GoesWithItsParticles {};

/// Marks a built-in rule that has `leastSubsteps(system, h, isPositionBased)`.
struct NeedsSubsteps {};

template <class Given, class T>
struct HooksOf {
    using F = Target<Given>;
    using System = BasicParticleSystem<T>;
    using Step = BasicStep<T>;

    /// A hook gets a step of its own, so it may take that by plain reference.
    template <template <class...> class Call>
    static constexpr bool takesStep =
        compiles<Call, F, System, const Step> || compiles<Call, F, System, Step>;
    template <template <class...> class Call>
    using StepFor = std::conditional_t<compiles<Call, F, System, const Step>, const Step, Step>;

    static constexpr bool applies = compiles<ApplyCall, F, System> ||
                                    std::is_invocable_v<F&, System&> || std::is_invocable_v<F&>;
    static constexpr bool constCall =
        std::is_invocable_v<const F&, System&> || std::is_invocable_v<const F&>;
    static constexpr bool begins = takesStep<BeforeStepCall>;
    static constexpr bool constrains = takesStep<ConstrainCall>;
    static constexpr bool confines = takesStep<ConfineCall>;
    static constexpr bool ends = takesStep<AfterStepCall>;

    static constexpr bool builtInConstrain = std::is_base_of_v<HasConstrain, F>;
    static constexpr bool builtInConfine = std::is_base_of_v<HasConfine, F>;
    static constexpr bool canJoin() {
        if constexpr (builtInConstrain) {
            return compiles<InheritsConstrain, F, T> && compiles<JoinCall, F, BasicSolver<T>>;
        } else if constexpr (builtInConfine) {
            return compiles<InheritsConfine, F, T> && compiles<JoinCall, F, BasicSolver<T>>;
        } else {
            return std::is_base_of_v<SolverRule, F>;
        }
    }
    static constexpr bool joins = canJoin();
    static constexpr bool rules = begins || joins || constrains || confines || ends;

    // A hook that this system cannot call would otherwise be left out without a word.
    static constexpr bool anyUncallable =
        (compiles<NamesApply, F> && !applies) || (compiles<NamesBeforeStep, F> && !begins) ||
        (compiles<NamesConstrain, F> && !constrains) || (compiles<NamesConfine, F> && !confines) ||
        (compiles<NamesAfterStep, F> && !ends);
    static_assert(!anyUncallable,
                  "traer: apply must take (system&), and beforeStep, constrain, confine and "
                  "afterStep (system&, const step&), for this system's precision");

    static F& object(void* given) { return target(*static_cast<Given*>(given)); }
    static System& system(void* untyped) { return *static_cast<System*>(untyped); }
    static Step stepFrom(void* start) {
        return Access::construct<Step>(*static_cast<StepStart<T>*>(start));
    }

    static void apply(void* f, [[maybe_unused]] void* s, void* /*nothing*/) {
        if constexpr (compiles<ApplyCall, F, System>) {
            object(f).apply(system(s));
        } else if constexpr (std::is_invocable_v<F&, System&>) {
            object(f)(system(s));
        } else {
            object(f)();
        }
    }
    static void beforeStep(void* f, void* s, void* start) {
        StepFor<BeforeStepCall> step = stepFrom(start);
        object(f).beforeStep(system(s), step);
    }
    static void join(void* f, void* s, void* untyped) {
        auto solver =
            Access::construct<BasicSolver<T>>(system(s), *static_cast<Solver<T>*>(untyped));
        object(f).join(solver);
    }
    static void constrain(void* f, void* s, void* start) {
        StepFor<ConstrainCall> step = stepFrom(start);
        object(f).constrain(system(s), step);
    }
    static void confine(void* f, void* s, void* start) {
        StepFor<ConfineCall> step = stepFrom(start);
        object(f).confine(system(s), step);
    }
    static void afterStep(void* f, void* s, void* start) {
        StepFor<AfterStepCall> step = stepFrom(start);
        object(f).afterStep(system(s), step);
    }
    static bool isIdle(void* f, const Progress& progress) {
        return Access::isIdle(object(f), progress);
    }

    static bool isSpent(void* f) { return Access::isSpent(object(f)); }
    static int leastSubsteps(void* f, void* s, double h, bool isPositionBased) {
        return Access::leastSubsteps(object(f), system(s), h, isPositionBased);
    }
    static const Wrap* asWrap(void* f) { return &object(f); }

    static Description description(void* f) { return descriptionOf(object(f)); }

    static Hooks get() {
        Hooks hooks{};
        if constexpr (applies) hooks.apply = &apply;
        if constexpr (begins) hooks.beforeStep = &beforeStep;
        if constexpr (joins) hooks.join = &join;
        hooks.joinReadsRecords = joins && !compiles<BuiltInJoin, F, T>;
        if constexpr (constrains && !(joins && builtInConstrain)) hooks.constrain = &constrain;
        if constexpr (confines && !(joins && builtInConfine)) hooks.confine = &confine;
        if constexpr (ends) hooks.afterStep = &afterStep;
        if constexpr (compiles<IsIdleCall, F>) hooks.isIdle = &isIdle;
        // Not for one that is shared, nor for a derived class, which may have more to do.
        if constexpr (std::is_base_of_v<GoesWithItsParticles<Given>, Given>)
            hooks.isSpent = &isSpent;
        if constexpr (std::is_base_of_v<NeedsSubsteps, F>) hooks.leastSubsteps = &leastSubsteps;
        if constexpr (std::is_convertible_v<F*, const Wrap*>) hooks.asWrap = &asWrap;
        hooks.saver = SaverOf<Given>::template get<constCall>();
        hooks.description = &description;
        return hooks;
    }
};

}  // namespace traer::detail
