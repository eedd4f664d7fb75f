// Finding out which hooks a user's type has.
#pragma once

#include <type_traits>
#include <utility>

#include "traer/solver/influences.hpp"
#include "traer/solver/solver.hpp"
#include "traer/system/hooks.hpp"
#include "traer/system/solver_rule.hpp"
#include "traer/system/step.hpp"

namespace traer {
template <class T>
class BasicParticleSystem;
}  // namespace traer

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

template <class F, class System>
using LeastSubstepsCall = decltype(static_cast<int>(
    std::declval<F&>().leastSubsteps(std::declval<System&>(), 1.0, true)));

// A name that two bases have is ambiguous. So this finds one that is private or a template too.
struct HasLeastSubsteps {
    int leastSubsteps;
};
template <class F>
struct BesideLeastSubsteps : F, HasLeastSubsteps {};
template <class F>
using NamesLeastSubsteps = decltype(&F::leastSubsteps);
template <class F>
[[nodiscard]] constexpr bool namesLeastSubsteps() {
    if constexpr (std::is_class_v<F> && !std::is_final_v<F> && !std::is_polymorphic_v<F>) {
        return !compiles<NamesLeastSubsteps, BesideLeastSubsteps<std::remove_const_t<F>>>;
    } else {
        return compiles<NamesLeastSubsteps, F>;
    }
}

template <class Member, class Class>
std::enable_if_t<std::is_base_of_v<BuiltIn<Class>, Class>> ifOfBuiltIn(Member Class::*);
template <class F, class T>
using BuiltInJoin = decltype(ifOfBuiltIn(&F::template join<T>));

template <class F>
using IsIdleCall = decltype(Access::isIdle(std::declval<F&>(), std::declval<const Progress&>()));

template <class F>
using BeginFrameCall = decltype(Access::beginFrame(std::declval<F&>()));

template <class F>
using ListenCall = decltype(Access::listen(std::declval<F&>(), std::declval<Ledger&>()));
template <class F>
using InfluenceCall =
    decltype(Access::tellInfluence(std::declval<F&>(), std::declval<Influences&>()));
template <class F>
using SurveyCall = decltype(Access::survey(std::declval<F&>(), std::declval<Survey&>()));

/// Marks a built-in force or rule that is made for some particles, and has `isSpent()`.
template <class Rule>
struct GoesWithItsParticles {};

/// Marks a built-in rule that only the solver can step.
struct NeedsTheSolver {};

/// Marks one whose `isIdle` does not speak for its `join`.
struct JoinsWhenIdle {};

template <class F, class Solver>
struct CannotJoin : std::bool_constant<!compiles<JoinCall, F, Solver>> {};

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

    static constexpr bool joins =
        std::is_base_of_v<SolverRule, F> || compiles<JoinCall, F, BasicSolver<T>>;
    static constexpr bool asksForSubsteps = compiles<LeastSubstepsCall, F, System>;
    static constexpr bool rules = begins || joins || constrains || confines || ends ||
                                  asksForSubsteps || compiles<ListenCall, F>;

    // A hook that this system cannot call would otherwise be left out without a word.
    static constexpr bool anyUncallable =
        (compiles<NamesApply, F> && !applies) || (compiles<NamesBeforeStep, F> && !begins) ||
        (compiles<NamesConstrain, F> && !constrains) || (compiles<NamesConfine, F> && !confines) ||
        (compiles<NamesAfterStep, F> && !ends);
    static_assert(!anyUncallable,
                  "traer: apply must take (system&), and beforeStep, constrain, confine and "
                  "afterStep (system&, const step&), for this system's precision");
    using OtherSolver = BasicSolver<std::conditional_t<std::is_same_v<T, float>, double, float>>;
    static_assert(std::disjunction_v<std::bool_constant<joins>, CannotJoin<F, OtherSolver>>,
                  "traer: join must take (solver&), for this system's precision");
    static_assert(asksForSubsteps || !namesLeastSubsteps<F>(),
                  "traer: leastSubsteps must be public, and take (const system&, double h, bool "
                  "isPositionBased)");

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
        return static_cast<int>(object(f).leastSubsteps(system(s), h, isPositionBased));
    }
    static void beginFrame(void* f) { Access::beginFrame(object(f)); }
    static void listen(void* f, Ledger& ledger) { Access::listen(object(f), ledger); }
    static void tellInfluence(void* f, Influences& to) { Access::tellInfluence(object(f), to); }
    static void survey(void* f, Survey& to) { Access::survey(object(f), to); }
    static void tellPeriod(void* f, const void* system, Period& period) {
        readWrap(object(f), *static_cast<const System*>(system), period);
    }

    static Description description(void* f) { return descriptionOf(object(f)); }

    static Hooks get() {
        Hooks hooks{};
        if constexpr (applies) hooks.apply = &apply;
        if constexpr (begins) hooks.beforeStep = &beforeStep;
        if constexpr (joins) hooks.join = &join;
        hooks.joinReadsRecords = joins && !compiles<BuiltInJoin, F, T>;
        hooks.isToolkitForce = applies && std::is_base_of_v<OnGroup, F>;
        hooks.needsTheSolver = std::is_base_of_v<NeedsTheSolver, F>;
        if constexpr (constrains) hooks.constrain = &constrain;
        if constexpr (confines) hooks.confine = &confine;
        if constexpr (ends) hooks.afterStep = &afterStep;
        if constexpr (compiles<IsIdleCall, F>) hooks.isIdle = &isIdle;
        hooks.joinsWhenIdle = std::is_base_of_v<JoinsWhenIdle, F>;
        // Not for one that is shared, nor for a derived class, which may have more to do.
        if constexpr (std::is_base_of_v<GoesWithItsParticles<Given>, Given>)
            hooks.isSpent = &isSpent;
        if constexpr (asksForSubsteps) hooks.leastSubsteps = &leastSubsteps;
        if constexpr (compiles<BeginFrameCall, F>) hooks.beginFrame = &beginFrame;
        if constexpr (compiles<ListenCall, F>) hooks.listen = &listen;
        if constexpr (compiles<InfluenceCall, F>) hooks.tellInfluence = &tellInfluence;
        if constexpr (compiles<SurveyCall, F>) hooks.survey = &survey;
        if constexpr (std::is_convertible_v<F*, const Wrap*>) hooks.tellPeriod = &tellPeriod;
        hooks.saver = SaverOf<Given>::template get<constCall>();
        hooks.description = &description;
        return hooks;
    }
};

}  // namespace traer::detail
