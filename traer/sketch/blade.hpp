// Cutting links with a pointer.
#pragma once

#include <utility>

#include "traer/sketch/tearing.hpp"

namespace traer {

/// Follows a pointer, and removes each spring, rod and rope that it crosses or that swings across
/// it, as seen along z.
class Blade {
public:
    /// Call once a frame with the pointer and its button. The next tick acts on it.
    void update(double x, double y, bool down) { update(Vec2(x, y), down); }
    /// The same with a vector.
    void update(const Vec2& pointer, bool down) {
        detail::requireFinite("Blade", "the pointer", pointer);
        if (down && !std::exchange(down_, true)) last_ = Vec3(pointer, 0);
        if (down_) pointer_ = Vec3(pointer, 0);
        down_ = down;
    }

    /// Cuts along the way that the pointer has come.
    template <class T>
    void beforeStep(BasicParticleSystem<T>& physics, const BasicStep<T>& /*step*/) {
        if (last_ != pointer_) cut(physics, std::exchange(last_, pointer_), pointer_);
    }
    /// Cuts what has passed over the place where it is.
    template <class T>
    void afterStep(BasicParticleSystem<T>& physics, const BasicStep<T>& step) const {
        if (!down_) return;
        detail::removeLinks(physics, [&](const BasicParticle<T>& a, const BasicParticle<T>& b) {
            const Vec3 fromA(step.startPosition(a)), fromB(step.startPosition(b));
            const double before = detail::turn(fromA, fromB, pointer_);
            const double after = detail::turn(Vec3(a.position), Vec3(b.position), pointer_);
            if ((before > 0) == (after > 0)) return false;
            const double when = before / (before - after);
            return glm::dot(Vec2(glm::mix(fromA, Vec3(a.position), when) - pointer_),
                            Vec2(glm::mix(fromB, Vec3(b.position), when) - pointer_)) <= 0;
        });
    }

private:
    Vec3 last_{0}, pointer_{0};
    bool down_ = false;
};

}  // namespace traer
