// How a system stores and calls a force or a stepper of any type.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <type_traits>
#include <utility>

#include "traer/core/checks.hpp"
#include "traer/core/handle.hpp"
#include "traer/core/stiffness.hpp"

namespace traer {

template <class T>
class BasicParticleSystem;

namespace detail {

template <class Void, template <class...> class Expression, class... Arguments>
struct Compiles : std::false_type {};
template <template <class...> class Expression, class... Arguments>
struct Compiles<std::void_t<Expression<Arguments...>>, Expression, Arguments...> : std::true_type {
};
/// Whether `Expression<Arguments...>` is well formed.
template <template <class...> class Expression, class... Arguments>
inline constexpr bool compiles = Compiles<void, Expression, Arguments...>::value;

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

template <class S, class System, class T>
using StepCall = decltype(std::declval<S&>().step(std::declval<System&>(), std::declval<T>()));
template <class S>
using StableStepCall = decltype(std::declval<S&>().stableStep(std::declval<const Stiffness&>()));

/// Marks a stepper that moves particles only through `Passes`, which guards and measures as it
/// goes. Any other stepper costs one more pass before it and one after.
struct SelfGuarding {};

/// A stepper of any type.
template <class T>
class AnyStepper {
public:
    virtual ~AnyStepper() = default;
    virtual void step(BasicParticleSystem<T>& system, T h) = 0;
    [[nodiscard]] virtual bool guardsItself() const = 0;
    [[nodiscard]] virtual std::optional<double> stableStep(const Stiffness& stiffness) = 0;
};

template <class T, class Given>
class StoredStepper final : public AnyStepper<T> {
public:
    explicit StoredStepper(Given given) : given_(std::move(given)) {}

    void step(BasicParticleSystem<T>& system, T h) override {
        if constexpr (compiles<StepCall, Stepper, BasicParticleSystem<T>, T>) {
            target(given_).step(system, h);
        } else {
            static_assert(std::is_invocable_v<Stepper&, BasicParticleSystem<T>&, T>,
                          "traer: a stepper needs a member step(system, h), or must be callable "
                          "with (system, h). The system is taken by reference.");
            target(given_)(system, h);
        }
    }
    [[nodiscard]] bool guardsItself() const override {
        return std::is_base_of_v<SelfGuarding, Stepper>;
    }
    [[nodiscard]] std::optional<double> stableStep(
        [[maybe_unused]] const Stiffness& stiffness) override {
        if constexpr (compiles<StableStepCall, Stepper>) {
            return target(given_).stableStep(stiffness);
        } else {
            return std::nullopt;
        }
    }

private:
    using Stepper = Target<Given>;
    Given given_;
};

}  // namespace detail
}  // namespace traer
