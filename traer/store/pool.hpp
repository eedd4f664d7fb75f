// Memory for records of one size, at addresses that never change.
#pragma once

#include <cstddef>
#include <memory>
#include <vector>

#include "traer/store/records.hpp"

namespace traer::detail {

/// Hands out records from aligned pages. A record finds its pool from its address alone, and the
/// pool outlives its owner for as long as a handle holds one of its records.
class Pool {
public:
    using Destroy = void (*)(Record*) noexcept;

    /// Gives up ownership: the pool deletes itself once its last record is recycled.
    struct Abandon {
        void operator()(Pool* pool) const noexcept;
    };
    using Owner = std::unique_ptr<Pool, Abandon>;

    /// `destroy` runs a record's destructor.
    [[nodiscard]] static Owner make(std::size_t recordSize, Destroy destroy);

    /// The pool that a record came from.
    [[nodiscard]] static const Pool* of(const Record* record) noexcept;

    /// A number below `capacity()` that no other record of the pool has.
    [[nodiscard]] static std::size_t idOf(const Record* record) noexcept;

    /// Destroys a record that nothing refers to, and reuses its memory.
    static void recycle(Record* record) noexcept;

    /// Memory for one record, which the caller must construct.
    [[nodiscard]] void* allocate();

    /// Frees the newest slabs, up to one that has a record in use.
    void trim() noexcept;

    /// How many snapshots hold records of this pool, and so could bring removed ones back.
    mutable std::size_t snapshots = 0;

    /// How many records fit in the pages in use.
    [[nodiscard]] std::size_t capacity() const noexcept;

private:
    struct FreeSlab {
        void operator()(std::byte* slab) const noexcept;
    };

    Pool(std::size_t recordSize, Destroy destroy);
    ~Pool();
    void startPage();
    void pushFree(void* memory) noexcept;
    [[nodiscard]] void* popFree(void*& list) const noexcept;
    void deleteIfUnused() noexcept;

    std::size_t recordSize_;
    Destroy destroy_;
    std::vector<std::unique_ptr<std::byte, FreeSlab>> slabs_;
    std::byte* nextPage_ = nullptr;
    std::size_t pagesLeft_ = 0;
    std::size_t pagesUsed_ = 0;
    std::byte* nextRecord_ = nullptr;
    std::size_t recordsLeft_ = 0;
    void* freeList_ = nullptr;
    std::size_t live_ = 0;
    bool abandoned_ = false;
};

/// Drops one reference to a record.
inline void release(Record* record) noexcept {
    if (--record->references == 0) Pool::recycle(record);
}

}  // namespace traer::detail
