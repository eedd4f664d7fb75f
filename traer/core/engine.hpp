// The compiled half of a particle system: everything that a step does without GLM or a user's code.
#pragma once

#include <cstddef>
#include <vector>

#include "traer/core/graph.hpp"
#include "traer/core/link_shares.hpp"
#include "traer/core/transient.hpp"
#include "traer/kernels/kernels.hpp"
#include "traer/kernels/subnormals.hpp"
#include "traer/kernels/threads.hpp"

namespace traer::detail {

/// A system's objects, and the state of the step in progress. `T` is float or double.
template <class T>
struct Engine {
    Graph graph;
    Rules rules = Rules::native;
    Threads threads;
    LinkShares shares;
    std::vector<Motion> chunks;  ///< What each chunk of a threaded pass found.

    double time = 0;
    bool stepping = false;
    bool implicitSprings = false;  ///< The stepper solves springs and drag itself.
    bool constrained = false;      ///< The stepper has applied the constraints itself.
    bool applyingForces = false;
    T h = 0;        ///< The length of the step in progress.
    T t = 0;        ///< Its reciprocal, exactly as `tick` was given it.
    Motion motion;  ///< The last pass's speeds, and the most particles that any pass held.

    /// Sets every particle's force from gravity, drag, springs and attractions.
    void applyBuiltInForces(Surroundings<T> surroundings);
    /// √(Σ v·v) after the last pass, capped at the largest finite number.
    [[nodiscard]] T activity() const;
    /// Throws `std::logic_error` if a force, a rule or a stepper is running.
    void requireBetweenSteps(const char* call) const;
};

/// top / bottom, correctly rounded whatever flags the caller is built with.
template <class T>
[[nodiscard]] T quotient(T top, T bottom);

/// The distance between two particles, rounded as the kernels round it.
template <class T>
[[nodiscard]] T distanceBetween(Record* a, Record* b);

/// Memory that a stepper keeps from one step to the next, so that steps allocate nothing.
struct Numbers {
    std::vector<float> floats;
    std::vector<double> doubles;
};
using Scratch = Transient<Numbers>;

/// Where the particles were when a step began: rows of four numbers, by slot.
template <class T>
struct StepStart {
    const T* position;
    const T* velocity;
    std::size_t size;
    std::size_t first = 0;  ///< The slot of the first row.
};

/// Runs one step's passes over the particles. If an exception cuts short a step that has a history,
/// the particles go back to where it began.
template <class T>
class Passes {
public:
    Passes(Engine<T>& engine, T h);
    Passes(const Passes&) = delete;
    Passes& operator=(const Passes&) = delete;
    ~Passes();

    /// Starts a history of positions and velocities.
    void remember(Scratch& scratch) { startHistory(scratch, 2); }
    /// Starts a history that also has room for the sums of Runge–Kutta.
    void rememberWithSums(Scratch& scratch) { startHistory(scratch, 4); }
    /// The state that `remember` kept.
    [[nodiscard]] StepStart<T> start() const {
        return {pass_.history.position, pass_.history.velocity, hold_.particles().size};
    }
    /// Makes a pass that is not the step's last.
    void move(Move move);
    /// Makes the last pass.
    void finish(Move move);
    /// Ends without a pass, keeping the particles where they now are.
    void finish() { pass_.history = {}; }

private:
    void startHistory(Scratch& scratch, std::size_t arrays);

    Engine<T>& engine_;
    Graph::Hold hold_;
    Pass<T> pass_;
};

/// Sets a flag while it lives. Throws `std::logic_error` with `message` if it was set already.
class NotReentrant {
public:
    NotReentrant(bool& flag, const char* message) : flag_(flag) {
        if (flag) refuseReentry(message);
        flag = true;
    }
    NotReentrant(const NotReentrant&) = delete;
    NotReentrant& operator=(const NotReentrant&) = delete;
    ~NotReentrant() { flag_ = false; }

private:
    [[noreturn]] static void refuseReentry(const char* message);

    bool& flag_;
};

}  // namespace traer::detail
