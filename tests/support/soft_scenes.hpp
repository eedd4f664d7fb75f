// What the tests of soft matter share.
#pragma once

#include <algorithm>
#include <vector>

#include <traer/soft.hpp>

#include "tests/support/refusals.hpp"
#include "tests/support/small_scenes.hpp"

namespace support {

using Outlines = std::vector<std::vector<traer::Vec2>>;

inline std::vector<traer::Vec2> rectangle(double left, double top, double right, double bottom) {
    return {{left, top}, {right, top}, {right, bottom}, {left, bottom}};
}

/// A letter B, 80 by 140, that stands on y = 0. Each hole has an area of 1,600.
inline Outlines letterB() {
    return {{{0, -140},
             {65, -140},
             {80, -125},
             {80, -80},
             {72, -70},
             {80, -60},
             {80, -15},
             {65, 0},
             {0, 0}},
            rectangle(20, -120, 60, -80),
            rectangle(20, -60, 60, -20)};
}

/// By the even–odd rule.
inline bool isInside(const std::vector<traer::Vec2>& closed, const traer::Vec2& point) {
    bool inside = false;
    for (std::size_t i = 1; i < closed.size(); ++i) {
        const traer::Vec2 a = closed[i - 1], b = closed[i];
        if ((a.y > point.y) != (b.y > point.y) &&
            point.x < a.x + (b.x - a.x) * (point.y - a.y) / (b.y - a.y))
            inside = !inside;
    }
    return inside;
}

/// It is negative for a loop that goes the other way.
inline double areaOf(const std::vector<traer::Vec2>& loop) {
    double twice = 0;
    for (std::size_t i = 0; i < loop.size(); ++i) {
        const traer::Vec2 a = loop[i], b = loop[(i + 1) % loop.size()];
        twice += a.x * b.y - a.y * b.x;
    }
    return twice / 2;
}

template <class T>
double areaOf(const traer::BasicBody<T>& body, std::size_t outline) {
    std::vector<traer::Vec2> loop;
    for (const auto i : body.outlines[outline]) loop.emplace_back(body.particles[i]->position);
    return areaOf(loop);
}

template <class T>
double volumeOf(const traer::BasicShape<T>& mesh) {
    const auto at = [&](std::size_t i) { return traer::Vec3(mesh.particles[i]->position); };
    double volume = 0;
    for (const traer::Triangle& triangle : mesh.triangles) {
        const auto [a, b, c] = triangle.corners;
        volume += glm::dot(at(a), glm::cross(at(b), at(c))) / 6;
    }
    return volume;
}

template <class T>
traer::Vec3 centreOf(const traer::BasicShape<T>& shape) {
    traer::Vec3 sum(0);
    for (const auto& p : shape.particles) sum += p->position;
    return sum / static_cast<double>(shape.particles.size());
}

/// The most by which a spring is too long, as a share of its rest length.
template <class T>
double worstStretch(const traer::BasicShape<T>& shape) {
    double worst = 0;
    for (const auto& spring : shape.springs) {
        const double length = glm::distance(spring->a->position, spring->b->position);
        if (!spring->isRemoved()) worst = std::max(worst, length / spring->restLength - 1);
    }
    return worst;
}

template <class T>
void addFloor(traer::BasicParticleSystem<T>& physics, double friction = 0) {
    physics.add(traer::Plane{{0, 0, 0}, {0, -1, 0}, {0, friction}});
}

/// Liquid, a floating body, a stem, a tethered cloth and a balloon, in a cup that rocks.
template <class T>
void buildSoftScene(traer::BasicParticleSystem<T>& physics) {
    using namespace traer;
    physics.gravity.y = 500;
    const Group water = makeBlock(physics, {0, -60, -12}, {96, 0, 12}, 6).particles;
    physics.add(Liquid{6, water})->surfaceTension = 2e4;
    const auto body = makeBody(physics, {rectangle(10, -90, 50, -66)}, 8, {3e3, 10, 0.5});
    physics.add(ShapeMatching{body, Tuning{8, 0.2}});
    const auto stem = makeChain(physics, {105, 0, 0}, {105, -90, 0}, 8, Material::rods(1, 2));
    stem.particles[0]->fixed = true;
    physics.add(Strand{stem});
    physics.addForce(Wind{stem.particles, {-40, 0, 0}, 0.1})->gusts = 20;
    const auto cloth =
        makeCloth(physics, {{0, -110, -40}, {90, 0, 0}, {0, 0, 80}, 10, 9}, {1e4, 5});
    cloth.at(0, 0)->fixed = true;
    physics.add(Tethers{cloth});
    physics.add(MeshBending{cloth, 1e3});
    const auto balloon = makeSphere(physics, {45, -145, 0}, 22, 3, {1e4, 5});
    physics.add(MeshPressure{balloon});
    physics.add(ShapeCollisions{cloth, {0, 0.3}})->add(balloon);
    physics.addForce(
        PairForce{9, [](T distance) { return 5 * (distance - 9); }, balloon.particles});
    auto cup = physics.add(PolylineObstacle{{{-1, -200}, {-1, 1}, {130, 1}, {130, -200}}});
    physics.addForce([cup, &physics] { cup->angle = 0.1 * physics.time(); });
    physics.add(MeshObstacle{{{-500, 50, 13}, {500, 50, 13}, {0, -70, 13}}, {0, 1, 2}});
}

}  // namespace support
