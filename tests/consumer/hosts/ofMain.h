// Stands in for openFrameworks: its set-up of GLM, and a vector class of its own.
#pragma once

#define GLM_FORCE_CTOR_INIT
#include <cmath>
#include <glm/glm.hpp>

struct ofVec3f {
    float x, y, z;

    ofVec3f(float a = 0, float b = 0, float c = 0) : x(a), y(b), z(c) {}
    void set(float a, float b, float c) { x = a, y = b, z = c; }
    [[nodiscard]] float distance(const ofVec3f& to) const {
        return std::hypot(to.x - x, to.y - y, to.z - z);
    }
};
