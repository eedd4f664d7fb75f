// Water from springs: oscillators, rows and ripples of them, water to float things on, and ponds.
#pragma once

#include "traer/base/unfused_begin.hpp"
//
#include "traer/water/offset_waves.hpp"
#include "traer/water/oscillator.hpp"
#include "traer/water/pond.hpp"
#include "traer/water/water_row.hpp"
//
#include "traer/base/unfused_end.hpp"
