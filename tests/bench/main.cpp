#include <benchmark/benchmark.h>

#include <traer/traer.hpp>

int main(int count, char** words) {
    benchmark::Initialize(&count, words);
    if (benchmark::ReportUnrecognizedArguments(count, words)) return 1;
    benchmark::AddCustomContext("Instruction set", traer::instructionSet());
    benchmark::RunSpecifiedBenchmarks();
    benchmark::Shutdown();
}
