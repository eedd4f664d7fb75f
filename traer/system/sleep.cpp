// clang-format off
#include "traer/base/exact.hpp"
// clang-format on

#include "traer/system/sleep.hpp"

#include <algorithm>
#include <string_view>

#include "traer/sleep/disturbances.hpp"
#include "traer/sleep/drowsiness.hpp"

namespace traer::detail {
namespace {

/// Looking for islands costs about as much as a substep or two, so it is done only so often.
constexpr int ticksBetweenLooks = 30;

template <class T>
struct SleepWorkspace {
    IslandMap map;
    Influences rules;
    Awake<T> awake;
    Disturbances<T> disturbances;
};

template <class T>
SleepWorkspace<T>& workspaceOf(Engine<T>& engine) {
    return engine.sleepWorkspace.template as<SleepWorkspace<T>>();
}

/// Only the library's own rules can tell what their work depends on. A listener must hear of the
/// loads on what rests, too.
bool allowsSleep(const Graph& graph) {
    const Records rules = graph.forces.records();
    return std::all_of(rules.begin(), rules.end(), [](Record* rule) {
        const Hooks& hooks = hooksOf(rule);
        return rule->slot == Record::removed ||
               (hooks.listen == nullptr &&
                (hooks.join == nullptr ||
                 (hooks.tellInfluence != nullptr && !hooks.joinReadsRecords)));
    });
}

template <class T>
void observe(TickContext<T>& tick, SleepWorkspace<T>& own) {
    own.rules.all.clear();
    own.rules.ignoresDepth = false;
    forEachRule(tick.engine.graph, [&](Record* rule) {
        const auto tell = hooksOf(rule).tellInfluence;
        if (!isWhole || tell == nullptr) return;
        own.rules.rule = {};
        const char* const name = descriptionOfRule(rule).savedAs;
        for (const char letter : std::string_view(name != nullptr ? name : ""))
            own.rules.rule.add(letter);
        tell(objectOf(rule), own.rules);
    });
    own.awake.open(tick.engine.solver, own.rules, tick.h);
}

/// Returns whether any of those that `wakes(index)` was asleep.
template <class T, class Wakes>
bool wake(Engine<T>& engine, const Wakes& wakes) {
    std::vector<Island>& islands = engine.memory.islands;
    bool any = false;
    std::size_t kept = 0;
    for (std::size_t i = 0; i < islands.size(); ++i) {
        if (!wakes(i) || !islands[i].isAsleep()) continue;
        engine.solver.history.latest().append(*islands[i].impulses);
        engine.solver.jolts.allow(islands[i].jolts);
        engine.memory.pace.jolts = engine.solver.jolts;
        any = true;
    }
    for (std::size_t i = 0; i < islands.size(); ++i) {
        if (wakes(i)) continue;
        if (kept != i) islands[kept] = std::move(islands[i]);
        ++kept;
    }
    islands.resize(kept);
    return any;
}

template <class T>
bool wakeDisturbed(TickContext<T>& tick, const Method& method) {
    Engine<T>& engine = tick.engine;
    SleepWorkspace<T>& own = workspaceOf(engine);
    engine.solver.findBodiesInRecords();
    observe(tick, own);
    double travel = 0;
    for (const Pins::Travel& each : engine.travels)
        travel = std::max(travel, length(each.position - each.from));
    own.disturbances.find(
        engine.memory.islands, own.map, own.awake, engine.solver,
        Fingerprint::of(Xyz::of(tick.host.gravity), *tick.host.drag, method.substeps,
                        static_cast<double>(std::min<std::size_t>(method.balanceUpTo, INT32_MAX)),
                        engine.memory.maximumSubsteps),
        travel);
    return wake(engine, [&](std::size_t i) { return own.disturbances.has(i); });
}

template <class T>
void stop(Island& island) {
    for (const Island::Member& member : *island.members) {
        ParticleData<T>& particle = particleData<T>(Access::record(member.particle));
        if (!particle.fixed) std::fill_n(particle.velocity, 3, T(0));
    }
    island.pose = poseOf<T>(island);
}

/// Moves the impulses of the islands that have a place in `taken` out of the history.
void takeImpulses(ContactImpulses& history, const IslandMap& map,
                  const std::vector<std::shared_ptr<ContactImpulses>>& taken) {
    std::size_t kept = 0;
    for (const ContactImpulses::Entry& entry : history.entries) {
        const auto seatOf = [&](std::uint32_t row) {
            return map.seatOf(Access::record(history.particles[row]));
        };
        const std::uint32_t island = seatOf(entry.rows[0]).island;
        if (island == IslandMap::none || !taken[island]) {
            history.entries[kept++] = entry;
            continue;
        }
        ContactImpulses::Entry own = entry;
        bool isInside = true;
        for (std::uint32_t& row : own.rows) {
            isInside = isInside && seatOf(row).island == island;
            row = seatOf(row).member;
        }
        if (isInside) taken[island]->entries.push_back(own);
    }
    history.entries.resize(kept);
}

template <class T>
void putToSleep(TickContext<T>& tick) {
    Engine<T>& engine = tick.engine;
    std::vector<Island>& islands = engine.memory.islands;
    const auto isDue = [](const Island& island) {
        return !island.isAsleep() && island.drowsyTicks == Island::ticksToSleep;
    };
    if (std::none_of(islands.begin(), islands.end(), isDue)) return;
    IslandMap& map = workspaceOf(engine).map;
    map.update(islands, engine.graph, tick.hold.particles().size);
    std::vector<std::shared_ptr<ContactImpulses>> impulses(islands.size());
    for (std::size_t i = 0; i < islands.size(); ++i) {
        if (!isDue(islands[i]) || !isInPlace<T>(islands[i]) ||
            !hasSettled(islands[i], engine.solver, tick.h))
            continue;
        impulses[i] = std::make_shared<ContactImpulses>();
        for (const Island::Member& member : *islands[i].members)
            impulses[i]->particles.push_back(member.particle);
    }
    takeImpulses(engine.solver.history.latest(), map, impulses);
    for (std::size_t i = 0; i < islands.size(); ++i) {
        if (!impulses[i]) continue;
        stop<T>(islands[i]);
        islands[i].impulses = std::move(impulses[i]);
        islands[i].jolts = engine.solver.jolts;
    }
    islands.erase(std::remove_if(islands.begin(), islands.end(), isDue), islands.end());
}

}  // namespace

template <class T>
void wakeAll(Engine<T>& engine) {
    wake(engine, [](std::size_t /*index*/) { return true; });
}

template <class T>
bool joinAwake(TickContext<T>& tick, const Method& method, T h, int substeps, bool isOnlyPart) {
    Engine<T>& engine = tick.engine;
    Solver<T>& solver = engine.solver;
    std::vector<Island>& islands = engine.memory.islands;
    if (tick.scope != Scope::tick) return true;
    // Hooks in a substep, and a `Wrap`, go by slots.
    const bool mayArrange =
        !tick.hasSubstepHooks() && !anyRuleHas(engine.graph, &Hooks::tellPeriod);
    tick.maySleep = mayArrange && isOnlyPart && allowsSleep(engine.graph);
    if (!tick.maySleep) wakeAll(engine);
    if (!mayArrange) return true;
    IslandMap& map = workspaceOf(engine).map;
    do {
        map.update(islands, engine.graph, tick.hold.particles().size);
        solver.close();
        solver.particles.order.arrange(map.sleepers());
        tick.join(h, substeps);
    } while (!islands.empty() && wakeDisturbed(tick, method));
    solver.anyBodySleeps = std::any_of(islands.begin(), islands.end(), [](const Island& island) {
        return island.isAsleep() && island.hasBody;
    });
    if (solver.particles.size() != 0 || islands.empty()) return true;
    solver.particles.gather();
    return false;
}

template <class T>
void letRest(TickContext<T>& tick) {
    Engine<T>& engine = tick.engine;
    Memory& memory = engine.memory;
    const Demands found = engine.solver.demands;
    for (Island& island : memory.islands) {
        if (island.isAsleep()) {
            engine.solver.demands = engine.solver.demands.atLeast(island.demands);
        } else {
            island.demands = island.drowsyTicks == 0 ? found : island.demands.atMost(found);
            island.drowsyTicks = std::min(island.drowsyTicks + 1, Island::ticksToSleep);
            if (2 * island.drowsyTicks == Island::ticksToSleep)
                island.halfWayStray = strayOf<T>(island);
        }
    }
    putToSleep(tick);
    if (++memory.ticksSinceLook < ticksBetweenLooks) return;
    memory.ticksSinceLook = 0;
    SleepWorkspace<T>& own = workspaceOf(engine);
    own.map.update(memory.islands, engine.graph, tick.hold.particles().size);
    observe(tick, own);
    findIslands(own.awake, own.map, memory.islands);
}

template bool joinAwake(TickContext<float>&, const Method&, float, int, bool);
template bool joinAwake(TickContext<double>&, const Method&, double, int, bool);
template void wakeAll(Engine<float>&);
template void wakeAll(Engine<double>&);
template void letRest(TickContext<float>&);
template void letRest(TickContext<double>&);

}  // namespace traer::detail
