// A position and a velocity.
#pragma once

namespace traer {

/// The state of a second-order motion, whose law is an acceleration.
template <class Position, class Velocity = Position>
struct Phase {
    /// A number, a vector, a container of either, or a type with units.
    Position position;
    /// Likewise.
    Velocity velocity;
};
template <class Position, class Velocity>
Phase(Position, Velocity) -> Phase<Position, Velocity>;

}  // namespace traer
