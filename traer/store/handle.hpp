// References to the things a system owns.
#pragma once

#include <cstddef>
#include <functional>
#include <utility>
#include <vector>

#include "traer/base/checks.hpp"
#include "traer/store/access.hpp"
#include "traer/store/pool.hpp"

namespace traer {

/// A reference to a particle, spring, attraction or force, as in Java or Go.
///
/// It can be null, compared and hashed. It keeps its object alive, so it is safe to use after
/// `remove`, `clear` or the end of the system. A system and its handles belong to one thread at a
/// time.
template <class Object>
class Handle {
public:
    /// A null handle.
    Handle() noexcept = default;
    /// A null handle.
    Handle(std::nullptr_t) noexcept {}
    /// Refers to the same object.
    Handle(const Handle& other) noexcept : Handle(other.record_, Share{}) {}
    /// Takes the object over, and leaves `other` null.
    Handle(Handle&& other) noexcept : record_(std::exchange(other.record_, nullptr)) {}
    /// Refers to the same object as `other`.
    Handle& operator=(Handle other) noexcept {
        std::swap(record_, other.record_);
        return *this;
    }
    ~Handle() {
        if (record_ != nullptr) detail::release(record_);
    }

    /// The object. Throws `std::invalid_argument` if the handle is null.
    Object& operator*() const {
        if (record_ == nullptr) detail::refuseNullHandle();
        return *get();
    }
    /// The object's members. Throws `std::invalid_argument` if the handle is null.
    Object* operator->() const { return &**this; }
    /// The object's address, or null.
    [[nodiscard]] Object* get() const noexcept { return static_cast<Object*>(record_); }
    /// Whether the handle refers to an object, removed or not.
    explicit operator bool() const noexcept { return record_ != nullptr; }

    /// Whether both refer to the same object.
    friend bool operator==(const Handle& a, const Handle& b) { return a.record_ == b.record_; }
    /// Whether they refer to different objects.
    friend bool operator!=(const Handle& a, const Handle& b) { return a.record_ != b.record_; }
    /// An arbitrary order, for `std::map` and `std::set`.
    friend bool operator<(const Handle& a, const Handle& b) {
        return std::less<>()(a.record_, b.record_);
    }

private:
    friend struct detail::Access;
    struct Share {};

    Handle(detail::Record* record, Share /*tag*/) noexcept : record_(record) {
        if (record_ != nullptr) ++record_->references;
    }

    detail::Record* record_ = nullptr;
};

namespace detail {

/// The base of the classes that handles point to. They have an identity, so cannot be copied.
class Owned : private Record {
public:
    Owned(const Owned&) = delete;
    Owned& operator=(const Owned&) = delete;

    /// Whether this has left its system, by `remove`, `clear` or the system's end.
    [[nodiscard]] bool isRemoved() const noexcept { return slot == removed; }

protected:
    Owned() = default;
    ~Owned() = default;

private:
    template <class>
    friend class traer::Handle;
    friend struct Access;
};

/// A handle that has forgotten its object's type, for things that serve both precisions.
template <class Object>
[[nodiscard]] Handle<Owned> untyped(const Handle<Object>& handle) noexcept {
    return Access::handle<Owned>(Access::record(handle));
}

template <class Object>
[[nodiscard]] std::vector<Handle<Owned>> untyped(const std::vector<Handle<Object>>& handles) {
    std::vector<Handle<Owned>> all;
    all.reserve(handles.size());
    for (const Handle<Object>& handle : handles) all.push_back(untyped(handle));
    return all;
}

template <class Object>
[[nodiscard]] bool noneIsNull(const std::vector<Handle<Object>>& handles) {
    bool all = true;
    for (const Handle<Object>& handle : handles) all = all && handle;
    return all;
}

}  // namespace detail

/// A handle to a particle or link that you have a reference to.
template <class Object>
[[nodiscard]] Handle<Object> handleOf(Object& object) noexcept {
    return detail::Access::handle<Object>(&detail::Access::recordOf(object));
}

}  // namespace traer

/// Lets handles be the keys of unordered containers.
template <class Object>
struct std::hash<traer::Handle<Object>> {
    std::size_t operator()(const traer::Handle<Object>& handle) const noexcept {
        return std::hash<Object*>()(handle.get());
    }
};
