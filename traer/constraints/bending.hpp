// Stiffness against bending, for stems, hair and skins.
#pragma once

#include <cmath>
#include <vector>

#include "traer/constraints/nudge.hpp"
#include "traer/core/group.hpp"

namespace traer {

/// Keeps a row of particles as curved as it is now. It is stable at any strength, under any
/// stepper.
///
/// Each particle is held at its present distance from the line between its neighbours, as if by a
/// spring. The bend may turn to either side.
class Bending {
public:
    /// The force per unit of distance from that place.
    double strength;

    /// `row` lists at least three particles in order. If `closed`, the last one adjoins the first.
    template <class T>
    Bending(const std::vector<Handle<BasicParticle<T>>>& row, double stiffness, bool closed = false)
        : strength(stiffness), row_(row) {
        check();
        if (row_.memberCount() != row.size())
            detail::refuse("Bending", "a particle is listed twice");
        if (row.size() < 3)
            detail::refuse("Bending",
                           "it needs at least 3 particles, but has " + std::to_string(row.size()));
        for (std::size_t i = 0; i < row.size() - (closed ? 0 : 2); ++i) {
            const Vec3 a(row[i]->position);
            const Vec3 middle(row[(i + 1) % row.size()]->position);
            const Vec3 b(row[(i + 2) % row.size()]->position);
            const double before = glm::distance(a, middle);
            const double total = before + glm::distance(middle, b);
            const double along = total > 0 ? before / total : 0.5;
            joints_.push_back({along, glm::distance(middle, glm::mix(a, b, along))});
        }
    }

    /// A system calls this when it is added.
    template <class T>
    void validate(const BasicParticleSystem<T>& physics) const {
        row_.validate(physics);
    }

    /// Corrects each joint by one implicit step.
    template <class T>
    void constrain(BasicParticleSystem<T>& physics, const BasicStep<T>& step) const {
        check();
        const double h = step.h;
        for (std::size_t i = 0; i < joints_.size() && h != 0; ++i) {
            auto& a = row_.member(physics, i);
            auto& middle = row_.member(physics, (i + 1) % row_.memberCount());
            auto& b = row_.member(physics, (i + 2) % row_.memberCount());
            const auto [t, rest] = joints_[i];
            const Vec3 offset =
                Vec3(middle.position) - glm::mix(Vec3(a.position), Vec3(b.position), t);
            const double length = glm::length(offset);
            if (!(length > 0) || a.isRemoved() || middle.isRemoved() || b.isRemoved()) continue;

            const double wa = detail::inverseMass(a) * (1 - t);
            const double wb = detail::inverseMass(b) * t;
            const double w = detail::inverseMass(middle);
            const double stiffness = strength * h * h;
            const double gain = stiffness / (1 + stiffness * (w + wa * (1 - t) + wb * t));
            const Vec3 impulse = offset * (gain * (rest - length) / length);
            detail::nudge(middle, impulse * w, h);
            detail::nudge(a, impulse * -wa, h);
            detail::nudge(b, impulse * -wb, h);
        }
    }

private:
    void check() const { detail::requireNotNegative("Bending", "strength", strength); }

    struct Joint {
        double along;  // Where between its neighbours the particle belongs, from 0 to 1.
        double rest;   // How far from there.
    };

    Group row_;
    std::vector<Joint> joints_;
};

}  // namespace traer
