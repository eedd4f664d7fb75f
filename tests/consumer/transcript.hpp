// Runs C++ statements, and prints each with its values, for tests/web/members.test.js to run again.
// A line is a kind, a name, the code and the values in JSON, with tabs between.
#pragma once

#include <cmath>
#include <iomanip>
#include <iostream>
#include <optional>
#include <string>
#include <type_traits>

#include <traer/files.hpp>
#include <traer/processing.hpp>

namespace transcript {

template <class... Values>
void showList(const Values&... values);

template <class X, class... Ts>
inline constexpr bool isOneOf = (std::is_same_v<X, Ts> || ...);
template <class X>
using EndOf = decltype(std::declval<const X&>()->a);
template <class X>
using PositionOf = decltype(std::declval<const X&>()->position);
template <class X>
using FirstOf = decltype(std::declval<const X&>().begin());

inline void showNumber(double number) {
    if (std::isfinite(number)) {
        std::cout << std::setprecision(17) << number;
    } else {
        std::cout << std::quoted(std::isnan(number) ? "NaN"
                                 : number > 0       ? "Infinity"
                                                    : "-Infinity");
    }
}

/// The fields of a struct, in order.
template <class T>
void showFields(const traer::BasicContact<T>& it) {
    showList(it.a, it.b, it.obstacle, it.position, it.normal, it.impulse, it.speed, it.slip,
             it.time, it.began, it.ended);
}
template <class T>
void showFields(const traer::BasicFound<T>& it) {
    constexpr const char* kinds[] = {"body", "triangle", "particle", "spring", "rod", "obstacle"};
    showList(kinds[static_cast<std::size_t>(it.kind)], it.particle, it.spring, it.rod,
             it.corners[0] ? std::optional(it.corners) : std::nullopt, it.obstacle, it.position,
             it.normal, it.distance);
}
inline void showFields(const traer::Load& load) { showList(load.force, load.moment); }
inline void showFields(const traer::Tuning& it) { showList(it.frequency, it.dampingRatio); }
inline void showFields(const traer::Surface& it) { showList(it.restitution, it.friction); }

/// A particle is known by its position, a link by its ends, and a rule only as being one.
template <class X>
void show(const X& value) {
    using namespace traer;
    if constexpr (std::is_same_v<X, bool>) {
        std::cout << std::boolalpha << value;
    } else if constexpr (std::is_convertible_v<X, std::string>) {
        std::cout << std::quoted(value);
    } else if constexpr (std::is_arithmetic_v<X>) {
        showNumber(static_cast<double>(value));
    } else if constexpr (isOneOf<X, Vec3, Vec3F>) {
        showList(value.x, value.y, value.z);
    } else if constexpr (isOneOf<X, Vec2, glm::vec2>) {
        showList(value.x, value.y, 0);
    } else if constexpr (isOneOf<X, Tuning, Surface, Load, Contact, ContactF, Found, FoundF>) {
        showFields(value);
    } else if constexpr (detail::compiles<FirstOf, X>) {
        const char* separator = "";
        std::cout << '[';
        for (const auto& item : value) {
            std::cout << std::exchange(separator, ",");
            show(item);
        }
        std::cout << ']';
    } else if (!value) {
        std::cout << "null";
    } else if constexpr (std::is_same_v<X, ForceHandle>) {
        showList("rule");
    } else if constexpr (isOneOf<X, std::optional<Found>, std::optional<FoundF>>) {
        showFields(*value);
    } else if constexpr (detail::compiles<EndOf, X>) {
        showList("link", value->a, value->b);
    } else if constexpr (detail::compiles<PositionOf, X>) {
        showList("particle", value->position);
    } else {
        show(*value);
    }
}

template <class... Values>
void showList(const Values&... values) {
    const char* separator = "";
    std::cout << '[';
    ((std::cout << std::exchange(separator, ","), show(values)), ...);
    std::cout << ']';
}

template <class... Values>
void see(const char* code, const Values&... values) {
    std::cout << "see\t\t" << code << '\t';
    showList(values...);
    std::cout << '\n';
}

inline void run(const char* name, const char* code) {
    std::cout << "run\t" << name << '\t' << code << '\n';
}

}  // namespace transcript

// NOLINTBEGIN(bugprone-macro-parentheses): `name` is a name.
/// Makes a variable.
#define LET(name, ...)       \
    auto name = __VA_ARGS__; \
    transcript::run(#name, #__VA_ARGS__)
// NOLINTEND(bugprone-macro-parentheses)
/// Runs statements.
#define DO(...)  \
    __VA_ARGS__; \
    transcript::run("", #__VA_ARGS__)
/// Has the values of expressions compared. Their order must not matter.
#define SEE(...) transcript::see(#__VA_ARGS__, __VA_ARGS__)
