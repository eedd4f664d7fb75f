// Solving a few rules by themselves, while the system's own solver may be in mid-step.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>

#include "traer/system/engine.hpp"

namespace traer::detail {

/// Borrows a spare solver from an engine. `T` is float or double.
template <class T>
class Aside {
public:
    /// Opens it for a step that began at `start`, on at most `most` particles from `firstSlot` on.
    Aside(Engine<T>& engine, const StepStart<T>& start, std::size_t firstSlot = 0,
          std::size_t most = SIZE_MAX);
    Aside(const Aside&) = delete;
    Aside& operator=(const Aside&) = delete;
    ~Aside();

    [[nodiscard]] Solver<T>& solver() { return spare_->solver; }
    /// Runs what has joined, once, and writes the particles back.
    void solve();

private:
    Engine<T>& engine_;
    Graph::Hold hold_;
    StepStart<T> start_;
    std::unique_ptr<typename Engine<T>::Spare> spare_;
};

/// Runs all that confines, on particles that have just been made and began where `start` says.
template <class T>
void confineNew(Engine<T>& engine, void* system, const StepStart<T>& start, bool withHooks = true);

}  // namespace traer::detail
