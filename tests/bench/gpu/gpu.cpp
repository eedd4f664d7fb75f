// The GPU's fluids, beside their twins on one core and a plain copy on the same device.

#include <benchmark/benchmark.h>

#include <cmath>
#include <iostream>
#include <optional>
#include <string>

#include <traer/gpu.hpp>

#include "tests/bench/race.hpp"
#include "traer/gpu/gl/gpu.hpp"

namespace {

namespace gl = traer::detail::gl;
namespace gpu = traer::gpu;
using traer::Boundary;
using traer::Vec2;

constexpr double latticeBytes = 72;  // A tick reads nine floats, and writes nine.

/// Copies as many bytes as a lattice has, in the widest texels.
class PlainCopy {
public:
    explicit PlainCopy(int side) {
        const gl::Gpu::Scope scope(*gpu_);
        const gl::Size size{side * 3 / 2, side * 3 / 2};
        std::vector<float> numbers(4 * size.count());
        // A device may compress what is even.
        for (std::size_t i = 0; i < numbers.size(); ++i)
            numbers[i] = std::sin(static_cast<float>(i % 9973));
        texture_ = gpu_->upload(size, gl::Format::rgba32f, numbers.data());
    }
    void run(int times) {
        static constexpr gl::Pass pass{"copy", {gl::Format::rgba32f}, {R"(
uniform sampler2D from;
void run(ivec2 at) { out0 = texelFetch(from, at, 0); }
)"}};
        const gl::Gpu::Scope scope(*gpu_);
        for (int i = 0; i < times; ++i)
            texture_ = gpu_->run(pass, texture_->size, {{"from", texture_}});
    }

private:
    std::shared_ptr<gl::Gpu> gpu_ = gl::Gpu::current();
    gl::Texture texture_;
};

/// Work on the GPU, timed until that has finished.
template <class Work>
bench::Runner onGpu(const char* name, double stepsEach, Work work) {
    bench::Runner runner(name, [] {});
    runner.time = [=](int /*repeats*/) {
        // The device slows its clocks during the CPU's turn, and takes a while to raise them.
        const auto warm = std::chrono::steady_clock::now() + std::chrono::milliseconds(400);
        double once = 0;
        while (std::chrono::steady_clock::now() < warm) {
            once = bench::nanoseconds([&] {
                work();
                gpu::finish();
            });
        }
        // Enough that the wait at the end does not count.
        const int times = static_cast<int>(std::clamp(5e7 / once, 1.0, 200.0));
        return bench::nanoseconds([&] {
                   for (int i = 0; i < times; ++i) work();
                   gpu::finish();
               }) /
               (times * stepsEach);
    };
    return runner;
}

/// Races them, and adds millions of cells a second, and the copy's gigabytes a second.
void raceCells(benchmark::State& state, int side, const bench::Runner& device,
               const bench::Runner& core) {
    PlainCopy copy(side);
    bench::race(state, static_cast<std::size_t>(side) * static_cast<std::size_t>(side), 1,
                {device, core, onGpu("copy", 8, [&] { copy.run(8); })});
    for (const std::string name : {"gpu", "cpu", "copy"}) {
        state.counters[name + "_Mcells"] = 1e3 / state.counters[name + "_ns"];
        state.counters.erase(name + "_ns");
    }
    state.counters["copy_GB"] = latticeBytes * state.counters["copy_Mcells"] / 1e3;
}

/// A wind tunnel with a cylinder, stirred in each frame of 16 ticks. `x_copy` is its share of the
/// copy's bandwidth.
void gpuLattice(benchmark::State& state) {
    constexpr int ticks = 16;
    const auto side = static_cast<int>(state.range(0));
    traer::Domain tunnel(
        side, side, 1,
        {Boundary::inflow(0.08), Boundary::open(), Boundary::noSlip(), Boundary::noSlip()});
    tunnel.block(traer::Sphere{{side / 4.0, side / 2.0, 0}, side / 16.0});
    traer::LatticeBoltzmann twin(tunnel, 0.02, 1);
    twin.setThreads(1);
    twin.setVelocity([](Vec2 p) { return Vec2(0.08, 0) + 0.01 * glm::sin(Vec2(p.y, p.x) / 9.0); });
    gpu::LatticeBoltzmann water(twin);
    const auto frame = [side](auto& flow) {
        flow.stir(Vec2(0.6, 0.4) * (1.0 * side), side / 20.0, {0, 0.1}, 0.3);
        flow.advanceTicks(ticks);
    };
    bench::Runner core("cpu", [] {});
    core.time = [&](int /*repeats*/) { return bench::nanoseconds([&] { frame(twin); }) / ticks; };
    raceCells(state, side,
              onGpu("gpu", ticks,
                    [&] {
                        frame(water);
                        static_cast<void>(water.vorticityTexture());
                    }),
              core);
}

/// A buoyant dye under an obstacle, with a hand that stirs and adds to it in each step.
void gpuFluid(benchmark::State& state) {
    const int side = std::min(static_cast<int>(state.range(0)), 4095);
    traer::Domain room(side, side, 1.0 / side, {{}, {}, Boundary::open(), {}});
    room.block(traer::Sphere{{0.5, 0.4, 0}, 0.08});
    const auto frame = [](auto& air, int& step) {
        const double t = ++step / 60.0;
        const Vec2 hand(0.5 + 0.2 * std::sin(2 * t), 0.75);
        air.stir(hand, 0.05, {0.4 * std::cos(2 * t), -0.3}, 0.5);
        air.dyes[0].add(hand, 0.05, 0.1);
        air.advance(1.0 / 60);
    };
    gpu::Fluid air(room);
    air.dyes[0].buoyancy = air.dyes[0].fade = 0.5;
    int step = 0;
    const auto start = std::chrono::steady_clock::now();
    while (step < 120 && std::chrono::steady_clock::now() - start < std::chrono::seconds(3))
        frame(air, step);
    traer::Fluid twin = air.toCpu();
    twin.setThreads(1);
    int twinStep = step;
    raceCells(state, side, onGpu("gpu", 1, [&] { frame(air, step); }),
              {"cpu", [&] { frame(twin, twinStep); }});
    state.counters["iterations"] = air.convergence().iterations;
}

BENCHMARK(gpuLattice)->RangeMultiplier(2)->Range(256, 4096)->Iterations(3);
BENCHMARK(gpuFluid)->RangeMultiplier(2)->Range(256, 4096)->Iterations(3);

}  // namespace

int main(int count, char** words) try {
    benchmark::Initialize(&count, words);
    const std::string choice = count == 2 ? words[1] : "";
    if (choice == "--fragment" || choice == "--compute") {
        gpu::setShaders(choice == "--compute" ? gpu::Shaders::compute : gpu::Shaders::fragment);
        --count;
    }
    if (benchmark::ReportUnrecognizedArguments(count, words)) return 1;
    gpu::allowSoftware();
    const gpu::Context context;
    const gpu::Device device = gpu::currentDevice();
    benchmark::AddCustomContext("Device", device.name + ", " + device.version);
    benchmark::AddCustomContext("Shaders",
                                device.shaders == gpu::Shaders::compute ? "compute" : "fragment");
    benchmark::AddCustomContext("Instruction set", traer::instructionSet());
    benchmark::RunSpecifiedBenchmarks();
    benchmark::Shutdown();
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
