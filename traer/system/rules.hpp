// Calling a system's forces and rules from compiled code.
#pragma once

#include <algorithm>
#include <cstddef>
#include <memory>

#include "traer/solver/solver.hpp"
#include "traer/system/hooks.hpp"

namespace traer::detail {

using HookKind = Hooks::Hook Hooks::*;

/// Calls `visit(record)` for each force and rule that is there now, unless it is removed first.
template <class Visit>
void forEachRule(const Graph& graph, Visit visit) {
    if (graph.forces.size() == 0) return;
    const std::shared_ptr<const Slots> slots = graph.forces.share();
    // NOLINTNEXTLINE(modernize-loop-convert): a rule may add another, which moves the list.
    for (std::size_t i = 0, count = slots->records.size(); i < count; ++i) {
        if (slots->records[i]->slot != Record::removed) visit(slots->records[i]);
    }
}

template <class Hook>
[[nodiscard]] bool anyRuleHas(const Graph& graph, Hook Hooks::*kind) {
    const Records all = graph.forces.records();
    return std::any_of(all.begin(), all.end(), [kind](Record* rule) {
        return rule->slot != Record::removed && hooksOf(rule).*kind != nullptr;
    });
}

[[nodiscard]] inline bool anyJoinReadsRecords(const Graph& graph) {
    const Records all = graph.forces.records();
    return std::any_of(all.begin(), all.end(),
                       [](Record* rule) { return hooksOf(rule).joinReadsRecords; });
}

/// Removes each rule whose particles are gone, unless a handle could still give it others.
inline void removeSpentRules(Graph& graph) {
    for (Record* const rule : graph.forces.records()) {
        const auto isSpent = hooksOf(rule).isSpent;
        if (isSpent != nullptr && !Access::isReachable(Access::object<Force>(rule)) &&
            isSpent(objectOf(rule)))
            graph.forces.remove(rule);
    }
}

/// A `constrain` or `confine` hook as a stage. It needs the records, so it writes the copy out.
template <class T>
struct HookStage {
    Hooks::Hook hook = nullptr;
    void *object = nullptr, *system = nullptr;

    static void join(Solver<T>& solver, typename Stage<T>::Phase phase, const HookStage& call) {
        if (call.hook == nullptr) return;
        solver.keepStartVelocity();
        Stage<T>& stage = solver.addStage(phase);
        stage.template keep<HookStage>() = call;
        stage.onScene = [](Stage<T>& own, Solver<T>& running) {
            const auto& self = *static_cast<const HookStage*>(own.state);
            running.particles.scatter();
            StepStart<T> start = running.start();
            self.hook(self.object, self.system, &start);
            running.newEpoch();
        };
    }
};

/// Lets each rule join a solver that has just been opened.
template <class T>
void joinRules(const Graph& graph, void* system, Solver<T>& solver, bool withHooks = true) {
    using Phase = typename Stage<T>::Phase;
    forEachRule(graph, [&](Record* rule) {
        const Hooks& hooks = hooksOf(rule);
        solver.setRule(rule);
        if (hooks.join != nullptr) hooks.join(objectOf(rule), system, &solver);
        if (!withHooks) return;
        if (!solver.confinesOnly)
            HookStage<T>::join(solver, Phase::constrain, {hooks.constrain, objectOf(rule), system});
        HookStage<T>::join(solver, Phase::confine, {hooks.confine, objectOf(rule), system});
    });
}

}  // namespace traer::detail
