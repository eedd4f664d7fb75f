// What a liquid does to the solids that it can move. Only compiled files include this.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "traer/soft/liquid_walls.hpp"
#include "traer/soft/seepage.hpp"
#include "traer/soft/wet_patches.hpp"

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
    void weighDown(const Solver<T>& solver, const MovingRows<T>& rows, const Drops<T>& drops);
    [[nodiscard]] double heaviestDropOn(const Solver<T>& solver, const MovingRows<T>& rows,
                                        const Drops<T>& drops, const RigidFrame& frame);
    [[nodiscard]] Backing<T> backingOf(const WetPatch& patch, const Solver<T>& solver,
                                       const MovingRows<T>& rows,
                                       const LiquidWalls<T>& walls) const;
    /// Gives the seepage one for each member that has some of those patches.
    void listWettings(const WetPatch* begin, const WetPatch* end, const Solver<T>& solver,
                      const MovingRows<T>& rows, const LiquidWalls<T>& walls);
    void sumContacts(const Solver<T>& solver);
    void seep(const Solver<T>& solver, MovingRows<T>& rows, const Drops<T>& drops,
              const LiquidWalls<T>& walls);
    void sum(const Solver<T>& solver, const MovingRows<T>& rows, const LiquidLaw<T>& law,
             const Drops<T>& drops, WetPatch& patch);
    /// Applies `LiquidKernel::gainsOfSamples`, if the patches are of a soft solid. The solids that
    /// have been noted before it count as walls.
    void reshapeSamples(WetPatch* begin, WetPatch* end, const Drops<T>& drops);
    void noteSolid(WetPatch* begin, WetPatch* end, const Solver<T>& solver, Drops<T>& drops);

    bool isFresh_ = true;  // Whether no substep has run since they were listed.
    FloaterList<T> solids_;

    WetPatches<T> patches_;
    /// Where those of each solid end.
    std::vector<std::size_t> patchEnds_;
    Seepage<T> seepage_;
    /// By member: the share of its density that the soft solid in hand makes up.
    std::vector<double> shares_;
    /// By member, while they are being listed: its place among the seepage's wettings.
    std::vector<std::uint32_t> wettingOf_;
    /// By row, once it is needed: what drops gave it by contacts in the last substep.
    std::vector<Xyz> byContacts_;
    /// By row: how stiff and how thick the liquid is for one as light as it is.
    std::vector<std::array<double, 2>> strains_;
    /// By member: where it lies on rigid bodies.
    std::vector<std::array<const WetPatch*, 2>> touchedBodies_;
};

}  // namespace traer::detail
