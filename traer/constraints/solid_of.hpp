// A shape that is given as functions of GLM vectors, as a solid for the solver.
#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <type_traits>
#include <utility>

#include "traer/base/traits.hpp"
#include "traer/collision/solid.hpp"
#include "traer/collision/surface.hpp"
#include "traer/collision/survey.hpp"

namespace traer::detail {

template <class GapOf>
using DescribeCall = decltype(std::declval<const GapOf&>().describeSolid(std::declval<Solid&>()));

/// See `BasicSolver::keepOut`. A built-in `GapFunction` also has `describeSolid(Solid&)`.
template <class GapFunction, class Settle>
class SolidOf final : public Solid {
public:
    SolidOf(GapFunction gapAt, Settle end) : gap_(std::move(gapAt)), settle_(std::move(end)) {
        settles = !std::is_null_pointer_v<Settle>;
        if constexpr (compiles<DescribeCall, GapFunction>) gap_.describeSolid(*this);
    }

    [[nodiscard]] Gap gap(const Xyz& centre, double radius) const override {
        const Clearance found = gap_(centre.as<Vec3>(), radius);
        return {found.distance, Xyz::of(found.normal)};
    }
    [[nodiscard]] Xyz settle(const Xyz& centre, [[maybe_unused]] double radius) const override {
        if constexpr (std::is_null_pointer_v<Settle>) {
            return centre;
        } else {
            return Xyz::of(settle_(centre.as<Vec3>(), radius));
        }
    }

private:
    GapFunction gap_;
    Settle settle_;
};

/// Shows a convex shape to a survey.
template <class GapFunction>
void showSolid(Survey& survey, GapFunction gap) {
    survey.add(std::make_shared<SolidOf<GapFunction, std::nullptr_t>>(std::move(gap), nullptr));
}

}  // namespace traer::detail
