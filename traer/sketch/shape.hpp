// What the builders take and return.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

#include "traer/core/particle_system.hpp"
#include "traer/core/triangle.hpp"

namespace traer {

/// What a builder makes its particles and links of.
struct Material {
    /// Of each spring.
    double strength = 0.1;
    /// Of each spring.
    double damping = 0.1;
    /// Of each particle.
    double mass = defaultMass;
    /// Of each link between neighbours. By default it is their present distance.
    std::optional<double> restLength{};
    /// Whether the links are rods instead of springs.
    bool rigid = false;

    /// Rods between particles of this mass.
    [[nodiscard]] static Material rods(double particleMass = defaultMass) {
        return {0, 0, particleMass, {}, true};
    }
};

/// The particles and links that a builder made.
template <class T>
struct BasicShape {
    /// In order: along a chain, around a ring, row by row in a grid, or as a mesh listed them.
    std::vector<Handle<BasicParticle<T>>> particles;
    /// The springs, unless the material was rigid.
    std::vector<Handle<BasicSpring<T>>> springs;
    /// The rods, if it was.
    std::vector<Handle<BasicConstraint<T>>> rods;
    /// The surface of a cloth or a mesh.
    std::vector<Triangle> triangles;
    /// The length of a row of a grid or a cloth.
    std::size_t columns = 0;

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

    /// A unit normal for each particle, for shading. It is (0, 0, 1) where no triangle is left.
    [[nodiscard]] std::vector<BasicVec3<T>> normals() const {
        std::vector<BasicVec3<T>> sums(particles.size(), BasicVec3<T>(0));
        for (const Triangle& triangle : triangles) {
            if (!triangle.isWhole()) continue;
            const auto [a, b, c] = triangle.corners;
            const BasicVec3<T> origin = particles[a]->position;
            const auto normal =
                glm::cross(particles[b]->position - origin, particles[c]->position - origin);
            for (const std::uint32_t corner : triangle.corners) sums[corner] += normal;
        }
        for (auto& sum : sums)
            sum = glm::dot(sum, sum) > 0 ? glm::normalize(sum) : BasicVec3<T>(0, 0, 1);
        return sums;
    }
};

/// What a builder made in a `ParticleSystem`.
using Shape = BasicShape<double>;
/// What a builder made in a `ParticleSystemF`.
using ShapeF = BasicShape<float>;

namespace detail {

/// Adds to a shape, and takes it all out of the system again unless `finish` is reached.
template <class T>
class Builder {
public:
    /// The most particles that a builder makes.
    static constexpr double particleLimit = 50'000'000;

    Builder(const char* call, BasicParticleSystem<T>& physics, const Material& material,
            double count)
        : physics_(physics), material_(material) {
        requireBetween(call, "the number of particles", larger(count, 0.0), 0, particleLimit);
        requireFinite(call, "strength", material.strength);
        requireFinite(call, "damping", material.damping);
        requireNotNegative(call, "mass", material.mass);
        requireNotNegative(call, "restLength", material.restLength.value_or(0));
    }
    Builder(const Builder&) = delete;
    Builder& operator=(const Builder&) = delete;
    ~Builder() {  // NOLINT(bugprone-exception-escape): removing our own can only run out of memory.
        for (const auto& spring : shape.springs) physics_.remove(spring);
        for (const auto& rod : shape.rods) physics_.remove(rod);
        for (const auto& particle : made_) physics_.remove(particle);
    }

    void addParticle(const Vec3& at) {
        made_.push_back(physics_.makeParticle(static_cast<T>(material_.mass), BasicVec3<T>(at)));
        shape.particles.push_back(made_.back());
    }

    /// Joins neighbours, and returns the link.
    Handle<Owned> join(std::size_t a, std::size_t b) {
        const auto& from = shape.particles[a];
        const auto& to = shape.particles[b];
        const auto length = static_cast<T>(material_.restLength.value_or(distance(a, b)));
        if (material_.rigid)
            return untyped(shape.rods.emplace_back(physics_.makeRod(from, to, length)));
        return untyped(shape.springs.emplace_back(
            physics_.makeSpring(from, to, static_cast<T>(material_.strength),
                                static_cast<T>(material_.damping), length)));
    }

    /// Joins any two by a spring of the given strength, with damping in the material's proportion.
    Handle<Owned> brace(std::size_t a, std::size_t b, double strength, double length) {
        const double damping =
            material_.strength != 0 ? material_.damping * strength / material_.strength : 0;
        return untyped(shape.springs.emplace_back(
            physics_.makeSpring(shape.particles[a], shape.particles[b], static_cast<T>(strength),
                                static_cast<T>(damping), static_cast<T>(length))));
    }

    [[nodiscard]] double distance(std::size_t a, std::size_t b) const {
        return distanceBetween<T>(Access::record(shape.particles[a]),
                                  Access::record(shape.particles[b]));
    }

    [[nodiscard]] BasicShape<T> finish() {
        made_.clear();
        return std::exchange(shape, {});
    }

    BasicShape<T> shape;

private:
    BasicParticleSystem<T>& physics_;
    Material material_;
    std::vector<Handle<BasicParticle<T>>> made_;
};

}  // namespace detail
}  // namespace traer
