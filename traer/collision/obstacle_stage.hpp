// All the walls and obstacles, as a stage of the solver.
#pragma once

#include <cstddef>
#include <vector>

#include "traer/collision/seams.hpp"

namespace traer::detail {

/// Obstacles that join one after another. Most particles meet them in that order. But shapes that
/// abut have seams and inner faces, so a particle near several meets them in the order that it
/// reached them. `T` is float or double.
template <class T>
class ObstacleStage {
public:
    /// The stage for a solver's next obstacle.
    [[nodiscard]] static ObstacleStage& of(Solver<T>& solver, bool isUnknown);

    /// The caller chooses its members, and then calls `open`.
    [[nodiscard]] Stage<T>& add(const Solver<T>& solver);
    /// Gives the last that was added its solid, which must last until rules next join.
    void open(const Solver<T>& solver, const Solid& solid, const Xyz& gravity);

private:
    void run(Tile<T>& tile);
    [[nodiscard]] bool meetAtSeams(Tile<T>& tile, T* others);

    ReusedList<ObstacleContacts<T>> obstacles_;
    struct Scratch {
        std::vector<const ObstacleContacts<T>*> inReach;
        std::vector<NearObstacle<T>> nearby;
    };
    std::vector<Scratch> scratch_;  // By tile.
    std::size_t abutting_ = 0, marking_ = 0;
    bool anyWithEdges_ = false;
};

}  // namespace traer::detail
