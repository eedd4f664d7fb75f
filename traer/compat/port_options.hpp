// The two choices that make the C++ ports' dialect a drop-in. Each must be the same in every file
// of a program. The packages ofxTraerPhysics and CinderTraer make both, in their copies of this
// header.
//
// TRAER_HOST_VECTOR  names the type of positions, velocities and forces: three floats x, y and z.
// TRAER_PORT_QUIRKS  keeps a velocity when a particle is fixed, and has `clear` drop custom forces.
#pragma once
