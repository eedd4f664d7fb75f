// What can be found out about a force, a rule or a stepper of any type, to save it.
#pragma once

#include <memory>
#include <string>
#include <type_traits>

#include "traer/store/archive.hpp"

namespace traer::detail {

using Describe = void (*)(void* object, Archive& archive);

struct Description {
    const void* type = nullptr;
    const char* signature = "";     ///< It has the type's name in it.
    const char* savedAs = nullptr;  ///< If the type has one, of its own or from a base.
    void* object = nullptr;         ///< Null for a function.
    Describe describe = nullptr;
    bool isWhole = false;  ///< `describe` is no base class's, or there is no state to describe.
    bool isConst = false;

    /// What it goes by in a file. It is the same with any compiler.
    [[nodiscard]] std::string name() const;
};

// GCC leaves a function's own namespace out of the names of types, so this one has no types in it.
namespace naming {
template <class X>
[[nodiscard]] const char* signatureOf() {
#ifdef __GNUC__
    return __PRETTY_FUNCTION__;
#else
    return __FUNCSIG__;
#endif
}
}  // namespace naming

template <class Member, class Class>
Class* ownerOf(Member Class::*);
template <class X>
using OwnPlainDescribe = std::enable_if_t<std::is_same_v<decltype(ownerOf(&X::describeState)), X*>>;
template <class X>
using OwnTemplateDescribe =
    std::enable_if_t<std::is_same_v<decltype(ownerOf(&X::template describeState<Archive>)), X*>>;
/// Whether `describeState` is its own. One from a base class may not tell all.
template <class X>
inline constexpr bool describesItself = describesState<X> && (compiles<OwnPlainDescribe, X> ||
                                                              compiles<OwnTemplateDescribe, X>);

template <class X>
using NamesSavedAs = decltype(X::savedAs);

template <class X>
void describeAs(void* object, Archive& archive) {
    static_cast<X*>(object)->describeState(archive);
}

/// All but the object.
template <class X>
[[nodiscard]] Description descriptionOfType() {
    Description own{typeTag<X>(), naming::signatureOf<X>()};
    if constexpr (compiles<NamesSavedAs, X>) own.savedAs = X::savedAs;
    if constexpr (describesState<X>) own.describe = &describeAs<X>;
    own.isWhole = describesItself<X> || (compiles<NamesSavedAs, X> && std::is_empty_v<X>);
    return own;
}

/// Marks a wrapper whose `description()` is of what it wraps.
struct StandsForAnother {};

template <class X>
[[nodiscard]] Description descriptionOf([[maybe_unused]] X& object) {
    using Plain = std::remove_const_t<X>;
    if constexpr (std::is_base_of_v<StandsForAnother, X>) {
        return object.description();
    } else {
        Description own = descriptionOfType<Plain>();
        if constexpr (std::is_object_v<X>) {
            own.object = const_cast<Plain*>(std::addressof(object));
            if (isPartOfMore(object)) own.isWhole = false;
        }
        own.isConst = std::is_const_v<X>;
        return own;
    }
}

/// What was described at one moment. It holds on to the records and the shared objects that it
/// names. Copies are cheap.
class Memento {
public:
    Memento(void* object, Describe describe);
    void restore(void* object, Describe describe) const;

private:
    struct State;
    std::shared_ptr<const State> state_;
};

}  // namespace traer::detail
