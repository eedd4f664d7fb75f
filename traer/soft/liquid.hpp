// Liquid made of particles.
#pragma once

#include <cstdint>
#include <utility>
#include <vector>

#include "traer/constraints/solver.hpp"
#include "traer/soft/liquid_stage.hpp"

namespace traer {

/// A closed mesh, to draw or export.
struct LiquidSurface {
    /// The corners of its triangles, and at each a unit vector that points out of the liquid.
    std::vector<Vec3> vertices, normals;
    /// Three for each triangle, anticlockwise as seen from outside.
    std::vector<std::uint32_t> indices;
};

/// Makes particles flow, and keep their volume. It is two-dimensional while nearly all have one z.
///
/// It meets other liquids, solids, each particle that has a radius, and the links between those.
/// A tick takes as many substeps as it needs.
class Liquid : public OnGroup, public SolverRule, detail::BuiltIn<Liquid> {
public:
    /// The most substeps that it asks for.
    static constexpr int substepLimit = detail::Pace::liquidLimit;

    /// How far apart its particles are at rest. Its density is a particle's mass over the square of
    /// this, or in 3D over the cube.
    double spacing;
    /// How thick it is, as an area per unit of time. At 0 it is as runny as its particles can be.
    double viscosity = 0;
    /// Its surface tension over its density. A puddle stands 2·√(this / gravity) deep.
    double surfaceTension = 0;
    /// How it clings to all that it touches: from 0, where it beads, to 1, where it spreads. With
    /// no surface tension, it gets enough to hang in drops.
    double wetting = 0;

    /// Makes a liquid of all particles, or of a group. The spacing must be positive.
    explicit Liquid(double distance, Group chosen = {})
        : OnGroup{std::move(chosen)}, spacing(distance) {
        check();
    }

    /// Closed loops round it and round its bubbles, as seen along z. Fill them by the even–odd
    /// rule.
    template <class T>
    [[nodiscard]] std::vector<std::vector<Vec2>> outlines(
        const BasicParticleSystem<T>& physics) const {
        check();
        std::vector<detail::FlatPoint> points;
        group.forEach(physics, [&](const BasicParticle<T>& p) {
            points.push_back({p.position.x, p.position.y});
        });
        std::vector<std::vector<Vec2>> loops;
        for (const auto& loop : detail::traceOutlines(points, spacing)) {
            loops.emplace_back().reserve(loop.size());
            for (const auto& [x, y] : loop) loops.back().emplace_back(x, y);
        }
        return loops;
    }

    /// The surface round it and round its bubbles, for up to 2,000,000 particles.
    template <class T>
    [[nodiscard]] LiquidSurface surface(const BasicParticleSystem<T>& physics) const {
        check();
        std::vector<detail::Xyz> points;
        group.forEach(physics, [&](const BasicParticle<T>& p) {
            points.push_back(detail::Xyz::of(p.position));
        });
        detail::TracedSurface traced = detail::traceSurface(points, spacing);
        LiquidSurface mesh = {{}, {}, std::move(traced.indices)};
        for (std::size_t i = 0; i < traced.vertices.size(); ++i) {
            mesh.vertices.push_back(traced.vertices[i].as<Vec3>());
            mesh.normals.push_back(traced.normals[i].as<Vec3>());
        }
        return mesh;
    }

    /// Hands its particles to the solver.
    template <class T>
    void join(BasicSolver<T>& solver) const {
        if (detail::Access::isSpent(group)) return;
        const detail::LiquidKind kind = kindIn(solver.system());
        detail::joinLiquid(detail::Access::solver(solver), detail::Access::addStage(solver, group),
                           kind);
    }

    /// The fewest substeps that it needs in a tick of `h`.
    template <class T>
    [[nodiscard]] int leastSubsteps(const BasicParticleSystem<T>& physics, double h,
                                    bool isPositionBased) const {
        return detail::larger(
            isPositionBased ? 1 : 4,
            detail::substepsForLiquid(kindIn(physics), glm::length(Vec3(physics.gravity)), h,
                                      substepLimit));
    }

    /// Its name in a file.
    static constexpr const char* savedAs = "traer::Liquid";
    /// For `load` to fill.
    explicit Liquid(detail::Blank /*blank*/) : Liquid(1) {}
    /// Tells an `Archive` its state.
    template <class A>
    void describeState(A& archive) {
        OnGroup::describeState(archive);
        archive("spacing", spacing)("viscosity", viscosity)("surfaceTension", surfaceTension);
        if (archive.isLoading()) wetting = 0;
        if (archive.has("wetting")) archive("wetting", wetting);
    }

private:
    friend struct detail::Access;
    void tellInfluence(detail::Influences& influences) const {
        influences.onGroup(detail::Access::shared(group).get(),
                           detail::Fingerprint::of(spacing, viscosity, surfaceTension, wetting),
                           2 * spacing);
    }
    void check() const {
        detail::requirePositive("Liquid", "spacing", spacing);
        detail::requireBetween("Liquid", "spacing", spacing, 1e-12, 1e12);
        detail::requireNotNegative("Liquid", "viscosity", viscosity);
        detail::requireNotNegative("Liquid", "surfaceTension", surfaceTension);
        detail::requireBetween("Liquid", "wetting", wetting, 0, 1);
    }
    template <class T>
    [[nodiscard]] detail::LiquidKind kindIn(const BasicParticleSystem<T>& physics) const {
        check();
        const double toHang = 16 * wetting * spacing * spacing * glm::length(Vec3(physics.gravity)),
                     tension = surfaceTension > 0 ? surfaceTension : toHang;
        return {spacing, viscosity, tension, wetting};
    }
};

}  // namespace traer
