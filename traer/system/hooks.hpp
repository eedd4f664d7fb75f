// A custom force or a rule, as compiled code sees it.
#pragma once

#include <memory>
#include <utility>

#include "traer/store/handle.hpp"
#include "traer/store/saving.hpp"

namespace traer {

struct OnGroup;
struct Wrap;

namespace detail {

class Influences;
class Ledger;
class Survey;
class Graph;
struct Period;

/// What a rule may ask of the step in progress, to learn that it has nothing to do.
class Progress {
public:
    /// Whether the solver knows that no spring is `ratio` times its rest length.
    [[nodiscard]] virtual bool springsAreWithin(double ratio) const = 0;

protected:
    ~Progress() = default;
};

/// The ways that a system calls an added object. Each is null if the object has no such member.
/// They are untyped so that one handle type serves both precisions.
struct Hooks {
    /// The last argument is a `StepStart`, or for `join` a `Solver`.
    using Hook = void (*)(void* given, void* system, void* argument);
    Hook apply, beforeStep, join, constrain, confine, afterStep;
    /// A built-in `join` looks only at which particles there are, but a user's may do anything.
    bool joinReadsRecords;
    /// Whether it is a force on a group, as those of the toolkit are. Traer has nothing like them.
    bool isToolkitForce;
    /// Whether only the solver can step it, whichever stepper has been chosen.
    bool needsTheSolver;
    /// If it says so, its hooks are left out, and the records need not be written.
    bool (*isIdle)(void* given, const Progress& progress);
    /// Whether its `join` has work even then.
    bool joinsWhenIdle;
    /// If it says so, all that it acted on is gone.
    bool (*isSpent)(void* given);
    /// The fewest substeps that it needs in a tick of `h`.
    int (*leastSubsteps)(void* given, void* system, double h, bool isPositionBased);
    /// A clock is about to take several ticks.
    void (*beginFrame)(void* given);
    /// A tick is about to begin, and it may ask to hear of its impulses.
    void (*listen)(void* given, Ledger& ledger);
    /// It tells what its `join` acts on and depends on.
    void (*tellInfluence)(void* given, Influences& influences);
    /// It tells what shape it has.
    void (*survey)(void* given, Survey& survey);
    /// Only a `Wrap` has it.
    void (*tellPeriod)(void* given, const void* system, Period& period);
    Saver saver;
    Description (*description)(void* given);
};

/// Sets `period` by the first `Wrap` of a system and its graph, or to none.
void findPeriod(const Graph& graph, const void* system, Period& period);

}  // namespace detail

/// A custom force or a rule, of any type.
class Force : public detail::Owned {
private:
    friend struct detail::Access;

    Force(std::shared_ptr<void> given, detail::Hooks hooks)
        : given_(std::move(given)), hooks_(hooks) {}

    std::shared_ptr<void> given_;
    detail::Hooks hooks_;
};

namespace detail {

[[nodiscard]] inline const Hooks& hooksOf(Record* rule) {
    return Access::hooks(Access::object<Force>(rule));
}
[[nodiscard]] inline void* objectOf(Record* rule) {
    return Access::given(Access::object<Force>(rule));
}
[[nodiscard]] inline Description descriptionOfRule(Record* rule) {
    return hooksOf(rule).description(objectOf(rule));
}

}  // namespace detail
}  // namespace traer
