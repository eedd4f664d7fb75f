// Handles to custom forces and rules.
#pragma once

#include <functional>
#include <memory>
#include <type_traits>
#include <utility>

#include "traer/store/handle.hpp"
#include "traer/system/hooks.hpp"

namespace traer {

template <class T>
class BasicParticleSystem;

/// A handle to a custom force of any type, to remove it with.
using ForceHandle = Handle<Force>;

/// What `addForce` and `add` return: a `ForceHandle` whose `->` reaches the force's own members.
template <class F>
class ForceHandleOf : public ForceHandle {
public:
    /// A null handle.
    ForceHandleOf() = default;
    /// A null handle.
    ForceHandleOf(std::nullptr_t) noexcept {}

    /// The force. Throws `std::invalid_argument` if the handle is null.
    F& operator*() const {
        if (!*this) detail::refuseNullHandle();
        return *force_;
    }
    /// The force's members. Throws `std::invalid_argument` if the handle is null.
    F* operator->() const { return &**this; }

private:
    template <class>
    friend class BasicParticleSystem;
    friend struct detail::Access;

    /// Null unless the force is an `F`.
    explicit ForceHandleOf(const ForceHandle& handle) {
        if (!handle) return;
        const detail::Description found = detail::descriptionOfRule(detail::Access::record(handle));
        if (found.type != detail::typeTag<std::remove_const_t<F>>() ||
            (found.isConst && !std::is_const_v<F>))
            return;
        *this = {handle, *static_cast<F*>(found.object), detail::Access::owner(*handle)};
    }
    ForceHandleOf(ForceHandle handle, F& force, std::shared_ptr<void> owner)
        : ForceHandle(std::move(handle)), force_(&force), owner_(std::move(owner)) {}

    F* force_ = nullptr;
    std::shared_ptr<void> owner_;  // By its count the system knows that the force may yet change.
};

}  // namespace traer

/// Lets force handles be the keys of unordered containers.
template <class F>
struct std::hash<traer::ForceHandleOf<F>> : std::hash<traer::ForceHandle> {};
