// The API of the C++ ports of Traer (CinderTraer, ofxTraerPhysics), on plain pointers.
#pragma once

#include "traer/compat/physics_integrators.hpp"
#include "traer/compat/physics_system.hpp"
