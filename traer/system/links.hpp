// What can join a pair of particles.
#pragma once

#include <cstdint>
#include <tuple>
#include <utility>

#include "traer/base/checks.hpp"
#include "traer/store/handle.hpp"
#include "traer/system/particle.hpp"

namespace traer {

/// A spring's strength and damping, given by how it should move.
struct Tuning {
    /// Swings per unit of time, if there were no damping.
    double frequency;
    /// 0 swings for ever, and 1 is the least damping that does not overshoot.
    double dampingRatio = 0;

    /// Tells an `Archive` its state.
    template <class A>
    void describeState(A& archive) {
        archive("frequency", frequency)("dampingRatio", dampingRatio);
    }
};

namespace detail {

/// The strength and damping that give two particles a tuning.
template <class T>
std::pair<T, T> tuned(const char* call, const BasicParticle<T>& a, const BasicParticle<T>& b,
                      Tuning tuning) {
    requireNotNegative(call, "frequency", tuning.frequency);
    requireNotNegative(call, "dampingRatio", tuning.dampingRatio);
    const auto inverseMass = [call](const BasicParticle<T>& p) {
        if (p.fixed || p.isRemoved()) return 0.0;
        requirePositive(call, "the mass of a free end", p.mass);
        return 1.0 / p.mass;
    };
    const double inverse = inverseMass(a) + inverseMass(b);
    if (inverse == 0) refuse(call, "a tuning needs a free end, but both are fixed");
    const double omega = fullTurn * tuning.frequency;
    const std::pair settings(static_cast<T>(omega * omega / inverse),
                             static_cast<T>(2 * tuning.dampingRatio * omega / inverse));
    requireFinite(call, "the strength for that frequency", settings.first);
    requireFinite(call, "the damping for that ratio", settings.second);
    return settings;
}

/// What springs, attractions and distance constraints share. Their `on` follows their settings in
/// memory, so `Self` has that.
template <class Self, class T>
class Link : public Owned {
public:
    /// One end.
    const Handle<BasicParticle<T>> a;
    /// The other end.
    const Handle<BasicParticle<T>> b;

    /// Sets `on`.
    void turnOn() noexcept { static_cast<Self&>(*this).on = true; }
    /// Clears `on`.
    void turnOff() noexcept { static_cast<Self&>(*this).on = false; }
    /// The distance between the ends.
    [[nodiscard]] T currentLength() const { return glm::length(a->position - b->position); }

protected:
    Link(Handle<BasicParticle<T>> endA, Handle<BasicParticle<T>> endB)
        : a(std::move(endA)), b(std::move(endB)) {
        static_assert(sizeof(Self) == sizeof(LinkData<T>));
    }
};

}  // namespace detail

/// A damped spring, made by `makeSpring`. Its settings are free to write between ticks.
template <class T>
class BasicSpring : public detail::Link<BasicSpring<T>, T> {
public:
    /// The force per unit of stretch.
    T strength;
    /// The force per unit of speed along the spring.
    T damping;
    /// The length at which it neither pulls nor pushes.
    T restLength;
    /// A spring that is off does nothing.
    bool on = true;

    /// Sets `strength` and `damping` for the ends' present masses, taking a fixed end as immovable.
    void tune(Tuning tuning) {
        std::tie(strength, damping) = detail::tuned("tune", *this->a, *this->b, tuning);
    }

private:
    [[maybe_unused]] std::uint8_t colour_ = 0;
    [[maybe_unused]] bool rigid_ = false;

public:
    /// Whether it catches on obstacles that could slip between its ends. A builder's links do.
    bool solid = false;

private:
    friend struct detail::Access;
    BasicSpring(Handle<BasicParticle<T>> endA, Handle<BasicParticle<T>> endB, T k, T c, T length)
        : detail::Link<BasicSpring, T>(std::move(endA), std::move(endB)),
          strength(k),
          damping(c),
          restLength(length) {}
};

/// An inverse-square pull, made by `makeAttraction`. Its settings are free to write between ticks.
template <class T>
class BasicAttraction : public detail::Link<BasicAttraction<T>, T> {
public:
    /// The force between unit masses a unit apart. A negative strength repels.
    T strength;
    /// Inside the minimum distance, the force fades linearly to zero.
    T minimumDistanceSquared;

private:
    T minimumDistance_;

public:
    /// An attraction that is off does nothing.
    bool on = true;

    /// Sets `minimumDistanceSquared`. Throws `std::invalid_argument` if `distance` is not finite.
    void setMinimumDistance(T distance) {
        detail::requireFinite("setMinimumDistance", "distance", distance);
        minimumDistance_ = distance;
        minimumDistanceSquared = distance * distance;
    }

private:
    friend struct detail::Access;
    friend struct detail::Classic;
    BasicAttraction(Handle<BasicParticle<T>> endA, Handle<BasicParticle<T>> endB, T k, T distance)
        : detail::Link<BasicAttraction, T>(std::move(endA), std::move(endB)),
          strength(k),
          minimumDistanceSquared(distance * distance),
          minimumDistance_(distance) {}
};

/// Keeps the distance between two particles in a range, under any stepper. `makeRod` and `makeRope`
/// make one. Its settings are free to write between ticks.
template <class T>
class BasicDistanceConstraint : public detail::Link<BasicDistanceConstraint<T>, T> {
public:
    /// The least distance.
    T minimumLength;
    /// The greatest distance.
    T maximumLength;

private:
    [[maybe_unused]] T padding_ = 0;

public:
    /// A constraint that is off does nothing.
    bool on = true;

private:
    [[maybe_unused]] std::uint8_t colour_ = 0;
    [[maybe_unused]] bool rigid_ = true;

public:
    /// Whether it catches on obstacles that could slip between its ends. A builder's links do.
    bool solid = false;

private:
    friend struct detail::Access;
    BasicDistanceConstraint(Handle<BasicParticle<T>> endA, Handle<BasicParticle<T>> endB,
                            T shortest, T longest)
        : detail::Link<BasicDistanceConstraint, T>(std::move(endA), std::move(endB)),
          minimumLength(shortest),
          maximumLength(longest) {}
};

/// A spring of a `ParticleSystem`.
using Spring = BasicSpring<double>;
/// A spring of a `ParticleSystemF`.
using SpringF = BasicSpring<float>;
/// What `ParticleSystem::makeSpring` returns.
using SpringHandle = Handle<Spring>;
/// What `ParticleSystemF::makeSpring` returns.
using SpringHandleF = Handle<SpringF>;

/// An attraction of a `ParticleSystem`.
using Attraction = BasicAttraction<double>;
/// An attraction of a `ParticleSystemF`.
using AttractionF = BasicAttraction<float>;
/// What `ParticleSystem::makeAttraction` returns.
using AttractionHandle = Handle<Attraction>;
/// What `ParticleSystemF::makeAttraction` returns.
using AttractionHandleF = Handle<AttractionF>;

/// A rod or rope of a `ParticleSystem`.
using DistanceConstraint = BasicDistanceConstraint<double>;
/// A rod or rope of a `ParticleSystemF`.
using DistanceConstraintF = BasicDistanceConstraint<float>;
/// What `ParticleSystem::makeRod` and `makeRope` return.
using DistanceConstraintHandle = Handle<DistanceConstraint>;
/// What `ParticleSystemF::makeRod` and `makeRope` return.
using DistanceConstraintHandleF = Handle<DistanceConstraintF>;

}  // namespace traer
