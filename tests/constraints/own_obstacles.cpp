// An obstacle written as the docs say.

#include "tests/support/small_scenes.hpp"

namespace own_obstacle_tests {

using namespace traer;

struct Floor : Obstacle<Floor> {
    int* questions = nullptr;

    [[nodiscard]] Clearance clearance(const Vec3& point) const {
        ++*questions;
        return {100 - point.y, {0, -1, 0}};
    }
};

TEST_STEPPERS("a user's obstacle stops particles, and is not asked about each that is far away",
              EVERY_STEPPER) {
    ParticleSystem physics = support::worldOf(stepper, 1000);
    for (int i = 0; i < 1000; ++i) physics.makeParticle(1, i, 0);
    int questions = 0;
    physics.add(Floor{})->questions = &questions;
    support::playFrames(physics, 10);
    CHECK(questions < 100);
    support::playFrames(physics, 50);
    for (auto& p : physics.particles()) REQUIRE(p->position.y == support::about(100));
}

TEST_STEPPERS("an emitter's newborns meet the walls of their group, and a user's, at once",
              BOTH_KINDS) {
    struct Ceiling {
        static void confine(ParticleSystem& physics, const Step& /*step*/) {
            for (auto& p : physics.particles()) p->position.y = std::max(p->position.y, -1.0);
        }
    };
    ParticleSystem physics = support::worldOf(stepper, 0);
    const auto stopped = physics.add(Emitter{{0, 0, 0}, 600, 9, {900, -900, 0}});
    const auto free = physics.add(Emitter{{0, 0, 0}, 600, 9, {900, -900, 0}});
    physics.add(Plane{{1, 0, 0}, {-1, 0, 0}, {}, stopped->particles()});
    physics.add(Ceiling{});
    support::playFrames(physics, 1);
    const auto furthest = [&](const Group& group) {
        Vec3 most(0);
        group.forEach(physics, [&](Particle& p) { most = glm::max(most, glm::abs(p.position)); });
        return most;
    };
    CHECK(furthest(stopped->particles()) == Vec3(1, 1, 0));
    CHECK(furthest(free->particles()).x == support::about(13.5, 1e-6));
}

}  // namespace own_obstacle_tests
