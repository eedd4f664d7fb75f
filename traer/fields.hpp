// Waves, heat, smoke and wind on a grid. Link traer::fields.
#pragma once

#include "traer/base/unfused_begin.hpp"
//
#include "traer/constraints/obstacles.hpp"
#include "traer/fields/coupling.hpp"
#include "traer/fields/fluid.hpp"
#include "traer/fields/heat.hpp"
#include "traer/fields/lattice_boltzmann.hpp"
#include "traer/fields/poisson.hpp"
#include "traer/fields/wave.hpp"
//
#include "traer/base/unfused_end.hpp"

namespace traer::detail {

/// What `load` can make once this header has been included.
template <class T>
Kinds<Wave, Heat, Fluid, LatticeBoltzmann, FlowDrag, Stir> fieldKinds(InPrecision<T>);

}  // namespace traer::detail
