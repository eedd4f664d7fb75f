// Building and removing. `growth` is the time per particle at 16 times the size, over that at the
// size given: near 1 if the work is linear, and 16 if it is quadratic.

#include <traer/traer.hpp>

#include "tests/bench/heap.hpp"
#include "tests/bench/race.hpp"

namespace {

using System = traer::ParticleSystemF;

void buildChain(System& physics, std::size_t count) {
    auto last = physics.makeParticle();
    for (std::size_t i = 1; i < count; ++i) {
        last = physics.makeSpring(last, physics.makeParticle(), 1, 1, 1)->b;
    }
}

void removeInLoop(System& physics, std::size_t /*count*/) {
    for (auto& p : physics.particles()) physics.remove(p);
}

void removeFirstByIndex(System& physics, std::size_t /*count*/) {
    while (!physics.springs().empty()) physics.remove(physics.particles()[0]);
}

void growth(benchmark::State& state, void (*work)(System&, std::size_t)) {
    const auto perParticle = [work](std::size_t count) {
        System physics;
        if (work != buildChain) buildChain(physics, count);
        return bench::nanoseconds([&] { work(physics, count); }) / static_cast<double>(count);
    };
    const auto count = static_cast<std::size_t>(state.range(0));
    std::vector<double> times;
    std::vector<double> ratios;
    for ([[maybe_unused]] auto turn : state) {
        times.push_back(perParticle(16 * count));
        ratios.push_back(times.back() / perParticle(count));
    }
    state.counters["traer_ns"] = bench::median(times);
    state.counters["growth"] = bench::median(ratios);
}

/// Here `growth` is the heap after three million particles, over that after a hundred thousand.
void churn(benchmark::State& state) {
    for ([[maybe_unused]] auto turn : state) {
        const double before = bench::heapBytes();
        double early = 0;
        System physics;
        buildChain(physics, 1000);
        for (int i = 1; i <= 3'000'000; ++i) {
            physics.remove(physics.particles().front());
            physics.makeSpring(physics.particles().back(), physics.makeParticle(), 0, 0, 0);
            if (i % 100 == 0) physics.tick();
            if (i == 100'000) early = bench::heapBytes() - before;
        }
        state.counters["bytes"] = bench::heapBytes() - before;
        state.counters["growth"] = state.counters["bytes"] / early;
    }
}

constexpr int turns = 7;
BENCHMARK_CAPTURE(growth, build, buildChain)->Arg(60'000)->Iterations(turns);
BENCHMARK_CAPTURE(growth, remove_in_loop, removeInLoop)->Arg(60'000)->Iterations(turns);
BENCHMARK_CAPTURE(growth, remove_by_index, removeFirstByIndex)->Arg(60'000)->Iterations(turns);
BENCHMARK(churn)->Iterations(1);

}  // namespace
