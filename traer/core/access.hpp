// What the library's own parts may do that a user's may not.
#pragma once

#include <new>
#include <type_traits>
#include <utility>

#include "traer/kernels/records.hpp"

namespace traer {

template <class Object>
class Handle;

namespace detail {

struct Classic;

/// The library's way into what its public classes keep private.
struct Access {
    template <class Object>
    [[nodiscard]] static Handle<Object> handle(Record* record) noexcept {
        return {record, typename Handle<Object>::Share{}};
    }
    template <class Object>
    [[nodiscard]] static Record* record(const Handle<Object>& handle) noexcept {
        return handle.record_;
    }
    template <class Object>
    [[nodiscard]] static Object& object(Record* record) noexcept {
        return *static_cast<Object*>(record);
    }
    template <class Object>
    [[nodiscard]] static auto& recordOf(Object& object) noexcept {
        return static_cast<std::conditional_t<std::is_const_v<Object>, const Record, Record>&>(
            object);
    }
    template <class System>
    [[nodiscard]] static auto& solver(System& system) noexcept {
        return system.solver_;
    }
    template <class System>
    [[nodiscard]] static bool constrains(const System& system) {
        return system.constrains();
    }
    template <class System, class Step>
    static void constrain(System& system, const Step& step) {
        system.constrain(step);
    }
    template <class System, class Step>
    static void confine(System& system, const Step& step) {
        system.confine(step);
    }
    template <class System>
    [[nodiscard]] static auto& engine(System& system) noexcept {
        return system.engine_;
    }

    template <class Owner>
    [[nodiscard]] static auto& threads(Owner& owner) noexcept {
        return owner.threads_;
    }

    /// Calls a private constructor.
    template <class Object, class... Arguments>
    [[nodiscard]] static Object construct(Arguments&&... arguments) {
        return Object(std::forward<Arguments>(arguments)...);
    }

    /// Makes an `Object` at the end of a registry.
    template <class Object, class Registry, class... Arguments>
    [[nodiscard]] static Handle<Object> make(Registry& registry, Arguments&&... arguments) {
        const auto destroy = [](Record* record) noexcept {
            static_cast<Object*>(record)->~Object();
        };
        void* const memory = registry.allocate(sizeof(Object), destroy);
        Record* const record = new (memory) Object(std::forward<Arguments>(arguments)...);
        registry.add(record);
        return handle<Object>(record);
    }
};

}  // namespace detail
}  // namespace traer
