// The hot loops of contacts, as a table of functions picked at run time for this processor.
#pragma once

#include <cstddef>
#include <cstdint>

namespace traer::detail {

/// The rows that contacts read and change. Offsets into them are four times a row.
template <class T>
struct ContactRows {
    T *position, *velocity;
    const T* start;
    const T* startVelocity;  ///< It may be null if nothing bounces.
};

/// How contacts respond, in the units of the rows' velocities.
template <class T>
struct Response {
    T restitution, friction;
    T duration;     ///< Of the substep.
    T velocity[3];  ///< Of an obstacle's surface.
};

/// Particles that have sunk into an obstacle, each at most once.
template <class T>
struct ObstacleContacts {
    const std::uint32_t* offsets;
    const T* normal[3];
    const T* depth;
    std::size_t size;
};

/// Pairs of particles that may overlap, of which no two share a particle.
template <class T>
struct NearPairs {
    const std::uint32_t *a, *b;
    const T* reach;  ///< The sum of their radii.
    std::size_t size;
    /// By row.
    const T* inverseMass;
    const std::uint8_t* wasTouching;
    std::uint8_t* isTouching;
};

/// The loops in one precision. All tables give the same bits.
template <class T>
struct ContactKernels {
    /// Moves each particle out, and bounces it.
    void (*meetObstacle)(const ContactRows<T>& rows, const ObstacleContacts<T>& contacts,
                         const Response<T>& response);
    /// Parts each pair that overlaps, and bounces it.
    void (*meetPairs)(const ContactRows<T>& rows, const NearPairs<T>& pairs,
                      const Response<T>& response);
};

/// The table for the best instruction set that this processor has. `T` is float or double.
template <class T>
[[nodiscard]] const ContactKernels<T>& contactKernels();

}  // namespace traer::detail
