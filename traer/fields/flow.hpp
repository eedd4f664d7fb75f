// The velocity that both kinds of fluid have, and the ways to read it.
#pragma once

#include <algorithm>
#include <array>
#include <vector>

#include "traer/fields/flow_domain.hpp"

namespace traer::detail {

/// The base of `Fluid` and `LatticeBoltzmann`.
template <class Number>
class Flow : public FlowDomain {
public:
    /// The velocity at any place. Outside the domain, it is as at the side.
    [[nodiscard]] Vec2 velocityAt(const Vec2& place) const {
        return {parts_[0].sample(place), parts_[1].sample(place)};
    }
    /// The same at many places. It is how to ask a fluid that may be on a GPU.
    [[nodiscard]] std::vector<Vec2> velocitiesAt(std::vector<Vec2> places) const {
        for (Vec2& place : places) place = velocityAt(place);
        return places;
    }
    /// The velocity at each cell's centre.
    [[nodiscard]] Grid<Vec2> velocity() const {
        Grid<Vec2> all = plainGrid<Vec2>();
        all.forEach([&](int column, int row) { all(column, row) = atCentre(column, row); });
        return all;
    }
    /// ∂v/∂x − ∂u/∂y at each cell's centre. With +y down, a positive one turns clockwise.
    [[nodiscard]] Grid<double> vorticity() const {
        const Grid<Vec2> flow = velocity();
        const auto slope = [&](int axis, int column, int row) {
            const int count = axis == 0 ? flow.columns() : flow.rows();
            const int at = axis == 0 ? column : row;
            const bool wraps = flow.sides.wraps(axis);
            const int before = at > 0 || wraps ? at - 1 : at,
                      after = at + 1 < count || wraps ? at + 1 : at;
            const auto across = [&](int i) {
                const int inside = i < 0 ? count - 1 : i % count;
                return axis == 0 ? flow(inside, row).y : flow(column, inside).x;
            };
            return (across(after) - across(before)) / (larger(1, after - before) * flow.cellSize);
        };
        Grid<double> all = plainGrid<double>();
        all.forEach([&](int column, int row) {
            if (all.cell(column, row) == CellKind::open)
                all(column, row) = slope(0, column, row) - slope(1, column, row);
        });
        return all;
    }

protected:
    /// If `staggered`, each part of the velocity lies on the faces that it crosses.
    Flow(const Domain& start, bool staggered)
        : FlowDomain(start),
          parts_{velocityPart<Number>(start, 0, staggered),
                 velocityPart<Number>(start, 1, staggered)},
          staggered_(staggered) {}

    /// The velocity along one axis.
    [[nodiscard]] Grid<Number>& part(int axis) { return parts_[axis == 0 ? 0 : 1]; }
    [[nodiscard]] const Grid<Number>& part(int axis) const { return parts_[axis == 0 ? 0 : 1]; }

    /// Describes the domain and the velocity. While loading, `start(domain)` makes it afresh.
    template <class A, class Start>
    void describeFlow(A& archive, Start start) {
        Domain met = applied();
        std::vector<Number> speeds[] = {{parts_[0].begin(), parts_[0].end()},
                                        {parts_[1].begin(), parts_[1].end()}};
        archive("lastDomain", met)("u", speeds[0])("v", speeds[1]);
        if (archive.isLoading()) {
            archive.require(speeds[0].size() >= met.size(), "each cell has a velocity");
            checkDomain("load", met);
            start(met);
            for (std::size_t axis = 0; axis < 2; ++axis) {
                archive.require(speeds[axis].size() == parts_[axis].size(),
                                "each cell has a velocity");
                std::copy(speeds[axis].begin(), speeds[axis].end(), parts_[axis].data());
            }
        }
        archive("domain", domain);
    }

private:
    [[nodiscard]] Vec2 atCentre(int column, int row) const {
        const auto& [u, v] = parts_;
        if (!staggered_) return {u(column, row), v(column, row)};
        return Vec2(u(column, row) + u((column + 1) % u.columns(), row),
                    v(column, row) + v(column, (row + 1) % v.rows())) /
               2.0;
    }

    std::array<Grid<Number>, 2> parts_;
    bool staggered_;
};

}  // namespace traer::detail
