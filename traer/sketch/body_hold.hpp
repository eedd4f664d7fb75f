// How a hand holds a rigid body by any point of it.
#pragma once

#include <cmath>
#include <cstddef>
#include <optional>

#include "traer/bodies/grip.hpp"
#include "traer/constraints/solver.hpp"

namespace traer::detail {

/// It draws the point to the hand, and leaves the body free to swing about it.
struct BodyHold {
    /// Where the hand is, and how it pulls.
    struct Hand {
        Vec3 place;
        double closingTime;
        std::optional<double> maximumForce;
    };

    Grip grip;
    /// That of the body.
    double radius = 0;

    /// Where the point is between ticks.
    template <class T>
    [[nodiscard]] Vec3 place() const {
        Xyz sum;
        for (std::size_t i = 0; i < grip.particles.size(); ++i)
            sum += Xyz::of(particleData<T>(Access::record(grip.particles[i])).position) *
                   grip.weights[i];
        return sum.as<Vec3>();
    }

    /// Gives the point an impulse, before the body meets anything in this substep.
    template <class T>
    void pull(const BasicParticleSystem<T>& physics, BasicSolverParticles<T>& all,
              const Hand& hand) const {
        const auto handleAt = [&](std::size_t i) {
            return handleOf(ownParticle("Grab", physics, grip.particles[i]));
        };
        Vec3 start(0), velocity(0);
        double h = 0;
        for (std::size_t i = 0; i < grip.particles.size(); ++i) {
            if (!all.has(handleAt(i))) return;
            const BasicSolverParticle<T> p = all[handleAt(i)];
            start += p.startPosition() * grip.weights[i];
            velocity += p.velocity() * grip.weights[i];
            h = p.h();
        }
        PointInertia inertia;
        for (std::size_t i = 0; i < grip.particles.size(); ++i)
            inertia.add(handleAt(i)->mass, Xyz::of(all[handleAt(i)].startPosition() - start));
        const double mass = inertia.mass();
        const double most = hand.maximumForce.value_or(mass * strongest(physics, hand));
        // It goes no faster than it can stop, so it does not overshoot a pointer that has leapt.
        const Vec3 gap = hand.place - start;
        const Vec3 wanted =
            capped(gap / (hand.closingTime + h / 2), std::sqrt(most / mass * glm::length(gap)));
        const Vec3 lack = wanted - velocity;
        const Vec3 impulse = capped(lack * inertia.massAlong(Xyz::of(lack)), most * std::abs(h));
        for (std::size_t i = 0; i < grip.particles.size(); ++i) {
            BasicSolverParticle<T> p = all[handleAt(i)];
            const Vec3 change = impulse * (grip.weights[i] * p.inverseMass());
            p.setVelocity(p.velocity() + change);
            p.setPosition(p.position() + change * h);
        }
    }

    template <class A>
    void describeState(A& archive) {
        archive("grip", grip)("radius", radius);
    }

private:
    [[nodiscard]] static Vec3 capped(const Vec3& vector, double most) {
        const double size = glm::length(vector);
        return size > most ? vector * (most / size) : vector;
    }
    /// An acceleration that keeps up with any hand, and yet does not crush the body into a wall.
    template <class T>
    [[nodiscard]] double strongest(const BasicParticleSystem<T>& physics, const Hand& hand) const {
        return 10 * glm::length(Vec3(physics.gravity)) +
               5 * radius / (hand.closingTime * hand.closingTime);
    }
};

}  // namespace traer::detail
