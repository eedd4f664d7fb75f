// Seeking, replaying, integrating, events and conserved quantities.
#pragma once

#include "traer/base/unfused_begin.hpp"
//
#include "traer/sketch/energy.hpp"
#include "traer/steppers/dormand_prince.hpp"
#include "traer/system/snapshot.hpp"
#include "traer/time/hard_discs.hpp"
#include "traer/time/integrators.hpp"
#include "traer/time/invariant.hpp"
#include "traer/time/run.hpp"
#include "traer/time/trajectory.hpp"
//
#include "traer/base/unfused_end.hpp"
