// What lies at the edges of a grid, and in its cells. Compiled code sees this too, so it has no
// GLM.
#pragma once

#include <array>
#include <cstdint>

namespace traer {

/// What happens at one side of a grid.
struct Boundary {
    /// See the functions of the same names.
    enum class Kind { closed, fixed, open, periodic };

    /// Which it is.
    Kind kind = Kind::closed;
    /// What a fixed side is held at. It is free to write between steps.
    double value = 0;
    /// Whether an inflow is fastest in the middle and still at its ends, as in a pipe.
    bool parabolic = false;

    /// Nothing crosses it: heat is kept, waves reflect, and fluid slips along it.
    [[nodiscard]] static constexpr Boundary closed() { return {}; }
    /// It is held at a temperature, a height or a potential.
    [[nodiscard]] static constexpr Boundary fixed(double at) { return {Kind::fixed, at}; }
    /// Waves and fluid leave through it.
    [[nodiscard]] static constexpr Boundary open() { return {Kind::open}; }
    /// What leaves comes in at the opposite side, which must be periodic too.
    [[nodiscard]] static constexpr Boundary periodic() { return {Kind::periodic}; }

    /// A fixed side, for a fluid: a wall that it sticks to.
    [[nodiscard]] static constexpr Boundary noSlip() { return fixed(0); }
    /// A fixed side, for a fluid: it comes straight in at this speed.
    [[nodiscard]] static constexpr Boundary inflow(double speed) { return fixed(speed); }
    /// The same with a parabolic profile, of this mean speed.
    [[nodiscard]] static constexpr Boundary parabolicInflow(double meanSpeed) {
        return {Kind::fixed, meanSpeed, true};
    }

    /// The value at a share of the way along the side, from 0 to 1.
    [[nodiscard]] constexpr double valueAt(double share) const {
        return parabolic ? 6 * value * share * (1 - share) : value;
    }

    /// Tells an `Archive` its state.
    template <class A>
    void describeState(A& archive) {
        archive("kind", kind)("value", value)("parabolic", parabolic);
        archive.require(kind >= Kind::closed && kind <= Kind::periodic,
                        "a side is of a known kind");
    }
};

/// A grid's four boundaries. As on a screen, the top has the least y.
struct Sides {
    /// At the first column.
    Boundary left;
    /// At the last column.
    Boundary right;
    /// At the first row.
    Boundary top;
    /// At the last row.
    Boundary bottom;

    /// The same all round, by default closed.
    constexpr Sides(Boundary each = {}) : Sides(each, each, each, each) {}
    /// One for each side.
    constexpr Sides(Boundary atLeft, Boundary atRight, Boundary atTop, Boundary atBottom)
        : left(atLeft), right(atRight), top(atTop), bottom(atBottom) {}

    /// The side across axis 0 (x) or 1 (y), at its least or its greatest coordinate.
    [[nodiscard]] constexpr const Boundary& at(int axis, bool greatest) const {
        if (axis == 0) return greatest ? right : left;
        return greatest ? bottom : top;
    }
    /// Left, right, top and bottom.
    [[nodiscard]] constexpr std::array<Boundary, 4> all() const {
        return {left, right, top, bottom};
    }
    /// Whether an axis is periodic.
    [[nodiscard]] constexpr bool wraps(int axis) const {
        return at(axis, false).kind == Boundary::Kind::periodic;
    }

    /// Tells an `Archive` its state.
    template <class A>
    void describeState(A& archive) {
        archive("left", left)("right", right)("top", top)("bottom", bottom);
    }
};

/// What a cell is.
enum class CellKind : std::uint8_t {
    open,   ///< An ordinary one.
    solid,  ///< An obstacle: nothing crosses it.
    held,   ///< It keeps its value, and passes it on: a heater, an electrode or a wave maker.
};

}  // namespace traer
