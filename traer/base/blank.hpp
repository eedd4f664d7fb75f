// Making an object only to load its state into it.
#pragma once

#include <type_traits>

namespace traer::detail {

/// Chooses a constructor whose object is good for nothing until it has been loaded. No list in
/// braces converts to it, so it makes no call of another constructor ambiguous.
struct Blank {
    enum class Key { key };
    explicit constexpr Blank(Key /*key*/) {}
};
inline constexpr Blank blank{Blank::Key::key};

template <class X>
[[nodiscard]] X makeBlank() {
    if constexpr (std::is_default_constructible_v<X>) {
        return X();
    } else {
        static_assert(std::is_constructible_v<X, Blank>,
                      "traer: to make one of these, load needs a default constructor");
        return X(blank);
    }
}

/// Types that `load` can make.
template <class... Types>
struct Kinds {};

/// <traer/fields.hpp> adds a better match, so only a program that has the fields links them.
template <class T>
struct InPrecision {};
template <class Anything>
Kinds<> fieldKinds(Anything);

}  // namespace traer::detail
