// What the tests of stuff and solids share.
#pragma once

#include <vector>

#include <traer/rigid.hpp>

#include "tests/support/soft_scenes.hpp"

namespace support {

/// How many of a scene's units a pixel and a second are.
struct Scale {
    const char* name;
    double pixel, second;

    /// Its gravity is 1000 pixels a second, a second.
    [[nodiscard]] traer::ParticleSystem system(double drag = 0) const {
        return {1000 * pixel / (second * second), drag / second};
    }
    void play(traer::ParticleSystem& physics, int frames) const {
        for (int i = 0; i < frames; ++i) physics.advance(second / 60);
    }
};
inline constexpr Scale scales[] = {{"pixels", 1, 1}, {"metres", 0.01, 1}, {"frames", 1, 60}};

struct Model {
    std::vector<traer::Vec3> vertices;
    std::vector<std::uint32_t> indices;
};

inline Model boxModel(const traer::Vec3& low, const traer::Vec3& high) {
    Model box = {{}, {0, 2, 1, 1, 2, 3, 4, 5, 6, 5, 7, 6, 0, 1, 4, 1, 5, 4,
                      2, 6, 3, 3, 6, 7, 0, 4, 2, 2, 4, 6, 1, 3, 5, 3, 7, 5}};
    for (int i = 0; i < 8; ++i)
        box.vertices.push_back(glm::mix(low, high, traer::Vec3(glm::ivec3(i, i / 2, i / 4) % 2)));
    return box;
}

/// It lies level, round the y axis.
inline Model ringModel(const traer::Vec3& centre, double radius, double tube) {
    constexpr std::uint32_t along = 24, around = 12;
    Model ring;
    for (std::uint32_t i = 0; i < along * around; ++i) {
        const std::uint32_t hoop = i / around, next = (i + around) % (along * around),
                            turn = (i + 1) % around;
        const double a = 2 * pi * hoop / along, b = 2 * pi * (i % around) / around,
                     out = radius + tube * std::cos(b);
        ring.vertices.push_back(
            centre + traer::Vec3(out * std::cos(a), tube * std::sin(b), out * std::sin(a)));
        const std::uint32_t far = next / around * around + turn;
        ring.indices.insert(ring.indices.end(), {i, far, next, i, hoop * around + turn, far});
    }
    return ring;
}

/// The corners of the upright box round a shape's particles.
template <class T>
std::pair<traer::Vec3, traer::Vec3> boundsOf(const traer::BasicShape<T>& shape) {
    traer::Vec3 low(infinity), high(-infinity);
    for (const auto& p : shape.particles) {
        low = glm::min(low, traer::Vec3(p->position));
        high = glm::max(high, traer::Vec3(p->position));
    }
    return {low, high};
}

template <class T>
double massOf(const traer::BasicShape<T>& shape) {
    double mass = 0;
    for (const auto& p : shape.particles) mass += p->mass;
    return mass;
}

template <class T>
traer::Vec3 centreOfMass(const traer::BasicShape<T>& shape) {
    traer::Vec3 moment(0);
    for (const auto& p : shape.particles) moment += traer::Vec3(p->position * p->mass);
    return moment / massOf(shape);
}

template <class T>
double topSpeed(const traer::BasicParticleSystem<T>& physics) {
    double top = 0;
    for (const auto& p : physics.particles()) top = std::max<double>(top, glm::length(p->velocity));
    return top;
}

/// The area that two flat bodies share, counted on a grid of this step.
template <class Body>
double overlapOf(const Body& a, const Body& b, double step) {
    const auto holds = [](const Body& body, double x, double y) {
        bool isInside = false;
        for (const auto& loop : body.outlines) {
            for (std::size_t i = 0; i < loop.size(); ++i) {
                const traer::Vec3 p = body.particles[loop[i]]->position,
                                  q = body.particles[loop[(i + 1) % loop.size()]]->position;
                if ((p.y <= y) != (q.y <= y) && p.x + (q.x - p.x) * (y - p.y) / (q.y - p.y) > x)
                    isInside = !isInside;
            }
        }
        return isInside;
    };
    const traer::Vec3 low = glm::max(boundsOf(a).first, boundsOf(b).first);
    const glm::ivec3 counts((glm::min(boundsOf(a).second, boundsOf(b).second) - low) / step);
    double area = 0;
    for (int i = 0; counts.x > 0 && i < counts.x * counts.y; ++i) {
        const int row = i / counts.x;
        const double x = low.x + (i % counts.x + 0.5) * step, y = low.y + (row + 0.5) * step;
        area += holds(a, x, y) && holds(b, x, y) ? step * step : 0;
    }
    return area;
}

/// An L, an O or an M, 70 high and of strokes 15 wide, with its top left corner at a place.
inline Outlines letterAt(int kind, traer::Vec2 place, double pixel = 1) {
    const Outlines all[] = {{{{0, 0}, {15, 0}, {15, 55}, {50, 55}, {50, 70}, {0, 70}}},
                            {rectangle(0, 0, 55, 70), rectangle(15, 15, 40, 55)},
                            {{{0, 70},
                              {0, 0},
                              {14, 0},
                              {32, 40},
                              {50, 0},
                              {64, 0},
                              {64, 70},
                              {52, 70},
                              {52, 25},
                              {37, 58},
                              {27, 58},
                              {12, 25},
                              {12, 70}}}};
    Outlines letter = all[kind % 3];
    for (auto& loop : letter) {
        for (traer::Vec2& point : loop) point = (point + place) * pixel;
    }
    return letter;
}

}  // namespace support
