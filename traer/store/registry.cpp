#include "traer/store/registry.hpp"

#include <stdexcept>
#include <string>
#include <utility>

#include "traer/base/checks.hpp"

namespace traer::detail {

Slots::~Slots() {
    // Backwards, so that the pool hands the memory out again in its old order.
    for (auto record = records.rbegin(); record != records.rend(); ++record) release(*record);
}

void Slots::hold(Record* record) {
    records.push_back(record);
    ++record->references;
}

std::shared_ptr<Slots> Slots::copy() const {
    auto twin = std::make_shared<Slots>();
    twin->records = records;
    for (Record* const record : records) ++record->references;
    return twin;
}

void HoleCounts::add(std::uint32_t slot) { pending_.push_back(slot); }

void HoleCounts::clear() noexcept {
    pending_.clear();
    tree_.clear();
}

std::size_t HoleCounts::slotOf(std::size_t index, std::size_t slots) {
    // The size is a power of two, so the last node counts every hole, and doubling keeps the rest.
    if (tree_.empty()) tree_.push_back(0);
    while (tree_.size() < slots) {
        const std::uint32_t total = tree_.back();
        tree_.resize(2 * tree_.size());
        tree_.back() = total;
    }
    for (const std::uint32_t slot : pending_) {
        for (std::size_t node = slot; node < tree_.size(); node |= node + 1) ++tree_[node];
    }
    pending_.clear();

    std::size_t slot = 0;
    for (std::size_t span = tree_.size() / 2; span > 0; span /= 2) {
        const std::size_t live = span - tree_[slot + span - 1];
        if (live <= index) {
            index -= live;
            slot += span;
        }
    }
    return slot;
}

Registry& Registry::operator=(Registry&& other) noexcept {
    Registry taken(std::move(other));
    swap(taken);
    return *this;
}

Registry::~Registry() {
    for (Record* const record : records()) record->slot = Record::removed;
}

void Registry::swap(Registry& other) noexcept {
    std::swap(pool_, other.pool_);
    std::swap(slots_, other.slots_);
    std::swap(holes_, other.holes_);
    std::swap(version_, other.version_);
    std::swap(holeCounts_, other.holeCounts_);
}

void Registry::makeRoom() {
    if (size() >= sizeLimit) {
        throw std::length_error("traer: a system holds at most " + std::to_string(sizeLimit) +
                                " objects of one kind");
    }
    if (!slots_) slots_ = std::make_shared<Slots>();
    std::vector<Record*>& records = slots_->records;
    if (records.size() == records.capacity()) records.reserve(2 * records.size() + 8);
}

void* Registry::allocate(std::size_t recordSize, Pool::Destroy destroy) {
    if (!pool_) pool_ = Pool::make(recordSize, destroy);
    return pool_->allocate();
}

void Registry::add(Record* record) noexcept {
    record->slot = static_cast<std::uint32_t>(slots_->records.size());
    ++record->references;
    ++version_;
    slots_->records.push_back(record);
}

void Registry::remove(Record* record) {
    if (record->slot == Record::removed) return;
    holeCounts_.add(record->slot);
    record->slot = Record::removed;
    ++holes_;
    ++version_;
}

void Registry::removeAll() {
    for (Record* const record : records()) remove(record);
}

void Registry::truncate(std::size_t slots) noexcept {
    while (records().size > slots) {
        Record* const record = slots_->records.back();
        slots_->records.pop_back();
        record->slot = Record::removed;
        ++version_;
        release(record);
    }
}

void Registry::compact() {
    if (holes_ == 0) return;
    dropped_.reserve(holes_);
    if (slots_.use_count() > 1) slots_ = slots_->copy();  // Leaves a loop the slots that it walks.

    std::vector<Record*>& records = slots_->records;
    std::uint32_t kept = 0;
    for (Record* const record : records) {
        if (record->slot == Record::removed) {
            dropped_.push_back(record);
        } else {
            record->slot = kept;
            records[kept++] = record;
        }
    }
    records.resize(kept);
    ++version_;
    holes_ = 0;
    holeCounts_.clear();

    // Last, because the destructor of a user's force may call back into the system.
    while (!dropped_.empty()) {
        Record* const record = dropped_.back();
        dropped_.pop_back();
        release(record);
    }
}

void Registry::trim() {
    if (pool_) pool_->trim();
    if (slots_ && slots_->records.capacity() / 4 > slots_->records.size())
        slots_->records.shrink_to_fit();
}

void Registry::exchange(std::shared_ptr<Slots>& slots) noexcept {
    for (Record* const record : records()) record->slot = Record::removed;
    slots_.swap(slots);
    std::uint32_t next = 0;
    for (Record* const record : records()) record->slot = next++;
    ++version_;
    holes_ = 0;
    holeCounts_.clear();
}

Record* Registry::at(std::size_t index) const {
    if (index >= size()) requireIndex("List", "index", static_cast<long long>(index), size());
    const Records all = records();
    return all.first[holes_ == 0 ? index : holeCounts_.slotOf(index, all.size)];
}

}  // namespace traer::detail
