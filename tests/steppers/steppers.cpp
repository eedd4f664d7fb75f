// Each stepper's formula, order and stability bound.

#include "tests/support/testing.hpp"

using support::about;
using traer::ParticleSystem;

namespace {

/// A unit mass on a spring of no rest length: x'' = −k·x − c·x', from x = 1 at rest.
struct OneSpring {
    ParticleSystem physics{0, 0};
    traer::ParticleHandle bob = physics.makeParticle(1, 1, 0, 0);

    template <class Stepper>
    OneSpring(const Stepper& stepper, double k, double c) {
        support::setOn(physics, stepper);
        physics.makeSpring(physics.makeParticle(), bob, k, c, 0)->a->fixed = true;
        physics.onNonFinite([](const auto& /*report*/) {});
    }
    void run(int steps, double h = 1) {
        for (int i = 0; i < steps; ++i) physics.advance(h);
    }
    [[nodiscard]] double energy(double k) const {
        return (k * glm::dot(bob->position, bob->position) +
                glm::dot(bob->velocity, bob->velocity)) /
               2;
    }
};

/// The power of h that the error at time 2 follows.
double order(const support::Stepper& stepper, double c) {
    const double w = std::sqrt(1 - c * c / 4);
    const double exact = std::exp(-c) * (std::cos(2 * w) + c / (2 * w) * std::sin(2 * w));
    const auto error = [&](int steps) {
        OneSpring spring(stepper, 1, c);
        spring.run(steps, 2.0 / steps);
        return std::abs(spring.bob->position.x - exact);
    };
    return std::log2(error(100) / error(200));
}

bool stable(const support::Stepper& stepper, double k, double c, double h = 1) {
    OneSpring spring(stepper, k, c);
    spring.run(4000, h);
    return spring.energy(k) < 1000;
}

/// A 10 × 10 cloth hung by its top edge, so that it stays square, and nudged at one corner.
ParticleSystem cloth(const support::Stepper& stepper, double k) {
    ParticleSystem physics(0.01, 0.01);
    stepper.setOn(physics);
    physics.onNonFinite([](const auto& /*report*/) {});
    const auto grid = physics.particles();
    for (std::size_t i = 0; i < 100; ++i) {
        physics.makeParticle(1, traer::Vec3(i % 10, i / 10, 0) * 20.0)->fixed = i < 10;
        if (i % 10 != 0) physics.makeSpring(grid[i - 1], grid[i], k, 0.1, 20);
        if (i >= 10) physics.makeSpring(grid[i - 10], grid[i], k, 0.1, 20);
    }
    grid.back()->velocity.x = 0.1;
    return physics;
}

bool survives(ParticleSystem physics, double h = 1) {
    double activity = 0;
    for (int i = 0; i < 3000; ++i) activity = physics.advance(h);
    return activity < 100 && glm::length(physics.particles().back()->position) < 1000;
}

}  // namespace

TEST_CASE("one step of each stepper, by hand") {
    const auto step = [](auto stepper) {
        OneSpring spring(stepper, 1, 0);
        spring.run(1, 0.5);
        return std::pair(spring.bob->position.x, spring.bob->velocity.x);
    };
    CHECK(step(traer::VelocityVerlet{}) == std::pair(0.875, -0.5));
    CHECK(step(traer::Verlet{}) == std::pair(0.75, -0.5));
    CHECK(step(traer::SemiImplicitEuler{}) == std::pair(0.75, -0.5));
    CHECK(step(traer::Leapfrog{}) == std::pair(0.875, -0.46875));
    // The Taylor series of cos and −sin, to the fourth power.
    CHECK(step(traer::RungeKutta4{}).first == about(1 - 0.125 + 0.0625 / 24));
    CHECK(step(traer::RungeKutta4{}).second == about(-0.5 + 0.125 / 6));
}

TEST_CASE("each stepper has its order") {
    CHECK(order(support::steppers::velocityVerlet, 0) == about(1, 0.03));
    CHECK(order(support::steppers::verlet, 0) == about(1, 0.03));
    CHECK(order(support::steppers::semiImplicitEuler, 0) == about(1, 0.03));
    CHECK(order(support::steppers::leapfrog, 0) == about(2, 0.03));
    CHECK(order(support::steppers::rungeKutta4, 0) == about(4, 0.03));
    CHECK(order(support::steppers::rungeKutta4, 0.3) == about(4, 0.03));
}

TEST_CASE("VelocityVerlet is stable while k·h/2 < c < 2m/h") {
    CHECK(stable(support::steppers::velocityVerlet, 0.2, 0.105));
    CHECK_FALSE(stable(support::steppers::velocityVerlet, 0.2, 0.095));
    CHECK(stable(support::steppers::velocityVerlet, 0.2, 1.99));
    CHECK_FALSE(stable(support::steppers::velocityVerlet, 0.2, 2.01));
}

TEST_STEPPERS("stable while k·h² + 2·c·h < 4m", verlet, semiImplicitEuler) {
    CHECK(stable(stepper, 3.9, 0));
    CHECK_FALSE(stable(stepper, 4.01, 0));
    CHECK(stable(stepper, 2.99, 0.5));
    CHECK_FALSE(stable(stepper, 3.01, 0.5));
}

TEST_CASE("Leapfrog is stable while ω·h < 2, and RungeKutta4 while ω·h < √8 and c·h < 2.785") {
    CHECK(stable(support::steppers::leapfrog, 3.99, 0));
    CHECK_FALSE(stable(support::steppers::leapfrog, 4.01, 0));
    CHECK(stable(support::steppers::rungeKutta4, 7.99, 0));
    CHECK_FALSE(stable(support::steppers::rungeKutta4, 8.01, 0));
    CHECK(stable(support::steppers::rungeKutta4, 0.001, 2.77));
    CHECK_FALSE(stable(support::steppers::rungeKutta4, 0.001, 2.8));
}

TEST_CASE("an undamped spring gains 1 + k·h²/2m a step under VelocityVerlet") {
    OneSpring spring(traer::VelocityVerlet{}, 0.1, 0);
    spring.run(2000);
    CHECK(std::pow(spring.energy(0.1) / 0.05, 1.0 / 2000) == about(1.05, 1e-4));
}

TEST_CASE("Leapfrog keeps energy to within (ω·h)²/4") {
    OneSpring spring(traer::Leapfrog{}, 1, 0);
    double worst = 0;
    for (int i = 0; i < 50'000; ++i) {
        spring.run(1, 0.1);
        worst = std::max(worst, std::abs(spring.energy(1) / 0.5 - 1));
    }
    CHECK(worst == about(0.0025, 1e-4));
}

TEST_CASE("a cloth fails sooner than one spring") {
    CHECK(survives(cloth(support::steppers::velocityVerlet, 0.2)));
    CHECK_FALSE(survives(cloth(support::steppers::velocityVerlet, 0.25)));
    CHECK(survives(cloth(support::steppers::verlet, 0.75)));
    CHECK_FALSE(survives(cloth(support::steppers::verlet, 0.85)));
}

TEST_CASE("stableStep is the closed form for one spring") {
    CHECK(*OneSpring(traer::VelocityVerlet{}, 4, 0.5).physics.stableStep() == about(0.25));
    CHECK(*OneSpring(traer::VelocityVerlet{}, 0.1, 8).physics.stableStep() == about(0.25));
    CHECK(*OneSpring(traer::VelocityVerlet{}, 1, 0).physics.stableStep() == 0);
    CHECK(*OneSpring(traer::Verlet{}, 3, 0.5).physics.stableStep() == about(1));
    CHECK(*ParticleSystem(1, 0).stableStep() == support::infinity);
}

TEST_STEPPERS("a stiff cloth survives at its stableStep", FORCE_STEPPERS) {
    ParticleSystem physics = cloth(stepper, 50);
    const double h = *physics.stableStep();
    CHECK(survives(std::move(physics), h));
    CHECK_FALSE(survives(cloth(stepper, 50), 4 * h));
}

TEST_CASE("steppers can be swapped while running") {
    ParticleSystem physics(2, 0);
    const auto p = physics.makeParticle();
    physics.tick();
    CHECK(p->position.y == 1);
    physics.setStepper(traer::Verlet{});
    physics.tick();
    CHECK(p->position.y == 1 + 4);
    physics.setStepper(traer::RungeKutta4{});
    physics.tick();
    CHECK(p->position.y == about(5 + 5));
}

TEST_CASE("a user's stepper is an object or a function") {
    struct Euler {
        int steps = 0;

        void step(ParticleSystem& physics, double h) {
            ++steps;
            physics.applyForces();
            for (auto& p : physics.particles()) {
                if (p->fixed) continue;
                p->position += p->velocity * h;
                p->velocity += p->force / p->mass * h;
            }
        }
    } euler;
    OneSpring spring(std::ref(euler), 1, 0);
    spring.run(10, 0.5);
    CHECK(euler.steps == 10);
    CHECK(spring.energy(1) == about(0.5 * std::pow(1.25, 10)));
    const double activity = spring.physics.tick();
    CHECK(activity == glm::length(spring.bob->velocity));
    CHECK_FALSE(spring.physics.stableStep());

    OneSpring split(
        [inner = traer::RungeKutta4{}](auto& physics, auto h) mutable {
            for (int i = 0; i < 4; ++i) inner.step(physics, h / 4);
        },
        1, 0.1);
    OneSpring fine(traer::RungeKutta4{}, 1, 0.1);
    split.run(5);
    fine.run(20, 0.25);
    CHECK(split.bob->position == fine.bob->position);
}
