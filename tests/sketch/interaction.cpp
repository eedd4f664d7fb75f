// Grabbing, tearing, cutting and emitting.

#include "tests/support/allocations.hpp"
#include "tests/support/testing.hpp"

using support::about;
using traer::ParticleSystem;
using traer::Vec3;

TEST_STEPPERS("a hand picks the nearest free particle, drags it and throws it", BOTH_KINDS) {
    ParticleSystem physics(0, 0);
    stepper.setOn(physics);
    physics.makeParticle(1, 10, 10, 0)->fixed = true;
    const auto p = physics.makeParticle(1, 12, 10, 99);
    const auto other = physics.makeParticle(1, 14, 10, 0);
    const auto hand = physics.add(traer::Grab{5});
    for (int i = 0; i < 6; ++i) {
        hand->update(10, 10 + 3 * i, true);
        physics.advance(0.5);
    }
    CHECK(hand->held(physics) == p);
    CHECK(p->position == Vec3(10, 25, 99));
    CHECK_FALSE(p->fixed);
    hand->update(10, 25, false);
    physics.tick();
    CHECK(p->position.y == about(31));
    CHECK(other->position == Vec3(14, 10, 0));

    for (const double x : {50, 14}) {  // A press on nothing picks nothing up on its way.
        hand->update(x, 10, true);
        physics.tick();
    }
    CHECK_FALSE(hand->held(physics));
}

TEST_CASE("a hand can move pins, or pull with a limited force") {
    ParticleSystem physics(0, 1);
    physics.setStepper(traer::PositionBased{20});
    const auto spring =
        physics.makeSpring(physics.makeParticle(), physics.makeParticle(1, 10, 0, 0), 2, 1);
    spring->a->fixed = true;
    const auto hand = physics.add(traer::Grab{3});
    hand->maximumForce = 8;
    hand->takesFixed = true;
    const auto drag = [&](double from, double to) {
        for (int i = 0; i < 400; ++i) {
            hand->update(i == 0 ? from : to, 0, true);
            physics.advance(0.05);
        }
        hand->update(to, 0, false);
    };
    drag(10, 100);
    CHECK(spring->currentLength() == about(14, 1e-3));
    drag(0, 2);
    CHECK((spring->a->fixed && spring->a->position.x == 2 && spring->a->velocity.x == 0));
}

TEST_CASE("springs tear past a strain, with a callback") {
    ParticleSystem physics;
    const auto chain = makeChain(physics, {0, 0, 0}, {30, 0, 0}, 3, {});
    for (const auto& p : chain.particles) p->fixed = true;
    std::vector<traer::SpringHandle> torn;
    physics.add(traer::Tear{0.5, [&](const auto& spring) { torn.push_back(spring); }});
    chain.particles[0]->position.x = -4.9;
    chain.particles[3]->position.x = 35.1;
    physics.tick();
    CHECK(torn == std::vector{chain.springs[2]});
    CHECK(physics.springs().size() == 2);
    physics.add(traer::Tear{0.1});
    physics.tick();
    CHECK(physics.springs().size() == 1);
}

TEST_CASE("a stroke cuts the links that it crosses") {
    traer::ParticleSystemF physics;
    makeGrid(physics, {{0, 0, 0}, {4, 0, 9}, {0, 4, 0}, 5, 5}, {});
    makeChain(physics, {0.5, 0, 0}, {0.5, 4, 0}, 1, traer::Material::rods());
    CHECK(cut(physics, {-1, 1.5, 0}, {2.5, 1.5, 0}) == 3 + 1);
    CHECK(cut(physics, {-1, 3, 0}, {9, 3, 0}) == 5);  // Exactly along a row.
    CHECK(cut(physics, {3.5, 1, 0}, {3.5, 1, 0}) == 0);
    CHECK(physics.springs().size() == 40 - 8);
}

TEST_CASE("an emitter keeps rate × lifetime particles alive, evenly spaced") {
    ParticleSystem physics(0, 0);
    const auto jet = physics.add(traer::Emitter{{1, 2, 3}, 8, 4, {2, 0, 0}});
    for (int i = 0; i < 20; ++i) physics.advance(0.5);
    REQUIRE(physics.particles().size() == 32);
    CHECK(physics.particles()[4]->position - physics.particles()[5]->position == Vec3(0.25, 0, 0));
    jet->forEach(physics, [](auto& p, double age) { CHECK(p.position.x == about(1 + 8 * age)); });

    jet->rate = 0;
    jet->velocitySpread = {1, 1, 0};
    jet->burst(500);
    for (int i = 0; i < 8; ++i) physics.advance(0.5);
    CHECK(jet->particles().memberCount() == 500);
    double meanSquare = 0;
    for (auto& p : physics.particles()) {
        const Vec3 scatter = p->velocity - jet->velocity;
        REQUIRE((scatter.z == 0 && glm::length(scatter) <= 1));
        meanSquare += glm::dot(scatter, scatter) / 500;
    }
    CHECK(meanSquare == about(0.5, 0.1));  // That of an evenly filled disc.
    physics.advance(0.5);
    CHECK(physics.particles().empty());
}

TEST_CASE("an emitter runs a million ticks without allocating" * doctest::test_suite("long")) {
    traer::ParticleSystemF physics(1, 0.01F);
    physics.add(traer::Emitter{{0, 0, 0}, 0.7, 6, {0, -3, 0}, {1, 1, 1}});
    for (int i = 0; i < 1000; ++i) physics.tick();
    const std::size_t before = support::allocationCount();
    for (int i = 0; i < 1'000'000; ++i) physics.tick();
    const std::size_t after = support::allocationCount();
    CHECK(after == before);
    CHECK(physics.particles().size() >= 4);
}

TEST_CASE("a steady tick with the whole toolkit allocates nothing") {
    traer::ParticleSystemF physics(1, 0.1F);
    SUBCASE("position based") { physics.setStepper(traer::PositionBased{}); }
    SUBCASE("automatic substeps") { physics.setAutoSubsteps(true); }
    const auto cloth = makeCloth(physics, {{0, 0, 0}, {9, 0, 0}, {0, 9, 0}, 10, 10}, {5, 1});
    const auto ring = makeRing(physics, {30, 0, 0}, 4, 9, traer::Material::rods());
    ring.particles[0]->radius = 0.5;
    physics.addForce(traer::Wind{cloth, {0, 0, 1}, 0.1})->gusts = 1;
    physics.addForce(traer::NoiseFlow{0.1, 5});
    physics.add(traer::Pressure{ring.particles, 10});
    physics.add(traer::Bending{ring.particles, 10, true});
    physics.add(traer::Collisions{});
    physics.add(traer::Sphere{{4, 20, 0}, 3});
    physics.add(traer::Tear{9});
    physics.add(traer::Grab{1})->update(0, 0, true);
    for (int i = 0; i < 200; ++i) physics.tick();  // Lists grow while contacts are being made.
    const std::size_t before = support::allocationCount();
    for (int i = 0; i < 5; ++i) physics.tick();
    const std::size_t after = support::allocationCount();
    CHECK(after == before);
}

TEST_CASE("a throw has the pointer's speed however many steps a frame takes") {
    ParticleSystem physics(0, 0);
    const auto p = physics.makeParticle();
    const auto hand = physics.add(traer::Grab{5});
    for (int frame = 0; frame < 8; ++frame) {
        hand->update(10 * frame, 0, true);
        for (int i = 0; i < 10; ++i) physics.advance(0.1);
    }
    CHECK(p->velocity.x == about(10));
}

TEST_CASE("a hand leaves `fixed` as the sketch set it") {
    ParticleSystem physics;
    const auto p = physics.makeParticle();
    const auto hand = physics.add(traer::Grab{5});
    hand->update(0, 0, true);
    const auto failing = physics.addForce([] { throw std::runtime_error("no"); });
    CHECK_THROWS(physics.tick());
    physics.remove(failing);
    physics.tick();
    CHECK_FALSE(p->fixed);
    p->fixed = true;
    physics.tick();
    hand->update(0, 0, false);
    CHECK(p->fixed);
}

TEST_CASE("copies of an emitter have their own particles") {
    ParticleSystem physics;
    const traer::Emitter model{{0, 0, 0}, 3, 9};
    const auto first = physics.add(model);
    physics.add(model);
    physics.tick();
    CHECK(first->particles().memberCount() == 3);
    CHECK_THROWS_AS(traer::Group().add(physics.makeParticle()), std::invalid_argument);
}

TEST_CASE("a blade cuts what it crosses and what crosses it, and only while it is down") {
    ParticleSystem physics(0, 0);
    const auto thread = [&](double x, double y, double speed) {
        const auto a = physics.makeParticle(1, x, y - 5), b = physics.makeParticle(1, x, y + 5);
        a->velocity.x = b->velocity.x = speed;
        return physics.makeSpring(a, b, 0.1, 0.1);
    };
    const auto passed = thread(-20, 0, 0), still = thread(4, 0, 0), oncoming = thread(10, 0, -300),
               aside = thread(10, 20, -300);
    const auto blade = physics.add(traer::Blade{});
    for (const double x : {-40, 0, 8, 16}) {
        blade->update(x, 0, x >= 0);
        physics.advance(x > 0 ? 1.0 / 60 : 1e-9);
    }
    CHECK(still->isRemoved());
    CHECK(oncoming->isRemoved());
    CHECK_FALSE(passed->isRemoved());
    CHECK_FALSE(aside->isRemoved());
}

TEST_CASE("a hand picks by the edge, and one of limited force settles on the pointer") {
    ParticleSystem physics(0, 0);
    physics.makeParticle(1, 10, 14);
    const auto wide = physics.makeParticle(1, 20, 10);
    wide->radius = 8;
    const auto hand = physics.add(traer::Grab{5});
    hand->maximumForce = 0.5;
    hand->update(10, 10, true);
    physics.tick();
    CHECK(wide->velocity.x == support::about(-0.5));
    for (int i = 0; i < 200; ++i) physics.tick();
    CHECK(glm::distance(wide->position, {10, 10, 0}) < 1e-6);
}

TEST_CASE("a hand carries its particle evenly through the substeps") {
    struct Watch {
        std::vector<double> seen;
        void confine(ParticleSystem& physics, const traer::Step& /*step*/) {
            seen.push_back(physics.particles()[0]->position.x);
        }
    };
    ParticleSystem physics;
    physics.setStepper(traer::PositionBased{4});
    physics.makeParticle();
    physics.add(traer::Grab{9})->update(8, 0, true);
    const auto watch = physics.add(Watch{});
    physics.tick();
    CHECK(watch->seen == std::vector<double>{2, 4, 6, 8});
}
