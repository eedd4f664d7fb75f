// Liquid made of particles.
#pragma once

#include <utility>
#include <vector>

#include "traer/constraints/solver.hpp"
#include "traer/soft/liquid_stage.hpp"

namespace traer {

/// Makes particles flow, and keep their volume. It is two-dimensional while they all have one z.
///
/// It pushes on other liquids, on each particle that has a radius, and on the links between those.
/// A tick takes as many substeps as it needs, up to `substepLimit`.
class Liquid : public OnGroup, public SolverRule, detail::BuiltIn<Liquid> {
public:
    /// The most substeps that it asks for.
    static constexpr int substepLimit = 64;

    /// How far apart its particles are at rest. Its density is a particle's mass over the square of
    /// this, or in 3D over the cube.
    double spacing;
    /// How thick it is, as an area per unit of time. At 0 it is as runny as its particles can be.
    double viscosity = 0;
    /// Its surface tension over its density. A puddle stands 2·√(this / gravity) deep.
    double surfaceTension = 0;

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

    /// Hands its particles to the solver.
    template <class T>
    void join(BasicSolver<T>& solver) const {
        if (detail::Access::isSpent(group)) return;
        detail::joinLiquid(detail::Access::solver(solver), detail::Access::addStage(solver, group),
                           settingsIn(solver.system()));
    }

    /// The fewest substeps that it needs in a tick of `h`.
    template <class T>
    [[nodiscard]] int leastSubsteps(const BasicParticleSystem<T>& physics, double h,
                                    bool isPositionBased) const {
        return detail::larger(isPositionBased ? 1 : 4,
                              detail::substepsForLiquid(settingsIn(physics), h, substepLimit));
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
    }

private:
    void check() const {
        detail::requirePositive("Liquid", "spacing", spacing);
        detail::requireBetween("Liquid", "spacing", spacing, 1e-12, 1e12);
        detail::requireNotNegative("Liquid", "viscosity", viscosity);
        detail::requireNotNegative("Liquid", "surfaceTension", surfaceTension);
    }
    template <class T>
    [[nodiscard]] detail::LiquidSettings settingsIn(const BasicParticleSystem<T>& physics) const {
        check();
        return {spacing, viscosity, surfaceTension, glm::length(Vec3(physics.gravity))};
    }
};

}  // namespace traer
