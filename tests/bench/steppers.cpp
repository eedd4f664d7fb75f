// What the table of steppers in the docs is made from: each one's order, drift, stable step and
// cost.

#include <cmath>

#include <traer/time.hpp>

#include "tests/bench/race.hpp"

namespace {

/// A unit mass on a unit spring, stretched by 1, so that ω is 1.
template <class Stepper>
traer::ParticleSystem oneSpring(double damping) {
    traer::ParticleSystem physics(0, 0);
    physics.setStepper(Stepper{});
    physics.onNonFinite([](const traer::NonFiniteReport& /*report*/) {});
    physics.makeParticle(1, -1000, 0, 0)->fixed = true;
    physics.makeSpring(physics.particles()[0], physics.makeParticle(1, 1, 0, 0), 1, damping, 1000);
    return physics;
}

/// From how the error at t = 4 falls when the step is halved.
template <class Stepper>
double order(double damping) {
    const double omega = std::sqrt(1 - damping * damping / 4);
    const double exact = std::exp(-2 * damping) *
                         (std::cos(4 * omega) + damping / (2 * omega) * std::sin(4 * omega));
    const auto error = [&](int steps) {
        auto physics = oneSpring<Stepper>(damping);
        for (int i = 0; i < steps; ++i) physics.advance(4.0 / steps);
        return std::abs(physics.particles()[1]->position.x - exact);
    };
    return std::log2(error(64) / error(128));
}

template <class Stepper>
traer::Invariant<traer::ParticleSystem> energyAfter(int steps, double h, double damping) {
    auto physics = oneSpring<Stepper>(damping);
    auto energy = watchEnergy(physics);
    for (int i = 0; i < steps; ++i) {
        physics.advance(h);
        energy.sample(physics);
    }
    return energy;
}

/// The ω·h past which a spring with a damping ratio of 0.05 ends with more energy, up to 100.
template <class Stepper>
double stableStep() {
    double low = 0.01, high = 100;
    for (int i = 0; i < 16; ++i) {
        const double h = std::sqrt(low * high);
        (energyAfter<Stepper>(2000, h, 0.1).worstDrift() < 1e3 &&
                 energyAfter<Stepper>(2000, h, 0.1).drift() < 0
             ? low
             : high) = h;
    }
    return low;
}

template <class Stepper>
void stepper(benchmark::State& state) {
    state.counters["order"] = order<Stepper>(0);
    state.counters["order_damped"] = order<Stepper>(0.5);
    const auto energy = energyAfter<Stepper>(100 * 60, 6.283185307179586 / 60, 0);  // 100 swings.
    state.counters["drift"] = energy.drift();
    state.counters["worst_drift"] = energy.worstDrift();
    state.counters["stable_step"] = stableStep<Stepper>();

    traer::ParticleSystem usual(0.1, 0.05), tried(0.1, 0.05);
    for (auto* physics : {&usual, &tried}) {
        physics->setThreads(1);
        makeGrid(*physics, {{0, 0, 0}, {63, 0, 0}, {0, 63, 0}, 64, 64}, {1, 0.5}).at(0, 0)->fixed =
            true;
    }
    usual.setStepper(traer::VelocityVerlet{});
    tried.setStepper(Stepper{});
    bench::race(state, usual.springs().size(), 20,
                {{"traers", [&] { usual.advance(0.02); }}, {"this", [&] { tried.advance(0.02); }}});
}

BENCHMARK(stepper<traer::VelocityVerlet>)->Iterations(15);
BENCHMARK(stepper<traer::Verlet>)->Iterations(15);
BENCHMARK(stepper<traer::SemiImplicitEuler>)->Iterations(15);
BENCHMARK(stepper<traer::Leapfrog>)->Iterations(15);
BENCHMARK(stepper<traer::RungeKutta4>)->Iterations(15);
BENCHMARK(stepper<traer::DormandPrince>)->Iterations(15);
BENCHMARK(stepper<traer::PositionBased>)->Iterations(15);

void snapshot(benchmark::State& state) {
    traer::ParticleSystemF physics(0.1F, 0.05F);
    physics.setThreads(1);
    makeGrid(physics, {{0, 0, 0}, {255, 0, 0}, {0, 255, 0}, 256, 256}, {1, 0.5});
    traer::SnapshotF saved = physics.snapshot();
    state.counters["bytes"] = static_cast<double>(saved.bytes());
    bench::race(state, physics.springs().size(), 5,
                {{"step", [&] { physics.advance(0.02F); }},
                 {"snapshot", [&] { saved = physics.snapshot(); }},
                 {"restore", [&] { physics.restore(saved); }}});
}

BENCHMARK(snapshot)->Iterations(15);

}  // namespace
