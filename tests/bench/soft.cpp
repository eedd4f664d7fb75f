// Neighbours beside nanoflann, a dam break and an hourglass.

#include <nanoflann.hpp>
#include <random>

#include <traer/soft.hpp>

#include "tests/bench/race.hpp"

namespace {

/// A system's particles, as nanoflann reads them.
struct PointCloud {
    std::vector<glm::vec3> points;

    [[nodiscard]] std::size_t kdtree_get_point_count() const { return points.size(); }
    [[nodiscard]] float kdtree_get_pt(std::size_t i, std::size_t axis) const {
        return points[i][static_cast<int>(axis)];
    }
    template <class Box>
    bool kdtree_get_bbox(Box& /*box*/) const {
        return false;
    }
};

/// All pairs among 50,000 with about 22 neighbours each. Both sum the offsets to each one's
/// neighbours, and both build their search afresh. nanoflann does not sort what it finds.
template <int axes>
void neighbours(benchmark::State& state) {
    constexpr std::size_t count = 50'000;
    const float side = axes == 2 ? 84.5F : 21.0F;
    traer::ParticleSystemF physics;
    physics.setThreads(1);
    std::mt19937 random(1);
    const auto anywhere = [&] { return side * static_cast<float>(random() % 1'000'000) / 1e6F; };
    for (std::size_t i = 0; i < count; ++i)
        physics.makeParticle(1, {anywhere(), anywhere(), axes == 2 ? 0 : anywhere()});

    traer::Neighbours search(1);
    std::size_t pairs = 0, found = 0;
    const auto own = [&] {
        pairs = 0;
        search.forEachPair(
            physics, [&](traer::ParticleF& a, traer::ParticleF& b, const traer::Vec3F& offset) {
                a.force += offset;
                b.force -= offset;
                ++pairs;
            });
    };
    PointCloud cloud;
    std::vector<glm::vec3> sums(count);
    std::vector<std::pair<std::uint32_t, float>> nearby;
    const auto rival = [&] {
        copyPositions(physics, cloud.points);
        const nanoflann::KDTreeSingleIndexAdaptor<nanoflann::L2_Simple_Adaptor<float, PointCloud>,
                                                  PointCloud, axes>
            tree(axes, cloud);
        found = 0;
        for (std::size_t i = 0; i < count; ++i) {
            found += tree.radiusSearch(&cloud.points[i].x, 1, nearby, {32, 0, false}) - 1;
            for (const auto& other : nearby) sums[i] += cloud.points[other.first] - cloud.points[i];
        }
    };
    bench::race(state, count, 1, {{"traer", own}, {"nanoflann", rival}});
    state.counters["neighbours"] = 2.0 * static_cast<double>(pairs) / count;
    state.counters["nanoflann_neighbours"] = static_cast<double>(found) / count;
}
BENCHMARK(neighbours<2>)->Name("soft/neighbours/2D")->Iterations(15);
BENCHMARK(neighbours<3>)->Name("soft/neighbours/3D")->Iterations(15);

/// A square of 10,000 particles collapses in a tank, and settles 23 deep. The time is that of a
/// frame in the first ten seconds, and the rest is measured after a minute.
void damBreak(benchmark::State& state) {
    constexpr double spacing = 4, width = 1740, area = 400 * 400;
    traer::ParticleSystemF physics(1000, 0);
    physics.setThreads(1);
    if (state.range(0) > 0)
        physics.setStepper(traer::PositionBased{static_cast<int>(state.range(0))});
    makeBlock(physics, {0, -400, 0}, {400, 0, 0}, spacing);
    physics.add(traer::Liquid{spacing});
    physics.add(traer::Bounds{{0, -2000, 0}, {width, 0, 0}, {0, 0.1}});
    for ([[maybe_unused]] auto frame : state) physics.advance(1.0F / 60);
    float activity = 0;
    while (physics.time() < 60) activity = physics.advance(1.0F / 60);
    double height = 0;
    for (auto& p : physics.particles()) height -= p->position.y / 10'000.0;
    state.counters["compression"] = 1 - height / (area / width / 2);
    state.counters["rms_speed"] = activity / 100;
}
BENCHMARK(damBreak)->Name("soft/dam_break")->ArgName("substeps")->Arg(0)->Arg(4)->Iterations(600);

/// 20,000 grains run through a neck ten wide, from 140 deep. The time is that of a frame in the
/// first ten seconds.
void hourglass(benchmark::State& state) {
    traer::ParticleSystemF physics(1000, 0);
    physics.setThreads(static_cast<int>(state.range(0)));
    for (int row = 2; physics.particles().size() < 20'000; ++row) {
        const int most = std::min(79, 3 + row * 94 / 100);
        for (int i = -most; i <= most && physics.particles().size() < 20'000; ++i)
            physics.makeParticle(1, traer::Vec3F(5 * i, -5 * row, 0));
    }
    physics.add(traer::Sand{5});
    physics.add(traer::PolylineObstacle{{{24, 0},
                                         {400, -400},
                                         {400, -860},
                                         {-400, -860},
                                         {-400, -400},
                                         {-24, 0},
                                         {-400, 400},
                                         {-400, 860},
                                         {400, 860},
                                         {400, 400},
                                         {24, 0}}});
    double substeps = 0;
    for ([[maybe_unused]] auto frame : state) {
        physics.advance(1.0F / 60);
        substeps += physics.substeps();
    }
    state.counters["substeps"] = substeps / static_cast<double>(state.iterations());
}
BENCHMARK(hourglass)
    ->Name("soft/hourglass")
    ->ArgName("threads")
    ->Arg(1)
    ->Arg(2)
    ->Iterations(600)
    ->UseRealTime();

}  // namespace
