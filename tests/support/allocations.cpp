#include "tests/support/allocations.hpp"

#include <atomic>
#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <memory>
#include <new>

namespace {

std::atomic<std::size_t> count{0};
std::atomic<std::size_t> bytes{0}, allBytes{0};
std::atomic<std::size_t> countLimit{SIZE_MAX};

/// Kept just before each block.
struct Header {
    void* start;
    std::size_t size;
};

void* take(std::size_t size, std::size_t alignment = alignof(std::max_align_t)) noexcept {
    if (count >= countLimit) return nullptr;
    std::size_t room = size + (alignment > sizeof(Header) ? alignment : 0);
    const Header header{std::malloc(sizeof(Header) + room), size};
    if (header.start == nullptr) return nullptr;
    void* block = static_cast<Header*>(header.start) + 1;
    std::align(alignment, size, block, room);
    std::memcpy(static_cast<Header*>(block) - 1, &header, sizeof header);
    ++count;
    bytes += size, allBytes += size;
    return block;
}

void* orThrow(void* block) { return block != nullptr ? block : throw std::bad_alloc(); }

void giveBack(void* block) noexcept {
    if (block == nullptr) return;
    Header header{};
    std::memcpy(&header, static_cast<Header*>(block) - 1, sizeof header);
    bytes -= header.size;
    std::free(header.start);
}

}  // namespace

std::size_t support::allocationCount() { return count; }
std::size_t support::liveBytes() { return bytes; }
std::size_t support::allocatedBytes() { return allBytes; }
support::ScarceMemory::ScarceMemory(std::size_t allocations) { countLimit = count + allocations; }
support::ScarceMemory::~ScarceMemory() { countLimit = SIZE_MAX; }

void* operator new(std::size_t size) { return orThrow(take(size)); }
void* operator new(std::size_t size, const std::nothrow_t& /*tag*/) noexcept { return take(size); }
void* operator new(std::size_t size, std::align_val_t alignment) {
    return orThrow(take(size, static_cast<std::size_t>(alignment)));
}
void operator delete(void* block) noexcept { giveBack(block); }
void operator delete(void* block, std::size_t /*size*/) noexcept { giveBack(block); }
void operator delete(void* block, std::align_val_t /*alignment*/) noexcept { giveBack(block); }
void operator delete(void* block, std::size_t /*size*/, std::align_val_t /*alignment*/) noexcept {
    giveBack(block);
}
