// Particles, springs and attractions: the one header that most sketches need.
#pragma once

#include "traer/core/particle_system.hpp"
#include "traer/sketch/fps.hpp"
#include "traer/steppers/leapfrog.hpp"
#include "traer/steppers/runge_kutta4.hpp"
#include "traer/steppers/semi_implicit_euler.hpp"
#include "traer/steppers/velocity_verlet.hpp"
#include "traer/steppers/verlet.hpp"

namespace traer {

/// The instruction set that the kernels run on here, such as "AVX2", or "scalar" without Highway.
[[nodiscard]] inline const char* instructionSet() { return detail::instructionSet(); }

}  // namespace traer
