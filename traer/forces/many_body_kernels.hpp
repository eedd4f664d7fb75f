// The hot loops of a many-body sum.
#pragma once

#include <cstddef>

namespace traer::detail {

/// A point mass in a many-body sum.
template <class T>
struct PointMass {
    T position[3];
    T mass;
};

/// The targets of a many-body sum, a column per axis. Each column has room for a multiple of 16.
template <class T>
struct Pulled {
    T* position[3];
    T* pull[3];
    std::size_t size;
};

/// The loops in one precision. All tables give the same bits.
template <class T>
struct ManyBodyKernels {
    /// Adds Σ mass·d / max(d·d, minimum²)^1.5 over the sources to each target's pull.
    void (*addPulls)(const Pulled<T>& targets, const PointMass<T>* sources, std::size_t count,
                     T minimumSquared);
    /// Finds the least and the greatest of rows that are `stride` bytes apart.
    void (*bound)(const T* first, std::size_t stride, std::size_t count, T* low, T* high);
};

/// The table for the best instruction set that this processor has.
template <class T>
[[nodiscard]] const ManyBodyKernels<T>& manyBodyKernels();

}  // namespace traer::detail
