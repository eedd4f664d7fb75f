// A space with no edges.
#pragma once

#include <cmath>
#include <utility>

#include "traer/collision/surface.hpp"
#include "traer/solver/period.hpp"
#include "traer/system/group.hpp"

namespace traer {

/// A box that particles leave on one side and enter on the other. One with no depth leaves z free.
/// Contacts, `Neighbours` and `PairForce` reach across its sides. Particles that are joined
/// cross together, when their middle does, unless one is fixed.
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
        const auto wrapped = [&](Vec3 place) {
            for (int axis = 0; axis < axes; ++axis) {
                if (place[axis] >= low[axis] && place[axis] < high[axis]) continue;
                const double size = high[axis] - low[axis];
                const double rest = std::fmod(place[axis] - low[axis], size);
                place[axis] = low[axis] + (rest < 0 ? rest + size : rest);
            }
            return place;
        };
        auto& engine = detail::Access::engine(physics);
        // The solver does not rearrange the rows of a scene that has a Wrap, so a row is a slot.
        detail::Bodies& bodies = engine.solver.bodies;
        bodies.update(engine.graph, engine.solver.particles.order);
        group.parallelForEachFree(physics, [&](BasicParticle<T>& p) {
            const detail::Body* const body = bodies.of(detail::Access::recordOf(p).slot);
            if (body == nullptr) {
                p.position = BasicVec3<T>(wrapped(Vec3(p.position)));
            } else if (detail::Access::recordOf(p).slot == bodies.rows()[body->begin]) {
                wrapBody<T>(engine.graph.particles.records(), bodies, *body, wrapped);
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

private:
    template <class T, class Wrapped>
    static void wrapBody(detail::Records all, const detail::Bodies& bodies,
                         const detail::Body& body, const Wrapped& wrapped) {
        const auto member = [&](std::size_t i) -> BasicParticle<T>& {
            return detail::Access::object<BasicParticle<T>>(all.first[bodies.rows()[i]]);
        };
        Vec3 middle(0);
        for (std::size_t i = body.begin; i < body.end; ++i) {
            if (member(i).fixed || body.anchors != 0) return;
            middle += Vec3(member(i).position) / static_cast<double>(body.size());
        }
        const Vec3 way = wrapped(middle) - middle;
        if (!(glm::dot(way, way) > 0)) return;
        for (std::size_t i = body.begin; i < body.end; ++i)
            member(i).position = BasicVec3<T>(Vec3(member(i).position) + way);
    }
};

namespace detail {

/// Fills in a period that is empty.
template <class T>
void readWrap(const Wrap& wrap, const BasicParticleSystem<T>& physics, Period& period) {
    axesOf("Wrap", wrap.low, wrap.high);
    period.size = Xyz::of(wrap.high - wrap.low);
    if (wrap.group.isAll()) return;
    period.isMember.resize(Access::engine(physics).graph.particles.records().size);
    wrap.group.forEach(
        physics, [&](const BasicParticle<T>& p) { period.isMember[Access::recordOf(p).slot] = 1; });
}

}  // namespace detail
}  // namespace traer
