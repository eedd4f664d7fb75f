// Particles, springs, attractions and the toolkit: the one header that most sketches need.
#pragma once

#if __cplusplus < 201703L && (!defined(_MSVC_LANG) || _MSVC_LANG < 201703L)
#error "traer needs C++17 or later: compile with -std=c++17"
#endif

#include "traer/base/unfused_begin.hpp"
//
#include "traer/constraints/bending.hpp"
#include "traer/constraints/bounds.hpp"
#include "traer/constraints/collisions.hpp"
#include "traer/constraints/constraint_batch.hpp"
#include "traer/constraints/limits.hpp"
#include "traer/constraints/obstacles.hpp"
#include "traer/constraints/pressure.hpp"
#include "traer/constraints/wrap.hpp"
#include "traer/forces/attractor.hpp"
#include "traer/forces/many_body.hpp"
#include "traer/forces/noise_flow.hpp"
#include "traer/forces/vortex.hpp"
#include "traer/forces/wind.hpp"
#include "traer/sketch/blade.hpp"
#include "traer/sketch/buffers.hpp"
#include "traer/sketch/builders.hpp"
#include "traer/sketch/emitter.hpp"
#include "traer/sketch/energy.hpp"
#include "traer/sketch/fixed_clock.hpp"
#include "traer/sketch/fps.hpp"
#include "traer/sketch/grab.hpp"
#include "traer/sketch/shape.hpp"
#include "traer/sketch/spatial_hash.hpp"
#include "traer/sketch/tearing.hpp"
#include "traer/steppers/dormand_prince.hpp"
#include "traer/steppers/leapfrog.hpp"
#include "traer/steppers/position_based.hpp"
#include "traer/steppers/runge_kutta4.hpp"
#include "traer/steppers/semi_implicit_euler.hpp"
#include "traer/steppers/verlet.hpp"
#include "traer/system/group.hpp"
#include "traer/system/particle_system.hpp"
#include "traer/system/velocity_verlet.hpp"
//
#include "traer/base/unfused_end.hpp"

namespace traer {

/// The instruction set that the kernels run on here, such as "AVX2", or "scalar" without Highway.
[[nodiscard]] inline const char* instructionSet() { return detail::instructionSet(); }

}  // namespace traer
