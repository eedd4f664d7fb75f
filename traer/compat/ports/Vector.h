// A header name of one C++ port, which has its vector outside any namespace.
#pragma once

#include <traer/physics.hpp>

#ifndef TRAER_HOST_VECTOR
using traer::physics::Vec3f;
#endif
