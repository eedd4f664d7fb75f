// The hot loops of liquid and cloth, as a table of functions picked at run time for this processor.
#pragma once

#include <cstddef>
#include <cstdint>

#include "traer/base/aligned.hpp"
#include "traer/solver/solver_kernels.hpp"

namespace traer::detail {

/// Up to 64 sorted particles that may be in reach of some others.
struct NeighbourRun {
    std::uint32_t begin, count;
    /// A bit for each that is, once a kernel has looked.
    std::uint64_t inReach;
};

/// The runs of each cluster: so many particles that are next to each other in the order.
struct NeighbourRuns {
    NeighbourRun* runs;           ///< Each cluster's are in order, and do not overlap.
    const std::uint32_t* starts;  ///< By cluster, and one more.
};

/// A liquid's particles in that order, with their last block filled by some that are far
/// away. The unit of length is the reach of its kernel, and the unit of time is a substep.
template <class T>
struct LiquidColumns {
    T *position[3], *velocity[3];
    /// What walls add to its density, and how fast that grows.
    T *wallDensity, *wallDensityRate;
    /// The pressure that turns into speed, which lasts from the last substep, and the rest.
    T *pressure, *excess;
    /// The part of that pressure which comes of a recent change, and is fading.
    T* overstress;
    /// 1, or less in a crush, where the forces between pairs would be too strong to be stable.
    T* thinning;
    /// What each would gain in velocity, and move by besides.
    T *impulse[3], *shift[3];

    /// The rest are only for a rich one. Its volume and its density are beside the usual drop's.
    T *volume, *density;
    /// Which liquid it is of, and that one's own numbers.
    T *kind, *viscosity, *tension;
    /// It points out of that liquid, and its square is the stress along the surface. Before the
    /// first kernel, it has what wet solids add to the density's slope.
    T* skin[3];
};

/// The densities of a mixture act as if they were within these of the usual one. A lighter drop
/// would be flung about by the rest, and a heavier one would fling them.
inline constexpr double lightestDrop = 0.4, stiffestDrop = 1.5;

template <class T>
struct LiquidLaw {
    bool isFlat;
    /// Whether its drops differ, or it has surface tension.
    bool isRich;
    /// The sum of the kernel at rest, and the square of the speed of sound.
    T restSum, stiffness;
    T viscosity;
    /// How hard drops of one liquid pull, for a unit of `tension`, and those of two push.
    T cohesion, repulsion;
};

/// A cloth's particles, sorted and padded likewise.
template <class T>
struct ClothColumns {
    T *position[3], *radius, *margin;
    /// Which shape each is of, and its place and its radius at rest.
    T *shape, *rest[3], *restRadius;
};

/// Two of a shape that at rest are within this share of their radii never collide.
inline constexpr double clothNeighbours = 0.8;
/// Any others may come as near as this share of their distance at rest, so that it can lie flat.
inline constexpr double clothGather = 0.65;

/// The settings of some `Dihedral`s, in the order of their colours.
template <class T>
struct DihedralColumns {
    const T *cosine, *sine, *weight;
};

/// The loops in one precision. All tables give the same bits.
template <class T>
struct SoftKernels {
    /// How many particles a liquid's cluster has.
    std::size_t clusterSize;
    /// Over the clusters from `begin` up to `end`. The first finds who is in reach, for the second.
    using Pass = void (*)(const NeighbourRuns& nearby, const LiquidColumns<T>& columns,
                          const LiquidLaw<T>& law, std::size_t begin, std::size_t end);
    Pass findPressures, findImpulses;
    /// For each particle of a run, sets a bit for each of a block that it may touch.
    void (*findClothPairs)(const ClothColumns<T>& columns, std::size_t block, NeighbourRun run,
                           std::uint16_t* bits);
    /// A `LawBatch`'s `evaluate`, whose laws are `DihedralColumns`.
    void (*evaluateDihedrals)(const void* laws, std::size_t first, const ConstraintBlock<T>& block);
};

/// The table for the best instruction set that this processor has. `T` is float or double.
template <class T>
[[nodiscard]] const SoftKernels<T>& softKernels();

}  // namespace traer::detail
