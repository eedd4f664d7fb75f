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

/// How many of a shape's springs pass through any triangle of a mesh. It sweeps along y.
template <class T>
int springsThrough(const traer::BasicShape<T>& shape, const std::vector<traer::Vec3>& vertices,
                   const std::vector<std::uint32_t>& indices) {
    struct Face {
        std::array<traer::Vec3, 3> corners;
        traer::Vec3 low, high;
    };
    std::vector<Face> faces;
    double tallest = 0;
    for (std::size_t i = 0; i < indices.size(); i += 3) {
        const traer::Vec3 &a = vertices[indices[i]], &b = vertices[indices[i + 1]],
                          &c = vertices[indices[i + 2]];
        faces.push_back({{a, b, c}, glm::min(a, glm::min(b, c)), glm::max(a, glm::max(b, c))});
        tallest = std::max(tallest, faces.back().high.y - faces.back().low.y);
    }
    std::sort(faces.begin(), faces.end(),
              [](const Face& a, const Face& b) { return a.low.y < b.low.y; });
    return static_cast<int>(
        std::count_if(shape.springs.begin(), shape.springs.end(), [&](const auto& spring) {
            const traer::Vec3 p(spring->a->position), q(spring->b->position), low = glm::min(p, q),
                                                                              high = glm::max(p, q);
            const Face* face = &*std::partition_point(
                faces.begin(), faces.end() - 1,
                [&](const Face& each) { return each.low.y < low.y - tallest; });
            for (const Face* const end = faces.data() + faces.size();
                 face != end && face->low.y <= high.y; ++face) {
                if (face->low.x <= high.x && low.x <= face->high.x && face->low.z <= high.z &&
                    low.z <= face->high.z && pierces(p, q, face->corners))
                    return true;
            }
            return false;
        }));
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
