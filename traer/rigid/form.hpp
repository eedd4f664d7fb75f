// The shapes that rigid bodies have.
#pragma once

#include <utility>
#include <vector>

#include "traer/rigid/parts.hpp"
#include "traer/sketch/builders.hpp"

namespace traer {

/// A solid shape, at the place where a body is to be made. Add several to make one of them all.
/// Bad input throws `std::invalid_argument`.
class Form {
public:
    /// An upright box. With no depth it is flat, for 2D.
    [[nodiscard]] static Form box(const Vec3& centre, const Vec3& size) {
        return Form(detail::boxForm(detail::Xyz::of(centre), detail::Xyz::of(size)));
    }
    /// A flat one that rolls.
    [[nodiscard]] static Form disc(const Vec3& centre, double radius) {
        return Form(detail::ballForm(detail::Xyz::of(centre), radius, true));
    }
    /// The same in 3D.
    [[nodiscard]] static Form ball(const Vec3& centre, double radius) {
        return Form(detail::ballForm(detail::Xyz::of(centre), radius, false));
    }
    /// What some loops in the xy plane enclose, as `makeBody` reads them. It may be concave, and
    /// have holes. It keeps at most 1,000 corners.
    template <class Outlines = std::vector<std::vector<Vec2>>>
    [[nodiscard]] static Form outlines(const Outlines& loops) {
        std::vector<std::vector<detail::Xyz>> all;
        for (const auto& loop : loops) {
            all.emplace_back();
            for (const auto& point : loop) all.back().push_back({point.x, point.y, 0});
        }
        return Form(detail::outlinedForm(all));
    }
    /// A model, with three indices to a triangle. It is stood in for by up to 32 convex parts.
    template <class Vertices = std::vector<Vec3>, class Indices = std::vector<int>>
    [[nodiscard]] static Form model(const Vertices& vertices, const Indices& indices) {
        return Form(detail::modelForm(detail::placesOf("Form", vertices),
                                      detail::trianglesOf("Form", indices, vertices.size())));
    }

    /// Both as one. They may overlap, or lie apart. Both must be flat, or neither.
    [[nodiscard]] friend Form operator+(Form a, const Form& b) {
        if (a.data_.isFlat != b.data_.isFlat)
            detail::refuse("Form", "a flat one cannot be added to one with depth");
        a.data_.parts.insert(a.data_.parts.end(), b.data_.parts.begin(), b.data_.parts.end());
        a.data_.outlines.insert(a.data_.outlines.end(), b.data_.outlines.begin(),
                                b.data_.outlines.end());
        return a;
    }

    /// Its convex parts.
    [[nodiscard]] const detail::FormData& data() const { return data_; }

private:
    explicit Form(detail::FormData data) : data_(std::move(data)) {}

    detail::FormData data_;
};

}  // namespace traer
