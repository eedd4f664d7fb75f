// The inside of a 2D soft body.
#pragma once

#include <cmath>
#include <vector>

#include "traer/constraints/nudge.hpp"
#include "traer/core/group.hpp"

namespace traer {

/// Keeps the area that a loop of particles encloses in the xy plane. It is stable at any strength,
/// under any stepper. A loop that loses a particle bursts.
class Pressure {
public:
    /// The force per unit of outline, for each whole share of the area that is missing.
    double strength;
    /// The area to keep, as a multiple of the area at the start.
    double inflation;

    /// `loop` lists at least three particles in order, either way round.
    template <class T>
    Pressure(const std::vector<Handle<BasicParticle<T>>>& loop, double stiffness, double scale = 1)
        : strength(stiffness), inflation(scale), loop_(loop), slopes_(loop.size()) {
        check();
        if (loop_.memberCount() != loop.size())
            detail::refuse("Pressure", "a particle is listed twice");
        restArea_ = measure([&](std::size_t i) { return Vec3(loop[i]->position); });
        detail::requirePositive("Pressure", "the loop's area", std::abs(restArea_));
    }

    /// A system calls this when it is added.
    template <class T>
    void validate(const BasicParticleSystem<T>& physics) const {
        loop_.validate(physics);
    }

    /// Corrects the area by one implicit step.
    template <class T>
    void constrain(BasicParticleSystem<T>& physics, const BasicStep<T>& step) {
        check();
        const double h = step.h;
        const double area =
            measure([&](std::size_t i) { return Vec3(loop_.member(physics, i).position); });
        double give = 0;
        for (std::size_t i = 0; i < loop_.memberCount(); ++i) {
            const auto& p = loop_.member(physics, i);
            if (p.isRemoved()) return;
            give += detail::inverseMass(p) * glm::dot(slopes_[i], slopes_[i]);
        }
        const double stiffness = strength * h * h / std::abs(restArea_);
        const double impulse = (restArea_ * inflation - area) * stiffness / (1 + stiffness * give);
        if (h == 0 || !detail::isFinite(impulse)) return;
        for (std::size_t i = 0; i < loop_.memberCount(); ++i) {
            auto& p = loop_.member(physics, i);
            detail::nudge(p, slopes_[i] * (impulse * detail::inverseMass(p)), h);
        }
    }

private:
    void check() const {
        detail::requireNotNegative("Pressure", "strength", strength);
        detail::requirePositive("Pressure", "inflation", inflation);
    }

    /// Returns the signed area, and notes how it changes with each particle's position.
    template <class At>
    double measure(At at) {
        const std::size_t count = slopes_.size();
        double area = 0;
        for (std::size_t i = 0; i < count; ++i) {
            const Vec3 across = at((i + 1) % count) - at((i + count - 1) % count);
            slopes_[i] = Vec3(across.y, -across.x, 0) / 2.0;
            area += (at(i).x - at(0).x) * slopes_[i].x;
        }
        return area;
    }

    Group loop_;
    std::vector<Vec3> slopes_;
    double restArea_ = 0;
};

}  // namespace traer
