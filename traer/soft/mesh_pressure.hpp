// The inside of a 3D soft body.
#pragma once

#include <algorithm>
#include <cmath>
#include <optional>
#include <string>
#include <vector>

#include "traer/constraints/constraint_batch.hpp"
#include "traer/soft/half_edges.hpp"
#include "traer/soft/on_shape.hpp"

namespace traer {

/// Keeps the volume that a closed mesh encloses. The mesh bursts when a triangle is torn.
class MeshPressure : public detail::OnShape<MeshPressure> {
public:
    /// The force per unit of area, for each whole share of the volume that is missing. With none
    /// the volume is kept exactly.
    std::optional<double> strength;
    /// The volume to keep, as a multiple of the volume at the start.
    double inflation = 1;

    /// Each edge of the shape must have two triangles that face the same way.
    template <class T>
    explicit MeshPressure(const BasicShape<T>& shape, std::optional<double> stiffness = {},
                          double scale = 1)
        : OnShape("MeshPressure", shape), strength(stiffness), inflation(scale) {
        check();
        detail::forEachEdge(rest(), [](const detail::HalfEdge* sides, std::size_t count) {
            if (count == 2 && sides[0].isUpwards != sides[1].isUpwards) return;
            detail::refuse(
                "MeshPressure",
                "at the edge from vertex " + std::to_string(sides->low) + " to " +
                    std::to_string(sides->high) +
                    (count == 2 ? " the triangles face opposite ways"
                                : " the mesh is not closed: weld any vertices that coincide"));
        });
        const auto from = [&](std::uint32_t i) {
            return Vec3(shape.particles[i]->position) - Vec3(shape.particles[0]->position);
        };
        for (const Triangle& triangle : rest().triangles) {
            const auto [a, b, c] = triangle.corners;
            restVolume_ += glm::dot(from(a), detail::crossProduct(from(b), from(c))) / 6;
        }
        detail::requirePositive("MeshPressure", "the mesh's volume", std::abs(restVolume_));
        enclose();
    }

    /// Whether a triangle has been torn.
    [[nodiscard]] bool hasBurst() const {
        return !std::all_of(rest().triangles.begin(), rest().triangles.end(),
                            [this](const Triangle& triangle) { return rest().isWhole(triangle); });
    }

    /// Hands the mesh to the solver.
    template <class T>
    void join(BasicSolver<T>& solver) {
        check();
        if (detail::Access::solver(solver).confinesOnly || hasBurst()) return;
        gradients_.resize(rest().particles.size());
        volume_[0].wanted = restVolume_ * inflation, volume_[0].sums = gradients_.data();
        volume_.compliance =
            strength ? detail::ratioOrInfinity(std::abs(restVolume_), *strength) : 0;
        volume_.joinUnchanged(solver);
    }

    /// Its name in a file.
    static constexpr const char* savedAs = "traer::MeshPressure";
    /// For `load` to fill.
    explicit MeshPressure(detail::Blank /*blank*/) : OnShape("MeshPressure") {}
    /// Tells an `Archive` its state.
    template <class A>
    void describeState(A& archive) {
        OnShape::describeState(archive);
        archive("strength", strength)("inflation", inflation)("restVolume", restVolume_);
        if (archive.isLoading()) enclose();
    }

private:
    void check() const {
        detail::requireNotNegative("MeshPressure", "strength", strength.value_or(0));
        detail::requirePositive("MeshPressure", "inflation", inflation);
    }

    /// The signed volume, less what is wanted.
    struct Volume {
        const std::vector<Triangle>* triangles;
        double wanted;
        Vec3* sums;  // Working memory, by particle.

        template <class Points>
        double evaluate(Points& x) const {
            std::fill_n(sums, x.size(), Vec3(0));
            double volume = 0;
            for (const Triangle& triangle : *triangles) {
                const auto [a, b, c] = triangle.corners;
                const Vec3 normal(detail::crossProduct(x.between(a, b), x.between(a, c)));
                volume += glm::dot(Vec3(x.between(0, a)), normal);
                sums[a] += normal, sums[b] += normal, sums[c] += normal;
            }
            for (std::size_t i = 0; i < x.size(); ++i)
                x.setGradient(i, typename Points::Vector(sums[i] / 6.0));
            return volume / 6 - wanted;
        }
    };

    void enclose() {
        volume_ = ConstraintBatch<Volume>();
        detail::Access::addUntyped(volume_, rest().particles,
                                   Volume{&rest().triangles, restVolume_, {}});
    }

    ConstraintBatch<Volume> volume_;
    std::vector<Vec3> gradients_;
    double restVolume_ = 0;
};

}  // namespace traer
