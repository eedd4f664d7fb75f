// The cost of a tick per link, beside a plain scalar loop over heap-allocated doubles.
// The arguments are the size and the number of threads.

#include <traer/processing.hpp>

#include "tests/bench/bullet_cloth.hpp"
#include "tests/bench/race.hpp"
#include "tests/bench/scenes/numbering.hpp"
#include "tests/support/plain_system.hpp"

namespace {

using Plain = support::PlainSystem<double>;

using bench::numbering;

/// A square sheet hung from its top edge, with a spring to each neighbour.
template <bool shuffled>
struct Sheet {
    template <class System>
    static void build(System& physics, std::size_t side) {
        using T = typename System::Scalar;
        physics.gravity = {0, 0.05 / static_cast<double>(side), 0.02 / static_cast<double>(side)};
        physics.drag = T(0.1);
        std::vector<decltype(physics.makeParticle(1, {}))> grid(side * side);
        for (const std::size_t i : numbering(grid.size(), shuffled)) {
            grid[i] = physics.makeParticle(1, {i % side, i / side, 0});
            grid[i]->fixed = i < side;
        }
        for (const std::size_t link : numbering(2 * grid.size(), shuffled)) {
            const std::size_t i = link / 2;
            if (link % 2 == 0 && i % side != 0)
                physics.makeSpring(grid[i - 1], grid[i], T(0.1), T(0.1), 1);
            if (link % 2 == 1 && i >= side)
                physics.makeSpring(grid[i - side], grid[i], T(0.1), T(0.1), 1);
        }
    }
};
using Cloth = Sheet<false>;
using Irregular = Sheet<true>;

/// Particles that all repel each other.
struct Pairs {
    template <class System>
    static void build(System& physics, std::size_t count, bool linked = true) {
        std::vector<decltype(physics.makeParticle(1, {}))> all;
        for (std::size_t i = 0; i < count; ++i) {
            all.push_back(physics.makeParticle(1, {i * 7 % 101, i * 13 % 103, i * 17 % 107}));
            for (std::size_t j = 0; linked && j < i; ++j)
                physics.makeAttraction(all[i], all[j], -1, 5);
        }
    }
};

/// A bob on a spring: the smallest scene, where a tick's fixed costs show.
struct Pendulum {
    template <class System>
    static void build(System& physics, std::size_t /*size*/) {
        using T = typename System::Scalar;
        physics.gravity.y = T(0.01);
        physics.drag = T(0.1);
        const auto anchor = physics.makeParticle(1, {0, 0, 0});
        anchor->fixed = true;
        physics.makeSpring(anchor, physics.makeParticle(1, {0, 75, 0}), T(0.1), T(0.1), 75);
    }
};

enum class Variant { plain, bullet, rungeKutta, classic, manyBody };

template <class Scene, class T, Variant variant = Variant::plain>
void tick(benchmark::State& state) {
    const auto size = static_cast<std::size_t>(state.range(0));
    bench::tidyHeap();
    Plain plain({0, 0, 0}, traer::defaultDrag);
    Scene::build(plain, size);
    bench::Measured<T> physics(state, static_cast<int>(state.range(1)), [&](auto& system) {
        if constexpr (variant == Variant::classic) {
            system = std::move(traer::processing::ParticleSystem().native());
            system.setThreads(static_cast<int>(state.range(1)));
        }
        if constexpr (variant == Variant::rungeKutta) system.setStepper(traer::RungeKutta4{});
        if constexpr (variant == Variant::manyBody) {
            Scene::build(system, size, false);
            system.addForce(traer::ManyBody{-1, 5, 0});
        } else {
            Scene::build(system, size);
        }
    });
    if (variant == Variant::rungeKutta || variant == Variant::classic)
        plain.method = Plain::Method::rungeKutta4;

    std::vector<bench::Runner> runners = {
        {"traer", [&] { benchmark::DoNotOptimize(physics.tick()); }},
        {"plain", [&] { benchmark::DoNotOptimize(plain.tick()); }}};
    if constexpr (variant == Variant::bullet) {
        runners.emplace_back("bullet", [cloth = std::make_shared<bench::BulletCloth>(physics, 1)] {
            cloth->step(1);
        });
    }
    const std::size_t links = plain.springs.size() + plain.attractions.size();
    bench::race(state, links, bench::repeatsFor(links), runners);
}

/// A cloth at rest, beside the same cloth in motion. With the argument 1, every speed has decayed
/// to a subnormal number, which is the worst case; with 0, to zero.
void rest(benchmark::State& state) {
    traer::ParticleSystemF moving;
    moving.setThreads(1);
    Cloth::build(moving, 256);
    bench::Measured<float> resting(state, 1, [&](auto& system) {
        Cloth::build(system, 256);
        system.gravity = {0, 0, 0};
        for (auto& p : system.particles())
            p->velocity = glm::vec3(state.range(0) == 1 ? 1e-41F : 0);
    });
    bench::race(state, moving.springs().size(), 10,
                {{"traer", [&] { resting.tick(); }}, {"moving", [&] { moving.tick(); }}});
}

/// The time per spring of a cloth 1,000 a side, beside that of one 256 a side.
void scaling(benchmark::State& state) {
    traer::ParticleSystemF small;
    small.setThreads(1);
    Cloth::build(small, 256);
    bench::Measured<float> large(state, 1, [](auto& system) { Cloth::build(system, 1000); });
    const double ticks =
        static_cast<double>(large.springs().size()) / static_cast<double>(small.springs().size());
    bench::Runner smallRunner("small", [&] { small.tick(); });
    smallRunner.time = [time = smallRunner.time, ticks](int repeats) {
        return ticks * time(10 * repeats);
    };
    bench::race(state, large.springs().size(), 2, {smallRunner, {"traer", [&] { large.tick(); }}});
}

constexpr int clothTurns = 31;
// clang-format off
BENCHMARK(tick<Cloth, double>)->Name("cloth/double")->ArgsProduct({{32, 256}, {1}})->Args({256, 2})->Iterations(clothTurns);
BENCHMARK(tick<Cloth, float>)->Name("cloth/float")->ArgsProduct({{32, 256}, {1}})->Args({256, 2})->Iterations(clothTurns);
BENCHMARK(tick<Cloth, float>)->Name("cloth/float")->ArgsProduct({{1000}, {1, 2}})->Iterations(7);
BENCHMARK(tick<Cloth, float, Variant::bullet>)->Name("bullet/float")->Args({256, 1})->Iterations(7);
BENCHMARK(tick<Irregular, float>)->Name("irregular/float")->ArgsProduct({{256}, {1, 2}})->Iterations(clothTurns);
BENCHMARK(tick<Cloth, double, Variant::rungeKutta>)->Name("rk4/double")->Args({256, 1})->Iterations(11);
BENCHMARK(tick<Cloth, float, Variant::classic>)->Name("rk4/classic")->ArgsProduct({{256}, {1, 2}})->Iterations(11);
BENCHMARK(tick<Pairs, double>)->Name("pairs/double")->Args({1000, 1})->Iterations(clothTurns);
BENCHMARK(tick<Pairs, float>)->Name("pairs/float")->ArgsProduct({{1000}, {1, 2}})->Iterations(clothTurns);
BENCHMARK(tick<Pairs, double, Variant::manyBody>)->Name("many_body/double")->Args({1000, 1})->Iterations(clothTurns);
BENCHMARK(tick<Pairs, float, Variant::manyBody>)->Name("many_body/float")->ArgsProduct({{1000}, {1, 2}})->Iterations(clothTurns);
BENCHMARK(tick<Pendulum, double>)->Name("pendulum/double")->Args({2, 1})->Iterations(clothTurns);
BENCHMARK(rest)->Arg(0)->Arg(1)->Iterations(clothTurns);
BENCHMARK(scaling)->Iterations(15);
// clang-format on

}  // namespace
