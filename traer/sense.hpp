// Asking what happened and what is where: contacts, loads and rays, and all of <traer/traer.hpp>.
#pragma once

#include "traer/base/unfused_begin.hpp"
//
#include "traer/sense/contact_sensor.hpp"
#include "traer/sense/finder.hpp"
#include "traer/sense/gauge.hpp"
#include "traer/traer.hpp"
//
#include "traer/base/unfused_end.hpp"
