// Splitting a shape into convex parts, and giving it particles.
#pragma once

#include <cstdint>
#include <vector>

#include "traer/bodies/rigid_shape.hpp"
#include "traer/bodies/welding.hpp"

namespace traer::detail {

/// The most parts that a body may have, and the most points in its outlines.
inline constexpr double partLimit = 1'000, outlineLimit = 100'000;

/// What a `Form` holds.
struct FormData {
    std::vector<ConvexPart> parts{};
    /// The loops round a flat one.
    std::vector<std::vector<Xyz>> outlines{};
    bool isFlat = false;
};

/// All of these throw `std::invalid_argument`. With no depth, a box is flat.
[[nodiscard]] FormData boxForm(const Xyz& centre, const Xyz& size);
[[nodiscard]] FormData ballForm(const Xyz& centre, double radius, bool isFlat);
[[nodiscard]] FormData outlinedForm(const std::vector<std::vector<Xyz>>& outlines);
[[nodiscard]] FormData modelForm(const std::vector<Xyz>& vertices,
                                 const std::vector<Corners>& triangles);

/// Particles at a body's corners, and one in its middle, that have its centre of mass and its
/// moment of inertia.
struct RigidLayout {
    RigidShape shape;
    std::vector<double> masses, radii;
    std::vector<std::vector<std::uint32_t>> outlines;
    std::vector<Corners> triangles;
};
[[nodiscard]] RigidLayout layOut(const FormData& form);

}  // namespace traer::detail
