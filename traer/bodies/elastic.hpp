// The rules that builders add to what they make.
#pragma once

#include <cmath>
#include <memory>
#include <utility>
#include <vector>

#include "traer/bodies/elastic_shape.hpp"
#include "traer/constraints/solver.hpp"

namespace traer::detail {

/// Bends, squashes and damps a shape that is made of some stuff. Its springs do the stretching.
class Elastic : public SolverRule, BuiltIn<Elastic>, GoesWithItsParticles<Elastic>, NeedsTheSolver {
public:
    template <class T>
    Elastic(const BasicParticleSystem<T>& physics, std::shared_ptr<const ElasticShape> shape)
        : shape_(std::move(shape)) {
        standIn<T>(gravityFor(physics, 0));
    }

    template <class T>
    void join(BasicSolver<T>& solver) {
        const BasicParticleSystem<T>& physics = solver.system();
        standIn<T>(gravityFor(physics, physics.stepLength()));
        isSettled_ = isSettled_ || gravity_ == glm::length(Vec3(physics.gravity));
        joinElastic(Access::solver(solver), shape_, gravity_, set_);
    }

    template <class T>
    [[nodiscard]] int leastSubsteps(const BasicParticleSystem<T>& physics, double h,
                                    bool /*isPositionBased*/) const {
        const double count = shape_->rate * std::sqrt(gravityFor(physics, h)) * std::abs(h);
        return count < Pace::usualLimit ? static_cast<int>(std::ceil(count)) : Pace::usualLimit;
    }

    static constexpr const char* savedAs = "traer::Elastic";
    explicit Elastic(Blank /*blank*/) {}
    template <class A>
    void describeState(A& archive) {
        archive("shape", shape_)("gravity", gravity_)("isSettled", isSettled_)("set", set_);
        archive.require(shape_ != nullptr, "it has a shape");
        archive.require(gravity_ > 0 && isFinite(gravity_), "its gravity is positive");
    }

private:
    friend struct Access;
    void tellInfluence(Influences& influences) const { shape_->tellInfluence(influences); }
    [[nodiscard]] bool isSpent() const { return shape_->isGone(); }
    void showShapeTo(Survey& survey) const { survey.add(*shape_); }

    /// It goes by the first gravity that it is stepped under, so a stronger one later squashes it.
    template <class T>
    [[nodiscard]] double gravityFor(const BasicParticleSystem<T>& physics, double tick) const {
        if (isSettled_) return gravity_;
        return nominalGravity(glm::length(Vec3(physics.gravity)), shape_->extent, tick);
    }
    template <class T>
    void standIn(double gravity) {
        if (gravity != gravity_) scaleSprings<T>(*shape_, gravity / gravity_);
        gravity_ = gravity;
    }

    std::shared_ptr<const ElasticShape> shape_;
    double gravity_ = 1;
    bool isSettled_ = false;
    std::vector<Xyz> set_;
};

/// Gives an inside to a body that is made of a `Material`.
class SpringBody : public SolverRule, BuiltIn<SpringBody>, GoesWithItsParticles<SpringBody> {
public:
    explicit SpringBody(std::shared_ptr<const ElasticShape> shape) : shape_(std::move(shape)) {}

    template <class T>
    void join(BasicSolver<T>& solver) {
        joinElastic(Access::solver(solver), shape_, 1, set_);
    }

    static constexpr const char* savedAs = "traer::SpringBody";
    explicit SpringBody(Blank /*blank*/) {}
    template <class A>
    void describeState(A& archive) {
        archive("shape", shape_);
        archive.require(shape_ != nullptr, "it has a shape");
    }

private:
    friend struct Access;
    [[nodiscard]] bool isSpent() const { return shape_->isGone(); }
    void showShapeTo(Survey& survey) const { survey.add(*shape_); }
    void tellInfluence(Influences& influences) const { shape_->tellInfluence(influences); }

    std::shared_ptr<const ElasticShape> shape_;
    std::vector<Xyz> set_;  // It stays empty, as springs do not yield.
};

}  // namespace traer::detail
