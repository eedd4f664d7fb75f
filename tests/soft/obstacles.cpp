// Obstacles of any shape.

#include "tests/support/soft_scenes.hpp"

namespace shell_tests {

using namespace traer;
using namespace support;

TEST_STEPPERS("nothing crosses a star that is shaken and spun", EVERY_STEPPER) {
    for (unsigned seed = 0; seed < 4; ++seed) {
        Random random(seed);
        std::vector<Vec2> star;
        star.reserve(13);
        for (int i = 0; i < 12; ++i)
            star.push_back(Vec2(std::cos(pi * i / 6), std::sin(pi * i / 6)) *
                           random.between(40, 140));
        star.push_back(star[0]);
        ParticleSystemF physics = worldOf<float>(stepper, 800);
        const auto wall = physics.add(PolylineObstacle{star, {0.3 * seed, 0.2}});
        for (int i = 0; i < 60; ++i) {
            const auto p =
                makeBall(physics, random.between(-20, 20), random.between(-20, 20), i % 4);
            if (i % 3 == 0) p->position.y -= 200;
            p->velocity = random.vector<float>(1500) * Vec3F(1, 1, 0);
        }
        int crossed = 0;
        for (int step = 0; step < 90; ++step) {
            wall->angle += 0.08;
            wall->position.x = 50 * std::sin(0.2 * step);
            playFrames(physics, 1);
            const double c = std::cos(wall->angle), s = std::sin(wall->angle);
            for (std::size_t i = 0; i < 60; ++i) {
                const Vec3 at = Vec3(physics.particles()[i]->position) - wall->position;
                crossed +=
                    isInside(star, {c * at.x + s * at.y, c * at.y - s * at.x}) == (i % 3 == 0) ? 1
                                                                                               : 0;
            }
        }
        CAPTURE(seed);
        CHECK(crossed == 0);
    }
}

TEST_STEPPERS("nothing leaves a closed mesh that tumbles", EVERY_STEPPER) {
    ParticleSystem physics = worldOf(stepper, 800);
    const auto shell = physics.add(
        MeshObstacle{{{90, 0, 0}, {-90, 0, 0}, {0, 90, 0}, {0, -90, 0}, {0, 0, 90}, {0, 0, -90}},
                     {0, 2, 4, 0, 2, 5, 0, 3, 4, 0, 3, 5, 1, 2, 4, 1, 2, 5, 1, 3, 4, 1, 3, 5},
                     {0.4, 0.2}});
    Random random(1);
    for (int i = 0; i < 60; ++i) makeBall(physics, 0, 0, i % 4)->velocity = random.vector(2000);
    for (int i = 0; i < 120; ++i) {
        shell->angle += 0.05;
        playFrames(physics, 1);
    }
    const double c = std::cos(shell->angle), s = std::sin(shell->angle);
    for (const auto& p : physics.particles()) {
        const Vec3 at = p->position;
        const double out =
            std::abs(c * at.x - s * at.z) + std::abs(at.y) + std::abs(s * at.x + c * at.z);
        CHECK(out < 90 - 0.9 * std::sqrt(3.0) * p->radius);
    }
}

TEST_STEPPERS("a puck slides over the seams of a line and of a mesh", EVERY_STEPPER) {
    for (const double radius : {0.0, 8.0}) {
        for (const bool isMesh : {false, true}) {
            ParticleSystem physics = worldOf(stepper, 1000);
            std::vector<Vec3> strip;
            std::vector<int> indices;
            strip.reserve(24);
            for (int i = 0; i < 24; ++i) strip.emplace_back(15 * i - 30, 0, i % 2 == 0 ? -20 : 20);
            for (int i = 0; i < 22; ++i) indices.insert(indices.end(), {i, i + 1, i + 2});
            if (isMesh) physics.add(MeshObstacle{strip, indices});
            if (!isMesh) physics.add(PolylineObstacle{strip});
            const auto puck = makeBall(physics, 0, -radius - 0.1, radius);
            puck->velocity.x = 200;
            playFrames(physics, 60);
            CHECK(puck->velocity.x == about(200, 1e-3));
            CHECK(std::abs(puck->position.y + radius) < 0.1);
        }
    }
}

TEST_STEPPERS("a ball slides down a slope by Coulomb's law", EVERY_STEPPER) {
    for (const double friction : {0.25, 0.8}) {
        ParticleSystem physics = worldOf(stepper, 1000);
        physics.add(PolylineObstacle{{{-40, -30}, {400, 300}, {800, 600}}, {0, friction}})
            ->thickness = 4;
        const auto ball = makeBall(physics, 3, -4, 3);
        playFrames(physics, 60);
        CHECK(std::abs(glm::length(ball->velocity) - std::max(600 - 800 * friction, 0.0)) < 8);
    }
}

TEST_CASE("a wall that is moved bats a ball, and one that jumps does not") {
    for (const bool jumps : {false, true}) {
        ParticleSystem physics = worldOf(steppers::positionBased, 0);
        const auto bat = physics.add(PolylineObstacle{{{0, -50}, {0, 50}}, {1, 0}});
        const auto ball = makeBall(physics, 20, 0, 5);
        playFrames(physics, 1);
        bat->position.x = 40;
        if (jumps) bat->jump();
        playFrames(physics, 1);
        CHECK(std::abs(ball->velocity.x - (jumps ? 0 : 2 * 40 * 60)) < 1e-3);
    }
}

}  // namespace shell_tests
