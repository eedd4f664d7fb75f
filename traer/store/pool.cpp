#include "traer/store/pool.hpp"

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <new>
#include <utility>

// Lets AddressSanitizer see a use of a recycled record. The macros do nothing in other builds.
#if __has_include(<sanitizer/asan_interface.h>) && defined(__GNUC__)
#include <sanitizer/asan_interface.h>
#else
#define ASAN_POISON_MEMORY_REGION(address, size)
#define ASAN_UNPOISON_MEMORY_REGION(address, size)
#endif

namespace traer::detail {
namespace {

constexpr std::size_t pageSize = std::size_t{16} * 1024;
constexpr std::size_t mostPagesPerSlab = 128;

/// The start of a page. It takes a whole cache line, so that no particle straddles more than it
/// must.
struct alignas(64) Page {
    Pool* pool;
    std::size_t firstId;
    mutable std::size_t live;
};

constexpr std::size_t recordsPerPage(std::size_t recordSize) {
    return (pageSize - sizeof(Page)) / recordSize;
}

std::size_t offsetInPage(const Record* record) {
    return reinterpret_cast<std::uintptr_t>(record) % pageSize;
}

const Page& pageOf(const Record* record) {
    return *reinterpret_cast<const Page*>(reinterpret_cast<const std::byte*>(record) -
                                          offsetInPage(record));
}

}  // namespace

Pool::Pool(std::size_t recordSize, Destroy destroy) : recordSize_(recordSize), destroy_(destroy) {}
Pool::~Pool() = default;

Pool::Owner Pool::make(std::size_t recordSize, Destroy destroy) {
    return Owner(new Pool(recordSize, destroy));
}

const Pool* Pool::of(const Record* record) noexcept { return pageOf(record).pool; }

std::size_t Pool::idOf(const Record* record) noexcept {
    const Page& page = pageOf(record);
    return page.firstId + (offsetInPage(record) - sizeof(Page)) / page.pool->recordSize_;
}

std::size_t Pool::capacity() const noexcept { return pagesUsed_ * recordsPerPage(recordSize_); }

void* Pool::allocate() {
    void* memory = nullptr;
    if (freeList_ != nullptr) {
        memory = popFree(freeList_);
    } else {
        if (recordsLeft_ == 0) startPage();
        memory = nextRecord_;
        nextRecord_ += recordSize_;
        --recordsLeft_;
    }
    ++live_;
    ++pageOf(static_cast<Record*>(memory)).live;
    return memory;
}

void Pool::recycle(Record* record) noexcept {
    const Page& page = pageOf(record);
    Pool& pool = *page.pool;
    pool.destroy_(record);
    pool.pushFree(record);
    --page.live;
    --pool.live_;
    pool.deleteIfUnused();
}

void Pool::pushFree(void* memory) noexcept {
    std::memcpy(memory, &freeList_, sizeof freeList_);
    ASAN_POISON_MEMORY_REGION(memory, recordSize_);
    freeList_ = memory;
}

void* Pool::popFree(void*& list) const noexcept {
    void* const memory = list;
    ASAN_UNPOISON_MEMORY_REGION(memory, recordSize_);
    std::memcpy(&list, memory, sizeof list);
    return memory;
}

void Pool::trim() noexcept {
    std::size_t slabs = slabs_.size();
    for (; slabs > 0; --slabs) {
        const auto page = [first = slabs_[slabs - 1].get()](std::size_t i) {
            return reinterpret_cast<const Page*>(first + i * pageSize);
        };
        const std::size_t pagesBefore = page(0)->firstId / recordsPerPage(recordSize_);
        std::size_t live = 0;
        for (std::size_t i = 0; i < pagesUsed_ - pagesBefore; ++i) live += page(i)->live;
        if (live != 0) break;
        pagesUsed_ = pagesBefore;
    }
    if (slabs == slabs_.size()) return;
    for (void* rest = std::exchange(freeList_, nullptr); rest != nullptr;) {
        void* const memory = popFree(rest);
        if (idOf(static_cast<Record*>(memory)) < capacity()) pushFree(memory);
    }
    slabs_.resize(slabs);
    pagesLeft_ = recordsLeft_ = 0;
}

void Pool::startPage() {
    if (pagesLeft_ == 0) {
        // Slabs double, so that a small system stays small and a large one is contiguous.
        const std::size_t pages = std::clamp<std::size_t>(pagesUsed_, 1, mostPagesPerSlab);
        std::unique_ptr<std::byte, FreeSlab> slab(
            static_cast<std::byte*>(::operator new (pages* pageSize, std::align_val_t{pageSize})));
        slabs_.push_back(std::move(slab));
        nextPage_ = slabs_.back().get();
        pagesLeft_ = pages;
    }
    new (nextPage_) Page{this, capacity(), 0};
    nextRecord_ = nextPage_ + sizeof(Page);
    recordsLeft_ = recordsPerPage(recordSize_);
    nextPage_ += pageSize;
    --pagesLeft_;
    ++pagesUsed_;
}

void Pool::deleteIfUnused() noexcept {
    if (abandoned_ && live_ == 0) delete this;
}

void Pool::Abandon::operator()(Pool* pool) const noexcept {
    pool->abandoned_ = true;
    pool->deleteIfUnused();
}

void Pool::FreeSlab::operator()(std::byte* slab) const noexcept {
    ::operator delete (slab, std::align_val_t{pageSize});
}

}  // namespace traer::detail
