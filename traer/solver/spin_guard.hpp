// Keeps a sweep from setting a body spinning.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "traer/base/xyz.hpp"
#include "traer/solver/packed.hpp"

namespace traer::detail {

/// Each constraint pushes along its gradient where the last one left the particles, so a sweep has
/// a small torque. Where stiff constraints disagree, as when a ring is inflated beyond its rods,
/// that torque never ends, and would spin the body faster and faster. So this takes back from each
/// connected body any spin that the sweeps gave it. `T` is float or double.
template <class T>
class SpinGuard {
public:
    /// Starts again, with each row a body of its own.
    void reset(std::size_t rows);
    void connect(std::uint32_t a, std::uint32_t b);
    /// Says that something outside may rightly turn a row's body about some axes, a bit for each.
    /// Pressure, which is about the xy plane, leaves only z to guard.
    void exempt(std::uint32_t row, unsigned axes) { roots_[rootOf(row)].exemptAxes |= axes; }
    /// Lists the bodies that need it: those with a loop of constraints, in which they can disagree,
    /// and with one pinned particle at most.
    void findBodies(const T* base);

    /// Call before the sweeps.
    void measure(const Packed<T>& particles, SolverRows<T> rows);
    /// Call after them.
    void restrain(const Packed<T>& particles, SolverRows<T> rows);

private:
    struct Body {
        std::size_t begin, end;  // In `rows_`. A pinned particle comes first.
        bool aboutZOnly;
        Xyz centre, spin;
    };

    /// What is known of a row's body, if the row is its root.
    struct Root {
        std::uint32_t parent, rows = 0, pins = 0;
        unsigned exemptAxes = 0;
        bool hasLoop = false;

        [[nodiscard]] bool needsGuard() const {
            return hasLoop && pins <= 1 && (exemptAxes & 0b100U) == 0;
        }
    };
    /// Where a particle began the substep, from a point near it, and how far it has moved.
    struct Path {
        Xyz start, move;
    };

    [[nodiscard]] std::uint32_t rootOf(std::uint32_t row);
    [[nodiscard]] Path pathOf(std::size_t member, const Xyz& origin, SolverRows<T> rows) const;
    void measure(Body& body, SolverRows<T> rows) const;
    void restrain(const Body& body, SolverRows<T> rows) const;

    std::vector<Root> roots_;
    std::vector<Body> bodies_;
    std::vector<std::uint32_t> rows_;
    std::vector<double> masses_;  // Beside `rows_`. A pinned particle's is 0.
};

}  // namespace traer::detail
