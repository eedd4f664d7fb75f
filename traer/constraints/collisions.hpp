// Particles that bump into each other.
#pragma once

#include <cstdint>
#include <utility>
#include <vector>

#include "traer/constraints/nudge.hpp"
#include "traer/constraints/surface.hpp"
#include "traer/core/group.hpp"
#include "traer/kernels/point_grid.hpp"

namespace traer {

/// Keeps particles at least their radii apart, in time linear in their number for an even density.
///
/// It looks after each substep, so two that cross in less than one can miss each other.
class Collisions : public OnGroup {
public:
    /// How the particles feel to each other.
    Surface surface;

    /// Particles collide by their `radius`, which is 0 until you set it.
    explicit Collisions(Surface feel = {}, Group chosen = {})
        : OnGroup{std::move(chosen)}, surface(detail::checked("Collisions", feel)) {}

    /// Parts each pair that overlaps, and bounces it.
    template <class T>
    void constrain(BasicParticleSystem<T>& physics, const BasicStep<T>& step) {
        detail::checked("Collisions", surface);
        grid_.clear();
        particles_.clear();
        double radii = 0;
        double sized = 0;
        group.forEach(physics, [&](BasicParticle<T>& p) {
            const double radius = detail::radiusOf("Collisions", p);
            grid_.add({p.position.x, p.position.y, p.position.z}, radius);
            particles_.push_back(&p);
            radii += radius;
            sized += radius > 0 ? 1 : 0;
        });
        if (sized == 0) return;
        grid_.build(4 * radii / sized);
        grid_.overlaps(pairs_, detail::Access::engine(physics).threads);
        const auto particle = [this](std::uint32_t i) -> auto& {
            return *static_cast<BasicParticle<T>*>(particles_[i]);
        };
        for (const auto& [a, b] : pairs_)
            collide(particle(a), particle(b), step, hasTouched(particle(a)));

        for (const auto& p : touched_)
            marks_[detail::Pool::idOf(detail::Access::record(p))] = false;
        touched_.clear();
        marks_.resize(detail::Access::engine(physics).graph.particles.idLimit());
        for (const auto& [a, b] : pairs_) noteTouch(particle(a)), noteTouch(particle(b));
    }

private:
    template <class T>
    [[nodiscard]] bool hasTouched(const BasicParticle<T>& p) const {
        const std::size_t id = detail::Pool::idOf(&detail::Access::recordOf(p));
        return id < marks_.size() && marks_[id];
    }
    template <class T>
    void noteTouch(BasicParticle<T>& p) {
        if (hasTouched(p)) return;
        touched_.push_back(detail::untyped(handleOf(p)));
        marks_[detail::Pool::idOf(&detail::Access::recordOf(p))] = true;
    }

    template <class T>
    void collide(BasicParticle<T>& a, BasicParticle<T>& b, const BasicStep<T>& step,
                 bool crowded) const {
        const double wa = detail::inverseMass(a);
        const double wb = detail::inverseMass(b);
        const Vec3 offset = Vec3(a.position) - Vec3(b.position);
        const double distance = glm::length(offset);
        const double depth = a.radius + b.radius - distance;
        if (wa + wb == 0 || depth <= 0 || &a == &b) return;

        // Points that coincide have no direction, so any will do.
        const Vec3 normal = distance > 0 ? offset / distance : Vec3(1, 0, 0);
        const Vec3 before = Vec3(step.startPosition(a)) - Vec3(step.startPosition(b));
        const detail::Approach approach{normal,
                                        depth,
                                        offset - before,
                                        Vec3(step.startVelocity(a) - step.startVelocity(b)),
                                        Vec3(a.velocity - b.velocity),
                                        step.h};

        // In a heap one pass cannot part every pair. What is left over must push back as a spring
        // would, or the heap gathers speed that it never uses, and boils.
        const double reach = a.radius + b.radius;
        const bool squeezed = crowded && step.h > 0 && glm::length(before) < 0.99999 * reach;
        const double push = squeezed ? 0.5 * detail::smaller(depth, 0.15 * reach) / step.h : 0;
        const Vec3 shift = approach.shift(surface);
        const Vec3 kick = approach.kick(surface, push);
        const double share = wa / (wa + wb);
        a.position += BasicVec3<T>(shift * share);
        b.position -= BasicVec3<T>(shift * (1 - share));
        a.velocity += BasicVec3<T>(kick * share);
        b.velocity -= BasicVec3<T>(kick * (1 - share));
    }

    detail::Transient<detail::PointGrid> grid_;
    detail::Transient<std::vector<detail::Owned*>> particles_;
    detail::Transient<std::vector<detail::PointGrid::Pair>> pairs_;
    // Those that touched in the last substep. Holding them keeps their ids from being reused.
    std::vector<Handle<detail::Owned>> touched_;
    std::vector<bool> marks_;  // The same, by id.
};

}  // namespace traer
