// clang-format off
#include "traer/base/exact.hpp"
// clang-format on

#include "traer/system/tick_context.hpp"

#include <algorithm>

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
    return engine.solver.springsAreWithin(static_cast<T>(ratio));
}

template <class T>
bool TickContext<T>::needs(Record* rule, HookKind kind) const {
    const Hooks& hooks = hooksOf(rule);
    return scope == Scope::tick && hooks.*kind != nullptr &&
           (hooks.isIdle == nullptr || !hooks.isIdle(objectOf(rule), *this));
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
    forEachRule(engine.graph, [&](Record* rule) {
        if (!needs(rule, kind)) return;
        undo.lend();
        const History<T> start = undo.history();
        StepStart<T> whole = {h, start.position, start.velocity, engine.solver.particles.size()};
        (hooksOf(rule).*kind)(objectOf(rule), host.system, &whole);
    });
}

template <class T>
int TickContext<T>::substepsFor(int asked, bool isPositionBased) {
    if (scope == Scope::step) return asked;
    forEachRule(engine.graph, [&](Record* rule) {
        const auto leastSubsteps = hooksOf(rule).leastSubsteps;
        if (leastSubsteps == nullptr) return;
        const int least = leastSubsteps(objectOf(rule), host.system, h, isPositionBased);
        requireBetween("tick", "a rule's leastSubsteps", least, 0, ruleSubstepLimit);
        asked = std::max(asked, least);
    });
    return engine.contacts.substepsFor(h, asked);
}

template <class T>
void TickContext<T>::join(T substep, int substeps) {
    using Phase = typename Stage<T>::Phase;
    Solver<T>& solver = engine.solver;
    const Graph& graph = engine.graph;
    if (solver.substepsLeft() > 0) return;
    if (anyJoinReadsRecords(graph)) undo.scatter();
    // A hook may change any rule, so they then join for one substep at a time.
    solver.open(substep, hasSubstepHooks() ? 1 : substeps,
                graph.forces.size() != 0 ? graph.forces.share() : nullptr);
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
    engine.solver.solveContacts();
    engine.contacts.endSubstep();
}

template class TickContext<float>;
template class TickContext<double>;

}  // namespace traer::detail
