// How a system stores and calls a stepper of any type.
#pragma once

#include <any>
#include <optional>
#include <type_traits>
#include <utility>

#include "traer/core/handle.hpp"
#include "traer/core/saving.hpp"
#include "traer/core/stiffness.hpp"

namespace traer {

template <class T>
class BasicParticleSystem;

namespace detail {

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
    [[nodiscard]] virtual Saver saver() const = 0;
    [[nodiscard]] virtual void* given() = 0;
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

    [[nodiscard]] Saver saver() const override {
        return SaverOf<Given>::template get<
            std::is_invocable_v<const Stepper&, BasicParticleSystem<T>&, T>>();
    }
    [[nodiscard]] void* given() override { return &given_; }

private:
    using Stepper = Target<Given>;
    Given given_;
};

}  // namespace detail
}  // namespace traer
