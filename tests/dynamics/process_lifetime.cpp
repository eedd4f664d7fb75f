// The pool of threads across a fork, and at the end of a program.

#ifdef __linux__

#include <sys/wait.h>
#include <unistd.h>

#include <cstdio>
#include <cstdlib>
#include <memory>

#include "tests/support/state.hpp"
#include "tests/support/testing.hpp"

namespace process_tests {

using traer::ParticleSystem;

std::unique_ptr<ParticleSystem> threadedScene() {
    auto physics = std::make_unique<ParticleSystem>(1, 0.1);
    physics->setThreads(3);
    traer::detail::Access::engine(*physics).threads.leastWork = 0;
    makeGrid(*physics, {{0, 0, 0}, {9, 0, 0}, {0, 9, 0}, 20, 20}, {}).at(0, 0)->fixed = true;
    physics->tick();
    return physics;
}

/// Whether `work` returns true in a child process, which is ended if it hangs.
template <class Work>
bool holdsInChild(Work work) {
    static_cast<void>(std::fflush(nullptr));
    const pid_t child = fork();
    if (child == 0) {
        alarm(60);
        _exit(work() ? 0 : 1);
    }
    int status = -1;
    return waitpid(child, &status, 0) == child && status == 0;
}

TEST_CASE("a child forked after threads have started can step and end its systems") {
    auto physics = threadedScene();
    physics->tick();
    const auto expected = support::numbersOf(*physics);
    physics = threadedScene();
    const auto stepAndEnd = [&] {
        physics->tick();
        const bool same = support::numbersOf(*physics) == expected;
        physics = nullptr;
        return same;
    };
    CHECK(holdsInChild([&] { return physics = nullptr, true; }));
    CHECK(holdsInChild(stepAndEnd));
    CHECK(holdsInChild([&] { return physics = threadedScene(), holdsInChild(stepAndEnd); }));
    CHECK(stepAndEnd());
}

/// It is made before any pool, so it ends after all that a pool's first use has made.
struct TicksAtExit {
    bool armed = false;

    TicksAtExit() = default;
    TicksAtExit(const TicksAtExit&) = delete;
    TicksAtExit& operator=(const TicksAtExit&) = delete;
    ~TicksAtExit() {  // NOLINT(bugprone-exception-escape): that would fail the test, as it should.
        if (!armed) return;
        const bool same =
            support::numbersOf(*threadedScene()) == support::numbersOf(*threadedScene());
        _exit(same ? 0 : 1);
    }
} ticksAtExit;

TEST_CASE("a static destructor can tick on threads") {
    CHECK(holdsInChild([]() -> bool {
        threadedScene();
        ticksAtExit.armed = true;
        std::exit(1);
    }));
}

}  // namespace process_tests

#endif
