// Keeping particles inside a box.
#pragma once

#include <cmath>
#include <utility>

#include "traer/constraints/surface.hpp"
#include "traer/core/group.hpp"

namespace traer {

/// Walls that particles bounce off. A box with no depth leaves z free, for 2D.
struct Bounds : OnGroup {
    /// The corner with the least coordinates.
    Vec3 low;
    /// The opposite corner.
    Vec3 high;
    /// How the walls feel.
    Surface surface;

    /// Throws `std::invalid_argument` unless the box has a width and a height.
    Bounds(const Vec3& from, const Vec3& to, Surface walls = {}, Group chosen = {})
        : OnGroup{std::move(chosen)},
          low(from),
          high(to),
          surface(detail::checked("Bounds", walls)) {
        detail::axesOf("Bounds", low, high);
    }

    /// Puts each particle that has left back on the wall that it crossed.
    template <class T>
    void confine(BasicParticleSystem<T>& physics, const BasicStep<T>& step) const {
        detail::checked("Bounds", surface);
        const int axes = detail::axesOf("Bounds", low, high);
        group.parallelForEachFree(physics, [&](BasicParticle<T>& p) {
            const double radius = detail::radiusOf("Bounds", p);
            for (int axis = 0; axis < axes; ++axis) {
                const double inset = detail::smaller(radius, (high[axis] - low[axis]) / 2);
                const auto least = static_cast<T>(low[axis] + inset);
                const auto most = static_cast<T>(high[axis] - inset);
                const T x = p.position[axis];
                if (!(x <= least || x >= most)) continue;
                Vec3 normal(0);
                normal[axis] = x <= least ? 1 : -1;
                const T wall = x <= least ? least : most;
                const BasicVec3<T> before = p.position;
                detail::touch(p, step, normal, std::abs(wall - x), surface);
                // Friction pulls towards where it came from, which may be outside an earlier wall.
                for (int done = 0; done < axis; ++done) {
                    if (p.position[done] < low[done] + radius ||
                        p.position[done] > high[done] - radius)
                        p.position[done] = before[done];
                }
                p.position[axis] = wall;
            }
        });
    }
};

/// A box that particles leave on one side and enter on the other. One with no depth leaves z free.
/// Links do not reach across its sides.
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
};

}  // namespace traer
