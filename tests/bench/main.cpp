#include <benchmark/benchmark.h>

#include <string>

#include <traer/traer.hpp>

#ifdef TRAER_HIGHWAY
#include <hwy/targets.h>
#endif

int main(int count, char** words) {
    benchmark::Initialize(&count, words);
#ifdef TRAER_HIGHWAY
    // Better targets have lower numbers.
    if (count == 2 && std::string(words[1]) == "--no-avx512") {
        hwy::DisableTargets(HWY_AVX2 - 1);
        --count;
    }
#endif
    if (benchmark::ReportUnrecognizedArguments(count, words)) return 1;
    benchmark::AddCustomContext("Instruction set", traer::instructionSet());
    benchmark::RunSpecifiedBenchmarks();
    benchmark::Shutdown();
}
