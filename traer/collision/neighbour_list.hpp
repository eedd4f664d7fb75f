// Which particles are near enough to collide.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "traer/collision/ball_pairs.hpp"
#include "traer/collision/images.hpp"
#include "traer/collision/ties.hpp"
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

/// A neighbour list with a skin (Verlet, 1967): it lists the pairs that are near, and is good until
/// a particle has gone further than its margin. `T` is float or double.
template <class T>
class NeighbourList {
public:
    Period period;
    /// If set, it must last until rules next join.
    PairSizes<T>* sizes = nullptr;
    /// The solver's sand that it is for, or 0. A pair with a grain in it goes to the first sand
    /// that it has one of, and to no other list.
    std::uint32_t sand = 0;

    /// Takes a stage's members and their sizes, once the rules have joined. A search must follow.
    void start(const Stage<T>& stage, const Solver<T>& solver);
    /// Whether it is time for another search.
    [[nodiscard]] bool isStale(const Packed<T>& particles);
    /// Lists the pairs afresh.
    void search(const Solver<T>& solver, bool isHeap);

    /// Whether one of those that were listed could pass through another in a substep.
    [[nodiscard]] bool anyFast() const { return anyFast_; }
    /// The substeps in a unit of time that would keep the pairs few.
    [[nodiscard]] double searchRate() const { return searchRate_; }
    /// The members' rows.
    [[nodiscard]] const std::vector<std::uint32_t>& rows() const { return rows_; }
    /// By row.
    [[nodiscard]] const T* radii() const { return radius_; }
    /// As indices into `rows()`. Their order is free to change.
    [[nodiscard]] std::vector<PointGrid::Pair>& pairs() { return pairs_; }

private:
    void chooseMargins(const Solver<T>& solver, bool isHeap);
    [[nodiscard]] bool isWithinMargins(const Packed<T>& particles) const;
    [[nodiscard]] bool isJam() const;
    void searchByRadii(const Packed<T>& particles);
    [[nodiscard]] bool admit(PointGrid::Pair& pair, const Solver<T>& solver) const;

    std::vector<std::uint32_t> rows_;
    const T* radius_ = nullptr;
    Ties ties_;
    bool keepsList_ = false, anyLayers_ = false, anyFast_ = false, anyNonGrains_ = false;
    double searchRate_ = 0;
    Aligned<T> listedAt_;  // Each member's position at the last search, and its margin.
    std::vector<PointGrid::Pair> pairs_;

    // Working memory.
    BallPairs search_;
    Images images_;
};

}  // namespace traer::detail
