// A figure that runs, and a skirt for it. It is in metres, with +y down. It needs no test
// framework.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <vector>

#include <traer/soft.hpp>

namespace support {

/// A trunk and two legs, as closed tubes that overlap at the hips. Each leg is skinned to a thigh
/// and a shin.
class Runner {
public:
    std::vector<std::uint32_t> indices;

    /// At a `fineness` of 1 it has 10,000 triangles.
    explicit Runner(double fineness = 1) {
        const auto count = [&](int usual) { return static_cast<std::uint32_t>(usual * fineness); };
        addTube(0, count(40), count(26));
        for (const double side : {-1, 1}) addTube(side, count(36), count(55));
    }

    /// It gets up to 3 m/s and 1.4 strides a second in its first second.
    [[nodiscard]] std::vector<traer::Vec3> verticesAt(double time) const {
        const double effort = std::min(time, 1.0), phase = 2.8 * half * time;
        const traer::Vec3 hips(3 * (time < 1 ? time * time / 2 : time - 0.5),
                               0.04 * effort * std::cos(2 * phase), 0);
        std::vector<traer::Vec3> vertices;
        vertices.reserve(rest_.size());
        for (const auto& [place, side] : rest_) {
            const double thigh = effort * (0.25 + 0.65 * side * std::sin(phase)),
                         knee = -effort * (0.9 + 0.7 * side * std::cos(phase));
            const traer::Vec3 shin =
                turned(place, 0.42, knee * std::clamp((place.y - 0.34) / 0.16, 0.0, 1.0));
            vertices.push_back(hips + (side == 0 ? place : turned(shin, 0, thigh)));
        }
        return vertices;
    }

    /// A cone from the waist to the knees. Its first `around` particles are the waistband.
    template <class T>
    static traer::BasicShape<T> makeSkirt(
        traer::BasicParticleSystem<T>& physics, std::uint32_t around, std::uint32_t down,
        double unit = 1, const traer::Material& material = traer::Stuff::cotton()) {
        std::vector<traer::Vec3> vertices;
        std::vector<std::uint32_t> corners;
        for (std::uint32_t i = 0; i < around * (down + 1); ++i) {
            const std::uint32_t ring = i / around;
            const double share = 1.0 * ring / down, angle = 2 * half * (i % around) / around;
            vertices.push_back(traer::Vec3((0.125 + 0.26 * share) * std::cos(angle),
                                           -0.15 + 0.55 * share,
                                           (0.185 + 0.26 * share) * std::sin(angle)) *
                               unit);
            if (ring < down) addQuad(corners, 0, around, i);
        }
        return makeMesh(physics, vertices, corners, material);
    }

private:
    static constexpr double half = 3.14159265358979323846;
    struct Vertex {
        traer::Vec3 place;
        double side;  // 0 for the trunk.
    };

    /// Forwards, about a line along z at some height.
    static traer::Vec3 turned(const traer::Vec3& place, double height, double angle) {
        const double c = std::cos(angle), s = std::sin(angle), y = place.y - height;
        return {place.x * c + y * s, height + y * c - place.x * s, place.z};
    }
    static void addQuad(std::vector<std::uint32_t>& to, std::uint32_t first, std::uint32_t around,
                        std::uint32_t i) {
        const std::uint32_t a = first + i, b = first + i / around * around + (i + 1) % around;
        to.insert(to.end(), {a, b, b + around, a, b + around, a + around});
    }
    void addTube(double side, std::uint32_t around, std::uint32_t along) {
        const auto first = static_cast<std::uint32_t>(rest_.size());
        for (std::uint32_t i = 0; i < around * (along + 1); ++i) {
            const std::uint32_t ring = i / around;
            const double share = 1.0 * ring / along, angle = 2 * half * (i % around) / around;
            const double end =
                             std::min(std::min(share, 1 - share) / (side == 0 ? 0.15 : 0.07), 1.0),
                         round = std::sqrt(end * (2 - end)), thick = round * (0.085 - 0.05 * share);
            rest_.push_back({side == 0
                                 ? traer::Vec3(0.11 * round * std::cos(angle), -0.55 + 0.62 * share,
                                               0.17 * round * std::sin(angle))
                                 : traer::Vec3(thick * std::cos(angle), -0.07 + 0.95 * share,
                                               0.09 * side + thick * std::sin(angle)),
                             side});
            if (ring < along) addQuad(indices, first, around, i);
        }
    }

    std::vector<Vertex> rest_;
};

}  // namespace support
