// Collisions between particles, as a stage of the solver.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "traer/collision/load_index.hpp"
#include "traer/collision/neighbour_list.hpp"
#include "traer/solver/contact_loads.hpp"
#include "traer/solver/solver.hpp"

namespace traer::detail {

/// Parts the pairs of a neighbour list, by colour, and keeps their loads from one list to the next.
/// `T` is float or double.
template <class T>
class PairContacts {
public:
    NeighbourList<T> neighbours;

    /// Makes a stage collide its members.
    static PairContacts& join(Solver<T>& solver, Stage<T>& stage, double restitution,
                              double friction, const T* gravity, ContactHistory& history);

private:
    void run(const Stage<T>& stage, Solver<T>& solver);
    void colour(const Packed<T>& particles);
    void fillColumns(const Packed<T>& particles);
    template <class Visit>
    void forEachLoad(Visit visit) const;
    void saveLoads(const Solver<T>& solver, ContactLoads& loads) const;
    void recallLoads(const Solver<T>& solver, const ContactLoads* saved);
    /// Solid balls have no more contacts than this, and a jam has no loads to keep.
    [[nodiscard]] std::size_t mostLoads() const { return 6 * neighbours.rows().size(); }
    void meetAll(Solver<T>& solver);
    void noteSpeedLimit(const Solver<T>& solver);
    void limitSpeeds(Tile<T>& tile) const;

    T restitution_ = 0, friction_ = 0, gravity_[3] = {};
    T speedLimit_ = 0;  // Squared.
    ContactHistory* history_ = nullptr;
    std::uint64_t epoch_ = 0;
    bool anyLoaded_ = false;

    std::vector<std::uint8_t> isLoaded_;  // By row, as it was at the last search.
    std::vector<std::uint8_t> isByLoad_;  // Or is next to one that was.
    /// The columns of `NearPairs`, by colour.
    std::vector<std::uint32_t> a_, b_;
    std::vector<T> reach_, load_, share_, inHeap_;
    ColourOrder order_;

    // Working memory.
    LoadIndex<T> recalled_;
    std::vector<T> loadOf_;
    std::vector<ColourSet> taken_;
    std::vector<std::uint8_t> colourOf_;
};

}  // namespace traer::detail
