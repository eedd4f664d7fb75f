// Saving a scene and resuming it, and exporting it as OBJ, SVG or an animation.
#pragma once

#include "traer/base/unfused_begin.hpp"
//
#include "traer/files/animation.hpp"
#include "traer/files/figure.hpp"
#include "traer/files/save_load.hpp"
#include "traer/rigid.hpp"
#include "traer/sense.hpp"
#include "traer/soft.hpp"
#include "traer/water.hpp"
//
#include "traer/base/unfused_end.hpp"
