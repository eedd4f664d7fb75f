// Stems, hair and grass.
#pragma once

#include <cmath>
#include <memory>
#include <optional>
#include <utility>

#include "traer/soft/on_shape.hpp"
#include "traer/soft/stages.hpp"

namespace traer {

/// Keeps a row of particles as curved as it is now, and to the same side. While its first particle
/// is fixed, it grows from there along `direction`. It keeps no lengths, so make it of rods.
class Strand : public detail::OnShape<Strand> {
public:
    /// How it would sway if it were straight, rooted and weightless. With none it is stiff enough
    /// to stand under the system's gravity.
    std::optional<Tuning> tuning;
    /// The way that it leaves its root, or 0 to let it swing there. It starts as that of the first
    /// link if the first particle is fixed, and otherwise as 0.
    Vec3 direction{0};

    /// `row` is a chain, which then parts where a link is cut, or a vector of particles in order.
    template <class Row, class = decltype(detail::restShapeOf("", std::declval<const Row&>()))>
    explicit Strand(const Row& row, detail::TuningOrNone sway = {})
        : OnShape("Strand", row), tuning(sway.tuning), shape_(detail::strandShapeOf(rest())) {
        detail::checkTuning("Strand", tuning);
        if (particlesOf(row).size() != rest().particles.size())
            detail::refuse("Strand", "a particle is listed twice");
        if (particlesOf(row)[0]->fixed) direction = shape_->tangent.as<Vec3>();
    }

    /// If the sketch has moved the root alone, it travels there through the tick. The rods would
    /// otherwise catch up with it in one substep, and crack like a whip.
    template <class T>
    void beforeStep(BasicParticleSystem<T>& /*physics*/, const BasicStep<T>& step) {
        BasicParticle<T>& root = particle<T>(0);
        way_.reset();
        if (!left_ || !root.fixed || step.h == 0 || Vec3(root.position) == left_->first ||
            Vec3(particle<T>(1).position) != left_->second ||
            !detail::isFinite(glm::length(root.position)))
            return;
        way_ = {left_->first, Vec3(root.position), step.h, 0};
        root.position = BasicVec3<T>(way_->from);
    }
    /// Notes where the tick has left it.
    template <class T>
    void afterStep(BasicParticleSystem<T>& /*physics*/, const BasicStep<T>& /*step*/) {
        left_ = {Vec3(particle<T>(0).position), Vec3(particle<T>(1).position)};
    }

    /// Hands the row to the solver.
    template <class T>
    void join(BasicSolver<T>& solver) {
        detail::checkTuning("Strand", tuning);
        detail::requireFinite("Strand", "direction", direction);
        detail::joinStrand(detail::Access::solver(solver), rest(), *shape_, swayIn(solver.system()),
                           detail::Xyz::of(direction));
        if (!way_) return;
        solver.carry(handleOf(particle<T>(0)), [this](BasicSolverParticle<T>& p) {
            const double share = (way_->elapsed += p.h()) / way_->time;
            p.setPosition(share < 0.9999 ? glm::mix(way_->from, way_->to, share) : way_->to);
        });
    }

    /// Its name in a file.
    static constexpr const char* savedAs = "traer::Strand";
    /// For `load` to fill.
    explicit Strand(detail::Blank /*blank*/) : OnShape("Strand") {}
    /// Tells an `Archive` its state.
    template <class A>
    void describeState(A& archive) {
        OnShape::describeState(archive);
        archive("tuning", tuning)("direction", direction)("left", left_)("way", way_);
        if (archive.isLoading()) shape_ = detail::strandShapeOf(rest());
    }

private:
    struct Way {
        Vec3 from, to;
        double time, elapsed;

        template <class A>
        void describeState(A& archive) {
            archive("from", from)("to", to)("time", time)("elapsed", elapsed);
        }
    };

    template <class T>
    [[nodiscard]] BasicParticle<T>& particle(std::size_t index) const {
        return detail::Access::object<BasicParticle<T>>(
            detail::Access::record(rest().particles[index]));
    }
    template <class T>
    [[nodiscard]] static const auto& particlesOf(const BasicShape<T>& chain) {
        return chain.particles;
    }
    template <class Particle>
    [[nodiscard]] static const auto& particlesOf(const std::vector<Particle>& row) {
        return row;
    }

    /// By default a level one droops by a twenty-fifth of its length.
    template <class T>
    [[nodiscard]] detail::Sway swayIn(const BasicParticleSystem<T>& physics) const {
        if (tuning) return {detail::fullTurn * tuning->frequency, tuning->dampingRatio};
        const double gravity = glm::length(Vec3(physics.gravity));
        return {gravity > 0 ? std::sqrt(40 * gravity / shape_->length)
                            : 0.2 / std::abs(physics.stepLength()),
                0.3};
    }

    std::shared_ptr<const detail::StrandShape> shape_;
    std::optional<std::pair<Vec3, Vec3>> left_;  // Its first two particles.
    std::optional<Way> way_;
};

}  // namespace traer
