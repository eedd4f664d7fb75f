// The same bits on any number of threads. CI also runs this suite under ThreadSanitizer.

#include <atomic>
#include <filesystem>
#include <fstream>
#include <thread>

#include <traer/time.hpp>

#include "tests/support/allocations.hpp"
#include "tests/support/classic_recording.hpp"
#include "tests/support/every_field.hpp"
#include "tests/support/shuffled_sheet.hpp"
#include "tests/support/soft_scenes.hpp"
#include "tests/support/state.hpp"
#include "tests/support/testing.hpp"
#include "tests/support/volume.hpp"

namespace {

/// Uses `count` threads however small the scene is.
template <class System>
void forceThreads(System& physics, int count) {
    physics.setThreads(count);
    traer::detail::Access::engine(physics).threads.leastWork = 0;
}

template <class Player>
void replay(const char* folder, int threads) {
    for (const auto& file : std::filesystem::directory_iterator(folder)) {
        Player player;
        player.prepare = [threads](auto& physics) { forceThreads(physics, threads); };
        CHECK(player.play(file.path().string()) > 0);
    }
}

/// Uses every threaded pass, and changes as it runs. Returns its positions and activities.
template <class Prepare>
std::vector<glm::vec3> busyScene(const support::Stepper& stepper, Prepare prepare) {
    support::Random random(1);
    traer::ParticleSystemF physics(0.1F, 0.1F);
    stepper.setOn(physics);
    physics.setMaximumSubsteps(10);
    prepare(physics);
    const auto cloth =
        makeCloth(physics, {{0, 0, 0}, {47, 0, 0}, {0, 47, 0}, 48, 48}, {0.1, 0.1}, {0.05});
    const auto any = [&] { return cloth.particles[random.below(cloth.particles.size())]; };
    for (int i = 0; i < 300; ++i) {
        const auto p = any();
        p->radius = 0.6F;
        p->fixed = i % 30 == 0;
        physics.makeAttraction(p, any(), -1, 2);
        physics.makeRope(p, any(), 0, 30);
    }
    physics.addForce(traer::ManyBody{-0.01, 1, 0.8});
    physics.addForce(traer::NoiseFlow{0.1, 9, 0.1, cloth.particles});
    physics.add(traer::Sphere{{20, 20, 3}, 5});
    physics.add(traer::Collisions{});
    physics.add(traer::Box{{30, 30, -1}, {40, 40, 1}, {0.5, 0.5}, cloth.particles});
    physics.add(traer::SpeedLimit{2});
    physics.add(
        traer::Bending{std::vector(cloth.particles.begin(), cloth.particles.begin() + 300), 0.1});
    physics.add(support::volumesOf(support::makeTetrahedra(physics, 5)));
    std::vector<float> activities;
    for (int i = 0; i < 4; ++i) {
        activities.push_back(physics.tick(4));
        const auto anchor = any();
        physics.remove(anchor);
        physics.makeSpring(anchor, any(), 0.01F, 0.01F);
    }
    std::vector<glm::vec3> state;
    copyPositions(physics, state);
    for (const float activity : activities) state.emplace_back(activity);
    return state;
}

}  // namespace

TEST_SUITE_BEGIN("threads");

TEST_CASE("threads change no bit of a shuffled sheet on a mesh") {
    std::vector<std::vector<double>> runs;
    for (const int threads : {1, 3}) {
        traer::ParticleSystem physics(1000, 0);
        forceThreads(physics, threads);
        support::tearSheetOnMesh(physics);
        for (int frame = 0; frame < 8; ++frame) physics.advance(1.0 / 60);
        runs.push_back(support::numbersOf(physics));
    }
    CHECK(runs[0] == runs[1]);
}

TEST_CASE("the recordings replay on 2 to 8 threads") {
    for (int threads = 2; threads <= 8; ++threads) {
        CAPTURE(threads);
        replay<support::NativePlayer>(TRAER_RECORDINGS "/go", threads);
        replay<support::ProcessingPlayer>(TRAER_RECORDINGS "/processing", threads);
    }
}

TEST_STEPPERS("a busy scene has the same bits on 1 to 8 threads", velocityVerlet, rungeKutta4,
              positionBased) {
    const auto alone = busyScene(stepper, [](auto& physics) { physics.setThreads(1); });
    for (const int threads : {2, 3, 8}) {
        CHECK(busyScene(stepper, [&](auto& physics) { forceThreads(physics, threads); }) == alone);
    }
}

TEST_STEPPERS("a cloth in runs, over a clock's frames, has the same bits on 1 to 5 threads",
              BOTH_KINDS) {
    const auto run = [&](int threads) {
        traer::ParticleSystemF physics(0.1F, 0.1F);
        stepper.setOn(physics);
        threads == 1 ? physics.setThreads(1) : forceThreads(physics, threads);
        makeGrid(physics, {{0, 0, 0}, {49, 0, 0}, {0, 49, 0}, 50, 50}, {}).at(0, 0)->fixed = true;
        physics.add(traer::Plane{{0, 49, 0}, {0.1, -1, 0}, {0.5, 0.5}});
        traer::FixedClock clock(1, 4);
        for (int i = 0; i < 3; ++i) clock.advance(physics, 4);
        return support::numbersOf(physics);
    };
    for (const int threads : {2, 5}) CHECK(run(threads) == run(1));
}

TEST_STEPPERS("soft matter has the same bits on 1 to 5 threads", BOTH_KINDS) {
    const auto run = [&](int threads) {
        traer::ParticleSystemF physics = support::worldOf<float>(stepper, 0);
        threads == 1 ? physics.setThreads(1) : forceThreads(physics, threads);
        support::buildSoftScene(physics);
        support::playFrames(physics, 20);
        return support::numbersOf(physics);
    };
    const auto alone = run(1);
    for (const int threads : {2, 5}) CHECK(run(threads) == alone);
}

TEST_CASE("a host's pool runs the tasks, and only for a large scene") {
    std::size_t most = 0;
    const auto run = [&](int side, int threads) {
        traer::ParticleSystemF physics(0.01F, 0.1F);
        physics.setThreads(threads);
        physics.setExecutor([&](std::size_t count, const auto& task) {
            most = std::max(most, count);
            while (count > 0) task(--count);
        });
        makeGrid(physics, {{0, 0, 0}, {99, 0, 0}, {0, 99, 0}, side, side}, {}).at(0, 0)->fixed =
            true;
        physics.tick();
        physics.tick();
        return physics.tick();
    };
    run(100, 3);
    CHECK(most == 0);
    const float alone = run(200, 1);
    CHECK(most == 0);
    CHECK(run(200, 3) == alone);
    CHECK(most == 3);
    CHECK_THROWS_AS(traer::ParticleSystem().setThreads(-1), std::invalid_argument);
}

TEST_CASE("after a force or a task throws, a threaded system goes on as if it had not") {
    const auto run = [](bool fail) {
        traer::ParticleSystem physics(0.1, 0.1);
        forceThreads(physics, 4);
        physics.setStepper(traer::RungeKutta4{});
        const auto chain = makeChain(physics, {0, 0, 0}, {99, 0, 0}, 2999, {});
        chain.particles[0]->fixed = true;
        physics.add(traer::Plane{{0, 9, 0}, {0, -1, 0}});
        int calls = 0;
        physics.addForce([&] {
            if (fail && ++calls == 3) throw std::runtime_error("no");
        });
        if (fail) {
            CHECK_THROWS_AS(physics.tick(), std::runtime_error);
            chain.particles.back()->radius = -1;
            CHECK_THROWS_AS(physics.tick(), std::invalid_argument);
            chain.particles.back()->radius = 0;
        }
        return physics.tick();
    };
    CHECK(run(true) == run(false));
}

TEST_CASE("a particle that a force removes finishes its step as it does on one thread") {
    const auto run = [](int threads) {
        traer::ParticleSystem physics(1, 0);
        forceThreads(physics, threads);
        physics.setExecutor([](std::size_t count, const auto& task) {
            while (count-- > 0) task(count);
        });
        physics.setStepper(traer::RungeKutta4{});
        const auto row = makeChain(physics, {0, 0, 0}, {9, 0, 0}, 9, {}).particles;
        physics.addForce([&] {
            if (row[0]->isRemoved()) return;
            physics.remove(row[0]);
            physics.makeSpring(row[0], row[5], 1, 0, 1);
        });
        physics.tick();
        return support::numbersOf(physics);
    };
    CHECK(run(3) == run(1));
}

TEST_CASE("systems on different threads share the pool") {
    const auto run = [] {
        return busyScene(support::steppers::verlet,
                         [](auto& physics) { forceThreads(physics, 3); });
    };
    std::vector<glm::vec3> there;
    std::thread other([&] { there = run(); });
    const auto here = run();
    other.join();
    CHECK(here == there);
}

TEST_CASE("a steady threaded tick allocates nothing") {
    traer::ParticleSystemF physics;
    forceThreads(physics, 3);
    makeGrid(physics, {{0, 0, 0}, {9, 0, 0}, {0, 9, 0}, 50, 50}, {});
    physics.tick();
    const std::size_t before = support::allocationCount();
    for (int i = 0; i < 10; ++i) physics.tick();
    const std::size_t after = support::allocationCount();
    CHECK(after == before);
}

TEST_CASE("fields have the same bits on any number of threads") {
    const auto alone =
        support::runFields([](traer::detail::Threaded& field) { field.setThreads(1); });
    for (const int count : {2, 3, 8}) {
        CHECK(alone == support::runFields([count](traer::detail::Threaded& field) {
                  field.setThreads(count);
                  traer::detail::Access::threads(field).leastWork = 0;
              }));
    }
}

TEST_CASE("several threads may seek in one trajectory") {
    traer::ParticleSystem straight, physics;
    support::buildBusyScene(straight);
    support::buildBusyScene(physics);
    std::vector<traer::Vec3> expected;
    for (int i = 0; i <= 30; ++i) {
        expected.push_back(straight.particles().back()->position);
        straight.advance(0.02);
    }

    const traer::Trajectory path(physics, {0.02, 0.6, 0.1});
    std::atomic<int> right{0};
    std::vector<std::thread> seekers;
    for (unsigned seed = 0; seed < 4; ++seed) {
        seekers.emplace_back([&, seed] {
            support::Random random(seed);
            for (int i = 0; i < 15; ++i) {
                const std::size_t step = random.below(31);
                if (path.at(0.02 * static_cast<double>(step)).positions.back() == expected[step])
                    ++right;
            }
        });
    }
    for (std::thread& seeker : seekers) seeker.join();
    CHECK(right == 60);
}

#ifdef __linux__
TEST_CASE("threads start only when needed, sleep when idle, and end with the system") {
    // Counts this program's threads, or those of them that are running.
    const auto count = [](const std::string& state = "") {
        int found = 0;
        for (const auto& task : std::filesystem::directory_iterator("/proc/self/task")) {
            std::string line;
            std::getline(std::ifstream(task.path() / "stat"), line);
            found += support::contains(line, ") " + state) ? 1 : 0;
        }
        return found;
    };
    const auto eventually = [](auto holds) {
        for (int i = 0; i < 5000 && !holds(); ++i)
            std::this_thread::sleep_for(std::chrono::milliseconds(2));
        return holds();
    };
    std::thread([] {}).join();  // A sanitizer starts a thread of its own with the first.
    std::this_thread::sleep_for(std::chrono::milliseconds(20));
    const int before = count();
    {
        traer::ParticleSystem physics;
        physics.setThreads(4);
        makeGrid(physics, {{0, 0, 0}, {9, 0, 0}, {0, 9, 0}, 30, 30}, {});
        for (int i = 0; i < 3; ++i) physics.tick();
        CHECK(count() <= before);
        forceThreads(physics, 4);
        physics.tick();
        CHECK(count() > before);
        CHECK(eventually([&] { return count("R") == 1; }));
    }
    CHECK(eventually([&] { return count() <= before; }));
}
#endif

TEST_SUITE_END();
