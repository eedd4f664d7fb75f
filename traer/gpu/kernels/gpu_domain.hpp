// A domain's cells and sides, as the passes see them. Lengths are in cells.
#pragma once

#include <vector>

#include "traer/fields/kernels/regions.hpp"
#include "traer/gpu/gl/gpu.hpp"

namespace traer::detail::gl {

/// The greatest speed, and amount of a dye, in a fluid. Sums of their squares must fit a float.
inline constexpr double valueLimit = 1e9;

/// GLSL that most passes share. It reads a `GpuDomain`'s inputs. The sides count left, right, top,
/// bottom, and their kinds are as in `Boundary::Kind`.
inline constexpr const char* domainSource = R"(
const int closedSide = 0, fixedSide = 1, openSide = 2, periodicSide = 3;
const float valueLimit = 1e9;

uniform ivec2 cells;
uniform ivec4 sideKinds;
uniform vec4 sideValues;
uniform ivec4 sideIsParabolic;
uniform bool hasWalls;
uniform sampler2D clearances;

ivec2 along(int axis) { return ivec2(1 - axis, axis); }
bool isWithin(ivec2 at, ivec2 count) {
    return all(greaterThanEqual(at, ivec2(0))) && all(lessThan(at, count));
}
bool wraps(int axis) { return sideKinds[2 * axis] == periodicSide; }

// The cell that stands for one beyond a side: the one opposite, or the one at that side.
ivec2 within(ivec2 at, ivec2 count) {
    if (isWithin(at, count)) return at;
    ivec2 wrapped = at - count * ivec2(floor((vec2(at) + 0.5) / vec2(count)));
    return clamp(ivec2(wraps(0) ? wrapped.x : at.x, wraps(1) ? wrapped.y : at.y), ivec2(0), count - 1);
}

float sideValueAt(int side, float share) {
    return sideValues[side] * (sideIsParabolic[side] == 1 ? 6.0 * share * (1.0 - share) : 1.0);
}

float clearanceAt(ivec2 at) {
    return hasWalls ? round(255.0 * texelFetch(clearances, within(at, cells), 0).x) : 255.0;
}
bool isSolid(ivec2 at) { return clearanceAt(at) == 0.0; }
)";

/// The kinds of four sides, for a uniform `ivec4`.
[[nodiscard]] Input kindsOf(std::string_view uniform, const Sides& sides);
[[nodiscard]] inline Size sizeOf(const Layout& layout) { return {layout.columns(), layout.rows()}; }

/// A `Layout` on the device.
class GpuDomain {
public:
    /// The most rooms that are told apart. The smallest regions beyond that share the last.
    static constexpr int roomLimit = 16;

    /// `scale` turns a side's value into a speed here.
    GpuDomain(Gpu& gpu, const Layout& layout, double scale);
    /// Finds its rooms, which only dyes need.
    void findRooms(Gpu& gpu, const Regions& regions);
    /// The same cells with other values at the sides.
    [[nodiscard]] GpuDomain withSides(const Sides& sides, double scale) const;

    [[nodiscard]] Size cells() const { return cells_; }
    /// The size of a texture with the velocity across each cell's left and top faces.
    [[nodiscard]] Size faces() const {
        return {cells_.columns + (sides_.wraps(0) ? 0 : 1),
                cells_.rows + (sides_.wraps(1) ? 0 : 1)};
    }
    /// The part of that which the faces across one axis fill.
    [[nodiscard]] Size faces(int axis) const {
        return axis == 0 ? Size{faces().columns, cells_.rows} : Size{cells_.columns, faces().rows};
    }
    [[nodiscard]] const Sides& sides() const { return sides_; }
    /// Which room each cell is in, as a byte, if there are several.
    [[nodiscard]] const Texture& rooms() const { return rooms_; }
    [[nodiscard]] int roomCount() const { return roomCount_; }
    /// For `domainSource`.
    [[nodiscard]] const std::vector<Input>& inputs() const { return inputs_; }

private:
    void setSides(const Sides& sides, double scale);

    Size cells_;
    Sides sides_;
    bool hasWalls_;
    Texture clearances_, rooms_;
    int roomCount_ = 1;
    std::vector<Input> inputs_;
};

}  // namespace traer::detail::gl
