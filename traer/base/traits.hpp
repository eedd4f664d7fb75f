// Questions about the types that users hand in.
#pragma once

#include <functional>
#include <string>
#include <type_traits>
#include <utility>

#include "traer/base/checks.hpp"

namespace traer::detail {

template <class Void, template <class...> class Expression, class... Arguments>
struct Compiles : std::false_type {};
template <template <class...> class Expression, class... Arguments>
struct Compiles<std::void_t<Expression<Arguments...>>, Expression, Arguments...> : std::true_type {
};
/// Whether `Expression<Arguments...>` is well formed.
template <template <class...> class Expression, class... Arguments>
inline constexpr bool compiles = Compiles<void, Expression, Arguments...>::value;

template <class X>
using GlmCalls = decltype(std::declval<const X&>()[X::length()]);

template <class X>
using Arrow = decltype(std::declval<X&>().operator->());
template <class X>
inline constexpr bool isPointer = std::is_pointer_v<X> || compiles<Arrow, X>;

/// The object that a user gave by value, by `std::ref` or by pointer.
template <class X>
auto& target(X& given) {
    if constexpr (isPointer<X>) {
        return *given;
    } else {
        return given;
    }
}
template <class X>
X& target(std::reference_wrapper<X>& given) {
    return given.get();
}
template <class X>
using Target = std::remove_reference_t<decltype(target(std::declval<X&>()))>;

template <class X>
struct IsFunction : std::false_type {};
template <class Signature>
struct IsFunction<std::function<Signature>> : std::true_type {};

template <class X>
void requireTarget(const char* call, const char* name, const X& given) {
    if constexpr (isPointer<X> || IsFunction<X>::value) {
        if (!given) refuse(call, std::string(name) + " is null");
    }
}

}  // namespace traer::detail
