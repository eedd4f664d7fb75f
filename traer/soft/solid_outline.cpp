// clang-format off
#include "traer/base/exact.hpp"
// clang-format on

#include "traer/soft/solid_outline.hpp"

#include <algorithm>

#include "traer/base/elementary.hpp"

namespace traer::detail {
namespace {

/// The area or the volume of the part of a ball that is within a depth of its lowest point.
double measureOfCap(double radius, double depth, bool isFlat) {
    const double share = std::clamp(depth / (2 * radius), 0.0, 1.0);
    const double whole = halfTurn * radius * radius * (isFlat ? 1 : 4 * radius / 3);
    return whole * share * share * (3 - 2 * share);  // For a disc, to within 4% of the whole.
}

}  // namespace

template <class T>
void SolidOutline<T>::clear() {
    rows.clear();
    corners.clear();
    faceEnds_.clear();
    samples = nullptr;
}

template <class T>
void SolidOutline<T>::add(const MovingRows<T>& all, const SolidPoint& point, double radius) {
    corners.push_back({point, radius, point.startPosition(all)});
}

template <class T>
void SolidOutline<T>::trace(const MovingRows<T>& all, const Bead& bead) {
    clear();
    rows.push_back(bead.a);
    if (bead.b != bead.a) rows.push_back(bead.b);
    add(all, bead.centre(), bead.radius);
    endFace();
}

template <class T>
void SolidOutline<T>::trace(const MovingRows<T>& all, const RigidFrame& frame) {
    clear();
    for (const auto& particle : frame.shape->particles) {
        if (const std::uint32_t row = all.rowOf(particle); row != noRow) rows.push_back(row);
    }
    for (const Hull& hull : *frame.shape->hulls) {
        const auto addCorner = [&](const Xyz& corner) {
            add(all, frame.pointAt(corner - frame.origin), hull.radius);
        };
        if (hull.isBall()) {
            addCorner(hull.corners[0]);
            endFace();
        }
        for (const Hull::Face& face : hull.faces) {
            if (face.isInner) continue;
            for (std::size_t i = 0; i < face.end - face.begin; ++i)
                addCorner(hull.cornerOf(face, i));
            endFace();
        }
    }
}

template <class T>
void SolidOutline<T>::trace(const MovingRows<T>& all, const SoftFloater& floater) {
    const SoftSolid& solid = *floater.solid;
    clear();
    rows = solid.rows;
    samples = floater.samples;
    for (const Corners& face : solid.faces) {
        for (std::size_t k = 0; k < (solid.isFlat ? 2 : 3); ++k) {
            const std::uint32_t row = face[k];
            add(all, {{row, row, row, row}, {1, 0, 0, 0}}, all.radius(row));
        }
        endFace();
    }
}

/// By the divergence theorem, each face adds the column between itself and the level.
template <class T>
double SolidOutline<T>::measureBelow(double level, const Xyz& up, bool isFlat) const {
    const auto depthOf = [&](const Xyz& place) { return std::max(level - dot(place, up), 0.0); };
    double sum = 0;
    forEachFace([&](std::size_t begin, std::size_t end) {
        const Xyz& first = corners[begin].place;
        if (const double radius = corners[begin].radius; end == begin + 1)
            sum += measureOfCap(radius, level - dot(first, up) + radius, isFlat);
        for (std::size_t i = begin + 1; i < end; ++i) {
            const Xyz &last = corners[i - 1].place, &next = corners[i].place;
            sum -= isFlat ? dot(cross(next - first, {0, 0, 1}), up) *
                                (depthOf(first) + depthOf(next)) / 2
                          : dot(cross(last - first, next - first), up) *
                                (depthOf(first) + depthOf(last) + depthOf(next)) / 6;
        }
    });
    return std::max(sum, 0.0);
}

template class SolidOutline<float>;
template class SolidOutline<double>;

}  // namespace traer::detail
