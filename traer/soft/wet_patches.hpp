// Where a solid that a liquid can move is near to its drops. Only compiled files include this.
#pragma once

#include <cstdint>
#include <vector>

#include "traer/soft/floater_list.hpp"
#include "traer/soft/liquid_boundary.hpp"

namespace traer::detail {

/// Where one side of a solid is nearest to a member of a liquid, or a sample of a soft solid that
/// is in its reach.
struct WetPatch {
    std::uint32_t member;
    SolidPoint point;
    Gap gap;
    /// `bulk` and `cover` are as a `Bead` has them.
    double radius, bulk = 1, cover = 1;
    /// Null unless it is rigid. The rest go by their particles' masses.
    const RigidFrame* body = nullptr;
    /// Null unless it is a sample, whose kernel is flat if its solid is. Its `bulk` is then its
    /// volume in reaches.
    const LiquidKernel* sampledBy = nullptr;
    /// How much of it the nearer sides leave in sight.
    double exposure = 1;
    /// From the member to its image that is near, across the sides of a `Wrap`, and where that is.
    Xyz shift{}, place{};
    /// Which of the solid's hulls it is on.
    std::size_t part = 0;
    /// It breaks ties, so that every standard library sorts them alike.
    std::size_t order = 0;

    /// `Floaters` fills these in. The first is the row that most feels it.
    std::uint32_t holder = 0;
    double share = 0;
    BoundarySums sums{};
};

/// A drop has one patch on a ball or a rigid body, or in a hollow one for each side. With only the
/// nearest, it would be pressed into the corner and rattle there. `T` is float or double.
template <class T>
class WetPatches {
public:
    /// Those of a solid are together.
    std::vector<WetPatch> all;

    void forget() {
        all.clear();
        offered_.clear();
    }
    /// Call before any `add`, in each substep.
    void prepare(const Drops<T>& drops) { nearest_.assign(drops.rows.size(), none); }
    void add(const MovingRows<T>& rows, const Drops<T>& drops, const Bead& bead);
    void add(const MovingRows<T>& rows, const Drops<T>& drops, const RigidFrame& frame);
    void add(const MovingRows<T>& rows, const Drops<T>& drops, const SoftFloater& floater);

private:
    static constexpr std::uint32_t none = UINT32_MAX;

    /// `find(patch)` fills in one that has its part and its place.
    template <class Find>
    void addPart(const MovingRows<T>& rows, const Drops<T>& drops, const Aabb& box,
                 std::uint32_t row, std::size_t part, const Find& find);
    void offer(const WetPatch& patch);
    template <class Find>
    void finishSolid(double reach, const Find& find);
    template <class Find>
    void weighHollows(std::size_t first, double reach, const Find& find);

    /// Of the solid in hand: every patch in reach, and by member the nearest of those.
    std::vector<WetPatch> offered_;
    std::vector<std::uint32_t> nearest_;
};

}  // namespace traer::detail
