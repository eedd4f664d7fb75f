// What the contacts of sand have that those of other balls lack.
#pragma once

#include <cstdint>
#include <vector>

#include "traer/collision/pair_columns.hpp"
#include "traer/solver/period.hpp"
#include "traer/solver/solver.hpp"

namespace traer::detail {

/// `T` is float or double.
template <class T>
struct Grains {
    /// The width of the largest.
    double size;
    /// The acceleration with which two that touch pull each other.
    double cohesion;
    bool isFlat;

    /// Adds what cohesion does in a substep to the rows of some pairs' ends.
    void addPulls(const NearPairs<T>& pairs, const Period& period, const Solver<T>& solver,
                  T* sums) const;
    /// Gives each pair its friction. `counts` is working memory.
    void setFrictions(PairColumns<T>& pairs, T friction, std::size_t rows,
                      std::vector<std::uint32_t>& counts) const;
    /// The strains are impulses, as moves over their pairs' reaches.
    void noteDemand(double usualStrain, double greatestStrain, Solver<T>& solver) const;
};

}  // namespace traer::detail
