// The heat equation.
#pragma once

#include "traer/base/transient.hpp"
#include "traer/dynamics/stiffness.hpp"
#include "traer/fields/field_checks.hpp"
#include "traer/fields/solving.hpp"
#include "traer/system/step.hpp"

namespace traer {

/// How heat is stepped.
enum class HeatMethod {
    crankNicolson,  ///< Second order in time, and stable at any step. Sharp edges ring at long
                    ///< ones.
    forwardEuler,   ///< First order in time and cheap, but only up to `stableStep()`.
};

/// ∂T/∂t = diffusivity·∇²T, to second order in space. All its fields are free to write between
/// steps.
///
/// Closed sides and solid cells insulate. Within them, heat is kept to rounding at any tolerance.
class Heat : public detail::Solving {
public:
    /// The temperature. The sides and obstacles are those of this grid.
    Grid<double> temperature;
    /// How fast heat spreads, in area per unit of time.
    double diffusivity;
    /// How it is stepped.
    HeatMethod method;

    /// At a temperature of 0. The diffusivity must not be negative, and no side may be open.
    Heat(const Domain& domain, double spread, HeatMethod how = HeatMethod::crankNicolson)
        : Solving(1e-6), temperature(domain), diffusivity(spread), method(how) {
        check();
    }

    /// The longest step that is stable: cellSize² / (4·diffusivity) under forward Euler, or else
    /// infinity.
    [[nodiscard]] double stableStep() const {
        return detail::ratioOrInfinity(area(),
                                       method == HeatMethod::forwardEuler ? 4 * diffusivity : 0);
    }

    /// Takes one step. Throws `std::invalid_argument`, with the limit, past `stableStep()`.
    void advance(double dt) {
        check();
        detail::requireStable(
            "Heat", dt, stableStep(),
            "cellSize^2 / (4 * diffusivity): take shorter steps, or use Crank-Nicolson");
        const double amount = diffusivity * dt / area();
        detail::requireFinite("Heat", "diffusivity * dt / cellSize^2", amount);
        solver_.update(temperature);
        report("Heat", solver_.diffuse(goal("Heat"), temperature.data(), amount,
                                       method == HeatMethod::forwardEuler ? 0 : 0.5));
    }

    /// Advances with a system, in as many parts as it needs to be stable, up to 10,000.
    template <class System, class T>
    void afterStep(System& /*physics*/, const BasicStep<T>& step) {
        detail::advanceInParts("Heat", *this, step.h);
    }

    /// Its name in a file.
    static constexpr const char* savedAs = "traer::Heat";
    /// For `load` to fill.
    explicit Heat(detail::Blank /*blank*/) : Heat(Domain(1, 1), 0) {}
    /// Tells an `Archive` its state.
    template <class A>
    void describeState(A& archive) {
        archive("temperature", temperature)("diffusivity", diffusivity)("method", method);
        describeSolver(archive);
    }

private:
    [[nodiscard]] double area() const { return temperature.cellSize * temperature.cellSize; }
    void check() const {
        detail::requireNotNegative("Heat", "diffusivity", diffusivity);
        detail::checkGrid("Heat", "temperature", temperature, temperature);
        detail::refuseOpenSides("Heat", temperature.sides);
    }

    detail::Transient<detail::LinearSolver> solver_;
};

}  // namespace traer
