// A source of particles that live for a while.
#pragma once

#include <algorithm>
#include <cfloat>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "traer/base/noise.hpp"
#include "traer/base/reused.hpp"
#include "traer/base/transient.hpp"
#include "traer/system/group.hpp"
#include "traer/system/walls.hpp"

namespace traer {

/// Makes particles at a steady rate, and removes each when its life is over. All its fields are
/// free to write between ticks.
class Emitter {
public:
    /// The most particles that one emitter may have alive. `rate` × `lifetime` must not pass it,
    /// nor may a burst. While bursts have filled it, the steady stream pauses.
    static constexpr double particleLimit = 10'000'000;

    /// A `lifetime` with no end. The stream then runs until it reaches the limit.
    static constexpr double forever = DBL_MAX;

    /// Where particles start. If it moves, a tick's particles start along the way.
    Vec3 position;
    /// Particles per unit of time. At 0 it only lets the old ones die.
    double rate;
    /// How long each lives. It may be `forever`.
    double lifetime;
    /// Their mean velocity.
    Vec3 velocity;
    /// How far a velocity may differ from the mean along each axis. Leave z at 0 for 2D.
    Vec3 velocitySpread;
    /// How far a starting place may differ from `position`, likewise.
    Vec3 positionSpread{0};
    /// The mass of each.
    double mass = defaultMass;
    /// The radius of each.
    double radius = 0;
    /// The state of its random numbers. Emitters with the same seed scatter alike.
    std::uint64_t seed = 0;

    /// Throws `std::invalid_argument` unless all is finite, and the lifetime positive.
    Emitter(const Vec3& at, double perTime, double life, const Vec3& meanVelocity = Vec3(0),
            const Vec3& scatter = Vec3(0))
        : position(at),
          rate(perTime),
          lifetime(life),
          velocity(meanVelocity),
          velocitySpread(scatter) {
        check();
    }

    /// Its living particles, for forces and rules to act on. The group keeps up with it.
    [[nodiscard]] const Group& particles() const { return living_.group; }

    /// Makes `count` more particles at the end of the next tick.
    void burst(int count) {
        detail::requireBetween("burst", "count", count, 0, room());
        burst_ += static_cast<std::size_t>(count);
    }

    /// Calls `visit(particle, share)` for each living particle, with the share of its life that is
    /// over.
    template <class T, class Visit>
    void forEach(const BasicParticleSystem<T>& physics, Visit visit) const {
        for (const Life& life : living_.lives) {
            if (!life.particle->isRemoved())
                visit(detail::ownParticle("Emitter", physics, life.particle),
                      static_cast<T>(life.age / life.length));
        }
    }

    /// What `snapshot` returns.
    class Saved;
    /// Saves its settings and its particles, for a system's snapshot.
    [[nodiscard]] Saved snapshot() const;
    /// Puts them back.
    void restore(const Saved& saved);

    /// Removes the old and makes the new.
    template <class T>
    void afterStep(BasicParticleSystem<T>& physics, const BasicStep<T>& step) {
        check();
        const auto h = detail::larger<double>(step.h, 0);
        checkFits<T>(detail::smaller(h, lifetime));
        for (Life& life : living_.lives) {
            life.age += h;
            if (life.age >= life.length)
                physics.remove(handleOf(detail::ownParticle("Emitter", physics, life.particle)));
        }
        const auto over = [](const Life& life) { return life.particle->isRemoved(); };
        living_.lives.erase(std::remove_if(living_.lives.begin(), living_.lives.end(), over),
                            living_.lives.end());
        living_.group.dropRemoved();

        // Each starts as far along as it would be had it been made at its own moment in the tick.
        auto& starts = starts_.as<std::vector<T>>();
        starts.clear();
        const std::size_t first = detail::Access::engine(physics).graph.particles.records().size;
        owed_ = detail::smaller(owed_ + rate * h, (isEndless() ? room() : rate * lifetime) + 1);
        const Vec3 way = position - lastPosition_.value_or(position);
        while (rate > 0 && owed_ >= 1) {
            owed_ -= 1;
            const double age = owed_ / rate;
            if (age >= lifetime || room() < 1) continue;
            make(physics, position - way * (age < h ? age / h : 1), age);
        }
        lastPosition_ = rate > 0 ? std::optional(position) : std::nullopt;
        for (; burst_ > 0; --burst_) make(physics, position, 0);
        // That head start must not carry one through a wall.
        if (starts.empty()) return;
        detail::meetWalls<T>(detail::Access::engine(physics),
                             {step.h, starts.data(), nullptr, starts.size() / 4, first},
                             detail::Confiners::obstaclesAndHooks);
    }

    /// Its name in a file.
    static constexpr const char* savedAs = "traer::Emitter";
    /// For `load` to fill.
    explicit Emitter(detail::Blank /*blank*/) : Emitter(Vec3(0), 0, 1) {}
    /// Tells an `Archive` its state.
    template <class A>
    void describeState(A& archive) {
        archive("position", position)("rate", rate)("lifetime", lifetime)("velocity", velocity);
        archive("velocitySpread", velocitySpread)("positionSpread", positionSpread);
        archive("mass", mass)("radius", radius)("seed", seed);
        archive("lives", living_.lives)("particles", living_.group);
        archive("lastPosition", lastPosition_)("owed", owed_)("burst", burst_);
        archive.require(!living_.group.isAll(), "its group lists its particles");
        archive.require(static_cast<double>(burst_) <= particleLimit,
                        "a burst is within the limit");
    }

private:
    struct Life {
        Handle<detail::Owned> particle;
        double age, length;

        template <class A>
        void describeState(A& archive) {
            archive("particle", particle)("age", age)("length", length);
            archive.require(particle != nullptr, "each life has a particle");
        }
    };

    /// Its living particles. A copy of an emitter starts with none.
    struct Living {
        std::vector<Life> lives;
        Group group = Group::none();
    };

    void check() const {
        detail::requireFinite("Emitter", "position", position);
        detail::requireFinite("Emitter", "velocity", velocity);
        detail::requireFinite("Emitter", "velocitySpread", velocitySpread);
        detail::requireFinite("Emitter", "positionSpread", positionSpread);
        detail::requireNotNegative("Emitter", "rate", rate);
        if (!isEndless()) detail::requirePositive("Emitter", "lifetime", lifetime);
        detail::requirePositive("Emitter", "mass", mass);
        detail::requireNotNegative("Emitter", "radius", radius);
        if (!isEndless())
            detail::requireBetween("Emitter", "rate times lifetime", rate * lifetime, 0,
                                   particleLimit);
    }
    [[nodiscard]] bool isEndless() const { return lifetime >= forever; }

    /// Refuses settings under which a particle of this age would not be finite as a `T`.
    template <class T>
    void checkFits(double age) const {
        detail::requireFits<T>("Emitter", "mass", mass);
        detail::requireFits<T>("Emitter", "radius", radius);
        const Vec3 fastest = glm::abs(velocity) + glm::abs(velocitySpread);
        const Vec3 furthest = glm::abs(position) + glm::abs(positionSpread) + fastest * age;
        for (int axis = 0; axis < 3; ++axis) {
            detail::requireFits<T>("Emitter", "velocity with velocitySpread", fastest[axis]);
            detail::requireFits<T>("Emitter", "position with positionSpread", furthest[axis]);
        }
    }
    /// How many more particles it may have, beside those that bursts have asked for.
    [[nodiscard]] double room() const {
        return particleLimit - static_cast<double>(living_.lives.size() + burst_);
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
    void make(BasicParticleSystem<T>& physics, const Vec3& from, double age) {
        const Vec3 speed = velocity + randomIn(velocitySpread);
        const Vec3 start = from + randomIn(positionSpread);
        detail::Graph::Additions made(detail::Access::engine(physics).graph);
        const auto p =
            physics.makeParticle(static_cast<T>(mass), BasicVec3<T>(start + speed * age));
        p->velocity = BasicVec3<T>(speed);
        p->radius = static_cast<T>(radius);
        living_.lives.push_back({detail::untyped(p), age, lifetime});
        living_.group.add(p);
        for (const double x : {start.x, start.y, start.z, 0.0})
            starts_.as<std::vector<T>>().push_back(static_cast<T>(x));
        made.keep();
    }

    detail::Transient<Living> living_;
    detail::Transient<detail::Reused> starts_;
    std::optional<Vec3> lastPosition_;  // Where the last tick left it, if it was running.
    double owed_ = 0;
    std::size_t burst_ = 0;
};

class Emitter::Saved {
    friend class Emitter;
    explicit Saved(const Emitter& emitter)
        : settings_(emitter),
          lives_(emitter.living_.lives),
          group_(emitter.living_.group.snapshot()) {}

    Emitter settings_;
    std::vector<Life> lives_;
    Group::Saved group_;
};

inline Emitter::Saved Emitter::snapshot() const { return Saved(*this); }

inline void Emitter::restore(const Saved& saved) {
    living_.lives = saved.lives_;
    living_.group.restore(saved.group_);
    *this = saved.settings_;
}

}  // namespace traer
