// Checks that a scene's result does not depend on how it is run.
#pragma once

#include <vector>

#include "tests/support/small_scenes.hpp"
#include "tests/support/state.hpp"
#include "tests/support/targets.hpp"

namespace support {

/// `build` fills a system that has a gravity of 1000. After so many frames, ten more must have the
/// same bits on every target, on threads and after a restore.
template <class Build>
void checkSameBits(int frames, Build build) {
    std::vector<std::vector<double>> runs;
    const auto run = [&](int threads) {
        traer::ParticleSystem physics(1000, 0);
        physics.setThreads(threads);
        traer::detail::Access::engine(physics).threads.leastWork = 0;
        build(physics);
        playFrames(physics, frames);
        const traer::Snapshot saved = physics.snapshot();
        for (int take = 0; take < 2; ++take) {
            physics.restore(saved);
            playFrames(physics, 10);
            runs.push_back(numbersOf(physics));
            CHECK(runs.back() == runs.front());
        }
    };
    onEachTarget([&] { run(1); });
    run(3);
}

}  // namespace support
