// Saving and loading, beside building the same scene: a square net with two springs a particle.

#include <filesystem>
#include <fstream>
#include <map>

#include <traer/files.hpp>

#include "tests/bench/race.hpp"

namespace {

/// It has been stepped, so that no column of its particles' motion is all alike.
template <class T>
void shake(traer::BasicParticleSystem<T>& physics) {
    T phase = 0;
    for (auto& p : physics.particles())
        p->velocity = {std::sin(++phase), std::cos(phase), phase * T(1e-6)};
    physics.tick();
}

/// In nanoseconds a particle. Each starts with fresh memory, as a sketch does.
template <class T>
std::map<std::string, double> timesOfFiles(int side) {
    const std::string path =
        (std::filesystem::temp_directory_path() / "traer-bench.traer").string();
    traer::BasicParticleSystem<T> physics, loaded;
    std::map<std::string, double> times;
    times["build"] = bench::nanoseconds([&] {
        makeGrid(physics, {{0, 0, 0}, {9e3, 0, 0}, {0, 9e3, 0}, side, side}, {});
    });
    shake(physics);
    std::ofstream nowhere("/dev/null", std::ios::binary);
    times["encode"] = bench::nanoseconds([&] { save(physics, nowhere); });
    times["save"] = bench::nanoseconds([&] { save(physics, path); });
    times["load"] = bench::nanoseconds([&] { load(loaded, path); });
    times["both"] = times["save"] + times["load"];
    times["bytes"] = static_cast<double>(std::filesystem::file_size(path));
    std::filesystem::remove(path);
    for (auto& time : times) time.second /= side * side;
    return times;
}

/// `x_NAME` is a time over that of building. `growth` is the time to save and load a particle of a
/// million, over that of a hundred thousand. `encode` is a save with no disk.
template <class T>
void files(benchmark::State& state) {
    std::map<std::string, std::vector<double>> taken;
    for ([[maybe_unused]] auto turn : state) {
        auto large = timesOfFiles<T>(1000), small = timesOfFiles<T>(316);
        for (const std::string name : {"encode", "save", "load", "both"})
            taken["x_" + name].push_back(large[name] / large["build"]);
        taken["build_ns"].push_back(large["build"]);
        taken["bytes"].push_back(large["bytes"]);
        taken["growth"].push_back(large["both"] / small["both"]);
    }
    for (const auto& [name, values] : taken) state.counters[name] = bench::median(values);
}

BENCHMARK_TEMPLATE(files, float)->Iterations(7);
BENCHMARK_TEMPLATE(files, double)->Iterations(7);

}  // namespace
