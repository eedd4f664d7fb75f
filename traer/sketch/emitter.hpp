// A source of particles that live for a while.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

#include "traer/core/group.hpp"
#include "traer/kernels/noise.hpp"

namespace traer {

/// Makes particles at a steady rate, and removes each when its life is over. All its fields are
/// free to write between ticks.
class Emitter {
public:
    /// The most particles that one emitter may have alive: `rate` × `lifetime`, or a burst.
    static constexpr double particleLimit = 10'000'000;

    /// Where particles start.
    Vec3 position;
    /// Particles per unit of time. At 0 it only lets the old ones die.
    double rate;
    /// How long each lives.
    double lifetime;
    /// Their mean velocity.
    Vec3 velocity;
    /// How far a velocity may differ from the mean along each axis. Leave z at 0 for 2D.
    Vec3 spread;
    /// How far a starting place may differ from `position`, likewise.
    Vec3 size{0};
    /// The mass of each.
    double mass = defaultMass;
    /// The radius of each.
    double radius = 0;
    /// The state of its random numbers. Emitters with the same seed scatter alike.
    std::uint64_t seed = 0;

    /// Throws `std::invalid_argument` unless all is finite, and the lifetime positive.
    Emitter(const Vec3& at, double perTime, double life, const Vec3& meanVelocity = Vec3(0),
            const Vec3& scatter = Vec3(0))
        : position(at), rate(perTime), lifetime(life), velocity(meanVelocity), spread(scatter) {
        check();
    }

    /// Its living particles, for forces and rules to act on. The group keeps up with it.
    [[nodiscard]] const Group& particles() const { return group_; }

    /// Makes `count` more particles at the end of the next tick.
    void burst(int count) {
        detail::requireBetween("burst", "count", count, 0,
                               particleLimit - static_cast<double>(burst_));
        burst_ += static_cast<std::size_t>(count);
    }

    /// Calls `visit(particle, age)` for each living particle. Its age runs from 0 to 1.
    template <class T, class Visit>
    void forEach(const BasicParticleSystem<T>& physics, Visit visit) const {
        for (const Life& life : lives_) {
            if (!life.particle->isRemoved())
                visit(detail::ownParticle("Emitter", physics, life.particle),
                      static_cast<T>(life.age / life.length));
        }
    }

    /// Removes the old and makes the new.
    template <class T>
    void afterStep(BasicParticleSystem<T>& physics, const BasicStep<T>& step) {
        check();
        const double h = detail::larger<double>(step.h, 0);
        for (Life& life : lives_) {
            if ((life.age += h) >= life.length)
                physics.remove(handleOf(detail::ownParticle("Emitter", physics, life.particle)));
        }
        const auto over = [](const Life& life) { return life.particle->isRemoved(); };
        lives_.erase(std::remove_if(lives_.begin(), lives_.end(), over), lives_.end());
        group_.dropRemoved();

        // Each starts as far along as it would be had it been made at its own moment in the tick.
        owed_ = detail::smaller(owed_ + rate * h, rate * lifetime + 1);
        while (rate > 0 && owed_ >= 1) {
            owed_ -= 1;
            if (owed_ / rate < lifetime) make(physics, owed_ / rate);
        }
        for (; burst_ > 0; --burst_) make(physics, 0);
    }

private:
    struct Life {
        Handle<detail::Owned> particle;
        double age, length;
    };

    void check() const {
        detail::requireFinite("Emitter", "position", position);
        detail::requireFinite("Emitter", "velocity", velocity);
        detail::requireFinite("Emitter", "spread", spread);
        detail::requireFinite("Emitter", "size", size);
        detail::requireNotNegative("Emitter", "rate", rate);
        detail::requirePositive("Emitter", "lifetime", lifetime);
        detail::requirePositive("Emitter", "mass", mass);
        detail::requireNotNegative("Emitter", "radius", radius);
        detail::requireBetween("Emitter", "rate times lifetime", rate * lifetime, 0, particleLimit);
    }

    /// A point spread evenly through an ellipsoid, or through an ellipse or a line if it is flat.
    Vec3 randomIn(const Vec3& radii) {
        Vec3 unit(0);
        do {
            for (int axis = 0; axis < 3; ++axis)
                unit[axis] = radii[axis] != 0 ? detail::nextRandom(seed) : 0;
        } while (glm::dot(unit, unit) > 1);
        return unit * radii;
    }

    template <class T>
    void make(BasicParticleSystem<T>& physics, double age) {
        const Vec3 speed = velocity + randomIn(spread);
        const auto p = physics.makeParticle(static_cast<T>(mass),
                                            BasicVec3<T>(position + randomIn(size) + speed * age));
        p->velocity = BasicVec3<T>(speed);
        p->radius = static_cast<T>(radius);
        lives_.push_back({detail::untyped(p), age, lifetime});
        group_.add(p);
    }

    std::vector<Life> lives_;
    Group group_ = Group::none();
    double owed_ = 0;
    std::size_t burst_ = 0;
};

}  // namespace traer
