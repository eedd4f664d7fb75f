// clang-format off
#include "traer/base/exact.hpp"
// clang-format on

#include "traer/system/tick.hpp"

#include "traer/system/aside.hpp"
#include "traer/system/rules.hpp"

namespace traer::detail {
namespace {

template <class T>
class Tick final : Progress {
    using Kind = Method::Kind;

public:
    /// A step that is `alone` is only what a stepper's own `step` does: it is no tick, though it
    /// may be part of one.
    Tick(Engine<T>& engine, const Host<T>& host, const Method& method, T h, bool alone)
        : engine_(engine), host_(host), method_(method), h_(h), alone_(alone) {
        particles_.choose(engine.graph, engine.threads, hold_.particles().size);
        engine.forcesLag = positionBased_ || method.kind == Kind::custom ||
                           (method.moveCount != 0 && method.moves[0] == Move::velocityVerlet);
    }
    Tick(const Tick&) = delete;
    Tick& operator=(const Tick&) = delete;
    ~Tick() {
        if (isOutermost()) engine_.unpinAll();
        if (finished_) return;
        particles_.discard();
        engine_.contacts.rollBack();
        if (canUndo_) dynamicsKernels<T>().restore(hold_.particles(), undo_.history());
    }

    /// The stages of a step. Each takes the particles from wherever the last left them: the copy is
    /// gathered by the first that works on it, and scattered at the end or for a user's hook.
    void run(TickPlan plan) {
        runHooks(&Hooks::beforeStep);
        if (ranHooks_ && method_.describe != nullptr)
            method_ = method_.describe(method_.stepper, h_);
        int& count = positionBased_ ? method_.substeps : plan.parts;
        if (!alone_) count = engine_.contacts.substepsFor(h_, substepsForRules(count));
        const T h = h_ / static_cast<T>(count);

        positionBased_ ? applyForcesOnce(h) : planForces(plan);
        for (int left = positionBased_ && h == 0 ? 0 : count; left > 0; --left) {
            if (positionBased_) {
                join(h, left);
                solver_.gatherForSubsteps(method_.balanceUpTo);
                solver_.predict();
                solver_.solveConstraints();
            } else {
                integrate(h);
                if (!constrained_) continue;
                join(h, left);
                solver_.project(startOfPart(h, plan), method_.movesByNewVelocity()
                                                          ? Rods::positions
                                                          : Rods::positionsAndVelocities);
            }
            solver_.share = alone_ ? TickShare{} : TickShare{1.0 / count, (left - 1.0) / count};
            solver_.solveContacts();
            engine_.contacts.endSubstep();
        }
        confineNewcomers();
        runHooks(&Hooks::afterStep);
        measure(plan);
        if (plan.ticksAhead == 0 || !canShareCopy()) particles_.scatter();
        if (isOutermost() && !particles_.isCurrent()) engine_.contacts.commit();
        finished_ = true;
    }

private:
    [[nodiscard]] bool springsAreWithin(double ratio) const override {
        return solver_.springsAreWithin(static_cast<T>(ratio));
    }

    [[nodiscard]] bool isOutermost() const { return !alone_ || !engine_.stepping; }

    [[nodiscard]] int substepsForRules(int count) const {
        forEachRule(engine_.graph, [&](Record* rule) {
            if (const auto least = hooksOf(rule).leastSubsteps)
                count = std::max(count, least(objectOf(rule), host_.system, h_, positionBased_));
        });
        return count;
    }

    /// Call before anything changes the records in mid-tick.
    void prepareUndo() {
        if (!canUndo_) undo_.save(particles_, true);
        canUndo_ = true;
    }

    [[nodiscard]] bool needs(Record* rule, HookKind kind) const {
        const Hooks& hooks = hooksOf(rule);
        return !alone_ && hooks.*kind != nullptr &&
               (hooks.isIdle == nullptr || !hooks.isIdle(objectOf(rule), *this));
    }
    [[nodiscard]] bool anyNeeds(HookKind kind) const {
        bool found = false;
        forEachRule(engine_.graph, [&](Record* rule) { found = found || needs(rule, kind); });
        return found;
    }

    [[nodiscard]] bool hasSubstepHooks() const {
        return anyRuleHas(engine_.graph, &Hooks::constrain) ||
               anyRuleHas(engine_.graph, &Hooks::confine);
    }

    void runHooks(HookKind kind) {
        forEachRule(engine_.graph, [&](Record* rule) {
            if (!needs(rule, kind)) return;
            prepareUndo();
            particles_.scatter();
            StepStart<T> whole = {h_, undo_.position.data(), undo_.velocity.data(),
                                  particles_.size()};
            ranHooks_ = true;
            (hooksOf(rule).*kind)(objectOf(rule), host_.system, &whole);
        });
    }

    /// Rules join once a tick, or where a user's code may change them between substeps, each time.
    void join(T h, int substepsLeft) {
        if (joined_ && !rejoins_) return;
        const Graph& graph = engine_.graph;
        const bool hooked = hasSubstepHooks();
        joined_ = true;
        rejoins_ = hooked || method_.kind == Kind::custom ||
                   (!positionBased_ && anyRuleHas(graph, &Hooks::apply));
        if (hooked) prepareUndo(), ranHooks_ = true;
        if (particles_.isCurrent() && anyJoinReadsRecords(graph))
            prepareUndo(), particles_.scatter();
        if (graph.forces.size() != 0) rules_ = graph.forces.share();
        solver_.open(h, rejoins_ ? 1 : substepsLeft);
        joinRules(graph, host_.system, solver_);
        if (solver_.publishes()) prepareUndo();
    }

    /// Particles made in this tick do not move in it, but walls hold them at once.
    void confineNewcomers() {
        if (!joined_ || engine_.graph.particles.records().size == particles_.size()) return;
        prepareUndo();
        particles_.scatter();
        confineNew<T>(engine_, host_.system, {h_, nullptr, nullptr, 0, particles_.size()}, false);
    }

    /// A step that is the whole tick began before the tick's hooks.
    [[nodiscard]] StepStart<T> startOfPart(T h, TickPlan plan) const {
        const History<T> start = plan.parts == 1 && canUndo_ ? undo_.history() : begun_;
        return {h, start.position, start.velocity, particles_.size()};
    }

    /// XPBD solves springs and drag in each substep, and holds all other forces steady.
    void applyForcesOnce(T h) {
        if (h == 0) return;
        engine_.applyForces(host_, false);
        particles_.useSubsteps(h, *host_.drag);
    }

    /// Chooses between evaluating forces in place and on the copy, by how many evaluations will
    /// come before a user's code needs the records.
    void planForces(TickPlan plan) {
        particles_.useSubsteps(0, 0);
        const bool endsInHooks = anyNeeds(&Hooks::afterStep);
        const int ticks = ranHooks_ || endsInHooks || anyJoinReadsRecords(engine_.graph)
                              ? 1
                              : 1 + plan.ticksAhead;
        const std::size_t steps = hasSubstepHooks() ? 1
                                                    : static_cast<std::size_t>(plan.parts) *
                                                          static_cast<std::size_t>(ticks);
        const std::size_t evaluations =
            steps *
            (method_.kind == Kind::adaptive ? DormandPrinceTable::stages : method_.moveCount);
        packsForces_ = particles_.isCurrent() ||
                       (!anyRuleHas(engine_.graph, &Hooks::apply) &&
                        engine_.dynamics.copyPays(engine_.graph, engine_.threads, evaluations));
        if (endsInHooks || hasSubstepHooks() || (plan.parts > 1 && !packsForces_) ||
            method_.kind == Kind::custom)
            prepareUndo();
        startIsUndo_ = !ranHooks_ && plan.parts == 1;
    }

    /// Keeps the state that a part begins from.
    History<T> begin() {
        if (!particles_.isCurrent()) prepareUndo();
        if (startIsUndo_ && canUndo_) return begun_ = undo_.history();
        start_.save(particles_);
        return begun_ = start_.history();
    }

    void evaluateForces() {
        if (packsForces_) return engine_.dynamics.evaluatePacked(particles_, host_.surroundings());
        particles_.scatter();
        engine_.applyForces(host_);
    }

    /// Takes one step by the forces.
    void integrate(T h) {
        const Registry& rods = engine_.graph.constraints.registry;
        constrained_ = !alone_ && (rods.size() != 0 || hasSubstepHooks() || anyNeeds(&Hooks::join));
        packsForces_ ? particles_.gather() : particles_.scatter();
        const std::uint64_t epoch = solver_.epoch();
        if (method_.kind == Kind::passes) integrateByPasses(h);
        if (method_.kind == Kind::adaptive) integrateAdaptively(h);
        if (method_.kind == Kind::custom) callStepper(h);
        if (!constrained_ && !alone_ && rods.size() != 0)
            constrained_ = true, begin();  // A force made one.
        // A user's stepper that calls `PositionBased` has had the solver run for it.
        if (solver_.epoch() != epoch) constrained_ = false;
    }

    void integrateByPasses(T h) {
        // A user's stepper may call a built-in one with a step of its own.
        Pass<T> pass = {{}, h, h == engine_.h ? engine_.t : 1 / h, {}};
        if (engine_.dynamics.rules == Rules::classic) pass.ageing = h;
        if (method_.moveCount > 1) pass.history = begin();
        if (method_.moves[0] == Move::rungeKutta1)
            pass.history = engine_.dynamics.withSums(pass.history, particles_.size());
        for (std::size_t i = 0; i < method_.moveCount; ++i) {
            evaluateForces();
            if (method_.moveCount == 1 && constrained_) particles_.gather(), begin();
            pass.move = method_.moves[i];
            engine_.dynamics.move(particles_, pass);
        }
    }

    void integrateAdaptively(T h) {
        begin();
        AdaptiveStages& stages = engine_.adaptive;
        // A force may make particles, which moves the list of records, so no view is kept.
        const auto view = [this] {
            return ParticleView<T>{particles_.records(), packsForces_
                                                             ? particles_.rows(0, particles_.size())
                                                             : PackedRows<T>{}};
        };
        const auto evaluated = [&] {
            evaluateForces();
            if (packsForces_) engine_.dynamics.sum(particles_);
            return view();
        };
        stages.begin(evaluated(), particles_.motion);
        for (StepControl control(method_.tryLimit); !control.done();) {
            const double part = h * control.length();
            for (std::size_t stage = 1; stage < DormandPrinceTable::stages; ++stage) {
                stages.place(view(), stage, part);
                stages.read(evaluated(), stage);
            }
            if (control.judge(
                    stages.error(part, method_.positionTolerance, method_.velocityTolerance)))
                stages.accept(part);
        }
    }

    void callStepper(T h) {
        if (constrained_) begin();
        method_.step(method_.stepper, host_.system, h);
        particles_.useSubsteps(0, 0);
    }

    /// Checks and measures the state, unless the stepper's last pass was the last to change it.
    void measure(TickPlan plan) {
        if (alone_) return;
        if (method_.kind == Kind::passes && plan.parts == 1 && !constrained_ && !ranHooks_) return;
        if (ranHooks_) particles_.scatter();  // What a hook spoilt goes back to the tick's start.
        const History<T> history = particles_.isCurrent() ? begun_
                                   : canUndo_             ? undo_.history()
                                                          : History<T>{};
        engine_.dynamics.move(particles_, {Move::stay, h_, 0, history});
        const double unit = particles_.isCurrent() ? particles_.velocityUnit() : 1;
        particles_.motion.speedSquared /= unit * unit;
    }

    /// Whether the next tick can go on from the copy.
    [[nodiscard]] bool canShareCopy() const {
        return packsForces_ && method_.kind == Kind::passes && !ranHooks_ && !canUndo_ &&
               !anyRuleHas(engine_.graph, &Hooks::leastSubsteps);
    }

    Engine<T>& engine_;
    Solver<T>& solver_ = engine_.solver;
    Packed<T>& particles_ = solver_.particles;
    const Graph::Hold hold_{engine_.graph};
    const Host<T>& host_;
    Method method_;
    const T h_;
    const bool alone_, positionBased_ = method_.kind == Kind::positionBased;
    // The records as the tick found them, and the state that a part began from.
    SavedState<T>& undo_ = alone_ ? engine_.ownStart : engine_.tickStart;
    SavedState<T>& start_ = alone_ ? engine_.ownStart : engine_.partStart;
    History<T> begun_;                    // Whichever of those the part in progress uses.
    std::shared_ptr<const Slots> rules_;  // Keeps those that have joined alive.

    bool joined_ = false, rejoins_ = false;
    bool constrained_ = false;  // There are rods, or rules that will join.
    bool packsForces_ = false;  // Forces are evaluated on the copy.
    bool ranHooks_ = false;
    bool canUndo_ = false;      // `undo_` has been saved.
    bool startIsUndo_ = false;  // Nothing moves a particle before the only part begins.
    bool finished_ = false;
};

/// Whether a tick is one evaluation and one move, with nothing to copy, undo or share. Most are,
/// and in a small scene the stages would cost as much as the work.
bool isPlain(const Graph& graph, const Method& method, TickPlan plan) {
    return method.moveCount == 1 && plan.parts == 1 && plan.ticksAhead == 0 &&
           graph.forces.size() == 0 && graph.constraints.registry.size() == 0;
}

}  // namespace

template <class T>
void runTick(Engine<T>& engine, const Host<T>& host, const Method& method, TickPlan plan) {
    Packed<T>& particles = engine.solver.particles;
    particles.motion = {};
    if (isPlain(engine.graph, method, plan) && !particles.isCurrent()) {
        engine.applyForces(host);
        engine.moveInPlace(method.moves[0]);
        engine.time += engine.h;
        return;
    }
    removeSpentRules(engine.graph);
    if (!particles.isCurrent()) engine.timeOfRecords = engine.time;
    try {
        Tick<T>(engine, host, method, engine.h, false).run(plan);
    } catch (...) {
        engine.time = engine.timeOfRecords;
        throw;
    }
    engine.time += engine.h;
}

template <class T>
void runStep(Engine<T>& engine, const Host<T>& host, const Method& method, T h) {
    Tick<T>(engine, host, method, h, true).run({});
}

template void runTick(Engine<float>&, const Host<float>&, const Method&, TickPlan);
template void runTick(Engine<double>&, const Host<double>&, const Method&, TickPlan);
template void runStep(Engine<float>&, const Host<float>&, const Method&, float);
template void runStep(Engine<double>&, const Host<double>&, const Method&, double);

}  // namespace traer::detail
