// A choice of particles for a force or a rule to act on.
#pragma once

#include <algorithm>
#include <cstddef>
#include <initializer_list>
#include <memory>
#include <utility>
#include <vector>

#include "traer/system/particle_system.hpp"

namespace traer {

template <class T>
struct BasicShape;

/// Some of a system's particles, or by default all of them. It is made from any list of particle
/// handles, in either precision. Copies share their members, and removed particles are skipped.
class Group {
    struct Members;
    struct Shared;

public:
    /// Every particle of the system, including those made later.
    Group() = default;
    /// The particles of a container or list.
    template <class Particles, class = decltype(std::declval<const Particles&>().front()->radius)>
    Group(const Particles& particles) : shared_(std::make_shared<Shared>()) {
        for (const auto& particle : particles) insert(particle);
    }
    /// The particles of a shape.
    template <class T>
    Group(const BasicShape<T>& shape) : Group(shape.particles) {}
    /// These particles.
    Group(std::initializer_list<ParticleHandle> particles) : Group(std::vector(particles)) {}
    /// These particles.
    Group(std::initializer_list<ParticleHandleF> particles) : Group(std::vector(particles)) {}

    /// A group with no members yet.
    [[nodiscard]] static Group none() { return std::vector<ParticleHandle>(); }

    /// Whether this stands for every particle.
    [[nodiscard]] bool isAll() const { return shared_ == nullptr; }
    /// How many members it lists. That is 0 if it stands for every particle.
    [[nodiscard]] std::size_t memberCount() const { return isAll() ? 0 : members().list.size(); }

    /// Adds a member, unless it is one. The group must not be that of every particle. If most of
    /// many members have been removed, it may forget those, which changes the others' indices.
    template <class T>
    void add(const Handle<BasicParticle<T>>& particle) {
        insert(particle);
        if (memberCount() >= members().tidyAt && shared_->walks == 0) tidy();
    }
    /// Forgets the members that have been removed, so that their memory can be reused.
    void dropRemoved() {
        if (!isAll()) dropIf([](const Member& member) { return member->isRemoved(); });
    }

    /// What `snapshot` returns.
    class Saved {
        friend class Group;
        std::shared_ptr<Shared> shared_;
        std::shared_ptr<Members> members_;
    };
    /// Saves who the members are, in constant time. A system does this for a force's `group`.
    [[nodiscard]] Saved snapshot() const {
        Saved saved;
        saved.shared_ = shared_;
        if (!isAll()) saved.members_ = shared_->members, shared_->isSaved = true;
        return saved;
    }
    /// Puts them back, in this group and its copies.
    void restore(const Saved& saved) {
        shared_ = saved.shared_;
        if (!isAll()) shared_->members = saved.members_;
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
        return detail::ownParticle("Group", physics, members().list.at(index));
    }

    /// Calls `visit` with each particle, as a `Particle&`. It must not make or remove particles.
    template <class T, class Visit>
    void forEach(const BasicParticleSystem<T>& physics, Visit visit) const {
        const auto unlessRemoved = [&](BasicParticle<T>& particle) {
            if (!particle.isRemoved()) visit(particle);
        };
        if (!isAll()) {
            const Walk walk(shared_);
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
    using Member = Handle<detail::Owned>;
    static constexpr std::size_t fewestToTidy = 64;

    struct Members {
        std::vector<Member> list;
        std::vector<bool> has;  // By particle id. One listed twice would be two threads' work.
        std::size_t tidyAt = fewestToTidy;
    };
    /// What the copies of a group share.
    struct Shared {
        std::shared_ptr<Members> members = std::make_shared<Members>();
        int walks = 0;
        bool isSaved = false;  // Snapshots put its members back.

        template <class A>
        void describeState(A& archive) {
            std::vector<Member> list = members->list;
            archive("particles", list);
            if (!archive.isLoading()) return;
            archive.require(detail::noneIsNull(list), "each member is a particle");
            Group fresh = none();
            for (const Member& member : list) fresh.insert(member);
            members = fresh.shared_->members;
        }
    };
    /// Keeps each member at its index while it lives.
    class Walk {
    public:
        explicit Walk(std::shared_ptr<Shared> shared) : shared_(std::move(shared)) {
            ++shared_->walks;
        }
        Walk(const Walk&) = delete;
        Walk& operator=(const Walk&) = delete;
        ~Walk() { --shared_->walks; }

    private:
        std::shared_ptr<Shared> shared_;
    };

    [[nodiscard]] const Members& members() const { return *shared_->members; }
    /// Leaves a snapshot the members that it saved.
    [[nodiscard]] Members& edit() {
        if (shared_->members.use_count() > 1)
            shared_->members = std::make_shared<Members>(members());
        return *shared_->members;
    }
    [[nodiscard]] bool isSpent() const {
        return !isAll() && std::all_of(members().list.begin(), members().list.end(),
                                       [](const Member& member) { return member->isRemoved(); });
    }

    template <class Particle>
    void insert(const Handle<Particle>& particle) {
        if (!particle) detail::refuse("Group", "a particle is a null handle");
        if (isAll())
            detail::refuse("Group",
                           "add needs a group that lists its members: start from Group::none()");
        const detail::Record* const record = detail::Access::record(particle);
        const std::size_t id = detail::Pool::idOf(record);
        if (memberCount() > 0 && detail::Pool::of(record) !=
                                     detail::Pool::of(detail::Access::record(members().list[0]))) {
            detail::refuse("Group", "the particles belong to different systems");
        }
        if (id < members().has.size() && members().has[id]) return;
        Members& own = edit();
        if (id >= own.has.size()) own.has.resize(2 * id + 1);
        own.list.push_back(detail::untyped(particle));
        own.has[id] = true;
    }
    template <class Chosen>
    void dropIf(Chosen chosen) {
        Members& own = edit();
        const auto drop = [&](const Member& member) {
            if (!chosen(member)) return false;
            own.has[detail::Pool::idOf(detail::Access::record(member))] = false;
            return true;
        };
        own.list.erase(std::remove_if(own.list.begin(), own.list.end(), drop), own.list.end());
    }
    /// Forgets removed members, but for any that a restore could bring back without this group.
    void tidy() {
        const auto gone = [this](const Member& member) {
            const detail::Record* const record = detail::Access::record(member);
            return member->isRemoved() && (shared_->isSaved || record->references == 1 ||
                                           detail::Pool::of(record)->snapshots == 0);
        };
        const auto count = std::count_if(members().list.begin(), members().list.end(), gone);
        if (2 * static_cast<std::size_t>(count) > memberCount()) dropIf(gone);
        edit().tidyAt = detail::larger(fewestToTidy, 2 * memberCount());
    }

    std::shared_ptr<Shared> shared_;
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
