// A system's records of one kind, in creation order.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <vector>

#include "traer/store/pool.hpp"
#include "traer/store/records.hpp"

namespace traer {

/// The most particles that one system holds, and likewise springs, attractions and forces.
inline constexpr std::size_t sizeLimit = 500'000'000;

namespace detail {

/// An array that holds a reference to each record in it, removed or not.
struct Slots {
    std::vector<Record*> records;

    Slots() = default;
    Slots(const Slots&) = delete;
    Slots& operator=(const Slots&) = delete;
    ~Slots();

    void hold(Record* record);
    /// Another array, with references of its own to the same records.
    [[nodiscard]] std::shared_ptr<Slots> copy() const;
};

/// Finds the nth record that is not removed, in logarithmic time. A Fenwick tree of the holes.
class HoleCounts {
public:
    void add(std::uint32_t slot);
    void clear() noexcept;
    [[nodiscard]] std::size_t slotOf(std::size_t index, std::size_t slots);

private:
    std::vector<std::uint32_t> pending_;  // Counted only when someone indexes.
    std::vector<std::uint32_t> tree_;
};

/// Removing a record only marks it, which leaves a hole until `compact`. So removal takes constant
/// time, keeps the order, and is safe in a loop: a loop shares the slots that it started on.
class Registry {
public:
    Registry() = default;
    Registry(Registry&& other) noexcept { swap(other); }
    Registry& operator=(Registry&& other) noexcept;
    ~Registry();

    /// Makes sure that `add` will succeed.
    void makeRoom();
    /// Memory for a record, which the caller constructs.
    [[nodiscard]] void* allocate(std::size_t recordSize, Pool::Destroy destroy);
    void add(Record* record) noexcept;

    /// Does nothing to a record that is already removed.
    void remove(Record* record);
    void removeAll();
    /// Removes the newest records, none of which may be a hole, until this many slots are left.
    void truncate(std::size_t slots) noexcept;
    void compact();
    /// Frees the memory that was taken for many more records than there are now.
    void trim();
    /// Swaps its list for another of records made here, which it then has in place of its own.
    void exchange(std::shared_ptr<Slots>& slots) noexcept;

    /// Whether the record was made here, even if it has since been removed.
    [[nodiscard]] bool made(const Record* record) const noexcept {
        return Pool::of(record) == pool_.get();
    }
    [[nodiscard]] std::size_t size() const noexcept { return records().size - holes_; }
    [[nodiscard]] bool hasHoles() const noexcept { return holes_ != 0; }
    /// Whether a snapshot could bring removed particles back.
    [[nodiscard]] bool hasSnapshots() const noexcept { return pool_ && pool_->snapshots != 0; }
    /// Whether there are enough holes to pay for compacting now.
    [[nodiscard]] bool mostlyHoles() const noexcept { return holes_ > size() + 64; }

    /// The record at `index` among those not removed. Throws `std::out_of_range`.
    [[nodiscard]] Record* at(std::size_t index) const;

    /// Changes whenever a record is added, is removed or moves to another slot.
    [[nodiscard]] std::uint64_t version() const noexcept { return version_; }

    /// Every slot, holes included.
    [[nodiscard]] Records records() const noexcept {
        return slots_ && !slots_->records.empty()
                   ? Records{slots_->records.data(), slots_->records.size()}
                   : Records{&noRecord, 0};
    }
    [[nodiscard]] std::shared_ptr<const Slots> share() const noexcept { return slots_; }
    /// More than any `Pool::idOf` a record made here.
    [[nodiscard]] std::size_t idLimit() const noexcept { return pool_ ? pool_->capacity() : 0; }

private:
    void swap(Registry& other) noexcept;

    static inline Record* noRecord = nullptr;  // For an empty run to point at.

    Pool::Owner pool_;
    std::shared_ptr<Slots> slots_;
    std::size_t holes_ = 0;
    std::uint64_t version_ = 0;
    mutable HoleCounts holeCounts_;
    std::vector<Record*> dropped_;
};

}  // namespace detail
}  // namespace traer
