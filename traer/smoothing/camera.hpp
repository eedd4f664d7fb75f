// A 2D camera that keeps particles in view.
#pragma once

#include <cmath>

#include "traer/smoothing/follower.hpp"
#include "traer/system/group.hpp"

namespace traer {

/// Pans and zooms smoothly so that some particles fill a view, in the xy plane.
class Camera {
public:
    /// The size of the view.
    Vec2 view;
    /// The room to leave on every side, in the view's units.
    double margin = 0;
    /// It zooms in no further than this, so that one particle does not fill the view.
    double maximumZoom = 10;
    /// How quick it is. `omegaFor` finds one, and infinity snaps.
    double omega;

    /// Starts on the origin, at a zoom of 1.
    Camera(const Vec2& viewSize, double quickness) : view(viewSize), omega(quickness) { check(); }

    /// Moves for a time towards fitting the particles and their radii. With none, it stays.
    template <class T>
    void fit(const BasicParticleSystem<T>& physics, double dt, const Group& group = {}) {
        check();
        Vec2 low(1e300), high(-1e300);
        group.forEach(physics, [&](const BasicParticle<T>& p) {
            if (!detail::isFinite(p.position.x + p.position.y)) return;
            low = Vec2(detail::smaller<double>(low.x, p.position.x - p.radius),
                       detail::smaller<double>(low.y, p.position.y - p.radius));
            high = Vec2(detail::larger<double>(high.x, p.position.x + p.radius),
                        detail::larger<double>(high.y, p.position.y + p.radius));
        });
        if (low.x > high.x) return;
        const Vec2 shrink = (high - low) / (view - 2 * margin);
        const double zoomOut = detail::larger(1 / maximumZoom, detail::larger(shrink.x, shrink.y));
        // Zoom is followed by its logarithm, so that zooming in and out feel alike.
        pose_.omega = omega;
        pose_.follow(Vec3((low + high) / 2.0, -std::log(zoomOut)), dt);
    }

    /// The place in the middle of the view.
    [[nodiscard]] Vec2 centre() const { return {pose_.value.x, pose_.value.y}; }
    /// View units per unit of the scene.
    [[nodiscard]] double zoom() const { return std::exp(pose_.value.z); }
    /// Where in the view a place is.
    [[nodiscard]] Vec2 toView(const Vec2& place) const {
        return (place - centre()) * zoom() + view / 2.0;
    }
    /// The place under a point of the view, such as the pointer.
    [[nodiscard]] Vec2 toScene(const Vec2& point) const {
        return (point - view / 2.0) / zoom() + centre();
    }

private:
    void check() const {
        detail::requirePositive("Camera", "the view's width less its margins", view.x - 2 * margin);
        detail::requirePositive("Camera", "the view's height less its margins",
                                view.y - 2 * margin);
        detail::requirePositive("Camera", "maximumZoom", maximumZoom);
        static_cast<void>(detail::snaps("Camera", omega));
    }

    Follower<Vec3> pose_{Vec3(0), 0};
};

}  // namespace traer
