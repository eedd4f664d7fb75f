// Obstacles that change shape beside ones that are made afresh, and the cost of listening.

#include <traer/sense.hpp>
#include <traer/soft.hpp>

#include "tests/bench/race.hpp"
#include "tests/support/runner.hpp"

namespace {

constexpr float frameTime = 1.0F / 60;

/// Each turn takes in a new shape and ticks once, which refits or builds the tree of boxes.
void runningFigure(benchmark::State& state) {
    const support::Runner runner;
    const std::vector<traer::Vec3> poses[] = {runner.verticesAt(1),
                                              runner.verticesAt(1 + frameTime)};
    traer::ParticleSystemF moved(0, 0), rebuilt(0, 0);
    for (traer::ParticleSystemF* physics : {&moved, &rebuilt}) {
        physics->setThreads(1);
        physics->makeParticle(1, 1.5F, 0, 1);
    }
    const auto figure = moved.add(traer::MeshObstacle{poses[0], runner.indices});
    std::size_t turn = 0;
    const auto own = [&] {
        figure->setVertices(poses[++turn % 2]);
        moved.advance(frameTime);
    };
    const auto afresh = [&] {
        const auto once = rebuilt.add(traer::MeshObstacle{poses[0], runner.indices});
        rebuilt.advance(frameTime);
        rebuilt.remove(once);
    };
    bench::race(state, 1, 10, {{"setVertices", own}, {"rebuild", afresh}});
}
BENCHMARK(runningFigure)->Name("sense/mesh")->Iterations(20);

/// Three people of a head, a trunk and four limbs, as a camera's mask has them.
std::vector<std::uint8_t> peopleAt(double time) {
    std::vector<std::uint8_t> mask(std::size_t{640} * 480);
    const auto limb = [&](traer::Vec2 from, double angle, double length, double radius) {
        const traer::Vec2 way(std::sin(angle), std::cos(angle));
        for (std::size_t i = 0; i < mask.size(); ++i) {
            const std::size_t row = i / 640;
            const traer::Vec2 to = traer::Vec2(i % 640, row) - from;
            const double along = std::clamp(glm::dot(to, way), 0.0, length);
            if (glm::distance(to, way * along) < radius) mask[i] = 255;
        }
    };
    for (const double x : {120, 320, 520}) {
        const double middle = x + 100 * time, swing = std::sin(6 * time + x);
        limb({middle, 90}, 0, 0, 28);
        limb({middle, 155}, 0, 110, 38);
        for (const double side : {-1, 1}) {
            limb({middle + 35 * side, 145}, side * (0.6 + 0.4 * swing), 110, 11);
            limb({middle + 20 * side, 280}, side * (0.15 + 0.1 * swing), 170, 16);
        }
    }
    return mask;
}

/// Beside counting the solid pixels, which is the least that a new picture can cost.
void silhouette(benchmark::State& state) {
    const std::vector<std::uint8_t> masks[] = {peopleAt(0), peopleAt(1.0 / 30)};
    traer::ParticleSystemF physics(0, 0);
    physics.setThreads(1);
    physics.makeParticle(1, 5, 5);
    const auto camera = physics.add(traer::BitmapObstacle{640, 480});
    std::size_t turn = 0;
    const auto own = [&] {
        camera->setPixels(masks[++turn % 2]);
        physics.advance(frameTime);
    };
    const auto count = [&] {
        benchmark::DoNotOptimize(std::count(masks[0].begin(), masks[0].end(), 255));
    };
    bench::race(state, 1, 10, {{"count", count}, {"setPixels", own}});
}
BENCHMARK(silhouette)->Name("sense/bitmap")->Iterations(20);

/// A frame of a heap of 2,000 discs, with all of its contacts read.
void listening(benchmark::State& state) {
    traer::ParticleSystemF deaf(1000, 0), sensed(1000, 0), gauged(1000, 0);
    for (traer::ParticleSystemF* physics : {&deaf, &sensed, &gauged}) {
        physics->setThreads(1);
        physics->add(traer::Bounds{{0, 0, 0}, {1000, 500, 0}, {0, 0.3}});
        physics->add(traer::Collisions{{0, 0.3}});
        for (auto& p : makeBlock(*physics, {0, 300, 0}, {1000, 500, 0}, 10).particles)
            p->radius = 4 + std::fmod(p->position.x * p->position.y / 77, 1.0F);
        for (int i = 0; i < 200; ++i) physics->advance(frameTime);
    }
    const auto sensor = sensed.add(traer::ContactSensor{});
    gauged.add(traer::Gauge{});
    const auto read = [&] {
        sensed.advance(frameTime);
        benchmark::DoNotOptimize(sensor->contacts(sensed).size());
    };
    bench::race(state, 1, 5,
                {{"plain", [&] { deaf.advance(frameTime); }},
                 {"sensor", read},
                 {"gauge", [&] { gauged.advance(frameTime); }}});
}
BENCHMARK(listening)->Name("sense/listening")->Iterations(20);

}  // namespace
