// A header name of the C++ ports, so that their programs keep their includes.
#pragma once

#include <traer/physics.hpp>
