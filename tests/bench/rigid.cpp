// A heap of rigid boxes, beside Box2D.

#include <box2d/box2d.h>

#include <random>

#include <traer/rigid.hpp>

#include "tests/bench/race.hpp"

namespace {

/// Time per frame, on one thread, from when the boxes have all landed. Box2D may not let them
/// sleep.
void boxes(benchmark::State& state) {
    constexpr float frame = 1.0F / 60, side = 0.5F, width = 15;
    traer::ParticleSystemF physics(10, 0);
    physics.setThreads(1);
    physics.add(traer::Bounds{{0, -1000, 0}, {width, 0, 0}, {0, 0.5}});

    b2World world({0, 10});
    world.SetAllowSleeping(false);
    const b2BodyDef still;
    b2Body* const walls = world.CreateBody(&still);
    b2PolygonShape shape;
    for (const b2Vec2 centre : {b2Vec2(-100, 0), b2Vec2(width + 100, 0), b2Vec2(0, 100)}) {
        shape.SetAsBox(100, 100, centre, 0);
        walls->CreateFixture(&shape, 0)->SetFriction(0.5F);
    }

    std::mt19937 random(1);
    shape.SetAsBox(side / 2, side / 2);
    for (int i = 0; i < state.range(0); ++i) {
        const int row = i / 20;
        b2BodyDef box;
        box.type = b2_dynamicBody;
        box.position = {side * (0.75F + 1.5F * static_cast<float>(i % 20)),
                        -side * (1 + 1.6F * static_cast<float>(row))};
        box.angle = static_cast<float>(random() % 100) / 30;
        world.CreateBody(&box)->CreateFixture(&shape, 1)->SetFriction(0.5F);
        makeRigid(physics, traer::Form::box({box.position.x, box.position.y, 0}, {side, side, 0}))
            .setAngle(box.angle);
    }
    const auto own = [&] { physics.advance(frame); };
    const auto peer = [&] { world.Step(frame, 8, 3); };
    for (int i = 0; i < 150; ++i) {
        own();
        peer();
    }
    bench::race(state, 1, 10, {{"traer", own}, {"box2d", peer}});
    state.counters["substeps"] = physics.substeps();
}
BENCHMARK(boxes)->Arg(500)->Iterations(20);

}  // namespace
