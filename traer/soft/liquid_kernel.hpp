// What a liquid's kernel sums to, at rest and beyond a wall. Only compiled files include this.
#pragma once

#include <array>
#include <cstddef>

namespace traer::detail {

/// The volume of a cube, or the area of a square.
[[nodiscard]] inline double measureOfCube(double side, bool isFlat) {
    return side * side * (isFlat ? 1 : side);
}

/// Lengths are in reaches.
class LiquidKernel {
public:
    /// The sums over what is beyond a surface, as shares of that of the kernel at rest.
    struct Beyond {
        /// Of the kernel, and how fast that falls with the distance.
        double share, slope;
        /// Of the pull of a unit of cohesion.
        double pull;
    };

    /// Its reach, in spacings. With a shorter one, particles at rest lock into a lattice that bears
    /// load.
    double spacings;
    /// Over a square or a cubic lattice.
    double restSum = 0;
    /// The surface tension of a unit of cohesion.
    double tension = 0;

    [[nodiscard]] static const LiquidKernel& of(bool isFlat);
    /// For a wall of some radius, whose contacts keep drops half a spacing off. A plane has an
    /// infinite one.
    [[nodiscard]] Beyond beyondWall(double distance, double radius) const;
    /// The same for a solid that moves, where walls already make up a share of the density.
    [[nodiscard]] Beyond beyondFloater(double distance, double radius, double ofWalls) const;
    /// For a unit of volume that is all at one distance, or of area if the kernel is flat.
    [[nodiscard]] Beyond atSample(double distance) const;
    /// What to multiply their share and their slope by, where a solid's samples sum to some share.
    [[nodiscard]] static std::array<double, 2> gainsOfSamples(double share, double ofWalls);

private:
    static constexpr std::size_t steps = 32, sizes = 12;

    explicit LiquidKernel(bool isFlat);
    /// For a ball whose surface is so far away.
    [[nodiscard]] Beyond beyond(double distance, double radius) const;

    /// What a unit of volume counts for, as a share of the sum at rest.
    double perVolume_ = 0;
    /// By the radius, from none to infinite, and then by the distance.
    std::array<std::array<Beyond, steps + 1>, sizes + 1> table_{};
};

}  // namespace traer::detail
