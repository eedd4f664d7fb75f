// What all the archives of one save or one load share. Only compiled files include this.
#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <functional>
#include <memory>
#include <set>
#include <string>
#include <unordered_map>
#include <vector>

#include "traer/store/archive.hpp"
#include "traer/store/columns.hpp"

namespace traer::detail {

/// A derived class says how records are numbered: one way for a file, and another in memory.
class ArchiveContext {
public:
    /// What shared pointers point to. It is described apart, as any of them may be loaded first.
    struct Shared {
        Column column;
        std::shared_ptr<void> object{};
        const void* type = nullptr;
        bool isDone = false;
    };

    std::deque<Shared> shared;
    /// The columns of those that have been loaded, for whoever checks that all of each was taken.
    std::vector<const Column*> sharedLoaded;
    /// What is being described, for messages.
    std::string subject;
    /// Whether a field that is lacking means damage, and not an older version of a sketch.
    bool isStrict = false;
    /// Whether what is being loaded was there before, and can be put back.
    bool isInPlace = false;
    /// See `Dialect::owner`.
    void* owner = nullptr;
    /// What has been left out, or found lacking.
    std::set<std::string> notes;
    /// See `whenLoaded`.
    std::vector<std::function<void()>> changes;

    /// `precision` is the size of the system's numbers, or 0 in memory.
    ArchiveContext(bool isLoading, std::size_t precision)
        : isLoading_(isLoading), precision_(precision) {}
    ArchiveContext(const ArchiveContext&) = delete;
    ArchiveContext& operator=(const ArchiveContext&) = delete;
    virtual ~ArchiveContext() = default;

    [[nodiscard]] Archive open(Column& column) { return {*this, column, 0}; }
    /// Throws `FileError` while loading a file, and otherwise `std::invalid_argument`.
    [[noreturn]] void fail(const std::string& problem) const;

    /// While saving, gives a record a number from 1 up. While loading, finds it by that.
    [[nodiscard]] virtual std::uint64_t numberOf(Record* record, RecordKind kind) = 0;
    [[nodiscard]] virtual Record* recordOf(std::uint64_t number, RecordKind kind) = 0;
    [[nodiscard]] virtual Record* ruleAt(const void* /*address*/) const { return nullptr; }

private:
    friend class traer::Archive;
    friend bool isInMemory(const Archive& archive);

    bool isLoading_;
    std::size_t precision_;
    std::unordered_multimap<const void*, std::size_t> sharedAt_;
};

}  // namespace traer::detail
