// A choice of particles for a force or a rule to act on.
#pragma once

#include <algorithm>
#include <cstddef>
#include <initializer_list>
#include <memory>
#include <utility>
#include <vector>

#include "traer/store/membership.hpp"
#include "traer/system/particle_system.hpp"

namespace traer {

template <class T>
struct BasicShape;

/// Some of a system's particles, or by default all of them. It is made from any list of particle
/// handles, in either precision. Copies share their members, and removed particles are skipped.
class Group {
public:
    /// Every particle of the system, including those made later.
    Group() = default;
    /// The particles of a container or list.
    template <class Particles, class = decltype(std::declval<const Particles&>().front()->radius)>
    Group(const Particles& particles) : Group(none()) {
        insertAll(particles);
    }
    /// The particles of a shape.
    template <class T>
    Group(const BasicShape<T>& shape) : Group(shape.particles) {}
    /// These particles.
    Group(std::initializer_list<ParticleHandle> particles) : Group(none()) { insertAll(particles); }
    /// These particles.
    Group(std::initializer_list<ParticleHandleF> particles) : Group(none()) {
        insertAll(particles);
    }

    /// A group with no members yet.
    [[nodiscard]] static Group none() {
        Group empty;
        empty.shared_ = detail::Membership::make();
        return empty;
    }

    /// Whether this stands for every particle.
    [[nodiscard]] bool isAll() const { return shared_ == nullptr; }
    /// How many members it lists. That is 0 if it stands for every particle.
    [[nodiscard]] std::size_t memberCount() const { return isAll() ? 0 : shared_->list().size(); }

    /// Adds a member, unless it is one. The group must not be that of every particle. If most of
    /// many members have been removed, it may forget those, which changes the others' indices.
    template <class T>
    void add(const Handle<BasicParticle<T>>& particle) {
        if (isAll())
            detail::refuse("Group",
                           "add needs a group that lists its members: start from Group::none()");
        shared_->insert(detail::Access::record(particle));
        shared_->tidy();
    }
    /// Forgets the members that have been removed, so that their memory can be reused.
    void dropRemoved() {
        if (!isAll()) shared_->dropRemoved();
    }

    /// What `snapshot` returns.
    class Saved {
        friend class Group;
        std::shared_ptr<detail::Membership> shared_;
        std::shared_ptr<detail::Membership::Roll> members_;
    };
    /// Saves who the members are, in constant time. A system does this for a force's `group`.
    [[nodiscard]] Saved snapshot() const {
        Saved saved;
        saved.shared_ = shared_;
        if (!isAll()) saved.members_ = shared_->save();
        return saved;
    }
    /// Puts them back, in this group and its copies.
    void restore(const Saved& saved) {
        shared_ = saved.shared_;
        if (!isAll()) shared_->restore(saved.members_);
    }

    /// Throws `std::invalid_argument` if a member belongs to another system.
    template <class T>
    void validate(const BasicParticleSystem<T>& physics) const {
        for (std::size_t i = 0; i < memberCount(); ++i) static_cast<void>(member(physics, i));
    }

    /// The member at `index`, removed or not.
    template <class T>
    [[nodiscard]] BasicParticle<T>& member(const BasicParticleSystem<T>& physics,
                                           std::size_t index) const {
        if (isAll()) detail::refuse("Group", "the group of every particle lists no members");
        return detail::ownParticle("Group", physics, shared_->list().at(index));
    }

    /// Calls `visit` with each particle, as a `Particle&`. It must not make or remove particles.
    template <class T, class Visit>
    void forEach(const BasicParticleSystem<T>& physics, Visit visit) const {
        const auto unlessRemoved = [&](BasicParticle<T>& particle) {
            if (!particle.isRemoved()) visit(particle);
        };
        if (!isAll()) {
            const detail::Membership::Walk walk(shared_);
            for (std::size_t i = 0; i < memberCount(); ++i) unlessRemoved(member(physics, i));
            return;
        }
        for (detail::Record* const record :
             detail::Access::engine(physics).graph.particles.records()) {
            unlessRemoved(detail::Access::object<BasicParticle<T>>(record));
        }
    }
    /// Likewise for those that are not fixed, but on the system's threads if there are many. So
    /// `visit` must change only the particle that it is given, and copy no handle.
    template <class T, class Visit>
    void parallelForEachFree(const BasicParticleSystem<T>& physics, const Visit& visit) const {
        const auto& engine = detail::Access::engine(physics);
        const detail::Records all = engine.graph.particles.records();
        engine.threads.split(
            isAll() ? all.size : memberCount(), 2, [&](std::size_t begin, std::size_t end) {
                for (std::size_t i = begin; i < end; ++i) {
                    auto& p = isAll() ? detail::Access::object<BasicParticle<T>>(all.first[i])
                                      : member(physics, i);
                    if (!p.fixed && !p.isRemoved()) visit(p);
                }
            });
    }

    /// Tells an `Archive` its state.
    template <class A>
    void describeState(A& archive) {
        archive("members", shared_);
    }

private:
    friend struct detail::Access;

    template <class Particles>
    void insertAll(const Particles& particles) {
        for (const auto& particle : particles) shared_->insert(detail::Access::record(particle));
    }
    [[nodiscard]] bool isSpent() const { return !isAll() && shared_->isSpent(); }

    std::shared_ptr<detail::Membership> shared_;
};

/// A base for forces and rules that act on a group.
struct OnGroup {
    /// The particles that it acts on: by default, all.
    Group group;

    /// A system calls this when it is added.
    template <class T>
    void validate(const BasicParticleSystem<T>& physics) const {
        group.validate(physics);
    }

    /// Tells an `Archive` its state.
    template <class A>
    void describeState(A& archive) {
        archive("group", group);
    }
};

}  // namespace traer
