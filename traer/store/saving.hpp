// How the state of anything is saved and put back: by its own members, by its description, or else
// by a copy.
#pragma once

#include <any>
#include <new>
#include <type_traits>
#include <utility>

#include "traer/base/traits.hpp"
#include "traer/store/description.hpp"

namespace traer::detail {

template <class X>
using SnapshotCalls = decltype(std::declval<X&>().restore(std::declval<const X&>().snapshot()));
/// Whether it has `snapshot()` and `restore(saved)`.
template <class X>
inline constexpr bool savesItself = compiles<SnapshotCalls, X>;

template <class X>
[[nodiscard]] auto snapshotOf(const X& object) {
    if constexpr (savesItself<X>) {
        return object.snapshot();
    } else {
        return object;
    }
}
template <class X>
using SnapshotOf = decltype(snapshotOf(std::declval<const X&>()));

/// Assigns to what has no assignment: a lambda, or a class with a reference in it.
template <class X>
void rebuild(X& object, X copy) noexcept {  // NOLINT(bugprone-exception-escape): it only moves.
    object.~X();
    new (&object) X(std::move(copy));
}

template <class X>
void restoreFrom(X& object, const SnapshotOf<X>& saved) {
    if constexpr (savesItself<X>) {
        object.restore(saved);
    } else if constexpr (std::is_move_assignable_v<X>) {
        object = X(saved);  // A vector of what cannot be assigned claims to be assignable itself.
    } else {
        rebuild(object, saved);
    }
}

/// Saves and restores a force or a stepper of any type. Both are null if that cannot be done.
struct Saver {
    std::any (*save)(void* given);
    void (*restore)(void* given, const std::any& saved);
};

template <class X>
using GroupCalls = SnapshotCalls<decltype(X::group)>;

template <class Given>
struct SaverOf {
    using X = Target<Given>;

    // Copies of a group share their members, so those are saved apart.
    static std::any save(void* given) {
        const X& object = target(*static_cast<Given*>(given));
        if constexpr (compiles<GroupCalls, X>) {
            return std::pair(snapshotOf(object), object.group.snapshot());
        } else {
            return snapshotOf(object);
        }
    }
    static void restore(void* given, const std::any& saved) {
        X& object = target(*static_cast<Given*>(given));
        if constexpr (compiles<GroupCalls, X>) {
            using Both = std::pair<SnapshotOf<X>, SnapshotOf<decltype(X::group)>>;
            restoreFrom(object, std::any_cast<const Both&>(saved).first);
            object.group.restore(std::any_cast<const Both&>(saved).second);
        } else {
            restoreFrom(object, std::any_cast<const SnapshotOf<X>&>(saved));
        }
    }

    static constexpr Saver byDescription() {
        return {[](void* given) {
                    return std::any(Memento(&target(*static_cast<Given*>(given)), &describeAs<X>));
                },
                [](void* given, const std::any& saved) {
                    std::any_cast<const Memento&>(saved).restore(
                        &target(*static_cast<Given*>(given)), &describeAs<X>);
                }};
    }

    /// `constCall` says whether it is a function that a call does not change.
    template <bool constCall>
    static constexpr Saver get() {
        constexpr bool owned = std::is_same_v<X, Given>;
        constexpr bool assigns = std::is_move_assignable_v<X>;
        // Through a pointer to a base class, a copy would take only a part.
        constexpr bool whole = !std::is_polymorphic_v<X> || std::is_final_v<X>;
        constexpr bool copies = std::is_convertible_v<const X&, X> && (owned || (assigns && whole));
        // A built-in rule's `describeState` is a template, and its copy is quicker.
        if constexpr (!savesItself<X> && describesItself<X> && !std::is_const_v<X> &&
                      (compiles<OwnPlainDescribe, X> || !copies)) {
            return byDescription();
        } else if constexpr (!savesItself<X> && (std::is_const_v<X> || (constCall && !assigns))) {
            return {[](void* /*given*/) { return std::any(); },
                    [](void* /*given*/, const std::any& /*saved*/) {}};
        } else if constexpr (savesItself<X> || copies) {
            return {&save, &restore};
        } else {
            return {};
        }
    }
};

}  // namespace traer::detail
