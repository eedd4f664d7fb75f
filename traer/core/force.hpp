// A custom force as a system holds it.
#pragma once

#include <functional>
#include <memory>
#include <utility>

#include "traer/core/handle.hpp"
#include "traer/core/plugins.hpp"

namespace traer {

/// A custom force of any type, added by `addForce`.
class Force : public detail::Owned {
private:
    friend struct detail::Access;
    template <class>
    friend class BasicParticleSystem;

    // The system is untyped so that one handle type serves both precisions.
    using Apply = void (*)(void* given, void* system);

    Force(std::shared_ptr<void> given, Apply apply) : given_(std::move(given)), apply_(apply) {}

    std::shared_ptr<void> given_;
    Apply apply_;
};

/// A handle to a custom force of any type, to remove it with.
using ForceHandle = Handle<Force>;

/// What `addForce` returns: a `ForceHandle` whose `->` reaches the force's own members.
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

    ForceHandleOf(ForceHandle handle, F& force) : ForceHandle(std::move(handle)), force_(&force) {}

    F* force_ = nullptr;
};

}  // namespace traer

/// Lets force handles be the keys of unordered containers.
template <class F>
struct std::hash<traer::ForceHandleOf<F>> : std::hash<traer::ForceHandle> {};
