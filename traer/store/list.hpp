// The view that `particles()`, `springs()` and their like return.
#pragma once

#include <cstddef>
#include <memory>
#include <utility>

#include "traer/store/handle.hpp"
#include "traer/store/registry.hpp"

namespace traer {

/// A live view of a system's objects of one kind, in creation order. It is valid for as long as the
/// system stays where it is.
///
/// Anything may be made, removed or cleared inside a range-for over it. The loop visits what was
/// there when it began and has not been removed since.
template <class Object>
class List {
public:
    /// Handles come by value, so none can dangle, and const, so that `auto&` binds to them.
    using Item = const Handle<Object>;

    /// Walks the objects forwards.
    class Iterator {
    public:
        using iterator_category = std::forward_iterator_tag;
        using value_type = Handle<Object>;
        using difference_type = std::ptrdiff_t;
        using pointer = void;
        using reference = Item;

        /// The end of any list.
        Iterator() = default;

        Item operator*() const { return detail::Access::handle<Object>(record_); }
        Iterator& operator++() {
            do {
                record_ = next_ < end_ ? slots_->records[next_++] : nullptr;
            } while (record_ != nullptr && record_->slot == detail::Record::removed);
            return *this;
        }
        Iterator operator++(int) {
            Iterator before = *this;
            ++*this;
            return before;
        }
        bool operator==(const Iterator& other) const { return record_ == other.record_; }
        bool operator!=(const Iterator& other) const { return record_ != other.record_; }

    private:
        friend class List;
        explicit Iterator(const detail::Registry& registry)
            : slots_(registry.share()), end_(registry.records().size) {
            ++*this;
        }

        std::shared_ptr<const detail::Slots> slots_;
        std::size_t next_ = 0;
        std::size_t end_ = 0;
        detail::Record* record_ = nullptr;
    };

    /// How many objects there are.
    [[nodiscard]] std::size_t size() const noexcept { return registry_->size(); }
    /// Whether there are none.
    [[nodiscard]] bool empty() const noexcept { return size() == 0; }
    /// The object at `index`. Throws `std::out_of_range`.
    [[nodiscard]] Item operator[](std::size_t index) const {
        return detail::Access::handle<Object>(registry_->at(index));
    }
    /// The oldest object. Throws `std::out_of_range` if there is none.
    [[nodiscard]] Item front() const { return (*this)[0]; }
    /// The newest object. Throws `std::out_of_range` if there is none.
    [[nodiscard]] Item back() const { return (*this)[size() - 1]; }
    /// The start of a loop.
    [[nodiscard]] Iterator begin() const { return Iterator(*registry_); }
    /// The end of a loop.
    [[nodiscard]] Iterator end() const { return {}; }

private:
    template <class>
    friend class BasicParticleSystem;
    explicit List(const detail::Registry& registry) noexcept : registry_(&registry) {}

    const detail::Registry* registry_;
};

}  // namespace traer
