// The general integrators, and Dormand–Prince as a stepper.

#include <array>

#include <traer/time.hpp>

#include "tests/support/allocations.hpp"
#include "tests/support/pendulum.hpp"
#include "tests/support/state.hpp"
#include "tests/support/testing.hpp"
#include "tests/support/units.hpp"

using support::about;
using support::contains;
using support::errorOf;
namespace integrate = traer::integrate;

namespace {

/// log₂ of how much the error at t = 2 falls when the step is halved.
template <class Step>
double orderOf(Step step, double exact, int coarse = 200) {
    const auto error = [&](int steps) {
        traer::Phase state{1.0, 0.0};
        for (int i = 0; i < steps; ++i) step(state, 2.0 * i / steps, 2.0 / steps);
        return std::abs(state.position - exact);
    };
    return std::log2(error(coarse) / error(2 * coarse));
}

struct Populations {
    double prey, hunters;
    Populations operator+(Populations b) const { return {prey + b.prey, hunters + b.hunters}; }
    Populations operator*(double scale) const { return {prey * scale, hunters * scale}; }
};
double errorRatio(Populations error, Populations tolerance) {
    return std::max(std::abs(error.prey) / tolerance.prey,
                    std::abs(error.hunters) / tolerance.hunters);
}

/// An orbit of eccentricity 0.9 and period 2π, from its far point.
traer::ParticleHandle addComet(traer::ParticleSystem& physics) {
    const auto sun = physics.makeParticle();
    auto comet = physics.makeParticle(1, 1.9, 0, 0);
    sun->fixed = true;
    comet->velocity.y = std::sqrt(0.1 / 1.9);
    physics.drag = 0;
    physics.makeAttraction(sun, comet, 1, 0);
    return comet;
}

}  // namespace

TEST_CASE("each integrator has its order") {
    const auto spring = [](double x) { return -x; };
    CHECK(orderOf(integrate::forwardEuler(spring), std::cos(2.0)) == about(1, 0.03));
    CHECK(orderOf(integrate::leapfrog(spring), std::cos(2.0)) == about(2, 0.03));

    // Critically damped and driven: x = (1 + t/2)·e⁻ᵗ + sin(t)/2.
    const auto driven = [](double x, double v, double t) { return -x - 2 * v + std::cos(t); };
    const double exact = 2 * std::exp(-2.0) + std::sin(2.0) / 2;
    CHECK(orderOf(integrate::leapfrog(driven), exact) == about(1, 0.03));
    CHECK(orderOf(integrate::velocityVerlet(driven), exact) == about(2, 0.03));
    CHECK(orderOf(integrate::rungeKutta4(driven), exact) == about(4, 0.03));

    // With no tolerance to meet, it takes each step whole.
    CHECK(orderOf(integrate::dormandPrince(driven, 1e9), exact, 50) == about(5, 0.03));
}

TEST_CASE("the double pendulum meets its reference values") {
    const auto step = integrate::rungeKutta4(support::pendulumLaw);
    support::Angles state{{2, 2.5}, {0, 0}}, twin{{2 + 1e-9, 2.5}, {0, 0}};
    CHECK(support::pendulumEnergy(state) == about(16.024019801570, 1e-13));
    traer::Invariant energy("energy", state, support::pendulumEnergy);
    double apart = 0;
    for (int i = 1; i <= 300'000; ++i) {
        step(state, 0.001);
        energy.sample(state);
        if (i == 1000)
            CHECK(glm::distance(state.position, {-0.083860420416, -1.313096450628}) < 1e-12);
        if (i > 30'000) continue;
        step(twin, 0.001);
        apart = std::max(apart, glm::distance(state.position, twin.position));
    }
    CHECK(energy.worstDrift() < 1e-7);
    CHECK(energy.worstDrift() > 1e-9);
    CHECK(apart > 0.1);
}

TEST_CASE("a state may be a number, a vector, a container, a class or a quantity with units") {
    float single = 1;
    glm::vec3 vector(1, 2, 3);
    std::array<double, 2> pair = {1, 0};
    traer::Phase bodies{std::vector<traer::Vec2>{{1, 0}, {0, 2}},
                        std::vector<traer::Vec2>(2, {0, 0})};
    traer::Phase measured{support::Metres{1}, support::Speed{0}}, adapted = measured;
    const auto pull = [](support::Metres x) { return x * support::PerSecondSquared{-1}; };
    for (int i = 0; i < 100; ++i) {
        integrate::rungeKutta4([](float y) { return -y; })(single, 0.01);
        integrate::dormandPrince([](glm::vec3 y) { return -y; }, 1e-6)(vector, 0.01F);
        integrate::rungeKutta4([](const auto& y) { return std::array{y[1], -y[0]}; })(pair, 0.01);
        integrate::velocityVerlet([](const auto& x) {
            return std::vector{-x[0], -x[1]};
        })(bodies, 0.01);
        integrate::leapfrog(pull)(measured, support::Seconds{0.01});
    }
    integrate::dormandPrince(pull, traer::Phase{support::Metres{1e-10}, support::Speed{1e-10}})(
        adapted, support::Seconds{1});
    CHECK(single == about(std::exp(-1.0), 1e-6));
    CHECK(vector.z == about(3 * std::exp(-1.0), 1e-6));
    CHECK(pair[0] == about(std::cos(1.0), 1e-9));
    CHECK(bodies.position[1].y == about(2 * std::cos(1.0), 1e-5));
    CHECK(measured.position.value == about(std::cos(1.0), 1e-5));
    CHECK(adapted.velocity.value == about(-std::sin(1.0), 1e-9));

    Populations animals{2, 1};
    traer::Invariant kept("H", animals, [](Populations n) {
        return n.prey + n.hunters - std::log(n.prey * n.hunters);
    });
    const auto law = [](Populations n) {
        return Populations{n.prey * (1 - n.hunters), n.hunters * (n.prey - 1)};
    };
    integrate::dormandPrince(law, Populations{1e-10, 1e-10})(animals, 20);
    CHECK(std::abs(kept.sample(animals)) < 1e-8);
    CHECK(animals.prey != 2);
}

TEST_CASE("Dormand-Prince holds each component to its own tolerance") {
    const auto law = [](traer::Vec2 /*y*/, double t) {
        return traer::Vec2(std::cos(t), 40 * std::cos(40 * t));
    };
    traer::Vec2 both(0), slowOnly(0);
    const traer::integrate::Effort tight =
        integrate::dormandPrince(law, traer::Vec2(1e-10, 1e-10))(both, 3);
    const traer::integrate::Effort loose =
        integrate::dormandPrince(law, traer::Vec2(1e-10, 100))(slowOnly, 3);
    CHECK(glm::distance(both, {std::sin(3.0), std::sin(120.0)}) < 1e-9);
    CHECK(std::abs(slowOnly.x - std::sin(3.0)) < 1e-9);
    CHECK(loose.steps * 10 < tight.steps);
}

TEST_CASE("an integrator that cannot go on says why, and leaves the state alone") {
    double y = 1;
    const auto fails = [&](auto step, const char* part) {
        return contains(errorOf<std::exception>([&] { step(y, 2.0); }), part) && y == 1;
    };
    const auto blowsUp = [](double x) { return x * x; };  // At t = 1.
    CHECK(fails(integrate::dormandPrince(blowsUp, 1.0), "shrank to nothing"));
    CHECK(fails(integrate::dormandPrince([](double) { return support::nan; }, 1e-6),
                "shrank to nothing, 0%"));
    CHECK(fails(integrate::dormandPrince([](double x) { return -1e9 * x; }, 1e-6, 500),
                "all its 500 tries"));
    CHECK(fails(integrate::dormandPrince(blowsUp, 0.0), "tolerance must be positive"));
    CHECK(contains(errorOf([&] { integrate::forwardEuler(blowsUp)(y, support::nan); }),
                   "must be finite"));
    traer::Vec3 point(1);
    CHECK(contains(errorOf([&] {
                       integrate::dormandPrince([](traer::Vec3 p) { return p; },
                                                std::vector{1.0, 1.0})(point, 1);
                   }),
                   "the tolerance has 2"));
    std::vector<double> three(3);
    CHECK(contains(errorOf([&] {
                       integrate::forwardEuler([](const auto&) { return std::vector<double>(2); })(
                           three, 1);
                   }),
                   "the rate has 2 components"));
}

TEST_CASE("the DormandPrince stepper closes an eccentric orbit in one tick, to its tolerance") {
    for (const double tolerance : {1e-7, 1e-11}) {
        traer::ParticleSystem physics;
        const auto comet = addComet(physics);
        physics.setStepper(traer::DormandPrince{tolerance});
        auto energy = watchEnergy(physics);
        auto spin = watchAngularMomentum(physics);
        physics.advance(2 * support::pi);
        CHECK(glm::distance(comet->position, {1.9, 0, 0}) < 100 * tolerance);
        CHECK(std::abs(energy.sample(physics)) < 100 * tolerance);
        CHECK(spin.sample(physics) < 100 * tolerance);
        const auto before = support::allocationCount();
        physics.advance(1);
        CHECK(support::allocationCount() == before);
    }
}

TEST_CASE(
    "the DormandPrince stepper holds what cannot move, and undoes a tick that it cannot finish") {
    traer::ParticleSystem physics;
    const auto comet = addComet(physics);
    physics.setStepper(traer::DormandPrince{});
    const auto weightless = physics.makeParticle(0, 5, 5, 5);
    traer::ParticleHandle reported;
    physics.onNonFinite([&](const traer::NonFiniteReport& report) { reported = report.particle; });
    physics.advance(0.1);
    CHECK(reported == weightless);
    CHECK(comet->position.y > 0.02);

    comet->position = {1, 0, 0};
    comet->velocity = {0, 0, 0};  // Straight into the sun.
    const auto before = support::numbersOf(physics);
    CHECK(contains(errorOf<std::runtime_error>([&] { physics.advance(5); }), "DormandPrince"));
    CHECK(support::numbersOf(physics) == before);
    CHECK(contains(errorOf([] { traer::DormandPrince(1, 0); }), "velocityTolerance"));

    traer::ParticleSystemF single(0, 0);
    single.setStepper(traer::DormandPrince{1e-5});
    single.makeParticle()->fixed = true;
    single.makeSpring(single.particles()[0], single.makeParticle(1, 3, 0, 0), 100, 0, 2);
    single.advance(1);
    CHECK(single.particles()[1]->position.x == about(2 + std::cos(10.0), 1e-4));
}

TEST_CASE("invariants measure drift against closed forms") {
    traer::ParticleSystem physics(0, 0);
    const auto a = physics.makeParticle(2, -2, 0, 0);
    const auto b = physics.makeParticle(2, 2, 0, 0);
    physics.makeSpring(a, b, 0.1, 0, 3);
    auto energy = watchEnergy(physics);
    physics.tick();  // From rest, Traer's stepper gains (k·h²/2μ)² of the energy.
    CHECK(energy.sample(physics) == about(0.0025, 1e-10));
    CHECK(contains(energy.text(), "energy: drift 0.0025, at worst 0.0025"));

    a->velocity = {0, 3, 0};
    b->velocity = {0, -1, 0};
    a->position = {-2, 0, 0};
    b->position = {2, 0, 0};
    CHECK(momentum(physics) == traer::Vec3(0, 4, 0));
    CHECK(angularMomentum(physics, {1, 0, 0}) == traer::Vec3(0, 0, -20));
    auto linear = watchMomentum(physics);
    auto angular = watchAngularMomentum(physics);
    physics.setStepper(traer::Leapfrog{});
    for (int i = 0; i < 100; ++i) {
        physics.tick();
        linear.sample(physics);
        angular.sample(physics);
    }
    CHECK(linear.worstDrift() < 1e-13);
    CHECK(angular.worstDrift() < 1e-12);
    physics.gravity.x = 0.5;
    physics.tick();
    CHECK(linear.sample(physics) == about(4 * 0.5 / 8));
}
