#include "demos/stage/dance.hpp"

#include <cmath>
#include <iterator>

#include <glm/gtc/constants.hpp>

namespace demo {
namespace {

/// A stance on a beat, in the terms of `Stance`.
struct DanceKey {
    glm::vec3 hips, leftAnkle, rightAnkle, leftWrist, rightWrist;
    float lean;
    float turns;  // How many she makes before the next.
};

// clang-format off
const DanceKey danceKeys[] = {
    // A step to each side.
    {{  0,  91,  0}, { -7,  7,   0}, {  7,  7,   0}, {-52, 30, 14}, { 52, 30, 14},  0,      0},
    {{ 20,  86,  0}, { -9, 12,  -4}, { 25,  7,   0}, {-32, 86,  2}, { 60, 34,  6},  0.24F,  0},
    {{ 22,  97,  0}, { 14, 20, -14}, { 24, 14,   0}, {-22, 90,  0}, { 62, 48,  2},  0.12F,  0},
    {{-18,  85,  0}, {-24,  7,   0}, { 12, 13,  -6}, {-60, 34,  6}, { 32, 86,  2}, -0.24F,  0},
    {{-22,  97,  0}, {-24, 14,   0}, {-14, 20, -14}, {-62, 48,  2}, { 22, 90,  0}, -0.12F,  0},
    // Three twirls on one toe.
    {{ -4,  83,  0}, { -5,  7,   0}, { 20, 12, -18}, {-58, 36, -4}, { 10, 32, 40},  0.08F,  0.2F},
    {{  0, 101,  0}, { -2, 17,   0}, {  5, 40,  -6}, {-58, 46, 12}, { 58, 46, 12},  0,      0.8F},
    {{  0, 102,  0}, { -2, 18,   0}, {  4, 46,  -6}, {-14, 88,  8}, { 14, 88,  8},  0,      1},
    {{  0, 102,  0}, { -2, 18,   0}, {  4, 44,  -6}, {-12, 89,  8}, { 12, 89,  8},  0,      0.8F},
    {{  0,  99,  0}, { -2, 15,   0}, {  7, 26,  -4}, {-24, 86,  8}, { 60, 52, 10},  0.08F,  0.2F},
    // A kick with each leg.
    {{  3,  85,  0}, { -6, 12, -10}, {  6,  7,   2}, {-58, 34, 10}, { 58, 34, 10},  0,      0},
    {{  5,  96,  0}, {-16, 62,  76}, {  6, 12,   2}, {-62, 50, -6}, { 22, 88, 12},  0.1F,   0},
    {{ -2,  85,  0}, { -6,  7,   4}, {  6, 10,   0}, {-56, 32, 14}, { 56, 36, 14},  0,      0},
    {{ -5,  96,  0}, { -6, 12,   4}, { 16, 62,  76}, {-22, 88, 12}, { 62, 50, -6}, -0.1F,   0},
    // A slow turn back, with a leg behind.
    {{  2,  85,  2}, { -8, 12,  -8}, {  4,  7,   4}, {-54, 32, 16}, { 54, 32, 16},  0,     -0.15F},
    {{  2,  98,  6}, {-10, 44, -58}, {  3, 15,   4}, {-60, 46,-12}, { 18, 76, 36},  0.1F,  -0.5F},
    {{  2,  98,  6}, {-10, 48, -62}, {  3, 15,   4}, {-60, 50,-12}, { 16, 82, 30},  0.14F, -0.35F},
    {{  0,  80,  0}, {  2, 13, -26}, {  5,  7,   3}, {-56, 26,  4}, { 56, 26,  4}, -0.1F,   0},
};
// clang-format on

}  // namespace

Stance danceAt(double beats) {
    constexpr std::size_t count = std::size(danceKeys);
    const auto beat = static_cast<std::size_t>(beats);
    const auto s = static_cast<float>(beats - std::floor(beats)), r = 1 - s;
    const auto key = [&](std::size_t i) -> const DanceKey& {
        return danceKeys[(beat + count + i - 1) % count];
    };
    // A Catmull–Rom spline flows through the keys. Feet stop at each, so as not to sink or skid.
    const float eased = s * s * (3 - 2 * s), leaving = s * r * r / 2, arriving = -s * s * r / 2;
    const auto stop = [&](auto part) { return glm::mix(key(1).*part, key(2).*part, eased); };
    const auto flow = [&](auto part) {
        return stop(part) + (key(2).*part - key(0).*part) * leaving +
               (key(3).*part - key(1).*part) * arriving;
    };
    float turns = key(1).turns * eased + (key(0).turns + key(1).turns) * leaving +
                  (key(1).turns + key(2).turns) * arriving;
    for (std::size_t i = 0; i < beat % count; ++i) turns += danceKeys[i].turns;

    Stance stance{flow(&DanceKey::hips),
                  {stop(&DanceKey::leftAnkle), stop(&DanceKey::rightAnkle)},
                  {flow(&DanceKey::leftWrist), flow(&DanceKey::rightWrist)},
                  flow(&DanceKey::lean),
                  glm::two_pi<float>() * turns};
    // A foot that travels leaves the floor.
    stance.ankles[0].y += 0.6F * s * r * std::abs(key(2).leftAnkle.x - key(1).leftAnkle.x);
    stance.ankles[1].y += 0.6F * s * r * std::abs(key(2).rightAnkle.x - key(1).rightAnkle.x);
    return stance;
}

}  // namespace demo
