// What a `SolverRule` can ask the solver to do.
#pragma once

#include <algorithm>
#include <cstddef>
#include <optional>
#include <utility>

#include "traer/collision/joining.hpp"
#include "traer/constraints/solid_of.hpp"
#include "traer/constraints/solver_particle.hpp"
#include "traer/constraints/wrap.hpp"

namespace traer {

class Grab;

/// What `join` is given. Each call holds until the rule next joins, and acts after every substep:
/// first all `correct`, then all `adjust` and `collide`, then all `keepOut`, each in the order of
/// the rules.
///
/// The functions that it takes are copied. In a large scene, all but those for `correct` are called
/// on several threads at once. While they run, particles' own fields are out of date.
template <class T>
class BasicSolver {
public:
    /// The system that is stepping.
    [[nodiscard]] BasicParticleSystem<T>& system() const { return physics_; }

    /// Calls `change(BasicSolverParticles<T>&)`, which may read and move any particles together.
    template <class Change>
    void correct(Change change) {
        onScene(Stage::Phase::shape,
                [change = std::move(change)](detail::Solver<T>& solver) mutable {
                    if (solver.h() == 0) return;
                    auto particles = detail::Access::construct<BasicSolverParticles<T>>(solver);
                    change(particles);
                });
    }

    /// Calls `change(BasicSolverParticle<T>&)` on each free particle of a group.
    template <class Change>
    void adjust(const Group& group, Change change) {
        Adjustment<Change, detail::RowFlags::pinned>::join(addStage(group), std::move(change));
    }
    /// Likewise on one particle, even if it is fixed.
    template <class Change>
    void carry(const Handle<BasicParticle<T>>& particle, Change change) {
        const detail::Record* const record =
            detail::requireOwn("carry", "particle", solver_.particles.graph().particles, particle);
        Stage& stage = solver_.addStage(Stage::Phase::constrain);
        stage.everyRow = false;
        addMember(stage, record);
        Adjustment<Change, 0>::join(stage, std::move(change));
    }

    /// Keeps the particles of a group at least their radii apart.
    void collide(const Group& group, Surface surface) {
        detail::checked("collide", surface);
        detail::joinPairContacts(solver_, addStage(group), surface.restitution, surface.friction);
    }

    /// Keeps the particles of a group out of a convex shape whose surface moves at `velocity`.
    ///
    /// `gap(Vec3 centre, double radius)` returns a ball's `Clearance` from the shape. If there is
    /// a `settle(Vec3 position, double radius)`, it returns where one that has touched ends up.
    template <class Gap, class Settle = std::nullptr_t>
    void keepOut(const Group& group, Surface surface, const Vec3& velocity, Gap gap,
                 Settle settle = nullptr) {
        detail::checked("keepOut", surface);
        detail::requireFinite("keepOut", "velocity", velocity);
        keepOutOf(group, surface, [&](Stage& stage) -> detail::Solid& {
            detail::Solid& solid =
                stage.template keep<std::optional<detail::SolidOf<Gap, Settle>>>().emplace(
                    std::move(gap), std::move(settle));
            solid.velocity = detail::Xyz::of(velocity);
            return solid;
        });
    }

private:
    friend struct detail::Access;
    friend class Grab;
    using Stage = detail::Stage<T>;

    BasicSolver(BasicParticleSystem<T>& physics, detail::Solver<T>& solver)
        : physics_(physics), solver_(solver) {}

    template <class Run>
    void onScene(typename Stage::Phase phase, Run run) {
        Stage& stage = solver_.addStage(phase);
        stage.template keep<std::optional<Run>>().emplace(std::move(run));
        stage.onScene = [](Stage& own, detail::Solver<T>& solver) {
            (**static_cast<std::optional<Run>*>(own.state))(solver);
        };
    }

    /// A stage that calls a function on each member that has none of the flags `skipped`.
    template <class Change, unsigned skipped>
    struct Adjustment {
        static void join(Stage& stage, Change change) {
            stage.template keep<std::optional<Change>>().emplace(std::move(change));
            stage.onTile = &run;
        }
        static void run(Stage& stage, detail::Tile<T>& tile) {
            const Change& change = **static_cast<std::optional<Change>*>(stage.state);
            constexpr unsigned absent =
                skipped | detail::RowFlags::removed | detail::RowFlags::nonFinite;
            const auto [first, last] = stage.membersIn(tile);
            const double rate = 1.0 / tile.velocityUnit;
            for (std::size_t member = first; member < last; ++member) {
                const std::size_t i = stage.rowOf(member) - tile.firstRow;
                if ((tile.rows.flags[i] & absent) != 0) continue;
                auto particle = detail::Access::construct<BasicSolverParticle<T>>(tile, i, rate);
                change(particle);
            }
        }
    };

    /// `make(stage)` returns the solid, which it keeps in the stage.
    template <class Make>
    void keepOutOf(const Group& group, Surface surface, Make make) {
        Stage& stage = detail::addObstacle(solver_, detail::Access::shared(group));
        choose(stage, group);
        if (surface.restitution > 0) solver_.keepStartVelocity();
        detail::Solid& solid = make(stage);
        solid.restitution = surface.restitution;
        solid.friction = surface.friction;
        detail::openObstacle(solver_, solid);
    }

    /// A stage on the members of a group.
    [[nodiscard]] Stage& addStage(const Group& group) const {
        Stage& stage = solver_.addStage(Stage::Phase::constrain);
        choose(stage, group);
        return stage;
    }
    void addMember(Stage& stage, const detail::Record* particle) const {
        const std::size_t row = solver_.particles.rowOf(particle);
        if (row < solver_.particles.size())
            stage.members.push_back(static_cast<std::uint32_t>(row));
    }
    void choose(Stage& stage, const Group& group) const {
        stage.everyRow = group.isAll();
        if (stage.everyRow) return;
        group.forEach(physics_, [&](const BasicParticle<T>& p) {
            addMember(stage, &detail::Access::recordOf(p));
        });
        if (!std::is_sorted(stage.members.begin(), stage.members.end()))
            std::sort(stage.members.begin(), stage.members.end());
    }

    BasicParticleSystem<T>& physics_;
    detail::Solver<T>& solver_;
};

/// That of a `ParticleSystem`.
using Solver = BasicSolver<double>;
/// That of a `ParticleSystemF`.
using SolverF = BasicSolver<float>;

}  // namespace traer
