// Which types an `Archive` takes, and as what.
#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <type_traits>
#include <typeinfo>
#include <utility>

#include "traer/base/blank.hpp"
#include "traer/base/traits.hpp"
#include "traer/store/column_type.hpp"
#include "traer/store/handle.hpp"

namespace traer {

class Archive;
class Force;
template <class F>
class ForceHandleOf;
template <class T>
class BasicParticle;
template <class T>
class BasicSpring;
template <class T>
class BasicAttraction;
template <class T>
class BasicDistanceConstraint;

namespace detail {

/// An address for each type, as hosts may build without RTTI.
template <class X>
[[nodiscard]] const void* typeTag() {
    static char tag = 0;
    return &tag;
}

/// The first five are in the order of a graph's lists.
enum class RecordKind { particle, spring, attraction, constraint, rule, anyLink };

template <class Referent, RecordKind ofKind, std::size_t ofPrecision = 0>
struct HandleOfKind {
    using Object = Referent;
    static constexpr RecordKind kind = ofKind;
    static constexpr std::size_t precision = ofPrecision;  ///< In bytes. 0 suits both.
};
template <class X>
struct HandleTraits {};
template <>
struct HandleTraits<Handle<Owned>> : HandleOfKind<Owned, RecordKind::particle> {};
template <class T>
struct HandleTraits<Handle<BasicParticle<T>>>
    : HandleOfKind<BasicParticle<T>, RecordKind::particle, sizeof(T)> {};
template <class T>
struct HandleTraits<Handle<BasicSpring<T>>>
    : HandleOfKind<BasicSpring<T>, RecordKind::spring, sizeof(T)> {};
template <class T>
struct HandleTraits<Handle<BasicAttraction<T>>>
    : HandleOfKind<BasicAttraction<T>, RecordKind::attraction, sizeof(T)> {};
template <class T>
struct HandleTraits<Handle<BasicDistanceConstraint<T>>>
    : HandleOfKind<BasicDistanceConstraint<T>, RecordKind::constraint, sizeof(T)> {};
template <>
struct HandleTraits<Handle<Force>> : HandleOfKind<Force, RecordKind::rule> {};
template <class F>
struct HandleTraits<ForceHandleOf<F>> : HandleOfKind<Force, RecordKind::rule> {};

template <class X>
using ObjectOfHandle = typename HandleTraits<X>::Object;
template <class X>
inline constexpr bool isHandle = compiles<ObjectOfHandle, X>;

template <class X>
using DescribeStateCall = decltype(std::declval<X&>().describeState(std::declval<Archive&>()));
template <class X>
inline constexpr bool describesState = compiles<DescribeStateCall, X>;

/// The ports' dialect defines this for the plain pointers that it gives out.
template <class X>
using DescribeFaceCall =
    decltype(describeFace(blank, std::declval<Archive&>(), std::declval<X&>()));
template <class X>
inline constexpr bool isFacePointer = std::is_pointer_v<X>&& compiles<DescribeFaceCall, X>;

/// Whether it is the base of an object of another class. Without RTTI that cannot be known.
template <class X>
[[nodiscard]] bool isPartOfMore([[maybe_unused]] const X& object) {
#if defined(__cpp_rtti) || defined(_CPPRTTI)
    if constexpr (std::is_polymorphic_v<X>) return typeid(object) != typeid(X);
#endif
    return false;
}

template <class X>
inline constexpr bool isGlmVector = compiles<GlmCalls, X>;

template <class List>
using ItemOf =
    typename std::iterator_traits<decltype(std::begin(std::declval<List&>()))>::value_type;
template <class List>
using PopCall = decltype(std::declval<List&>().pop_back());
template <class List>
inline constexpr bool isGrowable = compiles<PopCall, List>;
template <class List>
using ArrayCalls = decltype(std::declval<List&>()[std::tuple_size<List>::value]);

template <class X, template <class...> class Template>
inline constexpr bool isInstance = false;
template <template <class...> class Template, class... Arguments>
inline constexpr bool isInstance<Template<Arguments...>, Template> = true;

[[nodiscard]] constexpr ColumnType columnTypeOf(RecordKind kind) {
    if (kind == RecordKind::particle) return ColumnType::particle;
    return kind == RecordKind::rule ? ColumnType::rule : ColumnType::link;
}

template <class X>
[[nodiscard]] constexpr ColumnType columnTypeOf() {
    if constexpr (std::is_integral_v<X> || std::is_enum_v<X>) {
        return ColumnType::integer;
    } else if constexpr (std::is_same_v<X, float> || std::is_same_v<X, double>) {
        return std::is_same_v<X, float> ? ColumnType::binary32 : ColumnType::binary64;
    } else if constexpr (std::is_same_v<X, std::string>) {
        return ColumnType::text;
    } else if constexpr (isHandle<X>) {
        return columnTypeOf(HandleTraits<X>::kind);
    } else if constexpr (isInstance<X, std::shared_ptr>) {
        return ColumnType::shared;
    } else if constexpr (describesState<X> || isFacePointer<X> || isGlmVector<X> ||
                         isInstance<X, std::pair>) {
        return ColumnType::record;
    } else {
        static_assert(isGrowable<X> || std::is_array_v<X> || compiles<ArrayCalls, X> ||
                          isInstance<X, std::optional>,
                      "traer: an Archive does not know this type: give it a public "
                      "describeState(traer::Archive&), or describe its parts");
        return ColumnType::list;
    }
}

}  // namespace detail
}  // namespace traer
