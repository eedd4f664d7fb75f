// What a liquid does to the solids that it can move. Only compiled files include this.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "traer/soft/floater_list.hpp"
#include "traer/soft/liquid_boundary.hpp"
#include "traer/soft/liquid_walls.hpp"
#include "traer/soft/seepage.hpp"

namespace traer::detail {

/// They buoy, drag and cling by what `pushOff` does to the drops near them. Contacts keep the drops
/// out. `T` is float or double.
template <class T>
class Floaters {
public:
    /// `balls` is as `LiquidSolids` lists them.
    void list(const Solver<T>& solver, const MovingRows<T>& rows,
              const std::vector<FeaturePair>& balls, const Drops<T>& drops);
    /// Call before the first kernel, and after the walls'.
    void measure(const Solver<T>& solver, const MovingRows<T>& rows, const LiquidLaw<T>& law,
                 Drops<T>& drops);
    /// Call after the second.
    void push(const Solver<T>& solver, MovingRows<T>& rows, Drops<T>& drops,
              const LiquidWalls<T>& walls);

private:
    /// Where a solid is nearest to a member.
    struct Patch {
        std::uint32_t member;
        SolidPoint point;
        double distance;
        Xyz normal;
        double radius, bulk = 1, cover = 1;
        /// Null unless it is rigid. The rest go by their particles' masses.
        const RigidFrame* body = nullptr;
        /// The row that most feels it.
        std::uint32_t holder = 0;
        /// From the member to its image that is near, across the sides of a `Wrap`.
        Xyz shift{};
        double share = 0;
        BoundarySums sums{};
    };

    void weighDown(const Solver<T>& solver, const MovingRows<T>& rows, const Drops<T>& drops);
    [[nodiscard]] double heaviestDropOn(const Solver<T>& solver, const MovingRows<T>& rows,
                                        const Drops<T>& drops, const RigidFrame& frame);
    template <class Find>
    void findPatches(const MovingRows<T>& rows, const Drops<T>& drops, const Aabb& box,
                     std::uint32_t row, Find find);
    void meet(const MovingRows<T>& rows, const Drops<T>& drops, const Bead& bead);
    void meet(const MovingRows<T>& rows, const Drops<T>& drops, const RigidFrame& frame);
    void meet(const MovingRows<T>& rows, const Drops<T>& drops, const SoftSolid& solid);
    [[nodiscard]] Backing<T> backingOf(const Patch& patch, const Solver<T>& solver,
                                       const MovingRows<T>& rows,
                                       const LiquidWalls<T>& walls) const;
    void sumContacts(const Solver<T>& solver);
    void seep(const Solver<T>& solver, MovingRows<T>& rows, const Drops<T>& drops,
              const LiquidWalls<T>& walls);
    void sum(const Solver<T>& solver, const MovingRows<T>& rows, const LiquidLaw<T>& law,
             const Drops<T>& drops, Patch& patch);

    bool isFresh_ = true;  // Whether no substep has run since they were listed.
    FloaterList<T> solids_;

    std::vector<Patch> patches_;
    /// Where those of each solid end.
    std::vector<std::size_t> patchEnds_;
    Seepage<T> seepage_;
    /// By row, once it is needed: what drops gave it by contacts in the last substep.
    std::vector<Xyz> byContacts_;
    /// The first of those of the solid in hand, and by member one more than the index of its last.
    std::size_t firstPatch_ = 0;
    std::vector<std::uint32_t> lastPatch_;
    /// By row: how stiff and how thick the liquid is for one as light as it is.
    std::vector<std::array<double, 2>> strains_;
    /// By member: where it lies on rigid bodies.
    std::vector<std::array<const Patch*, 2>> touchedBodies_;
};

}  // namespace traer::detail
