// Soft matter: liquid, sand, cloth that folds, bodies that keep their shape, and any obstacle.
#pragma once

#include "traer/base/unfused_begin.hpp"
//
#include "traer/soft/bitmap_obstacle.hpp"
#include "traer/soft/bodies.hpp"
#include "traer/soft/jelly.hpp"
#include "traer/soft/liquid.hpp"
#include "traer/soft/mesh_bending.hpp"
#include "traer/soft/mesh_obstacles.hpp"
#include "traer/soft/mesh_pressure.hpp"
#include "traer/soft/neighbours.hpp"
#include "traer/soft/sand.hpp"
#include "traer/soft/shape_collisions.hpp"
#include "traer/soft/shape_matching.hpp"
#include "traer/soft/strand.hpp"
#include "traer/soft/tethers.hpp"
#include "traer/traer.hpp"
//
#include "traer/base/unfused_end.hpp"
