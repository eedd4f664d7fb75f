// Where a solid that a liquid can move is near to its drops. Only compiled files include this.
#pragma once

#include <cstdint>
#include <vector>

#include "traer/soft/floater_list.hpp"
#include "traer/soft/liquid_boundary.hpp"

namespace traer::detail {

/// Where one side of a solid is nearest to a member of a liquid.
struct WetPatch {
    std::uint32_t member;
    SolidPoint point;
    Gap gap;
    /// `bulk` and `cover` are as a `Bead` has them.
    double radius, bulk = 1, cover = 1;
    /// Null unless it is rigid. The rest go by their particles' masses.
    const RigidFrame* body = nullptr;
    /// Whether the member is behind the face, which then counts only if it is the nearest.
    bool facesAway = false;
    /// From the member to its image that is near, across the sides of a `Wrap`.
    Xyz shift{};
    /// It breaks ties, so that every standard library sorts them alike.
    std::size_t order = 0;

    /// `Floaters` fills these in. The first is the row that most feels it.
    std::uint32_t holder = 0;
    double share = 0;
    BoundarySums sums{};
};

/// A drop has one patch on a solid, or in a hollow one for each side. With only the nearest, it
/// would be pressed into the corner and rattle there. `T` is float or double.
template <class T>
class WetPatches {
public:
    /// Those of a solid are together.
    std::vector<WetPatch> all;

    void forget() {
        all.clear();
        first_ = 0;
    }
    /// Call before any `add`, in each substep.
    void prepare(const Drops<T>& drops) { nearest_.assign(drops.rows.size(), none); }
    void add(const MovingRows<T>& rows, const Drops<T>& drops, const Bead& bead);
    void add(const MovingRows<T>& rows, const Drops<T>& drops, const RigidFrame& frame);
    void add(const MovingRows<T>& rows, const Drops<T>& drops, const SoftSolid& solid);

private:
    static constexpr std::uint32_t none = UINT32_MAX;

    template <class Find>
    void addPart(const MovingRows<T>& rows, const Drops<T>& drops, const Aabb& box,
                 std::uint32_t row, Find find);
    void offer(const WetPatch& patch, double reach);
    void finishSolid(double reach);
    void weighHollows(double reach);

    /// Of the solid in hand: its first patch, and by member its nearest.
    std::size_t first_ = 0;
    std::vector<std::uint32_t> nearest_;
    bool hasHollow_ = false;
};

}  // namespace traer::detail
