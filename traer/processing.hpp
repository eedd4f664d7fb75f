// TRAER.PHYSICS 3.0, its older 2.x calls and traer.animation, as Processing sketches write them.
#pragma once

#include "traer/base/unfused_begin.hpp"
//
#include "traer/compat/animation.hpp"
#include "traer/compat/processing_system.hpp"
//
#include "traer/base/unfused_end.hpp"
