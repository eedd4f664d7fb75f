// What the builders take and return.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

#include "traer/bodies/grip.hpp"
#include "traer/bodies/stuff.hpp"
#include "traer/bodies/welding.hpp"
#include "traer/system/particle_system.hpp"
#include "traer/system/triangle.hpp"

namespace traer {

/// What a builder makes its particles and links of.
struct Material {
    /// Of each spring.
    double strength = 0.1;
    /// Of each spring.
    double damping = 0.1;
    /// Of each particle.
    double mass = defaultMass;
    /// Of each particle.
    double radius = 0;
    /// Of each link between neighbours. By default it is their present distance.
    std::optional<double> restLength{};
    /// Whether the links are rods instead of springs.
    bool rigid = false;
    /// If there is any, it takes the place of all the above.
    std::optional<Stuff> stuff{};

    /// Rods between particles of this mass and radius.
    [[nodiscard]] static Material rods(double particleMass = defaultMass,
                                       double particleRadius = 0) {
        return {0, 0, particleMass, particleRadius, {}, true};
    }
};

inline Stuff::operator Material() const { return {0, 0, defaultMass, 0, {}, false, *this}; }

namespace detail {

template <class T>
[[nodiscard]] std::vector<std::uint32_t> firstListings(
    const std::vector<Handle<BasicParticle<T>>>& particles) {
    std::vector<Record*> records;
    records.reserve(particles.size());
    for (const auto& particle : particles) {
        if (!particle) refuse("Shape", "a particle is a null handle");
        records.push_back(Access::record(particle));
    }
    return firstListings(records);
}

[[nodiscard]] inline std::vector<Corners> cornersOf(const std::vector<Triangle>& triangles) {
    std::vector<Corners> corners;
    corners.reserve(triangles.size());
    for (const Triangle& triangle : triangles) corners.push_back(triangle.corners);
    return corners;
}

/// The same, with `index[i]` in place of each i.
[[nodiscard]] inline std::vector<Corners> cornersOf(const std::vector<Triangle>& triangles,
                                                    const std::vector<std::uint32_t>& index) {
    std::vector<Corners> corners = cornersOf(triangles);
    for (Corners& three : corners) {
        for (std::uint32_t& corner : three) {
            requireBetween("Shape", "a triangle's corner", corner, 0,
                           static_cast<double>(index.size()) - 1);
            corner = index[corner];
        }
    }
    return corners;
}

template <class A>
void requireOutlines(A& archive, const std::vector<std::vector<std::uint32_t>>& outlines,
                     std::size_t particles) {
    for (const auto& outline : outlines) {
        for (const std::uint32_t index : outline)
            archive.require(index < particles, "an outline is of the body's particles");
    }
}

}  // namespace detail

/// The particles and links that a builder made.
template <class T>
struct BasicShape {
    /// In order: along a chain, around a ring, row by row in a grid, or as a mesh listed them.
    /// A mesh lists a particle once for each of the vertices that were joined in it.
    std::vector<Handle<BasicParticle<T>>> particles;
    /// The springs, unless the material was rigid.
    std::vector<Handle<BasicSpring<T>>> springs;
    /// The rods, if it was.
    std::vector<Handle<BasicDistanceConstraint<T>>> rods;
    /// The surface of a cloth or a mesh.
    std::vector<Triangle> triangles;
    /// The length of a row of a grid or a cloth.
    std::size_t columns = 0;
    /// The indices of the particles that were there before it: those that a chain is attached to.
    std::vector<std::uint32_t> borrowed{};

    /// A particle of a grid or a cloth. Throws `std::out_of_range`.
    [[nodiscard]] const Handle<BasicParticle<T>>& at(std::size_t column, std::size_t row) const {
        if (column < columns && row < particles.size() / columns)
            return particles[row * columns + column];
        throw std::out_of_range("traer: at: the shape has no column " + std::to_string(column) +
                                " in row " + std::to_string(row));
    }

    /// Three indices into `particles` for each triangle that is still whole, for an index buffer.
    [[nodiscard]] std::vector<std::uint32_t> triangleIndices() const {
        std::vector<std::uint32_t> indices;
        for (const Triangle& triangle : triangles) {
            if (triangle.isWhole())
                indices.insert(indices.end(), triangle.corners.begin(), triangle.corners.end());
        }
        return indices;
    }

    /// The same particles and links, but with each particle listed once, as a loop that moves them
    /// needs. It leaves out the triangles that are repeated or have a particle twice.
    [[nodiscard]] BasicShape welded() const {
        BasicShape once{{}, springs, rods, {}, columns};
        std::vector<std::uint32_t> index = detail::firstListings(particles);
        for (std::size_t i = 0; i < index.size(); ++i) {
            const bool isFirst = index[i] == i;
            index[i] =
                isFirst ? static_cast<std::uint32_t>(once.particles.size()) : index[index[i]];
            if (isFirst) once.particles.push_back(particles[i]);
        }
        for (const std::uint32_t i : borrowed)
            once.borrowed.push_back(i < index.size() ? index[i] : i);
        const std::vector<detail::Corners> corners = detail::cornersOf(triangles, index);
        for (const std::uint32_t i : detail::properTriangles(corners))
            once.triangles.emplace_back(triangles[i]).corners = corners[i];
        return once;
    }

    /// A unit normal for each particle, for shading. It is (0, 0, 1) where no triangle is left.
    [[nodiscard]] std::vector<BasicVec3<T>> normals() const {
        std::vector<BasicVec3<T>> sums(particles.size(), BasicVec3<T>(0));
        for (const Triangle& triangle : triangles) {
            if (!triangle.isWhole()) continue;
            const auto [a, b, c] = triangle.corners;
            const BasicVec3<T> origin = particles[a]->position;
            const auto normal = detail::crossProduct(particles[b]->position - origin,
                                                     particles[c]->position - origin);
            for (const std::uint32_t corner : triangle.corners) sums[corner] += normal;
        }
        // Shading is smooth across a seam, but the back of a two-sided sheet keeps its own.
        const std::vector<std::uint32_t> first = detail::firstListings(particles);
        std::vector<BasicVec3<T>> joined(sums.size(), BasicVec3<T>(0));
        for (std::size_t i = 0; i < sums.size(); ++i) joined[first[i]] += sums[i];
        for (std::size_t i = 0; i < sums.size(); ++i) {
            BasicVec3<T>& sum = sums[i];
            if (glm::dot(joined[first[i]], sum) >= glm::dot(sum, sum) / 100) sum = joined[first[i]];
            sum = glm::dot(sum, sum) > 0 ? glm::normalize(sum) : BasicVec3<T>(0, 0, 1);
        }
        return sums;
    }

    /// Tells an `Archive` its state.
    template <class A>
    void describeState(A& archive) {
        archive("particles", particles)("springs", springs)("rods", rods)("columns", columns);
        if (archive.isLoading()) borrowed.clear();
        if (archive.has("borrowed")) archive("borrowed", borrowed);
        archive.require(detail::noneIsNull(particles) && detail::noneIsNull(springs) &&
                            detail::noneIsNull(rods),
                        "no handle is null");
        detail::describeTriangles(archive, triangles, particles.size());
    }
};

namespace detail {

template <class T>
[[nodiscard]] bool borrows(const BasicShape<T>& shape, std::size_t index) {
    return std::find(shape.borrowed.begin(), shape.borrowed.end(), index) != shape.borrowed.end();
}

}  // namespace detail

template <class T>
void BasicParticleSystem<T>::remove(const BasicShape<T>& shape) {
    const auto requireAll = [](const detail::Registry& registry, const auto& handles) {
        for (const auto& handle : handles)
            detail::requireOwn("remove", "a part of the shape", registry, handle);
    };
    requireAll(graph().particles, shape.particles);
    requireAll(graph().springs.registry, shape.springs);
    requireAll(graph().constraints.registry, shape.rods);
    for (const auto& spring : shape.springs) remove(spring);
    for (const auto& rod : shape.rods) remove(rod);
    for (std::size_t i = 0; i < shape.particles.size(); ++i) {
        if (!detail::borrows(shape, i)) remove(shape.particles[i]);
    }
}

template <class T>
void BasicParticleSystem<T>::applyForce(const BasicShape<T>& shape, const Vec3& force,
                                        const std::optional<Vec3>& place) {
    detail::requireFinite("applyForce", "force", force);
    detail::requireFinite("applyForce", "place", place.value_or(Vec3(0)));
    const std::vector<std::uint32_t> first = detail::firstListings(shape.particles);
    std::vector<Handle<detail::Owned>> own;
    for (std::size_t i = 0; i < first.size(); ++i) {
        detail::requireOwn("applyForce", "a part of the shape", graph().particles,
                           shape.particles[i]);
        if (first[i] == i && !detail::borrows(shape, i))
            own.push_back(detail::untyped(shape.particles[i]));
    }
    const detail::Grip grip =
        detail::gripAt<T>(own, place ? std::optional(detail::Xyz::of(*place)) : std::nullopt);
    for (std::size_t i = 0; i < grip.particles.size(); ++i)
        engine_.push(detail::Access::record(grip.particles[i]),
                     detail::Xyz::of(force) * grip.weights[i]);
}

/// What a builder made in a `ParticleSystem`.
using Shape = BasicShape<double>;
/// What a builder made in a `ParticleSystemF`.
using ShapeF = BasicShape<float>;

}  // namespace traer
