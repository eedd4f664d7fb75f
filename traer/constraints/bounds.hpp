// Keeping particles inside a box.
#pragma once

#include <cfloat>
#include <utility>

#include "traer/constraints/solver.hpp"

namespace traer {

/// Walls that particles bounce off. A box with no depth leaves z free, for 2D.
struct Bounds : OnGroup, SolverRule, detail::BuiltIn<Bounds> {
    /// The corner with the least coordinates.
    Vec3 low;
    /// The opposite corner.
    Vec3 high;
    /// How the walls feel.
    Surface surface;

    /// Throws `std::invalid_argument` unless the box has a width and a height.
    Bounds(const Vec3& from, const Vec3& to, Surface walls = {}, Group chosen = {})
        : OnGroup{std::move(chosen)},
          low(from),
          high(to),
          surface(detail::checked("Bounds", walls)) {
        detail::axesOf("Bounds", low, high);
    }

    /// Hands the solver each wall, as the face of a solid that lies behind it.
    template <class T>
    void join(BasicSolver<T>& solver) const {
        detail::checked("Bounds", surface);
        const int axes = detail::axesOf("Bounds", low, high);
        for (int axis = 0; axis < axes; ++axis) {
            for (const double inwards : {1, -1}) {
                // Friction pulls towards where it came from, which may be outside an earlier wall.
                solver.keepOut(group, surface, Vec3(0), Wall{this, axis, inwards},
                               [this, axis](Vec3 position, double radius) {
                                   for (int i = 0; i <= axis; ++i)
                                       position[i] =
                                           glm::clamp(position[i], low[i] + inset(i, radius),
                                                      high[i] - inset(i, radius));
                                   return position;
                               });
            }
        }
    }

    /// Its name in a file.
    static constexpr const char* savedAs = "traer::Bounds";
    /// For `load` to fill.
    explicit Bounds(detail::Blank /*blank*/) : Bounds(Vec3(0), Vec3(1)) {}
    /// Tells an `Archive` its state.
    template <class A>
    void describeState(A& archive) {
        OnGroup::describeState(archive);
        archive("low", low)("high", high)("surface", surface);
    }

private:
    friend struct detail::Access;
    void tellInfluence(detail::Influences& /*influences*/) const {}
    /// It is a template so that only a sketch that has one compiles it.
    template <class Survey>
    void showShapeTo(Survey& survey) const {
        for (int axis = detail::axesOf("Bounds", low, high); axis-- > 0;) {
            for (const double inwards : {1, -1})
                detail::showSolid(survey, Wall{this, axis, inwards});
        }
    }

    struct Wall {
        const Bounds* box;
        int axis;
        double inwards;

        [[nodiscard]] double offset() const {
            return inwards * (inwards > 0 ? box->low : box->high)[axis];
        }
        Clearance operator()(const Vec3& centre, double radius) const {
            Clearance wall = {inwards * centre[axis] - offset() - box->inset(axis, radius),
                              Vec3(0)};
            wall.normal[axis] = inwards;
            return wall;
        }
        void describeSolid(detail::Solid& solid) const {
            detail::Primitive wall = {
                detail::Primitive::Kind::halfSpace, {}, {}, offset(), box->inset(axis, DBL_MAX)};
            wall.a[axis] = inwards;
            solid.primitive = wall;
        }
    };

    /// A ball that is wider than the box stays in the middle.
    [[nodiscard]] double inset(int axis, double radius) const {
        return detail::smaller(radius, (high[axis] - low[axis]) / 2);
    }
};

}  // namespace traer
