// Collisions between particles, as a stage of the solver.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "traer/collision/ball_pairs.hpp"
#include "traer/solver/solver.hpp"

namespace traer::detail {

/// Keeps a neighbour list with a skin (Verlet, 1967): it lists the pairs that are near, and looks
/// again only when a particle has gone further than its margin. `T` is float or double.
template <class T>
class PairContacts {
public:
    /// Makes a stage collide its members.
    static void join(Stage<T>& stage, double restitution, double friction);

private:
    void run(const Stage<T>& stage, Solver<T>& solver);
    void listMembers(const Stage<T>& stage, const Packed<T>& particles);
    void listTies(const Packed<T>& particles);
    void chooseMargins(const Solver<T>& solver);
    void findNeighbours(const Solver<T>& solver);
    void colour(const Packed<T>& particles);
    [[nodiscard]] bool isListGood(const Packed<T>& particles) const;

    T restitution_ = 0, friction_ = 0;
    std::uint64_t epoch_ = 0;

    std::vector<std::uint32_t> rows_;
    std::vector<PointGrid::Pair> ties_;  // Of rows that do not collide, in order.
    Aligned<T> listedAt_;                // Each member's position then, and its margin.
    std::vector<std::uint32_t> a_, b_;
    std::vector<T> reach_;
    ColourOrder order_;

    // Working memory.
    BallPairs search_;
    std::vector<PointGrid::Pair> pairs_;
    std::vector<ColourSet> taken_;
    std::vector<std::uint8_t> colourOf_, isTouching_;
};

}  // namespace traer::detail
