// Collisions between particles, as a stage of the solver.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "traer/collision/ball_pairs.hpp"
#include "traer/collision/load_index.hpp"
#include "traer/collision/ties.hpp"
#include "traer/solver/contact_loads.hpp"
#include "traer/solver/solver.hpp"

namespace traer::detail {

/// Keeps a neighbour list with a skin (Verlet, 1967): it lists the pairs that are near, and looks
/// again only when a particle has gone further than its margin. `T` is float or double.
template <class T>
class PairContacts {
public:
    /// Makes a stage collide its members.
    static void join(Solver<T>& solver, Stage<T>& stage, double restitution, double friction,
                     const T* gravity, ContactHistory& history);

private:
    void run(const Stage<T>& stage, Solver<T>& solver);
    void listMembers(const Stage<T>& stage, const Packed<T>& particles);
    void chooseMargins(const Solver<T>& solver);
    [[nodiscard]] bool isListGood(const Packed<T>& particles) const;
    [[nodiscard]] bool isJam(const Packed<T>& particles) const;
    void findNeighbours(const Solver<T>& solver);
    void colour(const Packed<T>& particles);
    void fillColumns(const Packed<T>& particles);
    template <class Visit>
    void forEachLoad(Visit visit) const;
    void saveLoads(const Solver<T>& solver, ContactLoads& loads) const;
    void recallLoads(const Solver<T>& solver, const ContactLoads* saved);
    void moveByEndVelocity(Solver<T>& solver) const;
    void meetAll(Solver<T>& solver);
    void noteSpeedLimit(const Solver<T>& solver);
    void limitSpeeds(Tile<T>& tile) const;

    T restitution_ = 0, friction_ = 0, gravity_[3] = {};
    T speedLimit_ = 0;  // Squared.
    ContactHistory* history_ = nullptr;
    std::uint64_t epoch_ = 0;
    bool keepsList_ = false, anyLoaded_ = false;

    std::vector<std::uint32_t> rows_;
    Ties ties_;
    Aligned<T> listedAt_;                 // Each member's position then, and its margin.
    std::vector<std::uint8_t> isLoaded_;  // By row, as it was then.
    std::vector<std::uint8_t> isByLoad_;  // Or is next to one that was.
    /// The columns of `NearPairs`, by colour.
    std::vector<std::uint32_t> a_, b_;
    std::vector<T> reach_, load_, share_, inHeap_;
    ColourOrder order_;

    // Working memory.
    BallPairs search_;
    std::vector<PointGrid::Pair> pairs_;
    LoadIndex<T> recalled_;
    std::vector<T> loadOf_;
    std::vector<ColourSet> taken_;
    std::vector<std::uint8_t> colourOf_;
};

}  // namespace traer::detail
