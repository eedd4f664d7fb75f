// Keeps a sweep from setting a body spinning.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "traer/base/xyz.hpp"
#include "traer/solver/bodies.hpp"

namespace traer::detail {

/// Each constraint pushes along its gradient where the last one left the particles, so a sweep has
/// a small torque. Where stiff constraints disagree, as when a ring is inflated beyond its rods,
/// that torque never ends, and would spin the body faster and faster. So this takes back from each
/// connected body any spin that the sweeps gave it. `T` is float or double.
template <class T>
class SpinGuard {
public:
    /// Starts again, with none of so many bodies exempt.
    void reset(std::size_t bodies) { exemptAxes_.assign(bodies, 0); }
    /// Says that something outside may rightly turn a body about some axes, a bit for each.
    /// Pressure, which is about the xy plane, leaves only z to guard.
    void exempt(std::uint32_t body, unsigned axes) {
        if (body != Bodies::none) exemptAxes_[body] |= axes;
    }
    /// Lists the bodies that need it: those with a loop of constraints, in which they can disagree,
    /// and with one pinned particle at most.
    void list(const Bodies& bodies, const T* base);

    /// Call before the sweeps.
    void measure(const Packed<T>& particles, SolverRows<T> rows);
    /// Call after them.
    void restrain(const Packed<T>& particles, SolverRows<T> rows);

private:
    struct Guarded {
        std::size_t begin, end;  // In `rows_`. A pinned particle comes first.
        bool aboutZOnly;
        Xyz centre, spin;
    };

    /// Where a particle began the substep, from a point near it, and how far it has moved.
    struct Path {
        Xyz start, move;
    };

    [[nodiscard]] Path pathOf(std::size_t member, const Xyz& origin, SolverRows<T> rows) const;
    void measure(Guarded& body, SolverRows<T> rows) const;
    void restrain(const Guarded& body, SolverRows<T> rows) const;

    std::vector<unsigned> exemptAxes_;
    std::vector<Guarded> bodies_;
    std::vector<std::uint32_t> rows_;
    std::vector<double> masses_;  // Beside `rows_`. A pinned particle's is 0.
};

}  // namespace traer::detail
