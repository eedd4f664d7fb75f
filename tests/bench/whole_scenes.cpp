// A frame of a whole scene, alone or beside a variant of it.

#include "tests/bench/race.hpp"
#include "tests/bench/scenes/scenes.hpp"

namespace {

using bench::Choice;

/// Races two scenes. The strains are means over the frames after that, and the label says whether
/// the two ended with the same determinism hash.
void raceScenes(benchmark::State& state, bench::Scene& scene, const char* name, bench::Scene& rival,
                int frames) {
    bench::race(state, 1, frames,
                {{"traer", [&] { scene.frame(); }}, {name, [&] { rival.frame(); }}});
    double strain = 0, rivalStrain = 0;
    constexpr int samples = 30;
    for (int i = 0; i < samples; ++i) {
        scene.frame();
        rival.frame();
        strain += scene.strain() / samples;
        rivalStrain += rival.strain() / samples;
    }
    state.counters["strain"] = strain;
    state.counters[std::string(name) + "_strain"] = rivalStrain;
    state.SetLabel(scene.hash() == rival.hash() ? "same bits" : "");
}

int framesFor(const Choice& choice) {
    // Or most turns would find it at rest.
    for (const char* const falling : {"dropped", "model", "net", "heap", "pool"}) {
        if (choice.name.rfind(falling, 0) == 0) return 1;
    }
    return choice.size < 10 ? 20'000 : choice.size < 100 || choice.name == "one_floor" ? 10 : 3;
}

void alone(benchmark::State& state, const Choice& choice) {
    const std::unique_ptr<bench::Scene> scene = bench::makeScene(choice);
    bench::race(state, 1, framesFor(choice), {{"traer", [&] { scene->frame(); }}});
    state.counters["strain"] = scene->strain();
}

/// `x_variant` is how many times as long the variant takes.
void variant(benchmark::State& state, const Choice& choice, const Choice& other) {
    raceScenes(state, *bench::makeScene(choice), "variant", *bench::makeScene(other),
               framesFor(choice));
}

const bool scenesRegistered = [] {
    constexpr int turns = 41;
    const auto nameOf = [](const Choice& choice) {
        return choice.name + "/" + std::to_string(choice.size) +
               (choice.threads > 1 ? "/threads" : "") + (choice.atDefaults ? "/defaults" : "");
    };
    const Choice choices[] = {{"bare", 64},         {"ball", 128},          {"shuffled", 128},
                              {"runge_kutta", 128}, {"clock", 128},         {"pendulum", 2},
                              {"tick", 256},        {"damped", 64},         {"woven", 64},
                              {"hook", 64},         {"auto_substeps", 128}, {"dormand_prince", 128},
                              {"dropped", 64},      {"dragged", 64}};
    for (const Choice& choice : choices)
        benchmark::RegisterBenchmark(("scene/" + nameOf(choice)).c_str(), alone, choice)
            ->Iterations(turns);
    const std::pair<Choice, Choice> others[] = {
        {{"bare", 64}, {"hand", 64}},        {{"bare", 64}, {"floor", 64}},
        {{"bare", 256, 2}, {"bare", 256}},   {{"ball", 256, 2}, {"ball", 256}},
        {{"bare", 64}, {"bare", 202}},       {{"ball", 128}, {"ball", 405}},
        {{"one_floor", 200}, {"tiles", 200}}};
    std::vector<std::pair<Choice, Choice>> variants(std::begin(others), std::end(others));
    // Each of these, and the size that has ten times its particles.
    const std::pair<Choice, int> everyday[] = {{{"model", 64}, 202},
                                               {{"model_stiff", 64}, 202},
                                               {{"model_on_mesh", 64}, 202},
                                               {{"model_folding", 64}, 202},
                                               {{"net", 128}, 405},
                                               {{"heap", 10'000}, 100'000},
                                               {{"heap_at_rest", 10'000}, 100'000},
                                               {{"pool", 22'400}, 224'000},
                                               {{"crowd", 50'000}, 500'000}};
    for (const auto& [choice, larger] : everyday) {
        const Choice atDefaults = {choice.name, choice.size, 1, true};
        for (const Choice& each : {choice, atDefaults})
            benchmark::RegisterBenchmark(("scene/" + nameOf(each)).c_str(), alone, each)
                ->Iterations(turns);
        variants.emplace_back(Choice{choice.name, choice.size, 2}, choice);
        variants.emplace_back(choice, Choice{choice.name, larger});
    }
    for (const auto& [choice, other] : variants) {
        benchmark::RegisterBenchmark(
            ("scene/" + nameOf(choice) + "/beside/" + nameOf(other)).c_str(), variant, choice,
            other)
            ->Iterations(turns);
    }
    return true;
}();

}  // namespace
