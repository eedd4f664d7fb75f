// Things that remember their shape.

#include "tests/support/soft_scenes.hpp"

namespace shape_tests {

using namespace traer;
using namespace support;

TEST_STEPPERS("a letter B that is squashed flat comes back with both holes" *
                  doctest::test_suite("long"),
              EVERY_STEPPER) {
    ParticleSystemF physics = worldOf<float>(stepper, 500);
    physics.drag = 2;
    const auto body = makeBody(physics, letterB(), 10, {2e3, 10, 1, 0.1});
    physics.add(ShapeMatching{body, Tuning{6, 0.3}});
    addFloor(physics, 0.3);
    const double before[] = {areaOf(body, 0), areaOf(body, 1), areaOf(body, 2)};
    CHECK(std::abs(before[1]) == about(1600, 1e-5));
    const auto press = physics.add(Plane{{0, -141, 0}, {0, 1, 0}});
    press->velocity.y = 280;
    for (int i = 0; i < 30; ++i) {
        press->position.y += 280 * frame;
        playFrames(physics, 1);
    }
    CHECK(std::abs(areaOf(body, 0) / before[0]) < 0.02);
    physics.remove(press);
    playFrames(physics, 240);
    for (std::size_t i = 0; i < 3; ++i) CHECK(areaOf(body, i) == about(before[i], 0.05));
}

TEST_CASE("a body covers its outlines with triangles that all face one way") {
    for (unsigned seed = 0; seed < 40; ++seed) {
        CAPTURE(seed);
        Random random(seed);
        Outlines outlines(2);
        const int corners = 5 + static_cast<int>(random.below(20));
        for (int i = 0; i < corners; ++i) {
            const double angle = (seed % 2 == 0 ? 2 : -2) * pi * i / corners;
            outlines[0].push_back(Vec2(std::cos(angle), std::sin(angle)) * random.between(50, 100));
        }
        outlines[1] = rectangle(-random.between(8, 25), -20, 20, random.between(8, 25));
        ParticleSystem physics;
        const Body body = makeBody(physics, outlines, random.between(4, 12), {});
        double covered = 0, unsignedSum = 0;
        for (const Triangle& triangle : body.triangles) {
            std::vector<Vec2> loop;
            for (const auto i : triangle.corners) loop.emplace_back(body.particles[i]->position);
            covered += areaOf(loop);
            unsignedSum += std::abs(areaOf(loop));
        }
        CHECK(std::abs(covered) == about(unsignedSum, 1e-9));
        CHECK(unsignedSum == about(std::abs(areaOf(outlines[0])) - areaOf(outlines[1]), 0.03));
    }
}

TEST_STEPPERS("matched particles tumble as one, and keep their momenta", EVERY_STEPPER) {
    ParticleSystem physics = worldOf(stepper, 0);
    const auto brick = makeBlock(physics, {0, 0, 0}, {40, 30, 20}, 10);
    physics.add(ShapeMatching{brick});
    for (const auto& p : brick.particles) p->velocity = glm::cross(Vec3(0.5, 1, 0.7), p->position);
    const Vec3 linear = momentum(physics), angular = angularMomentum(physics);
    playFrames(physics, 120);
    CHECK(glm::distance(brick.particles.front()->position, brick.particles.back()->position) ==
          about(std::sqrt(1400.0), 1e-4));
    CHECK(glm::distance(momentum(physics), linear) < 1e-6);
    CHECK(glm::distance(angularMomentum(physics), angular) < 0.01 * glm::length(angular));
}

TEST_STEPPERS("jelly wobbles at the frequency that it is given", EVERY_STEPPER) {
    ParticleSystem physics = worldOf(stepper, 0);
    const auto jelly = makeBlock(physics, {-20, -20, 0}, {20, 20, 0}, 10);
    physics.add(ShapeMatching{jelly, Tuning{1, 0}});
    for (const auto& p : jelly.particles) p->position.x *= 1.2;
    playFrames(physics, 30);
    CHECK(jelly.particles[3]->position.x == about(15 * 0.8, 0.01));
}

TEST_STEPPERS("a stem of 32 links stands, and leans with the wind", EVERY_STEPPER) {
    ParticleSystemF physics = worldOf<float>(stepper, 1000);
    const auto stem = makeChain(physics, {0, 0, 0}, {16, -320, 0}, 32, Material::rods());
    stem.particles[0]->fixed = true;
    physics.add(Strand{stem});
    playFrames(physics, 120);
    const Vec3F& tip = stem.particles.back()->position;
    CHECK(tip.y < -318);
    CHECK(tip.x == about(16, 0.1));
    physics.addForce(Wind{stem.particles, {-400, 0, 0}, 0.5});
    playFrames(physics, 120);
    CHECK(tip.x < 0);
    CHECK(tip.z == 0);
}

TEST_STEPPERS("a curved stem that is pulled over goes back to its own side", EVERY_STEPPER) {
    ParticleSystem physics = worldOf(stepper, 0);
    physics.drag = 2;
    std::vector<Vec3> arc;
    for (int i = 0; i <= 12; ++i)
        arc.emplace_back(100 - 100 * std::cos(0.1 * i), -100 * std::sin(0.1 * i), 0);
    const auto stem = makeChain(physics, arc, Material::rods());
    stem.particles[0]->fixed = true;
    physics.add(Strand{stem, Tuning{2, 0.5}});
    for (const auto& p : stem.particles) p->position.x *= -1;
    playFrames(physics, 240);
    CHECK(glm::distance(stem.particles.back()->position, arc.back()) < 0.5);
}

TEST_STEPPERS("a curl hangs still, and a loose one floats", EVERY_STEPPER) {
    for (const bool isRooted : {true, false}) {
        ParticleSystemF physics = worldOf<float>(stepper, isRooted ? 1000 : 0);
        std::vector<Vec3> helix;
        helix.reserve(40);
        for (int i = 0; i < 40; ++i)
            helix.emplace_back(15 * std::cos(0.7 * i), 4 * i, 15 * std::sin(0.7 * i));
        const auto curl = makeChain(physics, helix, Material::rods());
        curl.particles[0]->fixed = isRooted;
        physics.add(Strand{curl, {5, 0.3}});
        playFrames(physics, 60);
        CHECK(rmsSpeed(physics) < 2);
    }
}

TEST_STEPPERS("a fine stem follows a root that the sketch moves" * doctest::test_suite("long"),
              EVERY_STEPPER) {
    for (const Vec3F way : {Vec3F(8, 0, 0), Vec3F(0, -8, 0), Vec3F(0, 5, 5)}) {
        ParticleSystemF physics = worldOf<float>(stepper, 1000);
        const auto stem = makeChain(physics, {0, 0, 0}, {10, -320, 0}, 100, Material::rods());
        stem.particles[0]->fixed = true;
        physics.add(Strand{stem});
        double fastest = 0;
        for (int i = 0; i < 40; ++i) {
            stem.particles[0]->position += way;
            playFrames(physics, 1);
            fastest = std::max(fastest, rmsSpeed(physics));
        }
        CHECK(stem.particles[0]->position == 40.0F * way);
        CHECK(fastest < 2 * 8 * 60);  // A spring that is hit leaves at twice the speed.
        CHECK(stem.particles.back()->position.y - 40 * way.y < -300);
    }
}

TEST_STEPPERS("a stem that a hand has crushed stands up again", EVERY_STEPPER) {
    ParticleSystemF physics = worldOf<float>(stepper, 1000);
    const auto stem = makeChain(physics, {0, 0, 0}, {10, -320, 0}, 32, Material::rods());
    stem.particles[0]->fixed = true;
    physics.add(Strand{stem});
    const auto hand = physics.add(Grab{5});
    for (int i = 0; i < 240; ++i) {
        hand->update(10, 2 * i - 320, i < 50);
        playFrames(physics, 1);
    }
    CHECK(glm::distance(stem.particles.back()->position, Vec3F(10, -320, 0)) < 2);
}

TEST_CASE("a level strand droops as a beam of its frequency does") {
    ParticleSystem physics = worldOf(steppers::positionBased, 10);
    const auto beam = makeChain(physics, {0, 0, 0}, {100, 0, 0}, 40, Material::rods());
    beam.particles[0]->fixed = true;
    physics.add(Strand{beam, Tuning{1, 1}});
    playFrames(physics, 180);
    // A cantilever has ω = 3.516·√(EI / μL⁴), and its tip sinks by μgL⁴ / 8EI.
    CHECK(beam.particles.back()->position.y == about(10 * 3.516 * 3.516 / (8 * 4 * pi * pi), 0.08));
}

TEST_STEPPERS("a folded sheet opens to its own angle", EVERY_STEPPER) {
    for (const double start : {-1.2, 0.0, 2.0}) {
        ParticleSystem physics = worldOf(stepper, 0);
        physics.drag = 6;
        const auto flapAt = [](double angle) {
            return 10.0 * Vec3(std::cos(angle), 0, std::sin(angle));
        };
        const auto sheet = makeMesh(physics, {{0, -10, 0}, {0, 10, 0}, {-10, 0, 0}, flapAt(0.6)},
                                    {0, 1, 2, 1, 0, 3}, Material::rods());
        physics.add(MeshBending{sheet, 2e3});
        for (std::size_t i = 0; i < 3; ++i) sheet.particles[i]->fixed = true;
        sheet.particles[3]->position = flapAt(start);
        playFrames(physics, 240);
        CHECK(glm::distance(sheet.particles[3]->position, flapAt(0.6)) < 0.01);
    }
}

TEST_STEPPERS("a balloon keeps its volume under a press, until it bursts", EVERY_STEPPER) {
    ParticleSystemF physics = worldOf<float>(stepper, 500);
    const auto balloon = makeSphere(physics, {0, -80, 0}, 50, 5, {2e3, 5});
    const double volume = volumeOf(balloon);
    CHECK(std::abs(volume) == about(4 * pi / 3 * 50 * 50 * 50, 0.07));
    const auto air = physics.add(MeshPressure{balloon});
    addFloor(physics, 0.3);
    const auto press = physics.add(Plane{{0, -140, 0}, {0, 1, 0}});
    double worst = 0;
    for (int i = 0; i < 90; ++i) {
        press->velocity.y = i < 60 ? 85 : 0;
        press->position.y += press->velocity.y * frame;
        playFrames(physics, 1);
        worst = std::max(worst, std::abs(volumeOf(balloon) / volume - 1));
    }
    CHECK(worst < 0.02);
    physics.remove(press);
    physics.remove(balloon.springs[7]);
    playFrames(physics, 120);
    CHECK(air->hasBurst());
    CHECK(volumeOf(balloon) / volume < 0.8);
}

TEST_CASE("rules leave with their shapes") {
    ParticleSystem physics = worldOf(steppers::positionBased, 100);
    const auto ball = makeSphere(physics, {0, 0, 0}, 10, 2, {});
    const auto stem = makeChain(physics, {50, 0, 0}, {50, -40, 0}, 4, Material::rods());
    physics.add(MeshPressure{ball});
    physics.add(MeshBending{ball, 1});
    physics.add(Tethers{ball});
    physics.add(ShapeMatching{ball});
    physics.add(Strand{stem});
    physics.add(ShapeCollisions{ball})->add(stem);
    physics.addForce(Wind{ball, {1, 0, 0}, 1});
    physics.add(Bending{stem.particles, 1});
    while (!physics.particles().empty()) {
        physics.remove(physics.particles()[physics.particles().size() / 2]);
        playFrames(physics, 1);
    }
    playFrames(physics, 1);
    CHECK(physics.forces().empty());
}

TEST_CASE("a rule that a handle reaches stays, and works on the next shape") {
    ParticleSystem physics = worldOf(steppers::positionBased, 100);
    const auto makeNet = [&] {
        auto net = makeCloth(physics, {{-20, 10, -20}, {40, 0, 0}, {0, 0, 40}, 2, 2}, {});
        for (const auto& corner : net.particles) corner->fixed = true;
        return net;
    };
    const auto solid = physics.add(ShapeCollisions{makeNet()});
    physics.clear();
    playFrames(physics, 2);
    solid->add(makeNet());
    const auto ball = physics.makeParticle(1, 3, 0, 5);
    ball->radius = 2;
    playFrames(physics, 60);
    CHECK(ball->position.y == about(8, 0.01));
}

TEST_CASE("a rule whose particles are gone does nothing to the others") {
    const auto ending = [](bool withSpent) {
        ParticleSystem physics = worldOf(steppers::positionBased, 900);
        const auto gone = makeRing(physics, {0, 0, 0}, 8, 6, {});
        physics.clear();
        const auto ring = makeRing(physics, {20, 30, 0}, 8, 6, {300, 0.1, 1, 2});
        ring.particles[0]->fixed = true;
        physics.add(Bounds{{0, 0, 0}, {40, 40, 0}});
        physics.add(Collisions{{}, ring});
        ForceHandleOf<ShapeCollisions> held;
        if (withSpent) {
            physics.add(Collisions{{}, gone});
            held = physics.add(ShapeCollisions{gone});
        }
        playFrames(physics, 30);
        return ring.particles[3]->position;
    };
    CHECK(ending(true) == ending(false));
}

}  // namespace shape_tests
