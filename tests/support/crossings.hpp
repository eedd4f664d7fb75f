// Counts the edges of cloth that pass through a triangle, with none of the library's geometry.
#pragma once

#include <algorithm>
#include <array>
#include <vector>

#include <traer/traer.hpp>

namespace support {

/// Whether the segment from `p` to `q` passes through a triangle, by signed volumes.
inline bool pierces(const traer::Vec3& p, const traer::Vec3& q,
                    const std::array<traer::Vec3, 3>& t) {
    const auto volume = [](const traer::Vec3& a, const traer::Vec3& b, const traer::Vec3& c,
                           const traer::Vec3& d) {
        return glm::dot(glm::cross(b - a, c - a), d - a);
    };
    if (volume(t[0], t[1], t[2], p) * volume(t[0], t[1], t[2], q) >= 0) return false;
    const double u = volume(p, q, t[0], t[1]), v = volume(p, q, t[1], t[2]),
                 w = volume(p, q, t[2], t[0]);
    return u * v > 0 && v * w > 0;
}

/// It sweeps along x. An edge counts once for each of its own triangles.
template <class T>
int crossingsIn(const std::vector<const traer::BasicShape<T>*>& shapes) {
    struct Face {
        std::array<const void*, 3> particles;
        std::array<traer::Vec3, 3> corners;
        traer::Vec3 low, high;
    };
    std::vector<Face> faces;
    for (const auto* shape : shapes) {
        for (const traer::Triangle& triangle : shape->triangles) {
            Face face{};
            for (std::size_t k = 0; k < 3; ++k) {
                face.particles[k] = shape->particles[triangle.corners[k]].get();
                face.corners[k] = shape->particles[triangle.corners[k]]->position;
            }
            face.low = glm::min(face.corners[0], glm::min(face.corners[1], face.corners[2]));
            face.high = glm::max(face.corners[0], glm::max(face.corners[1], face.corners[2]));
            faces.push_back(face);
        }
    }
    std::sort(faces.begin(), faces.end(),
              [](const Face& a, const Face& b) { return a.low.x < b.low.x; });
    const auto edgesThrough = [](const Face& a, const Face& b) {
        const auto isShared = [&](std::size_t k) {
            return std::count(b.particles.begin(), b.particles.end(), a.particles[k % 3]) != 0;
        };
        int count = 0;
        for (std::size_t k = 0; k < 3; ++k)
            count += !isShared(k) && !isShared(k + 1) &&
                             pierces(a.corners[k], a.corners[(k + 1) % 3], b.corners)
                         ? 1
                         : 0;
        return count;
    };
    int count = 0;
    for (auto a = faces.begin(); a != faces.end(); ++a) {
        for (auto b = a + 1; b != faces.end() && b->low.x <= a->high.x; ++b) {
            if (b->low.y <= a->high.y && a->low.y <= b->high.y && b->low.z <= a->high.z &&
                a->low.z <= b->high.z)
                count += edgesThrough(*a, *b) + edgesThrough(*b, *a);
        }
    }
    return count;
}

}  // namespace support
