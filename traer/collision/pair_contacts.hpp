// Collisions between particles, as a stage of the solver.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "traer/collision/ball_pairs.hpp"
#include "traer/collision/load_index.hpp"
#include "traer/collision/period.hpp"
#include "traer/collision/ties.hpp"
#include "traer/solver/contact_loads.hpp"
#include "traer/solver/solver.hpp"

namespace traer::detail {

/// Sizes to collide by in place of the particles' own radii, and a search that knows them.
template <class T>
class PairSizes {
public:
    /// Returns a radius for each row. It is called once the rules have joined.
    [[nodiscard]] virtual const T* measure(const Packed<T>& particles) = 0;
    /// Lowers the reach of those pairs that may come nearer than the sum of their radii. The
    /// columns are as in `NearPairs`.
    virtual void shorten(const std::uint32_t* a, const std::uint32_t* b, T* reach,
                         std::size_t count) const = 0;
    /// Lists the pairs that are within their reach and their margins, as indices into `rows`. Each
    /// has four numbers in `listed`: its position and its margin.
    virtual void find(const std::vector<std::uint32_t>& rows, const T* listed,
                      std::vector<PointGrid::Pair>& pairs) = 0;

protected:
    ~PairSizes() = default;
};

/// Keeps a neighbour list with a skin (Verlet, 1967): it lists the pairs that are near, and looks
/// again only when a particle has gone further than its margin. `T` is float or double.
template <class T>
class PairContacts {
public:
    Period period;
    /// If set, it must last until rules next join.
    PairSizes<T>* sizes = nullptr;

    /// Makes a stage collide its members.
    static PairContacts& join(Solver<T>& solver, Stage<T>& stage, double restitution,
                              double friction, const T* gravity, ContactHistory& history);

private:
    void run(const Stage<T>& stage, Solver<T>& solver);
    void listMembers(const Stage<T>& stage, const Solver<T>& solver);
    void chooseMargins(const Solver<T>& solver);
    [[nodiscard]] bool isListGood(const Packed<T>& particles) const;
    [[nodiscard]] bool isJam() const;
    void searchByRadii(const Packed<T>& particles);
    void addImages();
    [[nodiscard]] bool admit(PointGrid::Pair& pair, const Packed<T>& particles) const;
    void findNeighbours(const Solver<T>& solver);
    void colour(const Packed<T>& particles);
    void fillColumns(const Packed<T>& particles);
    template <class Visit>
    void forEachLoad(Visit visit) const;
    void saveLoads(const Solver<T>& solver, ContactLoads& loads) const;
    void recallLoads(const Solver<T>& solver, const ContactLoads* saved);
    void meetAll(Solver<T>& solver);
    void noteSpeedLimit(const Solver<T>& solver);
    void limitSpeeds(Tile<T>& tile) const;

    T restitution_ = 0, friction_ = 0, gravity_[3] = {};
    T speedLimit_ = 0;  // Squared.
    ContactHistory* history_ = nullptr;
    std::uint64_t epoch_ = 0;
    bool keepsList_ = false, anyLoaded_ = false, anyLayers_ = false;

    std::vector<std::uint32_t> rows_;
    const T* radius_ = nullptr;  // By row.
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
    std::vector<std::uint32_t> imaged_;  // The member that each image is of.
    LoadIndex<T> recalled_;
    std::vector<T> loadOf_;
    std::vector<ColourSet> taken_;
    std::vector<std::uint8_t> colourOf_;
};

}  // namespace traer::detail
