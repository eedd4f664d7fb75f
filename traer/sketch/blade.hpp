// Cutting links with a pointer.
#pragma once

#include <optional>
#include <utility>

#include "traer/sketch/pointer_ray.hpp"
#include "traer/sketch/tearing.hpp"

namespace traer {

/// Follows a pointer, and removes each spring, rod and rope that it crosses or that swings across
/// it, as seen along z or along a `PointerRay`.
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
        ray_.reset();
        lastRay_.reset();
    }
    /// The same in 3D.
    void update(const PointerRay& pointer, bool down) {
        const PointerRay checked(pointer.origin, pointer.direction);
        if (down && (!down_ || !ray_)) lastRay_ = checked;
        if (down || down_) ray_ = checked;
        down_ = down;
        last_ = pointer_;
    }

    /// Cuts along the way that the pointer has come.
    template <class T>
    void beforeStep(BasicParticleSystem<T>& physics, const BasicStep<T>& /*step*/) {
        if (last_ != pointer_) cut(physics, std::exchange(last_, pointer_), pointer_);
        if (!ray_ || !lastRay_ ||
            (ray_->origin == lastRay_->origin && ray_->direction == lastRay_->direction))
            return;
        const PointerRay from = *std::exchange(lastRay_, ray_);
        detail::removeLinks(physics, [&](const BasicParticle<T>& a, const BasicParticle<T>& b) {
            return cross({from, Vec3(a.position), Vec3(b.position)},
                         {*ray_, Vec3(a.position), Vec3(b.position)});
        });
    }
    /// Cuts what has passed over the place where it is.
    template <class T>
    void afterStep(BasicParticleSystem<T>& physics, const BasicStep<T>& step) const {
        if (!down_) return;
        const PointerRay ray = ray_ ? *ray_ : PointerRay(pointer_, {0, 0, 1});
        detail::removeLinks(physics, [&](const BasicParticle<T>& a, const BasicParticle<T>& b) {
            return cross({ray, Vec3(step.startPosition(a)), Vec3(step.startPosition(b))},
                         {ray, Vec3(a.position), Vec3(b.position)});
        });
    }

    /// Its name in a file.
    static constexpr const char* savedAs = "traer::Blade";
    /// Tells an `Archive` its state.
    template <class A>
    void describeState(A& archive) {
        archive("pointer", pointer_)("lastPointer", last_)("ray", ray_)("lastRay", lastRay_);
        archive("down", down_);
    }

private:
    /// The blade and the ends of a link, at one moment.
    struct Moment {
        PointerRay ray;
        Vec3 a, b;

        [[nodiscard]] double side() const {
            return glm::dot(ray.direction, detail::crossProduct(a - ray.origin, b - ray.origin));
        }
    };

    /// Whether they pass through each other between two moments.
    [[nodiscard]] bool cross(const Moment& from, const Moment& to) const {
        const double before = from.side(), after = to.side();
        if ((before > 0) == (after > 0)) return false;
        const double when = before / (before - after);
        const Vec3 origin = glm::mix(from.ray.origin, to.ray.origin, when),
                   along = glm::mix(from.ray.direction, to.ray.direction, when);
        const Vec3 a = glm::mix(from.a, to.a, when) - origin,
                   b = glm::mix(from.b, to.b, when) - origin;
        return glm::dot(detail::crossProduct(a, along), detail::crossProduct(b, along)) <= 0 &&
               (!ray_ || glm::dot(a + b, along) > 0);
    }

    Vec3 last_{0}, pointer_{0};
    std::optional<PointerRay> lastRay_, ray_;
    bool down_ = false;
};

}  // namespace traer
