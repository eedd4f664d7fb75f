// How far a hand can drag a particle.
#pragma once

#include "traer/system/engine.hpp"

namespace traer::detail {

/// Moves the first 2 or 3 `axes` of `to` to where a free particle would get in a step of `h`,
/// sliding along the walls and obstacles on its way. The particle is left as it was.
template <class T>
void stopAtWalls(Engine<T>& engine, void* system, Record* particle, T h, T* to, int axes);

}  // namespace traer::detail
