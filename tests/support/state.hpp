// Comparing whole systems, and a scene that uses everything with a state.
#pragma once

#include <functional>
#include <vector>

#include <traer/traer.hpp>
#include <traer/water.hpp>

namespace support {

/// Every number that a sketch can see.
template <class T>
std::vector<double> numbersOf(const traer::BasicParticleSystem<T>& physics) {
    std::vector<double> all = {physics.time(), physics.gravity.y, physics.drag};
    const auto add = [&](const auto& v) { all.insert(all.end(), {v.x, v.y, v.z}); };
    for (auto& p : physics.particles()) {
        add(p->position);
        add(p->velocity);
        all.insert(all.end(), {p->mass, p->radius, p->fixed ? 1.0 : 0.0});
    }
    for (auto& s : physics.springs()) {
        add(s->a->position);
        add(traer::Vec3(s->strength, s->restLength, s->on));
    }
    for (auto& pull : physics.attractions()) {
        add(pull->b->position);
        all.push_back(pull->strength);
    }
    for (auto& rope : physics.distanceConstraints()) {
        add(rope->a->position);
        all.push_back(rope->maximumLength);
    }
    all.push_back(static_cast<double>(physics.forces().size()));
    return all;
}

/// A tearing cloth in gusts, a hand, and an emitter's drops that heap up in water.
template <class T>
void buildBusyScene(traer::BasicParticleSystem<T>& physics) {
    physics.gravity.y = 300;
    physics.setStepper(traer::PositionBased{3});
    const auto cloth = makeCloth(physics, {{0, 0, 0}, {60, 0, 5}, {0, 50, 0}, 7, 6}, {900, 2});
    cloth.at(0, 0)->fixed = cloth.at(6, 0)->fixed = true;
    makeChain(physics, cloth.at(3, 5), traer::Vec3(50, 70, 0), 3, traer::Material::rods());
    physics.addForce(traer::Wind{cloth, {40, 0, 30}, 0.01})->gusts = 30;
    physics.add(traer::Tear{0.4});
    const auto drops = physics.add(traer::Emitter{{100, 80, 0}, 150, 0.4, {0, 90, 0}, {20, 20, 0}});
    drops->radius = 3;
    physics.addForce(traer::ManyBody{50, 5, 0.5, drops->particles()});
    physics.add(traer::Collisions{{0.2, 0.1}, drops->particles()});
    physics.add(traer::Bounds{{90, 0, 0}, {110, 100, 0}, {}, drops->particles()});
    physics.add(traer::WaterRow{80, 120, 95, 9, 30, drops->particles()})->density = 0.02;
    physics.add(traer::Grab{10})->update(30, 25, true);
}

}  // namespace support
