// Time per cell per drip of a 512 × 512 pond with 64 drips, whose rings all cover the whole grid,
// beside the direct loop in float. The argument is the threads.

#include <traer/water.hpp>

#include "tests/bench/race.hpp"

namespace {

void fillDirectly(const traer::Pond& pond, traer::Grid<float>& heights) {
    const glm::vec3 settings(pond.waveSpeed, pond.omega, pond.fade);
    for (int y = 0; y < heights.rows(); ++y) {
        for (int x = 0; x < heights.columns(); ++x) {
            float sum = 0;
            for (const auto& drip : pond.drips()) {
                const float delay =
                    glm::distance(glm::vec2(x, y), glm::vec2(drip.position)) / settings.x;
                const float since = static_cast<float>(drip.age) - delay;
                if (since < 0) continue;
                sum += static_cast<float>(drip.strength) * std::sin(settings.y * since) /
                       ((1 + delay) * (1 + settings.z * since));
            }
            heights(x, y) = sum;
        }
    }
}

void pond(benchmark::State& state) {
    traer::Pond water(100, 9, 0.5);
    water.setThreads(static_cast<int>(state.range(0)));
    for (int i = 0; i < 64; ++i) {
        water.drip({i * 37 % 512, i * 101 % 512});
        water.advance(0.05);
    }
    water.advance(8);
    traer::Grid<float> fast(512, 512);
    fast.corner = {-0.5, -0.5};
    traer::Grid<float> direct(512, 512);
    bench::race(state, std::size_t{512} * 512 * 64, 1,
                {{"traer", [&] { water.copyHeights(fast); }},
                 {"plain", [&] { fillDirectly(water, direct); }}});
    float peak = 0;
    float error = 0;
    for (std::size_t i = 0; i < std::size_t{512} * 512; ++i) {
        peak = std::max(peak, std::abs(direct.data()[i]));
        error = std::max(error, std::abs(fast.data()[i] - direct.data()[i]));
    }
    state.counters["error"] = error / peak;
}

BENCHMARK(pond)->Arg(1)->Arg(2)->Iterations(7);

}  // namespace
