// Meeting several obstacles at once.
#pragma once

#include <cstddef>
#include <vector>

#include "traer/collision/obstacle_contacts.hpp"

namespace traer::detail {

/// Keeps a row of a tile out of some obstacles, as if they were one. `T` is float or double.
template <class T>
void meetTogether(Tile<T>& tile, std::size_t i, std::vector<NearObstacle<T>>& nearby);

/// Pieces that turn against each other each see a row's way a little differently, and it may have
/// slipped between two. If it has ended on the wrong side of a shell, this puts it back.
template <class T>
void keepSide(Tile<T>& tile, std::size_t i, const ObstacleContacts<T>& obstacle,
              const std::vector<NearObstacle<T>>& nearby);

}  // namespace traer::detail
