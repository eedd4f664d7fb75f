// Times several ways of doing the same work in turns, so that all meet the same noise.
#pragma once

#include <benchmark/benchmark.h>

#include <algorithm>
#include <chrono>
#include <cstdint>
#include <cstring>
#include <functional>
#include <sstream>
#include <string>
#include <vector>

#include <traer/traer.hpp>

#include "tests/bench/heap.hpp"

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

/// One way of doing the work.
struct Runner {
    template <class Work>
    Runner(const char* title, Work work)
        : name(title), time([work](int repeats) { return nanoseconds(work, repeats); }) {}

    std::string name;
    std::function<double(int repeats)> time;
};

/// Reports each runner's median time per item as `NAME_ns`, and for each after the first, the
/// median of the turns' ratios of its time to the first's as `x_NAME`.
inline void race(benchmark::State& state, std::size_t items, int repeats,
                 const std::vector<Runner>& runners) {
    std::vector<std::vector<double>> times(runners.size());
    std::vector<std::vector<double>> ratios(runners.size());
    for ([[maybe_unused]] auto turn : state) {
        for (std::size_t i = 0; i < runners.size(); ++i) {
            runners[i].time(1);  // Each starts with a warm cache.
            times[i].push_back(runners[i].time(repeats));
            ratios[i].push_back(times[i].back() / times[0].back());
        }
    }
    for (std::size_t i = 0; i < runners.size(); ++i) {
        state.counters[runners[i].name + "_ns"] = median(times[i]) / static_cast<double>(items);
        if (i > 0) state.counters["x_" + runners[i].name] = median(ratios[i]);
    }
}

/// Enough repeats that a turn takes some milliseconds.
inline int repeatsFor(std::size_t items) {
    return static_cast<int>(std::max<std::size_t>(2, 2'000'000 / (items + 20)));
}

/// Builds a system, ticks it to a steady state, and reports its memory. When it ends it reports a
/// determinism hash of the positions, which no instruction set or thread count may change.
template <class T>
class Measured : public traer::BasicParticleSystem<T> {
public:
    template <class Build>
    Measured(benchmark::State& state, int threads, Build build) : state_(state) {
        const double before = heapBytes();
        this->setThreads(threads);
        build(static_cast<traer::BasicParticleSystem<T>&>(*this));
        for (int i = 0; i < 2; ++i) this->advance(T(1) / 60);
        state.counters["bytes"] = heapBytes() - before;
    }
    Measured(const Measured&) = delete;
    Measured& operator=(const Measured&) = delete;
    ~Measured() {  // NOLINT(bugprone-exception-escape): it can only run out of memory.
        std::uint64_t hash = 0xCBF2'9CE4'8422'2325U;  // FNV-1a.
        for (auto& p : this->particles()) {
            unsigned char bytes[sizeof p->position];
            std::memcpy(bytes, &p->position, sizeof bytes);
            for (const unsigned char byte : bytes) hash = (hash ^ byte) * 0x100'0000'01B3U;
        }
        std::ostringstream label;
        label << "hash=" << std::hex << (hash >> 32U);
        state_.SetLabel(label.str());
    }

private:
    benchmark::State& state_;
};

}  // namespace bench
