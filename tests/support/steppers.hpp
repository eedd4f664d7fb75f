// Running one test under several steppers. They are chosen at run time, so it is compiled once.
#pragma once

#include <doctest/doctest.h>

#include <cstdlib>
#include <initializer_list>
#include <type_traits>
#include <vector>

#include <traer/traer.hpp>

namespace support {

/// A stepper at its defaults, for a system of either precision.
class Stepper {
public:
    const char* name;

    template <class Type>
    static constexpr Stepper of(const char* name) {
        const auto set = [](auto& physics) { physics.setStepper(Type{}); };
        return {name, std::is_same_v<Type, traer::PositionBased>, set, set};
    }
    void setOn(traer::ParticleSystem& physics) const { setOnDouble_(physics); }
    void setOn(traer::ParticleSystemF& physics) const { setOnFloat_(physics); }
    [[nodiscard]] bool isPositionBased() const { return isPositionBased_; }

private:
    constexpr Stepper(const char* text, bool positionBased,
                      void (*onDouble)(traer::ParticleSystem&),
                      void (*onFloat)(traer::ParticleSystemF&))
        : name(text),
          isPositionBased_(positionBased),
          setOnDouble_(onDouble),
          setOnFloat_(onFloat) {}

    bool isPositionBased_;
    void (*setOnDouble_)(traer::ParticleSystem&);
    void (*setOnFloat_)(traer::ParticleSystemF&);
};

/// For a helper that also takes a stepper with settings.
inline void setOn(traer::ParticleSystem& physics, const Stepper& stepper) {
    stepper.setOn(physics);
}
template <class Own>
void setOn(traer::ParticleSystem& physics, const Own& stepper) {
    physics.setStepper(stepper);
}

/// A build that is slow, or that differs from the usual one only in its kernels, sets
/// TRAER_FEW_STEPPERS. Each case then runs under the last stepper and one of the others, by turns.
inline std::vector<Stepper> chosenOf(std::initializer_list<Stepper> all, std::size_t turn) {
    // NOLINTNEXTLINE(concurrency-mt-unsafe): nothing here sets the environment.
    if (all.size() < 3 || std::getenv("TRAER_FEW_STEPPERS") == nullptr) return all;
    return {all.begin()[turn % (all.size() - 1)], *(all.end() - 1)};
}

namespace steppers {

inline const auto automatic = Stepper::of<traer::Automatic>("Automatic");
inline const auto velocityVerlet = Stepper::of<traer::VelocityVerlet>("VelocityVerlet");
inline const auto verlet = Stepper::of<traer::Verlet>("Verlet");
inline const auto semiImplicitEuler = Stepper::of<traer::SemiImplicitEuler>("SemiImplicitEuler");
inline const auto leapfrog = Stepper::of<traer::Leapfrog>("Leapfrog");
inline const auto rungeKutta4 = Stepper::of<traer::RungeKutta4>("RungeKutta4");
inline const auto dormandPrince = Stepper::of<traer::DormandPrince>("DormandPrince");
inline const auto positionBased = Stepper::of<traer::PositionBased>("PositionBased");

}  // namespace steppers
}  // namespace support

#define FORCE_STEPPERS velocityVerlet, verlet, semiImplicitEuler, leapfrog, rungeKutta4
#define EVERY_STEPPER FORCE_STEPPERS, dormandPrince, positionBased
/// A force-based stepper and the position-based one.
#define BOTH_KINDS semiImplicitEuler, positionBased

/// A test case whose body runs once for each stepper that follows its name, as `stepper`.
#define TEST_STEPPERS(name, ...) \
    TEST_STEPPERS_AS(DOCTEST_ANONYMOUS(underStepper), name, __VA_ARGS__)
#define TEST_STEPPERS_AS(body, title, ...)                                                   \
    static void body(const support::Stepper& stepper);                                       \
    TEST_CASE(title) {                                                                       \
        using namespace support::steppers;                                                   \
        for (const support::Stepper& stepper : support::chosenOf({__VA_ARGS__}, __LINE__)) { \
            SUBCASE(stepper.name) body(stepper);                                             \
        }                                                                                    \
    }                                                                                        \
    static void body(const support::Stepper& stepper)
