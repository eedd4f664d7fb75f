// The particles that a group lists.
#pragma once

#include <cstddef>
#include <memory>
#include <vector>

#include "traer/store/handle.hpp"

namespace traer::detail {

/// What the copies of a `Group` share.
class Membership {
public:
    using Member = Handle<Owned>;
    /// Snapshots share it too, until it is next changed.
    struct Roll {
        std::vector<Member> list;
        std::vector<bool> has;  // By particle id. One listed twice would be two threads' work.
        std::size_t tidyAt;
    };
    /// Keeps each member at its index while it lives.
    class Walk {
    public:
        explicit Walk(std::shared_ptr<Membership> of);
        Walk(const Walk&) = delete;
        Walk& operator=(const Walk&) = delete;
        ~Walk();

    private:
        std::shared_ptr<Membership> of_;
    };

    Membership();
    [[nodiscard]] static std::shared_ptr<Membership> make();

    [[nodiscard]] const std::vector<Member>& list() const { return roll_->list; }
    [[nodiscard]] bool isSpent() const;
    /// The particle must be of the same system as its members.
    [[nodiscard]] bool has(const Record* particle) const;

    /// Refuses a null particle, and one of another system.
    void insert(Record* particle);
    /// Forgets removed members if there are many, but for any that a restore could bring back
    /// without this group.
    void tidy();
    void dropRemoved();

    [[nodiscard]] std::shared_ptr<Roll> save();
    void restore(const std::shared_ptr<Roll>& saved);

    template <class A>
    void describeState(A& archive) {
        std::vector<Member> all = list();
        archive("particles", all);
        if (!archive.isLoading()) return;
        archive.require(noneIsNull(all), "each member is a particle");
        assign(all);
    }

private:
    [[nodiscard]] Roll& edit();
    void assign(const std::vector<Member>& all);
    template <class Chosen>
    void dropIf(Chosen chosen);

    std::shared_ptr<Roll> roll_;
    int walks_ = 0;
    bool isSaved_ = false;  // Snapshots put its members back.
};

}  // namespace traer::detail
