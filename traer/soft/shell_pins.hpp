// Particles that go where an obstacle of any shape takes them. `T` is float or double.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <unordered_map>
#include <vector>

#include "traer/collision/shell_plan.hpp"
#include "traer/solver/solver.hpp"

namespace traer::detail {

/// Each keeps the place that it had beside its nearest piece, or stays within some slack of that.
class ShellPins {
public:
    struct Pin {
        Handle<Owned> particle;
        std::uint32_t piece = 0;
        /// Where it and the piece's corners were.
        Xyz place;
        std::array<Xyz, 3> corners;
        double slack = 0;

        void describeState(Archive& archive);
    };

    [[nodiscard]] const std::vector<Pin>& all() const { return pins_; }

    /// Pins some particles to a shell as a plan leaves it, and fixes them if they have no slack.
    /// Throws `std::invalid_argument`, and changes nothing, for one that is null or not finite.
    template <class T>
    void add(const char* call, const std::vector<Handle<Owned>>& particles, double slack,
             const ShellPlan& plan);
    /// Frees one, if it is pinned.
    template <class T>
    void remove(const Handle<Owned>& particle);

    /// Puts those that are fixed where a plan leaves them, before the tick that takes them there.
    template <class T>
    void place(const ShellPlan& plan, bool jumps);
    /// Has the solver hold the others to a shell.
    template <class T>
    void join(Solver<T>& solver, const Solid& shell) const;

    void describe(Archive& archive, std::size_t pieces);

private:
    void erase(std::size_t index);

    std::vector<Pin> pins_;
    std::unordered_map<const Record*, std::size_t> indices_;
};

}  // namespace traer::detail
