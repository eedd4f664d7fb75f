// Critically damped motion: followers, and a camera made of one.
#pragma once

#include "traer/base/unfused_begin.hpp"
//
#include "traer/smoothing/camera.hpp"
#include "traer/smoothing/follower.hpp"
#include "traer/smoothing/omega.hpp"
//
#include "traer/base/unfused_end.hpp"
