// The toolkit has no favourite place, speed or direction.

#include <traer/fields.hpp>
#include <traer/smoothing.hpp>
#include <traer/water.hpp>

#include "tests/support/testing.hpp"

namespace symmetry_tests {

using namespace traer;
using support::about;

/// Builds a scene twice, the second moved and perhaps moving, and checks that they keep in step.
template <class Build>
void checkMoved(const char* what, const Vec3& drift, Build build) {
    const Vec3 offset(-317, 205, 0);
    ParticleSystem here(0, 0), there(0, 0);
    for (ParticleSystem* const physics : {&here, &there}) {
        const Vec3 origin = physics == &here ? Vec3(0) : offset,
                   frame = physics == &here ? Vec3(0) : drift;
        physics->setStepper(SemiImplicitEuler{});
        support::Random random(1);
        for (int i = 0; i < 25; ++i) {
            const auto p =
                physics->makeParticle(1 + i % 3, origin + Vec3(Vec2(random.vector(4)) + 5.0, 0));
            p->velocity = Vec3(Vec2(random.vector(20)), 0) + frame;
            p->radius = 0.5;
        }
        build(*physics, origin, frame);
        for (int i = 0; i < 10; ++i) physics->advance(0.03);
    }
    double worst = 0;
    for (std::size_t i = 0; i < here.particles().size(); ++i)
        worst = std::max(worst, glm::distance(here.particles()[i]->position + offset + drift * 0.3,
                                              there.particles()[i]->position));
    INFO(std::string(what));
    CHECK(worst < 1e-4);
}

TEST_CASE("forces and rules act alike anywhere") {
    const Vec3 none(0), size(10, 10, 0), middle(5, 4, 0);
    checkMoved("bounds", none, [&](auto& physics, Vec3 o, Vec3) {
        physics.add(Bounds{o, o + size, {0.5, 2}});
    });
    checkMoved("a slot", none, [&](auto& physics, Vec3 o, Vec3) {
        physics.add(Bounds{o, o + Vec3(0.6, 9, 0)});
    });
    checkMoved("wrap", none, [&](auto& physics, Vec3 o, Vec3) { physics.add(Wrap{o, o + size}); });
    checkMoved("vortex", none, [&](auto& physics, Vec3 o, Vec3) {
        physics.addForce(Vortex{o + middle, 50, 2});
    });
    checkMoved("speed limit", none, [&](auto& physics, Vec3, Vec3) { physics.add(SpeedLimit{9}); });
    checkMoved("water", none, [&](auto& physics, Vec3 o, Vec3) {
        physics.gravity.y = 9;
        physics.add(WaterRow{o.x - 1.3, o.x + 11.9, o.y + 5, 30, 20});
    });
    checkMoved("a hand and a blade", none, [&](auto& physics, Vec3 o, Vec3) {
        for (std::size_t i = 1; i < 25; ++i)
            physics.makeSpring(physics.particles()[i - 1], physics.particles()[i], 30, 1);
        physics.add(Blade{})->update(Vec2(o + middle), true);
        const auto hand = physics.add(Grab{9});
        hand->maximumForce = 500;
        hand->update(Vec2(o + size), true);
    });
    checkMoved("a lattice", none, [&](auto& physics, Vec3 o, Vec3) {
        Domain channel(12, 12, 1, {Boundary::parabolicInflow(9), Boundary::open(), {}, {}});
        channel.corner = o;
        const auto flow = physics.add(LatticeBoltzmann(channel, 3, 0.005));
        physics.addForce(FlowDrag{flow, 5});
        physics.add(Stir{flow, 5});
    });
}

TEST_CASE("contacts act alike from a moving frame") {
    // One pair, as the order of the pairs in a heap depends on where the heap is.
    checkMoved("collisions", {40, -30, 0},
               [](ParticleSystem& physics, Vec3 /*origin*/, Vec3 frame) {
                   const auto a = physics.particles()[0], b = physics.particles()[1];
                   b->position = a->position + Vec3(2, 0.5, 0);
                   a->velocity = frame + Vec3(9, 0, 0);
                   b->velocity = frame;
                   physics.add(Collisions{{0.6, 0.3}, {a, b}});
               });
    checkMoved("a ball", {40, -30, 0}, [](ParticleSystem& physics, Vec3 o, Vec3 frame) {
        physics.gravity.y = 50;
        const auto ball = physics.add(Sphere{o + Vec3(5, 13, 0), 3.5, {0.6, 0.3}});
        ball->velocity = frame;
        physics.addForce([ball] { ball->position += ball->velocity * 0.03; });
    });
}

TEST_CASE("a cut and a spring's stable step do not depend on direction") {
    support::Random random(2);
    for (int i = 0; i < 20; ++i) {
        const Vec3 centre = random.vector(50), along = glm::normalize(random.vector(1)),
                   across(along.y, -along.x, 0);
        ParticleSystem physics(0, 0.01);
        const auto anchor = physics.makeParticle(1, centre - along);
        anchor->fixed = true;
        physics.makeSpring(anchor, physics.makeParticle(1, centre + along), 2, 1, 0.5);
        CHECK(physics.stableStep().value() ==
              about(2 * 0.01 / (2 * 0.75)));  // Drag against its tension.
        CHECK(cut(physics, centre + across * 0.1, centre + across) == 0);
        CHECK(cut(physics, centre + along * 1.1 - across, centre + along * 1.1 + across) == 0);
        CHECK(cut(physics, centre + along * 0.9 - across, centre + along * 0.9 + across) == 1);
    }
}

TEST_CASE("the air carries its gusts along") {
    ParticleSystem still(0, 0), blown(0, 0);
    const Vec3 air(30, 10, 0);
    for (ParticleSystem* const physics : {&still, &blown}) {
        const auto cloth = makeCloth(*physics, {{0, 0, 0}, {4, 0, 0}, {0, 4, 1}, 3, 3}, {});
        const auto wind = physics->addForce(Wind{cloth, physics == &blown ? air : Vec3(0), 0.5});
        wind->gusts = 5;
        for (const auto& p : cloth.particles) p->velocity = wind->velocity;
        for (int i = 0; i < 20; ++i) physics->advance(0.05);
    }
    CHECK(glm::length(still.particles()[4]->velocity) > 0.01);
    CHECK(glm::distance(still.particles()[4]->velocity + air, blown.particles()[4]->velocity) <
          1e-9);
}

}  // namespace symmetry_tests
