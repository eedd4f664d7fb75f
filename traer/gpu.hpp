// The two fluids on a GPU, through OpenGL. Link traer::gpu.
#pragma once

#include "traer/base/unfused_begin.hpp"
//
#include "traer/fields.hpp"
#include "traer/gpu/context.hpp"
#include "traer/gpu/device.hpp"
#include "traer/gpu/fluid.hpp"
#include "traer/gpu/lattice_boltzmann.hpp"
//
#include "traer/base/unfused_end.hpp"
