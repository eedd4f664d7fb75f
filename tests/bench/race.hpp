// Times two ways of doing the same work in turns, so that both meet the same noise.
#pragma once

#include <benchmark/benchmark.h>

#include <algorithm>
#include <chrono>
#include <vector>

namespace bench {

/// The mean time of `repeats` calls, in nanoseconds.
template <class Work>
double nanoseconds(Work&& work, int repeats = 1) {
    const auto start = std::chrono::steady_clock::now();
    for (int i = 0; i < repeats; ++i) work();
    const auto elapsed = std::chrono::steady_clock::now() - start;
    return std::chrono::duration<double, std::nano>(elapsed).count() / repeats;
}

inline double median(std::vector<double> values) {
    std::sort(values.begin(), values.end());
    return values[values.size() / 2];
}

/// Reports each side's median time per item, and the median of the turns' ratios.
template <class Plain, class Traer>
void race(benchmark::State& state, std::size_t items, Plain plain, Traer traer) {
    const int repeats = static_cast<int>(std::max<std::size_t>(2, 1'000'000 / (items + 20)));
    std::vector<double> plainTimes;
    std::vector<double> traerTimes;
    std::vector<double> ratios;
    for ([[maybe_unused]] auto turn : state) {
        plain();  // Each side starts with a warm cache.
        plainTimes.push_back(nanoseconds(plain, repeats));
        traer();
        traerTimes.push_back(nanoseconds(traer, repeats));
        ratios.push_back(plainTimes.back() / traerTimes.back());
    }
    state.counters["plain_ns"] = median(plainTimes) / static_cast<double>(items);
    state.counters["traer_ns"] = median(traerTimes) / static_cast<double>(items);
    state.counters["speedup"] = median(ratios);
}

}  // namespace bench
