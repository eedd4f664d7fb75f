// Cloth and ropes that nothing passes through, and that do not stretch.

#include "tests/support/crossings.hpp"
#include "tests/support/soft_scenes.hpp"

namespace cloth_tests {

using namespace traer;
using namespace support;

/// Drops a sheet of 2 m edge first, drags it through its own folds, and counts crossings as it
/// goes.
int crossingsWhenDragged(const support::Stepper& stepper, int side, bool isSolid) {
    ParticleSystemF physics = worldOf<float>(stepper, 9.81);
    physics.drag = 0.5F;
    const auto cloth = makeCloth(physics, {{-1, -2.2, 0}, {2, 0, 0}, {0.02, 2, 0.1}, side, side},
                                 Material::rods());
    if (isSolid) physics.add(ShapeCollisions{cloth, {0, 0.3}});
    addFloor(physics, 0.5);
    const auto hand = physics.add(Grab{1});
    int crossings = 0;
    for (int i = 0; i < 200; ++i) {
        // It starts from rest, reaches 6 m/s, and dips to one layer above the floor.
        const double t = physics.time() - 1.3, turn = 5 * t * std::abs(t) / (std::abs(t) + 0.2);
        hand->update(1.2 * std::sin(turn), -3.2 / side - 0.3 * (1 - std::cos(1.3 * turn)),
                     turn > 0);
        playFrames(physics, 1);
        if (i % 10 == 9) crossings += crossingsIn<float>({&cloth});
    }
    CHECK(hand->held(physics));
    return crossings;
}

TEST_STEPPERS("cloth that is dragged through its folds never crosses itself" *
                  doctest::test_suite("long"),
              EVERY_STEPPER) {
    CHECK(crossingsWhenDragged(stepper, 16, true) == 0);
}

TEST_CASE("nor does a fine one, though it would with no rule" * doctest::test_suite("long")) {
    CHECK(crossingsWhenDragged(steppers::positionBased, 40, true) == 0);
    CHECK(crossingsWhenDragged(steppers::positionBased, 16, false) > 50);
}

template <class T>
BasicShape<T> makeTrampoline(BasicParticleSystem<T>& physics, int side) {
    auto net =
        makeCloth(physics, {{-100, 0, -100}, {200, 0, 0}, {0, 0, 200}, side, side}, {2e4, 20});
    for (const auto& p : net.particles)
        p->fixed = std::max(std::abs(p->position.x), std::abs(p->position.z)) > 99;
    return net;
}

TEST_STEPPERS("one cloth lies on another, and friction holds it there", BOTH_KINDS) {
    for (const double friction : {0.0, 0.8}) {
        ParticleSystem physics = worldOf(stepper, 500);
        const auto net = makeTrampoline(physics, 21);
        for (const auto& p : net.particles) p->fixed = true;
        const auto patch = makeCloth(physics, {{-60, -20, -20}, {40, 0, 3}, {-3, 0, 40}, 4, 4},
                                     {2e4, 20}, {2e4, 0});
        physics.add(ShapeCollisions{net, {0, friction}})->add(patch);
        playFrames(physics, 30);
        physics.gravity.x = 250;
        playFrames(physics, 50);
        CHECK(crossingsIn<double>({&net, &patch}) == 0);
        CHECK(centreOf(patch).y < 0);
        CHECK((centreOf(patch).x < -30) == (friction > 0));
    }
}

TEST_STEPPERS("a coarse net catches small balls, however fast", EVERY_STEPPER) {
    ParticleSystemF physics = worldOf<float>(stepper, 500);
    const auto net = makeTrampoline(physics, 4);
    physics.add(ShapeCollisions{net});
    Random random(1);
    std::vector<ParticleHandleF> balls;
    for (int i = 0; i < 12; ++i) {
        balls.push_back(physics.makeParticle(0.1F, random.vector<float>(40) - Vec3F(0, 100, 0)));
        balls.back()->radius = static_cast<float>(i % 3);
        balls.back()->velocity.y = 150.0F * static_cast<float>(i);
    }
    const auto ghost = makeBall(physics, 0, -50, 3);
    ghost->collidesWith = 0;
    playFrames(physics, 40);
    for (const auto& ball : balls) CHECK(ball->position.y < 30);
    CHECK(ghost->position.y > 50);
}

TEST_STEPPERS("a rope carries a ball that is smaller than its links", EVERY_STEPPER) {
    ParticleSystem physics = worldOf(stepper, 500);
    physics.drag = 2;
    const auto rope = makeChain(physics, {{-90, 0, 0}, {-30, 40, 0}, {30, 40, 0}, {90, 0, 0}},
                                Material::rods(1, 1));
    rope.particles.front()->fixed = rope.particles.back()->fixed = true;
    physics.add(ShapeCollisions{rope});
    const auto ball = makeBall(physics, 0, -50, 4);
    playFrames(physics, 120);
    CHECK(ball->position.y == about(40 - 4 - 1, 0.02));
}

TEST_STEPPERS("a rope hangs over a rope", BOTH_KINDS) {
    ParticleSystem physics = worldOf(stepper, 500);
    physics.drag = 2;
    const auto line = makeChain(physics, {-90, 0, 0}, {90, 0, 0}, 3, Material::rods(1, 1));
    for (const auto& p : line.particles) p->fixed = true;
    const auto rope = makeChain(physics, {0, -20, -75}, {0, -20, 75}, 5, Material::rods(1, 1));
    physics.add(ShapeCollisions{line, {0, 0.5}})->add(rope);
    playFrames(physics, 120);
    CHECK((rope.particles[2]->position.y + rope.particles[3]->position.y) / 2 == about(-2, 0.1));
}

TEST_STEPPERS("100 rods bear 1,000 times a particle's mass", EVERY_STEPPER) {
    ParticleSystemF physics = worldOf<float>(stepper, 9.81);
    const auto chain = makeChain(physics, {0, 0, 0}, {0, 2, 0}, 100, Material::rods());
    chain.particles.front()->fixed = true;
    chain.particles.back()->mass = 1000;
    chain.particles.back()->velocity.x = 0.3F;
    playFrames(physics, 90);
    double length = 0;
    for (const auto& rod : chain.rods) length += glm::distance(rod->a->position, rod->b->position);
    CHECK(length == about(2, 0.001));
}

TEST_STEPPERS("a chain of rods hangs as a catenary", EVERY_STEPPER) {
    ParticleSystem physics = worldOf(stepper, 9.81);
    physics.drag = 4;
    const double depth = std::sqrt(1.175 * 1.175 - 1);
    std::vector<Vec3> vee;
    for (int i = -50; i <= 50; ++i) vee.emplace_back(i / 50.0, depth * (1 - std::abs(i) / 50.0), 0);
    const auto chain = makeChain(physics, vee, Material::rods());
    chain.particles.front()->fixed = chain.particles.back()->fixed = true;
    playFrames(physics, 240);
    // With a = 1, 2a·sinh(1/a) is 2.3504.
    CHECK(chain.particles[50]->position.y == about(std::cosh(1.0) - 1, 0.01));
}

TEST_CASE("a bridge whose rods start at the wrong lengths is not flung") {
    ParticleSystem physics(900, 0);
    physics.setStepper(PositionBased{16});
    Material slack = Material::rods();
    slack.restLength = 14.2;
    const auto bridge = makeChain(physics, {0, 0, 0}, {780, 0, 0}, 56, slack);
    bridge.particles.front()->fixed = bridge.particles.back()->fixed = true;
    for (const auto& p : bridge.particles)
        p->position.y = p->position.x * (780 - p->position.x) / 2300;
    for (int i = 0; i < 120; ++i) {
        physics.advance(1.0 / 240);
        REQUIRE(bridge.particles[28]->position.y > 30);  // It hangs 66 deep.
    }
}

template <class T>
BasicShape<T> hangTethered(BasicParticleSystem<T>& physics, int side) {
    physics.drag = 2;
    auto cloth = makeCloth(physics, {{0, 0, 0}, {2, 0, 0}, {0, 2, 0.01}, side, side}, {1e12, 0});
    if (!std::is_same_v<T, float>)
        for (auto& spring : cloth.springs) spring->strength = 2e3;
    cloth.particles[0]->fixed = cloth.particles[cloth.columns - 1]->fixed = true;
    physics.add(Tethers{cloth});
    return cloth;
}

TEST_CASE("a tethered cloth that hangs by two corners does not stretch") {
    ParticleSystemF physics = worldOf<float>(steppers::positionBased, 9.81);
    const auto cloth = hangTethered(physics, 64);
    double worst = 0;
    for (int i = 0; i < 60; ++i) {
        playFrames(physics, 1);
        worst = std::max(worst, worstStretch(cloth));
    }
    CHECK(worst < 0.05);
}

TEST_STEPPERS("tethers hold soft cloth up, and let go of what is cut off", EVERY_STEPPER) {
    ParticleSystem physics = worldOf(stepper, 9.81);
    const auto cloth = hangTethered(physics, 9);
    playFrames(physics, 60);
    CHECK(cloth.at(0, 8)->position.y == about(2, 0.01));
    cut(physics, {-1, 1.12, 0}, {3, 1.12, 0});
    playFrames(physics, 60);
    CHECK(cloth.at(0, 4)->position.y == about(1, 0.01));
    CHECK(cloth.at(0, 8)->position.y == about(2 + 9.81 / 2 * (1 - (1 - std::exp(-2.0)) / 2), 0.03));
}

TEST_STEPPERS("tethers throw nothing, when pins move or a hand lets go", BOTH_KINDS) {
    ParticleSystem physics = worldOf(stepper, 9.81);
    const auto cloth = hangTethered(physics, 9);
    const auto hand = physics.add(Grab{0.1});
    for (int i = 0; i < 60; ++i) {
        hand->update(1, 2 + 0.005 * i, i < 30);
        if (i > 40) cloth.at(0, 0)->position.y = cloth.at(8, 0)->position.y -= 0.02;
        playFrames(physics, 1);
        CHECK(cloth.at(4, 8)->position.y - cloth.at(0, 0)->position.y > 1.7);
    }
}

TEST_CASE("the hand and the blade take a ray") {
    ParticleSystem physics = worldOf(steppers::positionBased, 0);
    const auto front = makeChain(physics, {0, -10, 50}, {0, 10, 50}, 1, {}),
               back = makeChain(physics, {0, -20, 100}, {0, 20, 100}, 1, {}),
               behind = makeChain(physics, {0, -10, -50}, {0, 10, -50}, 1, {});
    const auto hand = physics.add(Grab{2});
    hand->update(PointerRay({0, 0, 0}, {0, 1, 5}), true);
    playFrames(physics, 1);
    CHECK(hand->held(physics) == front.particles[1]);
    hand->update(PointerRay({0, 0, 0}, {0, 2, 5}), true);
    playFrames(physics, 2);
    const Vec3 held = front.particles[1]->position;
    CHECK(held.y / held.z == about(0.4, 1e-6));
    CHECK(glm::length(held) == about(std::hypot(10, 50), 0.03));

    const auto blade = physics.add(Blade{});
    for (const double x : {-0.2, 0.2}) {
        blade->update(PointerRay({0, 0, 0}, {x, 0, 1}), true);
        playFrames(physics, 1);
    }
    CHECK(front.springs[0]->isRemoved());
    CHECK(back.springs[0]->isRemoved());
    CHECK_FALSE(behind.springs[0]->isRemoved());
}

TEST_CASE("a ball too large to square its radius passes over what is torn") {
    ParticleSystem physics = worldOf(steppers::positionBased, 0);
    const auto cloth = makeCloth(physics, {{0, 0, 0}, {9, 0, 0}, {0, 9, 0}, 4, 4}, {});
    const auto rope = makeChain(physics, {0, 0, 5}, {9, 0, 5}, 3, {});
    const auto other = makeChain(physics, {0, 0, 9}, {9, 0, 9}, 3, {});
    const auto solid = physics.add(ShapeCollisions{cloth});
    solid->add(rope);
    solid->add(other);
    physics.remove(cloth.particles[5]);
    physics.remove(rope.springs[1]);
    other.particles[0]->radius = 1e200;
    physics.tick();
    for (const auto& p : physics.particles()) CHECK(isFinite(p->position));
}

TEST_CASE("a cloth that overflows in mid-tick is held, though its search has no place to look") {
    ParticleSystem physics = worldOf(steppers::positionBased, 10);
    const auto cloth = makeCloth(physics, {{0, 0, 0}, {9, 0, 0}, {0, 9, 0}, 4, 4}, {});
    const auto ball = physics.makeParticle();
    physics.add(ShapeCollisions{cloth});
    physics.onNonFinite([](const auto& /*report*/) {});
    for (const auto& spring : cloth.springs) spring->restLength = 1e308;
    physics.tick();
    CHECK(ball->velocity.y == about(10));
    for (const auto& p : cloth.particles) CHECK(isFinite(p->position));
}

}  // namespace cloth_tests
