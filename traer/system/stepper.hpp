// How a system stores a stepper of any type.
#pragma once

#include <any>
#include <optional>
#include <type_traits>
#include <utility>

#include "traer/base/vector.hpp"
#include "traer/dynamics/stiffness.hpp"
#include "traer/store/handle.hpp"
#include "traer/store/saving.hpp"
#include "traer/system/tick.hpp"

namespace traer {

template <class T>
class BasicParticleSystem;

namespace detail {

template <class S, class System, class T>
using StepCall = decltype(std::declval<S&>().step(std::declval<System&>(), std::declval<T>()));
template <class S>
using StableStepCall = decltype(std::declval<S&>().stableStep(std::declval<const Stiffness&>()));

/// The base of the built-in steppers. Each has `method(h)`, which describes it to the engine.
template <class Stepper>
class BuiltInStepper {
public:
    /// Advances `physics` by `h`.
    template <class T>
    void step(BasicParticleSystem<T>& physics, Exactly<T> h) const {
        const auto alive = Access::dialect(physics).lock();
        runStep(Access::engine(physics), Access::host(physics),
                Access::method(static_cast<const Stepper&>(*this), h), h);
    }
};

/// A stepper of any type.
template <class T>
class AnyStepper {
public:
    virtual ~AnyStepper() = default;
    [[nodiscard]] virtual Method method(T h) = 0;
    [[nodiscard]] virtual std::optional<double> stableStep(const Stiffness& stiffness) = 0;
    [[nodiscard]] virtual Saver saver() const = 0;
    [[nodiscard]] virtual void* given() = 0;
    [[nodiscard]] virtual Description description() = 0;
};

template <class T, class Given>
class StoredStepper final : public AnyStepper<T> {
public:
    explicit StoredStepper(Given given) : given_(std::move(given)) {}

    [[nodiscard]] Method method([[maybe_unused]] T h) override {
        if constexpr (std::is_base_of_v<BuiltInStepper<std::remove_const_t<Stepper>>, Stepper>) {
            Method own = describe(&given_, h);
            own.stepper = &given_;
            own.describe = &describe;
            return own;
        } else {
            Method custom{Method::Kind::custom};
            custom.stepper = &given_;
            custom.step = &step;
            return custom;
        }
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
    [[nodiscard]] Description description() override { return descriptionOf(target(given_)); }

private:
    using Stepper = Target<Given>;

    static Method describe(void* given, double h) {
        return Access::method(target(*static_cast<Given*>(given)), h);
    }
    static void step(void* given, void* untyped, double length) {
        Stepper& stepper = target(*static_cast<Given*>(given));
        auto& system = *static_cast<BasicParticleSystem<T>*>(untyped);
        auto h = static_cast<T>(length);
        if constexpr (compiles<StepCall, Stepper, BasicParticleSystem<T>, T>) {
            stepper.step(system, h);
        } else {
            static_assert(std::is_invocable_v<Stepper&, BasicParticleSystem<T>&, T>,
                          "traer: a stepper needs a member step(system, h), or must be callable "
                          "with (system, h). The system is taken by reference.");
            stepper(system, h);
        }
    }

    Given given_;
};

}  // namespace detail
}  // namespace traer
