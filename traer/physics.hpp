// The API of the C++ ports of Traer (CinderTraer, ofxTraerPhysics), on plain pointers.
#pragma once

#include "traer/compat/port_options.hpp"
//
#include "traer/base/unfused_begin.hpp"
//
#include "traer/compat/physics_saving.hpp"
#include "traer/compat/physics_system.hpp"
//
#include "traer/base/unfused_end.hpp"
