// TRAER_HOST_VECTOR names the type of positions, velocities and forces in the C++ ports' dialect:
// three floats x, y and z. It must be the same in every file of a program. The packages
// ofxTraerPhysics and CinderTraer define it in their copies of this header.
#pragma once
