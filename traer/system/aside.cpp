// clang-format off
#include "traer/base/exact.hpp"
// clang-format on

#include "traer/system/aside.hpp"

#include <algorithm>
#include <utility>

#include "traer/system/rules.hpp"

namespace traer::detail {
namespace {

template <class T>
void copyScaled(const Aligned<T>& from, T scale, Aligned<T>& to) {
    to.resize(from.size());
    for (std::size_t i = 0; i < from.size(); ++i) to[i] = from[i] * scale;
}

}  // namespace

template <class T>
Aside<T>::Aside(Engine<T>& engine, const StepStart<T>& start, std::size_t firstSlot,
                std::size_t most)
    : engine_(engine), hold_(engine.graph), start_(start), spare_(std::move(engine.spare)) {
    if (!spare_) spare_ = std::make_unique<typename Engine<T>::Spare>();
    solver().particles.discard();
    solver().particles.choose(engine.graph, engine.threads,
                              std::min(most, engine.graph.particles.records().size - firstSlot),
                              firstSlot);
    solver().open(start.h, 1);
}

template <class T>
Aside<T>::~Aside() {
    engine_.spare = std::move(spare_);
}

template <class T>
void Aside<T>::solve() {
    if (solver().isEmpty()) return;
    Packed<T>& particles = solver().particles;
    SavedState<T>& saved = spare_->start;
    particles.gather();
    saved.save(particles);  // One that `start_` does not know began where it is.
    for (std::size_t row = 0; row < particles.size(); ++row) {
        const std::size_t known = particles.firstSlot() + row - start_.first;
        for (std::size_t axis = 0; axis < 3 && known < start_.size; ++axis) {
            if (start_.position != nullptr)
                saved.position[4 * row + axis] = start_.position[4 * known + axis];
            if (start_.velocity != nullptr)
                saved.velocity[4 * row + axis] =
                    start_.velocity[4 * known + axis] / start_.velocityUnit;
        }
    }
    solver().project({start_.h, saved.position.data(), saved.velocity.data(), particles.size(),
                      particles.firstSlot()},
                     Rods::none);
    // A rule that a hook runs is part of the system's own substep.
    Solver<T>& outer = engine_.solver;
    const bool isPart = start_.velocity != nullptr && start_.velocity == outer.start().velocity &&
                        particles.size() == start_.size && particles.firstSlot() == 0;
    if (isPart) copyScaled(outer.afterImpacts, 1 / start_.velocityUnit, solver().afterImpacts);
    solver().solveContacts();
    if (isPart) copyScaled(solver().afterImpacts, start_.velocityUnit, outer.afterImpacts);
    particles.scatter();
}

template <class T>
void confineNew(Engine<T>& engine, void* system, const StepStart<T>& start, bool withHooks) {
    const std::shared_ptr<const Slots> alive = engine.graph.forces.share();
    Aside<T> aside(engine, start, start.first);
    aside.solver().confinesOnly = true;
    joinRules(engine.graph, system, aside.solver(), withHooks);
    aside.solve();
}

template class Aside<float>;
template class Aside<double>;
template void confineNew(Engine<float>&, void*, const StepStart<float>&, bool);
template void confineNew(Engine<double>&, void*, const StepStart<double>&, bool);

}  // namespace traer::detail
