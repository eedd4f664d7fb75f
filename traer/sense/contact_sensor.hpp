// What has hit what.
#pragma once

#include <algorithm>
#include <memory>
#include <utility>
#include <vector>

#include "traer/sketch/shape.hpp"
#include "traer/solver/ledger.hpp"
#include "traer/system/group.hpp"

namespace traer {

/// Two things that touched in a tick. One that neither began nor ended in it went on.
///
/// A rigid body goes by its last particle, which is in its middle. A link, a triangle or a soft
/// body goes by its particle that is nearest.
template <class T>
struct BasicContact {
    /// One side. Of two particles, it is the one that was made first.
    Handle<BasicParticle<T>> a;
    /// The other side, or null if that is a wall or an obstacle.
    Handle<BasicParticle<T>> b;
    /// The wall or the obstacle, or null.
    ForceHandle obstacle;
    /// Where they hit if it began, and otherwise where they last touched.
    Vec3 position;
    /// A unit vector there, from the other side to `a`.
    Vec3 normal;
    /// The momentum that `a` gained in the tick, friction and all. The other side lost as much.
    Vec3 impulse;
    /// How fast they came together along the normal if it began, and otherwise 0.
    double speed;
    /// How fast one passed along the other.
    double slip;
    /// The system's time at the end of the substep in which it began.
    double time;
    /// Whether it began in the tick: a hit.
    bool began;
    /// Whether the two parted in the tick, or one had been removed. A bounce may have both.
    bool ended;

    /// Whether either side is a particle.
    [[nodiscard]] bool involves(const Handle<BasicParticle<T>>& particle) const {
        return particle && (a == particle || b == particle);
    }
    /// Whether either side is part of a shape or a body.
    [[nodiscard]] bool involves(const BasicShape<T>& shape) const {
        return std::any_of(shape.particles.begin(), shape.particles.end(),
                           [this](const auto& particle) { return this->involves(particle); });
    }
    /// Whether the other side is a wall or an obstacle.
    [[nodiscard]] bool involves(const ForceHandle& rule) const { return rule && obstacle == rule; }
};

/// A contact in a `ParticleSystem`.
using Contact = BasicContact<double>;
/// A contact in a `ParticleSystemF`.
using ContactF = BasicContact<float>;

/// Notes each contact that a particle of its group has, in any substep. It changes no result.
class ContactSensor : public OnGroup {
public:
    /// One for all particles, or for a group.
    explicit ContactSensor(Group chosen = {}) : OnGroup{std::move(chosen)} {}

    /// Those of the last tick, or of all the ticks of a clock's last frame, in the order in which
    /// they began. The list is your own, so you may remove things as you read it.
    template <class T>
    [[nodiscard]] std::vector<BasicContact<T>> contacts(
        const BasicParticleSystem<T>& physics) const {
        return list(physics, false);
    }
    /// Only those that began.
    template <class T>
    [[nodiscard]] std::vector<BasicContact<T>> hits(const BasicParticleSystem<T>& physics) const {
        return list(physics, true);
    }

    /// Runs when it is added. It then knows of no contact.
    template <class T>
    void validate(const BasicParticleSystem<T>& physics) {
        OnGroup::validate(physics);
        log_ = std::make_shared<detail::ContactLog>();
    }

    /// Its name in a file.
    static constexpr const char* savedAs = "traer::ContactSensor";
    /// Tells an `Archive` its state: which contacts go on.
    template <class A>
    void describeState(A& archive) {
        OnGroup::describeState(archive);
        auto lasting = std::make_shared<detail::ContactLog>();
        for (const detail::LoggedContact& each : *log_) {
            if (!archive.isLoading() && each.lasts()) lasting->push_back(each);
        }
        archive("contacts", *lasting);
        if (archive.isLoading()) log_ = std::move(lasting);
    }

private:
    friend struct detail::Access;
    void listenAt(detail::Ledger& ledger) {
        ledger.addSensor(log_, detail::Access::shared(group).get());
    }

    template <class T>
    [[nodiscard]] std::vector<BasicContact<T>> list(const BasicParticleSystem<T>& physics,
                                                    bool onlyNew) const {
        const auto particleOf = [&](const Handle<detail::Owned>& side) {
            return side ? handleOf(detail::ownParticle("ContactSensor", physics, side)) : nullptr;
        };
        std::vector<BasicContact<T>> all;
        for (const detail::LoggedContact& each : *log_) {
            if (onlyNew && !each.began) continue;
            all.push_back({particleOf(each.a), particleOf(each.b), each.obstacle,
                           each.place.as<Vec3>(), each.normal.as<Vec3>(), each.impulse.as<Vec3>(),
                           each.closing, each.sliding, each.time, each.began, each.ended});
        }
        return all;
    }

    std::shared_ptr<const detail::ContactLog> log_ = std::make_shared<detail::ContactLog>();
};

}  // namespace traer
