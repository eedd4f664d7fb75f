// The two forces between a pair of particles.
#pragma once

#include <utility>

#include "traer/core/checks.hpp"
#include "traer/core/handle.hpp"
#include "traer/core/particle.hpp"

namespace traer {

/// A damped spring, made by `makeSpring`. Its settings are free to write between ticks.
template <class T>
class BasicSpring : public detail::Owned {
public:
    /// One end.
    const Handle<BasicParticle<T>> a;
    /// The other end.
    const Handle<BasicParticle<T>> b;
    /// The force per unit of stretch.
    T strength;
    /// The force per unit of speed along the spring.
    T damping;
    /// The length at which it neither pulls nor pushes.
    T restLength;
    /// A spring that is off does nothing.
    bool on = true;

    /// Sets `on`.
    void turnOn() noexcept { on = true; }
    /// Clears `on`.
    void turnOff() noexcept { on = false; }
    /// The distance between the ends.
    [[nodiscard]] T currentLength() const { return glm::length(a->position - b->position); }

private:
    friend struct detail::Access;
    BasicSpring(Handle<BasicParticle<T>> endA, Handle<BasicParticle<T>> endB, T k, T c, T length)
        : a(std::move(endA)), b(std::move(endB)), strength(k), damping(c), restLength(length) {
        static_assert(sizeof(BasicSpring) == sizeof(detail::LinkData<T>));
    }
};

/// An inverse-square pull, made by `makeAttraction`. Its settings are free to write between ticks.
template <class T>
class BasicAttraction : public detail::Owned {
public:
    /// One end.
    const Handle<BasicParticle<T>> a;
    /// The other end.
    const Handle<BasicParticle<T>> b;
    /// The force between unit masses a unit apart. A negative strength repels.
    T strength;
    /// Inside the minimum distance, the force fades linearly to zero.
    T minimumDistanceSquared;

private:
    T minimumDistance_;

public:
    /// An attraction that is off does nothing.
    bool on = true;

    /// Sets `on`.
    void turnOn() noexcept { on = true; }
    /// Clears `on`.
    void turnOff() noexcept { on = false; }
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
        : a(std::move(endA)),
          b(std::move(endB)),
          strength(k),
          minimumDistanceSquared(distance * distance),
          minimumDistance_(distance) {
        static_assert(sizeof(BasicAttraction) == sizeof(detail::LinkData<T>));
    }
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

}  // namespace traer
