// The lattice's speed and accuracy, and how the solver's time grows.

#include <traer/fields.hpp>

#include "tests/bench/race.hpp"
#include "tests/support/cylinder.hpp"

namespace {

using traer::Boundary;

/// The same law on a periodic box, as a textbook writes it: a loop over cells, and over their nine
/// populations, in float.
class PlainLattice {
public:
    PlainLattice(int columns, int rows)
        : columns_(columns), rows_(rows), now_(at(0, rows, 0)), next_(now_) {}

    [[nodiscard]] float speed() const {
        float u = 0;
        for (int i = 0; i < 9; ++i) u += now_[at(0, 0, i)] * static_cast<float>(i % 3 - 1);
        return u;
    }
    void tick(float kept, float kick) {
        for (int y = 0; y < rows_; ++y) {
            const int lines[] = {(y + 1) % rows_, y, (y + rows_ - 1) % rows_};
            for (int x = 0; x < columns_; ++x) {
                const int places[] = {x + 1 < columns_ ? x + 1 : 0, x,
                                      x > 0 ? x - 1 : columns_ - 1};
                float density = 0, u = kick, v = 0, stretch = 0, shear = 0;
                for (int i = 0; i < 9; ++i) {
                    const float f = now_[at(places[i % 3], lines[i / 3], i)];
                    density += f;
                    u += f * cx[i];
                    v += f * cy[i];
                    stretch += f * (cx[i] * cx[i] - cy[i] * cy[i]);
                    shear += f * cx[i] * cy[i];
                }
                stretch = (stretch - (u * u - v * v)) * kept / 2;
                const float xx = u * u + stretch, yy = v * v - stretch,
                            xy = u * v + (shear - u * v) * kept;
                for (int i = 0; i < 9; ++i) {
                    next_[at(x, y, i)] =
                        weights[i] *
                        (density + 3 * (cx[i] * u + cy[i] * v) + 9 * cx[i] * cy[i] * xy +
                         (4.5F * cx[i] * cx[i] - 1.5F) * xx + (4.5F * cy[i] * cy[i] - 1.5F) * yy);
                }
            }
        }
        now_.swap(next_);
    }

private:
    static constexpr float cx[] = {-1, 0, 1, -1, 0, 1, -1, 0, 1},
                           cy[] = {-1, -1, -1, 0, 0, 0, 1, 1, 1};
    static constexpr float weights[] = {1.F / 36, 1.F / 9,  1.F / 36, 1.F / 9, 4.F / 9,
                                        1.F / 9,  1.F / 36, 1.F / 9,  1.F / 36};

    [[nodiscard]] std::size_t at(int x, int y, int i) const {
        return static_cast<std::size_t>(9L * (y * columns_ + x) + i);
    }

    int columns_, rows_;
    std::vector<float> now_, next_;
};

/// Time per cell per tick. `x_copy` is its share of the bandwidth of a copy of as many bytes. The
/// arguments are the side and the threads.
void lattice(benchmark::State& state) {
    constexpr int ticks = 4;
    const auto side = static_cast<int>(state.range(0));
    traer::LatticeBoltzmann flow({side, side, 1, Boundary::periodic()}, 0.02, 1);
    flow.setThreads(static_cast<int>(state.range(1)));
    flow.acceleration.x = 1e-5;
    PlainLattice plain(side, side);
    std::vector<float> from(9 * flow.domain.size(), 1), to = from;
    const auto tickPlainly = [&] {
        for (int i = 0; i < ticks; ++i) plain.tick(1 - 1 / 0.56F, 1e-5F);
    };
    const auto copy = [&] {
        for (int i = 0; i < ticks; ++i) {
            to = from;
            to.swap(from);
        }
    };
    bench::race(
        state, ticks * flow.domain.size(), side < 500 ? 10 : 1,
        {{"traer", [&] { flow.advanceTicks(ticks); }}, {"plain", tickPlainly}, {"copy", copy}});
    state.counters["speed_over_plain"] = flow.velocityAt({0, 0}).x / plain.speed();
}

BENCHMARK(lattice)->ArgsProduct({{256, 2048}, {1, 2}})->Iterations(9);

/// Schäfer and Turek's case 2D-2, whose Strouhal number is from 0.295 to 0.305. The argument is the
/// cells across the cylinder.
void strouhal(benchmark::State& state) {
    const auto across = static_cast<int>(state.range(0));
    const double cell = 0.1 / across;
    const traer::Sides sides(Boundary::parabolicInflow(1), Boundary::open(), Boundary::noSlip(),
                             Boundary::noSlip());
    for ([[maybe_unused]] auto turn : state) {
        traer::LatticeBoltzmann flow({22 * across, 41 * across / 10, cell, sides}, 0.001,
                                     0.04 * cell);
        flow.domain.block(traer::Sphere{{0.2, 0.2, 0}, 0.05});
        const auto times =
            support::sheddingTimes(flow, {0.4, 0.2}, static_cast<int>(9 / flow.tickLength()), 0.1);
        state.counters["strouhal"] = support::lastFrequency(times) * 0.1;
    }
}

BENCHMARK(strouhal)->Arg(20)->Arg(40)->Iterations(1);

/// Time per cell of a solve to 1e-8 around an obstacle, on one thread.
void poisson(benchmark::State& state) {
    std::vector<traer::Poisson> fields;
    std::vector<bench::Runner> runners;
    for (const int side : {128, 256, 512, 1024}) {
        traer::Poisson& field =
            fields.emplace_back(traer::Domain(side, side, 1.0 / side, Boundary::fixed(0)));
        field.setThreads(1);
        field.potential.block(traer::Sphere{{0.6, 0.5, 0}, 0.15});
        field.source.add({0.3, 0.4}, 0.1, 1);
    }
    for (traer::Poisson& field : fields) {
        const std::string side = std::to_string(field.source.columns());
        state.counters["iterations_" + side] = field.solve().iterations;
        runners.emplace_back(side.c_str(), [] {}).time = [&field](int /*repeats*/) {
            return bench::nanoseconds([&] { field.solve(); }) /
                   static_cast<double>(field.source.size());
        };
    }
    bench::race(state, 1, 1, runners);
}

BENCHMARK(poisson)->Iterations(7);

/// Time per cell of a step with one dye. The argument is the threads.
void smoke(benchmark::State& state) {
    traer::Fluid air({256, 256});
    air.setThreads(static_cast<int>(state.range(0)));
    air.dyes[0].buoyancy = 20;
    air.dyes[0].add({128, 200}, 30, 1);
    bench::race(state, air.domain.size(), 5, {{"traer", [&] { air.advance(0.05); }}});
}

BENCHMARK(smoke)->Arg(1)->Arg(2)->Iterations(9);

/// Bytes per cell, once each has stepped.
void fieldMemory(benchmark::State& state) {
    const traer::Domain domain(512, 512);
    const auto measure = [&](const char* name, auto make) {
        const double before = bench::heapBytes();
        auto field = make();
        field.advance(0.1);
        state.counters[name] = (bench::heapBytes() - before) / static_cast<double>(domain.size());
    };
    for ([[maybe_unused]] auto turn : state) {
        measure("lattice", [&] { return traer::LatticeBoltzmann(domain, 1, 0.1); });
        measure("wave", [&] { return traer::Wave(domain, 1); });
        measure("heat", [&] { return traer::Heat(domain, 1); });
        measure("fluid", [&] { return traer::Fluid(domain); });
    }
}

BENCHMARK(fieldMemory)->Iterations(1);

}  // namespace
