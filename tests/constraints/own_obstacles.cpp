// An obstacle written as the docs say.

#include "tests/support/testing.hpp"

namespace own_obstacle_tests {

using namespace traer;

struct Floor : Obstacle<Floor> {
    bool* inTask = nullptr;
    int* callsInTasks = nullptr;

    [[nodiscard]] Clearance clearance(const Vec3& point) const {
        if (*inTask) ++*callsInTasks;
        return {1 - point.y, {0, -1, 0}};
    }
};

TEST_STEPPERS("a user's obstacle is asked only on the thread that ticks", EVERY_STEPPER) {
    ParticleSystem physics(10, 0);
    stepper.setOn(physics);
    physics.setThreads(4);
    detail::Access::engine(physics).threads.leastWork = 0;
    bool inTask = false;
    int tasks = 0, callsInTasks = 0;
    physics.setExecutor([&](std::size_t count, const auto& task) {
        inTask = true;
        for (std::size_t i = 0; i < count; ++i) task(i), ++tasks;
        inTask = false;
    });
    for (int i = 0; i < 1000; ++i) physics.makeParticle(1, i, 0);
    const auto floor = physics.add(Floor{});
    floor->inTask = &inTask, floor->callsInTasks = &callsInTasks;
    physics.tick();
    CHECK(tasks > 0);
    CHECK(callsInTasks == 0);
    for (auto& p : physics.particles()) REQUIRE(p->position.y == support::about(1));
}

}  // namespace own_obstacle_tests
