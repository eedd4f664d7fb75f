// Asking the walls and obstacles that have joined this tick about moves that no substep makes.
// `T` is float or double.
#pragma once

#include "traer/system/engine.hpp"

namespace traer::detail {

/// What counts as a wall.
enum class Confiners { obstacles, obstaclesAndHooks };

/// Confines the particles from `start.first` on, which have just been made. Any that `start` does
/// not list began where they are.
template <class T>
void meetWalls(Engine<T>& engine, const StepStart<T>& start, Confiners which);

/// Moves the first 2 or 3 `axes` of `to` to where a particle would get in a step of `h` if it were
/// free, sliding along the obstacles on its way.
template <class T>
void stopAtWalls(Solver<T>& solver, Record* particle, T h, T* to, int axes);

}  // namespace traer::detail
