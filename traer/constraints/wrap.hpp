// A space with no edges.
#pragma once

#include <cmath>
#include <utility>

#include "traer/collision/period.hpp"
#include "traer/collision/surface.hpp"
#include "traer/system/group.hpp"

namespace traer {

/// A box that particles leave on one side and enter on the other. One with no depth leaves z free.
/// `Collisions`, `Neighbours` and `PairForce` reach across its sides, and links do not.
struct Wrap : OnGroup {
    /// The corner with the least coordinates.
    Vec3 low;
    /// The opposite corner.
    Vec3 high;

    /// Throws `std::invalid_argument` unless the box has a width and a height.
    Wrap(const Vec3& from, const Vec3& to, Group chosen = {})
        : OnGroup{std::move(chosen)}, low(from), high(to) {
        detail::axesOf("Wrap", low, high);
    }

    /// Brings each particle that has left back in.
    template <class T>
    void afterStep(BasicParticleSystem<T>& physics, const BasicStep<T>& /*step*/) const {
        const int axes = detail::axesOf("Wrap", low, high);
        group.parallelForEachFree(physics, [&](BasicParticle<T>& p) {
            for (int axis = 0; axis < axes; ++axis) {
                const double x = p.position[axis];
                if (x >= low[axis] && x < high[axis]) continue;
                const double size = high[axis] - low[axis];
                const double rest = std::fmod(x - low[axis], size);
                p.position[axis] = static_cast<T>(low[axis] + (rest < 0 ? rest + size : rest));
            }
        });
    }

    /// Its name in a file.
    static constexpr const char* savedAs = "traer::Wrap";
    /// For `load` to fill.
    explicit Wrap(detail::Blank /*blank*/) : Wrap(Vec3(0), Vec3(1)) {}
    /// Tells an `Archive` its state.
    template <class A>
    void describeState(A& archive) {
        OnGroup::describeState(archive);
        archive("low", low)("high", high);
    }
};

namespace detail {

/// Sets `period` by a system's first `Wrap`, or to none.
template <class T>
void findPeriod(const BasicParticleSystem<T>& physics, Period& period) {
    const Graph& graph = Access::engine(physics).graph;
    period.size = {}, period.isMember.clear();
    for (Record* const rule : graph.forces.records()) {
        if (rule->slot == Record::removed || hooksOf(rule).asWrap == nullptr) continue;
        const Wrap& wrap = *hooksOf(rule).asWrap(objectOf(rule));
        axesOf("Wrap", wrap.low, wrap.high);
        period.size = Xyz::of(wrap.high - wrap.low);
        if (wrap.group.isAll()) return;
        period.isMember.resize(graph.particles.records().size);
        return wrap.group.forEach(physics, [&](const BasicParticle<T>& p) {
            period.isMember[Access::recordOf(p).slot] = 1;
        });
    }
}

}  // namespace detail
}  // namespace traer
