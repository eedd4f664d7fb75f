// Rigid bodies, with hinges and welds, and all of <traer/traer.hpp>.
#pragma once

#include "traer/base/unfused_begin.hpp"
//
#include "traer/rigid/joints.hpp"
#include "traer/traer.hpp"
//
#include "traer/base/unfused_end.hpp"
