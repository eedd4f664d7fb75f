// Barnes–Hut, stiff cloth, collisions, tearing and emitters. The last argument is the threads.

#include <random>

#include "tests/bench/bullet_cloth.hpp"
#include "tests/bench/race.hpp"

namespace {

using System = traer::ParticleSystemF;
using Measured = bench::Measured<float>;

constexpr float frame = 1.0F / 60;

/// Scatters particles evenly over a square or through a cube, about ten units apart.
float scatter(System& physics, std::int64_t count, bool flat) {
    std::mt19937 random(1);
    const auto side = static_cast<float>(10 * (flat ? std::sqrt(count) : std::cbrt(count)));
    const auto next = [&] { return side * static_cast<float>(random() >> 8U) / 0x1p24F; };
    for (std::int64_t i = 0; i < count; ++i)
        physics.makeParticle(1, {next(), next(), flat ? 0 : next()});
    return side;
}

/// The arguments are the bodies, the dimensions and theta in hundredths. Time is per body for one
/// evaluation. `error` is the mean of each body's relative error in force.
void barnesHut(benchmark::State& state) {
    traer::ForceHandleOf<traer::ManyBody> force;
    Measured physics(state, static_cast<int>(state.range(3)), [&](System& system) {
        scatter(system, state.range(0), state.range(1) == 2);
        force = system.addForce(traer::ManyBody{-30, 1, static_cast<double>(state.range(2)) / 100});
    });
    bench::race(state, physics.particles().size(), 2, {{"traer", [&] { physics.applyForces(); }}});

    std::vector<glm::vec3> found;
    for (auto& p : physics.particles()) found.push_back(p->force);
    force->theta = 0;
    physics.applyForces();
    double error = 0;
    for (std::size_t i = 0; i < found.size(); ++i) {
        const glm::vec3 exact = physics.particles()[i]->force;
        error += glm::distance(found[i], exact) / glm::length(exact);
    }
    state.counters["error"] = error / static_cast<double>(found.size());
}

traer::ShapeF stiffCloth(System& physics, int side, int substeps) {
    physics.gravity.y = 9.81F;
    physics.setStepper(traer::PositionBased{substeps});
    auto cloth = makeCloth(physics, {{0, 0, 0}, {1, 0, 0}, {0, 0, 1}, side, side}, {1e12, 0});
    for (std::size_t x = 0; x < cloth.columns; ++x) cloth.at(x, 0)->fixed = true;
    return cloth;
}

/// Time per frame of a 1 m cloth that falls from level, and its mean stretch over the first 5 s.
void stiff(benchmark::State& state) {
    const auto substeps = static_cast<int>(state.range(1));
    Measured physics(state, static_cast<int>(state.range(2)), [&](System& system) {
        stiffCloth(system, static_cast<int>(state.range(0)), substeps);
    });
    const bench::BulletCloth bullet(physics, substeps);
    const bool withBullet = state.range(0) <= 64;
    double stretch = 0;
    double bulletStretch = 0;
    for (int i = 0; i < 300; ++i) {
        physics.advance(frame);
        for (auto& s : physics.springs())
            stretch += std::abs(s->currentLength() / s->restLength - 1);
        if (withBullet) {
            bullet.step(frame);
            bulletStretch += bullet.meanStretch();
        }
    }
    state.counters["stretch"] = stretch / 300 / static_cast<double>(physics.springs().size());
    std::vector<bench::Runner> runners = {{"traer", [&] { physics.advance(frame); }}};
    if (withBullet) {
        state.counters["bullet_stretch"] = bulletStretch / 300;
        runners.emplace_back("bullet", [&] { bullet.step(frame); });
    }
    bench::race(state, 1, 5, runners);
}

/// Time per frame of a cloth that loses five springs in each, beside one that stays whole.
void tearing(benchmark::State& state) {
    System whole;
    whole.setThreads(1);
    stiffCloth(whole, 64, 10);
    Measured physics(state, 1, [](System& system) { stiffCloth(system, 64, 10); });
    std::mt19937 random(1);
    const auto tear = [&] {
        for (int i = 0; i < 5; ++i)
            physics.remove(physics.springs()[random() % physics.springs().size()]);
        physics.advance(frame);
    };
    bench::race(state, 1, 2, {{"traer", tear}, {"whole", [&] { whole.advance(frame); }}});
}

/// Time per disc per tick of a gas that fills 28% of its box.
void collisions(benchmark::State& state) {
    Measured physics(state, static_cast<int>(state.range(1)), [&](System& system) {
        const float side = scatter(system, state.range(0), true);
        for (auto& p : system.particles()) {
            p->radius = 3;
            p->velocity = glm::fract(p->position) * glm::vec3(60, 60, 0);
        }
        system.add(traer::Collisions{{1}});
        system.add(traer::Bounds{{0, 0, 0}, {side, side, 0}, {1}});
    });
    bench::race(state, physics.particles().size(), 2, {{"traer", [&] { physics.advance(frame); }}});
}

/// Time per living particle per tick, with a sixtieth of 100,000 replaced in each.
void emitter(benchmark::State& state) {
    Measured physics(state, 1, [](System& system) {
        system.add(traer::Emitter{{0, 0, 0}, 100'000, 1, {0, -9, 0}, {3, 3, 3}});
        for (int i = 0; i < 120; ++i) system.advance(frame);
    });
    bench::race(state, physics.particles().size(), 4, {{"traer", [&] { physics.advance(frame); }}});
}

constexpr int toolkitTurns = 21;
// clang-format off
BENCHMARK(barnesHut)->Name("barnes_hut")->ArgsProduct({{10'000, 100'000}, {2, 3}, {90, 40}, {1}})->Args({100'000, 2, 90, 2})->Iterations(toolkitTurns);
BENCHMARK(stiff)->ArgsProduct({{64}, {10, 30}, {1}})->ArgsProduct({{256}, {10}, {1, 2}})->Iterations(toolkitTurns);
BENCHMARK(tearing)->Iterations(toolkitTurns);
BENCHMARK(collisions)->ArgsProduct({{10'000, 100'000}, {1}})->Args({100'000, 2})->Iterations(toolkitTurns);
BENCHMARK(emitter)->Iterations(toolkitTurns);
// clang-format on

}  // namespace
