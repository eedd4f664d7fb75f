// Grains that pile.
#pragma once

#include <cmath>
#include <cstdint>
#include <utility>

#include "traer/constraints/solver.hpp"
#include "traer/soft/sand_stage.hpp"

namespace traer {

/// Makes particles into grains, which pour and pile. It is two-dimensional while nearly all have
/// one z.
///
/// They collide with each other and with each particle that has a radius, and they grip walls and
/// obstacles.
class Sand : public OnGroup, public SolverRule, detail::BuiltIn<Sand> {
public:
    /// The width of its largest grains. Equal ones would stack as a crystal, so it gives each
    /// particle a radius of its own, unless that is over `size` already.
    double size;
    /// The slope that a heap stands at, in radians, from 0 to 1.
    double angleOfRepose;
    /// How many grains can hang from one. At 5 it is damp, and at 30 it packs like snow.
    double cohesion = 0;

    /// Makes sand of all particles, or of a group. The usual angle is about 30°.
    explicit Sand(double width, Group chosen = {}, double angle = 0.52)
        : OnGroup{std::move(chosen)}, size(width), angleOfRepose(angle) {
        check();
    }

    /// Gives new grains their sizes, and uses the room that this leaves to put them out of line.
    template <class T>
    void beforeStep(BasicParticleSystem<T>& physics, const BasicStep<T>& /*step*/) {
        check();
        const bool isFlat = isFlatIn(physics);
        const auto widest = static_cast<T>(size / 2),
                   finest = static_cast<T>(detail::finestGrain * size / 2);
        group.forEach(physics, [&](BasicParticle<T>& p) {
            const bool isSized = p.radius >= finest && p.radius < widest;
            if (isSized || !(p.radius >= 0 && p.radius <= 2 * widest)) return;
            const detail::Grain grain = detail::grainOf(grains_++, size, isFlat);
            p.radius = static_cast<T>(grain.radius);
            if (!p.fixed) p.position += grain.offset.as<BasicVec3<T>>();
        });
    }

    /// Hands its particles to the solver.
    template <class T>
    void join(BasicSolver<T>& solver) const {
        check();
        if (detail::Access::isSpent(group)) return;
        const detail::SandKind kind = {size, angleOfRepose, cohesion, isFlatIn(solver.system())};
        detail::joinSand(detail::Access::solver(solver), detail::Access::addStage(solver, group),
                         kind);
    }

    /// Its name in a file.
    static constexpr const char* savedAs = "traer::Sand";
    /// For `load` to fill.
    explicit Sand(detail::Blank /*blank*/) : Sand(1) {}
    /// Tells an `Archive` its state.
    template <class A>
    void describeState(A& archive) {
        OnGroup::describeState(archive);
        archive("size", size)("angleOfRepose", angleOfRepose)("cohesion", cohesion)("grains",
                                                                                    grains_);
    }

private:
    friend struct detail::Access;
    void tellInfluence(detail::Influences& influences) const {
        influences.onGroup(detail::Access::shared(group).get(),
                           detail::Fingerprint::of(size, angleOfRepose, cohesion), size);
    }
    void check() const {
        detail::requirePositive("Sand", "size", size);
        detail::requireBetween("Sand", "size", size, 1e-12, 1e12);
        detail::requireBetween("Sand", "angleOfRepose, in radians,", angleOfRepose, 0, 1);
        detail::requireBetween("Sand", "cohesion", cohesion, 0, 1000);
    }
    /// Whether most have one z, which Boyer and Moore's vote finds, and nearly all are near it.
    template <class T>
    [[nodiscard]] bool isFlatIn(const BasicParticleSystem<T>& physics) const {
        T z = 0;
        std::size_t lead = 0, count = 0, strays = 0;
        group.forEach(physics, [&](const BasicParticle<T>& p) {
            if (lead == 0) z = p.position.z;
            lead = p.position.z == z ? lead + 1 : lead - 1;
            ++count;
        });
        group.forEach(physics, [&](const BasicParticle<T>& p) {
            if (std::abs(p.position.z - z) > size / 4) ++strays;
        });
        return 2 * lead > count && 10 * strays < count;
    }

    /// How many it has given sizes to.
    std::uint32_t grains_ = 0;
};

}  // namespace traer
