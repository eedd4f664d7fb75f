// Awkward scenes, each beside an even one of the same size. `x_uneven` is the ratio of their times.

#include <random>

#include <traer/physics.hpp>
#include <traer/time.hpp>

#include "tests/bench/race.hpp"

namespace uneven {
namespace {

using System = traer::ParticleSystemF;

constexpr float tickLength = 1.0F / 60;
constexpr int count = 10'000;

/// Discs of radius 3 that fill 28% of a square.
System gas() {
    System physics(0, 0);
    physics.setThreads(1);
    physics.setStepper(traer::PositionBased{10});
    std::mt19937 random(1);
    const auto next = [&] { return static_cast<float>(random() >> 8U) / 0x1p24F; };
    for (int i = 0; i < count; ++i) {
        const auto p = physics.makeParticle(1, {1000 * next(), 1000 * next(), 0});
        p->radius = 3;
        p->velocity = {60 * next() - 30, 60 * next() - 30, 0};
    }
    return physics;
}

/// A rebuild and a search round each particle. The argument is how many of them are far away.
void strays(benchmark::State& state) {
    const System even = gas(), uneven = gas();
    for (std::size_t i = 0; i < static_cast<std::size_t>(state.range(0)); ++i)
        uneven.particles()[i]->position += glm::vec3(1e6F);
    traer::SpatialHashF hash;
    const auto search = [&](const System& physics) {
        hash.rebuild(physics);
        for (auto& p : physics.particles()) benchmark::DoNotOptimize(hash.within(p->position, 10));
    };
    bench::race(state, count, 1,
                {{"even", [&] { search(even); }}, {"uneven", [&] { search(uneven); }}});
}

/// A frame of a gas beside one disc whose radius is the argument.
void giant(benchmark::State& state) {
    System even = gas(), uneven = gas();
    const auto radius = static_cast<float>(state.range(0));
    const auto planet = uneven.makeParticle(1, 500, 1000 + radius);
    planet->radius = radius;
    planet->fixed = true;
    even.add(traer::Collisions{});
    uneven.add(traer::Collisions{});
    bench::race(state, count, 1,
                {{"even", [&] { even.advance(tickLength); }},
                 {"uneven", [&] { uneven.advance(tickLength); }}});
}

/// Frames of a burst from one point, as many as the argument, beside those of a gas.
void burst(benchmark::State& state) {
    System even = gas();
    even.add(traer::Collisions{});
    const auto play = [&](System& physics) {
        for (int i = 0; i < state.range(0); ++i) physics.advance(tickLength);
    };
    const auto explode = [&] {
        const double before = bench::heapBytes();
        System physics(0, 0);
        physics.setThreads(1);
        physics.setStepper(traer::PositionBased{10});
        physics.add(traer::Collisions{});
        const auto emitter = physics.add(traer::Emitter{{0, 0, 0}, 0, 99, {0, 0, 0}, {90, 90, 0}});
        emitter->radius = 3;
        emitter->burst(count);
        physics.advance(tickLength);
        play(physics);
        state.counters["bytes"] = bench::heapBytes() - before;
    };
    bench::race(state, count * static_cast<std::size_t>(state.range(0)), 1,
                {{"even", [&] { play(even); }}, {"uneven", explode}});
}

/// A frame of 20 blobs, after as many as the argument have come and gone.
void blobs(benchmark::State& state) {
    const auto scene = [](std::int64_t gone) {
        System physics(0, 0);
        physics.setStepper(traer::PositionBased{10});
        for (std::int64_t i = 0; i < gone + 20; ++i) {
            const auto ring = makeRing(physics, traer::Vec3(0), 20, 16, {500, 5});
            physics.add(traer::Pressure{ring.particles, 100});
            physics.add(traer::Bending{ring.particles, 100, true});
            if (i >= gone) continue;
            for (const auto& p : ring.particles) physics.remove(p);
        }
        return physics;
    };
    System even = scene(0), uneven = scene(state.range(0));
    bench::race(state, 1, 5,
                {{"even", [&] { even.advance(tickLength); }},
                 {"uneven", [&] { uneven.advance(tickLength); }}});
}

/// A tick of the ports' dialect that replaces one of 100 particles, after many have been replaced.
void portsChurn(benchmark::State& state) {
    traer::physics::ParticleSystem even, uneven;
    const auto replace = [](traer::physics::ParticleSystem& physics) {
        physics.makeParticle();
        if (physics.numberOfParticles() > 100) physics.removeParticle(0);
    };
    uneven.native().makeParticle();
    for (int i = 0; i < 100; ++i) replace(even);
    for (int i = 0; i < 200'000; ++i) replace(uneven);
    bench::race(state, 1, 20,
                {{"even",
                  [&] {
                      replace(even);
                      even.tick();
                  }},
                 {"uneven", [&] {
                      replace(uneven);
                      uneven.tick();
                  }}});
}

/// Refusing an endless step of 400 hard discs, beside taking one of about 2,000 contacts.
void refusal(benchmark::State& state) {
    traer::HardDiscs table({0, 0}, {200, 200});
    for (int i = 0; i < 400; ++i) {
        const traer::Vec2 place(i % 20, i / 20);
        table.discs.push_back({place * 10.0 + 5.0, {std::cos(i), std::sin(i)}, 3});
    }
    const auto endless = [&] {
        try {
            table.advance(1e9);
        } catch (const std::runtime_error&) {
            state.counters["refused"] = 1;
        }
    };
    bench::race(state, 1, 1, {{"even", [&] { table.advance(30); }}, {"uneven", endless}});
}

BENCHMARK(strays)->Name("uneven_strays")->Arg(1)->Arg(count / 2)->Iterations(5);
BENCHMARK(giant)->Name("uneven_giant")->Arg(1000)->Arg(1'000'000)->Iterations(5);
BENCHMARK(burst)->Name("uneven_burst")->Arg(1)->Arg(30)->Iterations(3);
BENCHMARK(blobs)->Name("uneven_blobs")->Arg(1500)->Iterations(5);
BENCHMARK(portsChurn)->Name("uneven_ports")->Iterations(5);
BENCHMARK(refusal)->Name("uneven_refusal")->Iterations(3);

}  // namespace
}  // namespace uneven
