// Bodies that a figure has appeared around. Only compiled files include this.
#pragma once

#include <cstdint>
#include <vector>

#include "traer/collision/moving_rows.hpp"
#include "traer/collision/obstacle_contacts.hpp"

namespace traer::detail {

/// If each particle of a body took its own way out of a filled shell, that would tear it apart. So
/// those of a body that is deep inside do not meet the shell. At the end of the tick a free body
/// is moved out whole, and a pinned one waits for the figure to go. `T` is float or double.
template <class T>
class TrappedBodies {
public:
    /// Call before the first contacts of a tick.
    void find(ObstacleContacts<T>& obstacle, Solver<T>& solver);
    /// Call after the last.
    void release(Solver<T>& solver) const;

private:
    struct Trapped {
        const Body* body;
        Xyz wayOut;
    };

    static constexpr std::uint8_t fewSteps = 3;

    void excuseNear(ObstacleContacts<T>& obstacle, Solver<T>& solver);
    /// How far it has to go, or 0 if that is too far.
    [[nodiscard]] double distanceOut(const Trapped& trapped, const MovingRows<T>& rows,
                                     const Bodies& bodies) const;

    const Shell* shell_ = nullptr;
    std::vector<Trapped> free_;
    // Working memory: the rows of a body that are inside, and how many links each row is from one.
    std::vector<std::uint32_t> inside_;
    std::vector<std::uint8_t> steps_;
};

}  // namespace traer::detail
