// A scene with one of everything that a file can hold. It needs no test framework.
#pragma once

#include <cstdint>
#include <cstring>
#include <string>
#include <vector>

#include <traer/fields.hpp>
#include <traer/files.hpp>

#include "tests/support/state.hpp"

namespace support {

/// What a sketch would keep beside its system.
template <class T>
struct Keepsakes {
    traer::BasicShape<T> cloth;
    traer::Handle<traer::BasicParticle<T>> anchor;
    traer::ForceHandleOf<traer::Fluid> air;
    traer::Group drops;
    std::string title;
    std::int64_t frame = 0;

    void operator()(traer::Archive& archive) {
        archive("cloth", cloth)("anchor", anchor)("air", air)("drops", drops)("title", title)(
            "frame", frame);
    }
};

template <class T>
void addEverySoftKind(traer::BasicParticleSystem<T>& physics, Keepsakes<T>& kept) {
    using namespace traer;
    const Group water = makeBlock(physics, {200, 70, 0}, {230, 100, 0}, 6).particles;
    physics.add(Liquid{6, water})->surfaceTension = 2e4;
    physics.add(PolylineObstacle{{{195, 0}, {195, 101}, {240, 101}, {240, 0}}, {}, water});
    const auto body =
        makeBody(physics, {{{202, 40}, {226, 40}, {226, 56}, {202, 56}}}, 8, {3e3, 10, 0.5});
    physics.add(ShapeMatching{body, Tuning{8, 0.2}});
    const auto stem = makeChain(physics, {300, 100, 0}, {300, 50, 0}, 5, Material::rods(1, 2));
    stem.particles[0]->fixed = true;
    physics.add(Strand{stem});
    kept.cloth = makeCloth(physics, {{400, 0, -20}, {50, 0, 0}, {0, 0, 40}, 5, 4}, {1e4, 5});
    kept.cloth.at(0, 0)->fixed = true;
    physics.add(Tethers{kept.cloth});
    physics.add(MeshBending{kept.cloth, 1e3});
    physics.remove(kept.cloth.springs.back());
    const auto balloon = makeSphere(physics, {425, -18, 0}, 14, 2, {1e4, 5});
    physics.add(MeshPressure{balloon});
    physics.add(ShapeCollisions{kept.cloth, {0, 0.3}})->add(balloon);
    physics.add(MeshObstacle{{{380, 12, -50}, {480, 12, -50}, {430, 8, 50}}, {0, 1, 2}});
}

template <class T>
void addEverySolidKind(traer::BasicParticleSystem<T>& physics) {
    using namespace traer;
    const auto door = makeRigid(physics, Form::box({510, 0, 0}, {20, 6, 0}));
    const auto knob = makeRigid(physics, Form::disc({520, 0, 0}, 4), {0.3, 0.2});
    physics.add(Hinge{door, {500, 0, 0}})->maximumAngle = 0.3;
    physics.add(Weld{door, knob});
    makeBody(physics, {{{502, -13}, {516, -13}, {516, -4}, {502, -4}}}, 8, Stuff::clay());
    physics.add(Sand{3, makeBlock(physics, {505, -23, 0}, {514, -14, 0}, 3), 0.6})->cohesion = 2;
}

template <class T>
void addEverySensingKind(traer::BasicParticleSystem<T>& physics) {
    using namespace traer;
    const auto tail = makeChain(physics, {600, 0, 0}, {612, 0, 0}, 3, Material::rods(1, 1));
    const auto arm = physics.add(PolylineObstacle{{{590, -2}, {620, -2}}, {}, tail});
    arm->pin(tail.particles[0]);
    arm->pin(tail.particles[3], 4);
    const auto camera = physics.add(BitmapObstacle{3, 2, 6, {0.5, 0.1}, tail});
    camera->position = {597, 1.1, 0};
    camera->travelTime = 0.1;
    camera->setPixels({255, 255, 0, 0, 255, 255});
    physics.add(ContactSensor{tail});
    physics.add(Gauge{});
}

template <class T>
void addEveryToolkitKind(traer::BasicParticleSystem<T>& physics, Keepsakes<T>& kept) {
    using namespace traer;
    const auto ring = makeCloth(physics, {{-200, 0, 0}, {20, 0, 0}, {0, 20, 0}, 2, 2}, {500, 2});
    const std::vector loop = {ring.at(0, 0), ring.at(1, 0), ring.at(1, 1), ring.at(0, 1)};
    physics.add(Pressure{loop, 100});
    physics.add(Bending{loop, 50});
    physics.add(Plane{{0, 30, 0}, {0.1, -1, 0}, {0.3, 0.2}, ring});
    physics.add(Sphere{{-190, 34, 0}, 8, {}, ring});
    physics.add(Capsule{{-230, 0, 0}, {-205, 28, 0}, 4, {}, ring});
    physics.add(Box{{-182, 24, -5}, {-160, 40, 5}, {}, ring});
    const auto dust = physics.add(Emitter{{-100, 20, 0}, 90, 0.2, {300, 0, 0}, {20, 60, 0}});
    kept.drops = dust->particles();
    physics.add(Wrap{{-120, 0, 0}, {-80, 40, 0}, kept.drops});
    physics.addForce(Attractor{{-90, 10, 0}, 900, 5, kept.drops});
    physics.addForce(Vortex{{-100, 20, 0}, 90, 20, kept.drops});
    physics.addForce(NoiseFlow{80, 15, 0.5, kept.drops});
    physics.addForce(Damper{0.5, ring});
    physics.addForce(RestSpring{3, 10, ring});
    physics.add(SpeedLimit{2000});
    physics.add(RestThreshold{0.01, ring});
    physics.add(Blade{})->update({500, 500}, true);

    kept.anchor = physics.makeParticle(2, -210, -30);
    const auto bob = physics.makeParticle(1, -240, -30, 3);
    bob->tag = -7;
    bob->layers = 6;
    bob->collidesWith = 3;
    physics.remove(kept.anchor);
    physics.makeSpring(kept.anchor, bob, 30, 1, 20);
    physics.makeRope(kept.anchor, bob, 5, 31);
    physics.makeAttraction(bob, ring.at(0, 0), 700, 9);
    physics.makeSpring(bob, ring.at(1, 1), 5, 0)->on = false;
}

template <class T>
void addEveryField(traer::BasicParticleSystem<T>& physics, Keepsakes<T>& kept) {
    using namespace traer;
    Domain box(9, 7, 5,
               {Boundary::fixed(6), Boundary::open(), Boundary::periodic(), Boundary::periodic()});
    box.corner = {-120, 0};
    box.block(Sphere{{-105, 15, 0}, 5});
    Domain plate = box;
    plate.sides.right = Boundary::closed();
    physics.add(Wave(box, 400));
    physics.add(Heat(plate, 50));
    kept.air = physics.add(Fluid(box));
    kept.air->dyes[0].buoyancy = 30;
    kept.air->dyes[0].add({-95, 20}, 9, 1);
    const auto water = physics.add(LatticeBoltzmann(box, 60, 0.007));
    physics.addForce(FlowDrag{kept.air, 2, kept.drops});
    physics.addForce(FlowDrag{water, 1, kept.drops});
    physics.add(Stir{kept.air, 3, kept.drops});
    physics.add(Pond(40, 9, 0.5))->rain = {30, {0, 0}, {50, 50}};
}

/// With solids, the solver takes it whichever stepper is chosen.
template <class T>
void buildEveryKind(traer::BasicParticleSystem<T>& physics, Keepsakes<T>& kept,
                    bool withSolids = true) {
    buildBusyScene(physics);
    addEverySoftKind(physics, kept);
    addEveryToolkitKind(physics, kept);
    addEveryField(physics, kept);
    addEverySensingKind(physics);
    if (withSolids) addEverySolidKind(physics);
    physics.setAutoSubsteps(true, 12);
    kept.title = "Gr\xC3\xBCn\n";
    kept.frame = -(std::int64_t{1} << 40);
}

/// With the numbers of the fields and the water.
template <class T>
std::vector<double> allNumbersOf(const traer::BasicParticleSystem<T>& physics) {
    using traer::findForces;
    std::vector<double> all = numbersOf(physics);
    const auto add = [&](const auto& grid) { all.insert(all.end(), grid.begin(), grid.end()); };
    for (const auto& wave : findForces<traer::Wave>(physics)) add(wave->height);
    for (const auto& heat : findForces<traer::Heat>(physics)) add(heat->temperature);
    for (const auto& air : findForces<traer::Fluid>(physics)) {
        add(air->dyes[0]);
        add(air->vorticity());
    }
    for (const auto& water : findForces<traer::LatticeBoltzmann>(physics)) add(water->vorticity());
    for (const auto& pond : findForces<traer::Pond>(physics)) {
        for (const auto& drip : pond->drips()) all.insert(all.end(), {drip.position.x, drip.age});
    }
    return all;
}

/// A determinism hash: FNV-1a of their bits.
inline std::uint64_t hashOfNumbers(const std::vector<double>& numbers) {
    std::uint64_t hash = 0xCBF2'9CE4'8422'2325U;
    for (const double number : numbers) {
        std::uint64_t bits = 0;
        std::memcpy(&bits, &number, sizeof bits);
        for (unsigned shift = 0; shift < 64; shift += 8)
            hash = (hash ^ (bits >> shift & 0xFFU)) * 0x100'0000'01B3U;
    }
    return hash;
}

}  // namespace support
