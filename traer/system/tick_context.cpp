// clang-format off
#include "traer/base/exact.hpp"
// clang-format on

#include "traer/system/tick_context.hpp"

#include <algorithm>
#include <cmath>

#include "traer/base/checks.hpp"

namespace traer::detail {
namespace {

/// The most substeps that a rule may ask for.
constexpr double ruleSubstepLimit = 10'000;

template <class T>
void addHookStage(Solver<T>& solver, typename Stage<T>::Phase phase, const HookCall<T>& call) {
    if (call.hook == nullptr) return;
    solver.keepStartVelocity();
    Stage<T>& stage = solver.addStage(phase);
    stage.template keep<HookCall<T>>() = call;
    stage.onScene = [](Stage<T>& own, Solver<T>& running) {
        const auto& hook = *static_cast<const HookCall<T>*>(own.state);
        hook.undo->lend();
        hook(running.start());
        running.newEpoch();
    };
}

}  // namespace

template <class T>
TickContext<T>::TickContext(Engine<T>& running, const Host<T>& system, Scope extent, T length)
    : engine(running), host(system), scope(extent), h(length) {
    engine.solver.particles.choose(engine.graph, engine.threads, hold.particles().size);
}

template <class T>
bool TickContext<T>::springsAreWithin(double ratio) const {
    return engine.solver.linksAreWithin(static_cast<T>(ratio));
}

template <class T>
bool TickContext<T>::needs(Record* rule, HookKind kind) const {
    const Hooks& hooks = hooksOf(rule);
    return scope == Scope::tick && hooks.*kind != nullptr &&
           (hooks.isIdle == nullptr || (kind == &Hooks::join && hooks.joinsWhenIdle) ||
            !hooks.isIdle(objectOf(rule), *this));
}

template <class T>
bool TickContext<T>::anyNeeds(HookKind kind) const {
    bool found = false;
    forEachRule(engine.graph, [&](Record* rule) { found = found || needs(rule, kind); });
    return found;
}

template <class T>
bool TickContext<T>::hasSubstepHooks() const {
    return anyRuleHas(engine.graph, &Hooks::constrain) || anyRuleHas(engine.graph, &Hooks::confine);
}

template <class T>
void TickContext<T>::runHooks(HookKind kind) {
    if (!isWhole) return;
    forEachRule(engine.graph, [&](Record* rule) {
        if (!needs(rule, kind)) return;
        undo.lend();
        const History<T> start = undo.history();
        StepStart<T> whole = {h, start.position, start.velocity, hold.particles().size};
        (hooksOf(rule).*kind)(objectOf(rule), host.system, &whole);
    });
}

template <class T>
auto TickContext<T>::leastFor(bool isPositionBased) -> Least {
    Least least;
    forEachRule(engine.graph, [&](Record* rule) {
        const Hooks& hooks = hooksOf(rule);
        if (hooks.leastSubsteps == nullptr || scope == Scope::step) return;
        const int own = hooks.leastSubsteps(objectOf(rule), host.system, h, isPositionBased);
        requireBetween("tick", "a rule's leastSubsteps", own, 0, ruleSubstepLimit);
        least.substeps = std::max(least.substeps, own);
        if (hooks.apply != nullptr) least.evaluations = std::max(least.evaluations, own);
    });
    return least;
}

template <class T>
int TickContext<T>::substepsFor(int given, int least, bool isJoined) {
    Memory& memory = engine.memory;
    const bool hasRods = engine.graph.constraints.registry.size() != 0;
    return memory.substeps = memory.pace.substepsFor(
               {h, given, least, memory.maximumSubsteps, isJoined, hasRods});
}

/// In a substep a pin may gain on its body by a part of their spacing. Any more would stretch the
/// body, and several times as much would crack it like a whip.
template <class T>
int TickContext<T>::planTravels(bool hasGivenCount) {
    if (scope == Scope::step) return 1;
    const double jerk = engine.memory.pins.template plan<T>(engine.ticksLeft, engine.travels);
    return static_cast<int>(
        std::min<double>(std::ceil(jerk * (hasGivenCount ? 1 : 4)), Pace::usualLimit));
}

template <class T>
void TickContext<T>::join(T substep, int substeps) {
    using Phase = typename Stage<T>::Phase;
    Solver<T>& solver = engine.solver;
    const Graph& graph = engine.graph;
    if (solver.substepsLeft() > 0) return;
    if (anyJoinReadsRecords(graph)) undo.scatter();
    // A hook may change any rule, so they then join for one substep at a time.
    solver.open({substep, hasSubstepHooks() ? 1 : substeps, Xyz::of(host.gravity)},
                graph.forces.size() != 0 ? graph.forces.share() : nullptr);
    if (!isWhole) return;
    findPeriod(graph, host.system, solver.period);
    forEachRule(graph, [&](Record* rule) {
        const Hooks& hooks = hooksOf(rule);
        solver.setRule(rule);
        if (hooks.join != nullptr) hooks.join(objectOf(rule), host.system, &solver);
        addHookStage<T>(solver, Phase::constrain,
                        {hooks.constrain, objectOf(rule), host.system, &undo});
        addHookStage<T>(solver, Phase::confine,
                        {hooks.confine, objectOf(rule), host.system, &undo});
    });
    solver.forEachStage(Phase::joined, [&](Stage<T>& stage) { stage.onScene(stage, solver); });
}

template <class T>
void TickContext<T>::endSubstep(int left, int count) {
    engine.solver.share =
        scope == Scope::tick ? TickShare{1.0 / count, (left - 1.0) / count} : TickShare{};
    engine.solver.isLastOfTick = left == 1;
    engine.solver.solveContacts(left == count);
    hasSolved_ = true;
}

template class TickContext<float>;
template class TickContext<double>;

}  // namespace traer::detail
